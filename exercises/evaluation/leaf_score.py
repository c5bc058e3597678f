"""The check of a leaf's score. Any formula that ranks wins, draws and guesses rightly passes."""

from collections.abc import Iterator
from itertools import product
from math import isfinite
from random import Random
from typing import Any, SupportsFloat

from gamecore import MAX, Checkers, Chess, TicTacToe, TreeGame
from gamecore.grading.kit import NO_RETURN, AnyGame, Case, Mistake, Raised, Spelled, Trial, same

LARGEST_GUESS, DEEPEST_PLY = 10_000, 100
TIPS = {
    "ply-zero": "What you divide by can be 0: `ply` runs from 0, at the root, to 100.",
    "not-state": "`evaluate` takes the state, and nothing else.",
    "movers-view": "You turn the guess round, but `evaluate` already gives MAX's view.",
    "guess-changed": "You change the guess. `ply` and `WIN` are for finished games only.",
    "guess-unused": "Your score for this unfinished game does not come from `evaluate` at all.",
    "end-evaluated": "You use `evaluate` for a finished game, where the result is known.",
    "draw-as-win": "You score a draw as a win. A finished game has three results, and "
    "`game.utility` says which it is.",
    "win-as-draw": "You score this win as a draw. `game.utility` is 1 when MAX has "
    "won, and -1 when MIN has.",
    "infinite-win": "No arithmetic can tell one infinity from another. Use a large number.",
    "wrong-winner": "Your score has the loser's sign. The sign of `game.utility` is the winner's, "
    "whoever is to move.",
    "win-outranked": "Your score for this win is too near 0, so a bot could prefer a good guess to "
    "it. It must be beyond 10,000 at every `ply` from 0 to 100.",
    "wins-alike": "These two wins get the same score, so a bot may put off winning for ever.",
    "ply-sign": "For this winner the plies count the wrong way. Each one must bring the score "
    "nearer to 0: down for a win of MAX's, and up for a win of MIN's.",
}


class Leaf(Case):
    """A position and its ply, with an evaluation that always gives `guess`."""

    def __init__(self, game: AnyGame, state: Any, ply: int, guess: float, size: int) -> None:
        super().__init__(game, state, ply, Spelled(None, f"lambda state: {guess}"), size=size)
        self.game, self.state, self.ply, self.guess = game, state, ply, guess

    def score(self, trial: Trial, *, later: int = 0, guess: float | None = None) -> float:
        """The answer's score, perhaps some plies later or with another guess."""

        def evaluate(state: Any) -> float:
            if state != self.state:
                trial.fail(f"You call `evaluate({state!r})`.", mistake=_tip("not-state"))
            return self.guess if guess is None else guess

        score = trial.call(self.game, self.state, self.ply + later, evaluate)
        if not isinstance(score, SupportsFloat):
            mistake = NO_RETURN if score is None else None
            trial.fail("The score should be a number.", actual=score, mistake=mistake)
        return score if isinstance(score, int) else float(score)


def check_leaf_score(trial: Trial) -> None:
    def judge(leaf: Leaf) -> None:
        score = leaf.score(trial)
        if not leaf.game.is_over(leaf.state):
            _judge_guess(trial, leaf, score)
        elif not leaf.game.utility(leaf.state):
            _judge_draw(trial, leaf, score)
        else:
            _judge_win(trial, leaf, score)
            if leaf.ply < DEEPEST_PLY:
                _judge_haste(trial, leaf, score)

    trial.test(
        trial.cases(_leaves),
        judge,
        mistakes=[Mistake("ply-zero", TIPS["ply-zero"], Raised(ZeroDivisionError))],
    )
    trial.summary = "Wins outrank every guess, sooner is better for the winner, and draws are 0."


def _leaves(rng: Random) -> Iterator[Leaf]:
    board, chess, tree = TicTacToe(), Chess("mini"), TreeGame([-1, [1, 0]])
    texts: dict[Any, list[str]] = {
        board: ["XO..X....", "XO.......", "XXXOO....", "OOOXX.X..", "XOXXOOOXX", "XOXOXOOXX"],
        chess: ["k5/2K3/1Q4/6/6/6 b", "k5/1Q4/2K3/6/6/6 b", "6/6/6/2k3/1q4/K5 w"],
        Checkers(): ["W:W5:B1", "B:W32:B28", "B:W30:B5"],
    }
    places = [(game, game.parse_state(text)) for game in texts for text in texts[game]]
    places += [(tree, tree.play(tree.start(), 0))]  # here the winner is to move
    guesses = {2: 7, 3: -2.5, DEEPEST_PLY: -LARGEST_GUESS, 9: 0, 1: LARGEST_GUESS, 0: 7}
    guesses[rng.randrange(10, DEEPEST_PLY)] = rng.randint(-LARGEST_GUESS, LARGEST_GUESS)
    for (size, (ply, guess)), (game, state) in product(enumerate(guesses.items()), places):
        yield Leaf(game, state, ply, guess, size)
    for ply, text in product(range(DEEPEST_PLY), ["XXXOO....", "OOOXX.X.."]):
        yield Leaf(board, board.parse_state(text), ply, 7, len(guesses))


def _judge_guess(trial: Trial, leaf: Leaf, score: float) -> None:
    if not same(score, leaf.guess):
        cause = "movers-view" if score == -leaf.guess else "guess-changed"
        cause = "guess-unused" if score == leaf.score(trial, guess=13) else cause
        problem = "This game is not over, so its score is whatever `evaluate` says."
        trial.fail(problem, expected=leaf.guess, actual=score, mistake=_tip(cause))


def _judge_draw(trial: Trial, leaf: Leaf, score: float) -> None:
    if not same(score, 0):
        causes = {
            "end-evaluated": score != leaf.score(trial, guess=13),
            "draw-as-win": abs(score) > LARGEST_GUESS,
        }
        mistake = _tip("infinite-win") if score != score else _first(causes)
        trial.fail("This game is a draw.", expected=0, actual=score, mistake=mistake)


def _judge_win(trial: Trial, leaf: Leaf, score: float) -> None:
    winner = int(leaf.game.utility(leaf.state))
    if not isfinite(score):
        trial.fail("A score must be finite.", actual=score, mistake=_tip("infinite-win"))
    if winner * score <= LARGEST_GUESS:
        causes = {
            "end-evaluated": score != leaf.score(trial, guess=13),
            "wrong-winner": winner * score < -LARGEST_GUESS,
            "win-as-draw": score == 0,
            "win-outranked": True,
        }
        way = "above" if winner == MAX else "below"
        problem = f"{_won(leaf)}, so the score must be {way} {winner * LARGEST_GUESS:,}."
        trial.fail(problem, actual=score, mistake=_first(causes))


def _judge_haste(trial: Trial, leaf: Leaf, score: float) -> None:
    """The same win must be worse a ply later, even in a position that looks better."""
    winner = int(leaf.game.utility(leaf.state))
    for guess in (leaf.guess, winner * LARGEST_GUESS):
        if winner * score <= winner * (later := leaf.score(trial, later=1, guess=guess)):
            causes = {"end-evaluated": guess != leaf.guess, "wins-alike": score == later}
            trial.fail(
                f"{_won(leaf)}, and should prefer doing so at ply {leaf.ply} to ply "
                f"{leaf.ply + 1}. You score those {score:,.12g} and {later:,.12g}"
                + ("." if guess == leaf.guess else f", if `evaluate` gives the later one {guess}."),
                mistake=_first(causes) or _tip("ply-sign"),
            )


def _won(leaf: Leaf) -> str:
    return "MAX has won" if leaf.game.utility(leaf.state) > 0 else "MIN has won"


def _first(causes: dict[str, bool]) -> Mistake | None:
    return next((_tip(id) for id, holds in causes.items() if holds), None)


def _tip(id: str) -> Mistake:
    return Mistake(id, TIPS[id])
