"""A search one ply deep, in any game and with any heuristic."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, bots, search
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Mistake,
    OneOf,
    Spelled,
    Trial,
    random_states,
    same,
)

from ..rules.tictactoe import ONLY_TICTACTOE, TICTACTOE
from .tictactoe_scores import by_lines, by_squares, heuristic

Scores = dict[Any, float]
CHESS, MATE_IN_ONE = Chess("mini"), "k4r/pp4/6/6/6/K4Q w"
OPEN_LINES = Spelled(bots.open_lines(TICTACTOE), "bots.open_lines(game)")
OWN = [Spelled(heuristic(by_squares), "square_score"), Spelled(heuristic(by_lines), "line_score")]
BOARDS = ["XO..X....", ".........", ".XX.O...O", ".OO.X.X..", "....X.O.X"]
"""The lesson's examples, and boards on which the best move is 0."""
RESCALINGS = [(1, 10**7), (1, -(10**7)), (0.001, 0), (0, 0), (1e30, 1e32), (1e30, -1e32)]
"""The lesson says that scores can be of any size."""


@lru_cache(maxsize=1000)
def scores_after(game: AnyGame, state: Any, evaluate: Callable[[Any], float]) -> Scores:
    """The score after each move, from the library's trace."""
    tree = search.greedy(game, state, lambda state: 0, trace=True).tree
    assert tree
    return {node.move: evaluate(node.state) for node in tree.children}


def _best(scores: Scores, side: int) -> OneOf:
    """The moves that no other move beats, for this side."""
    return OneOf(m for m in scores if all(side * (scores[m] - s) >= 0 for s in scores.values()))


def _model(result: Callable[[Scores, int], Any]) -> Callable[..., Any]:
    """An answer that is some function of the right scores and of the player to move."""
    return lambda game, state, evaluate: result(
        scores_after(game, state, evaluate), game.player(state)
    )


def _cases(rng: Random) -> Iterator[Case]:
    """Tic-tac-toe, then scores that are tiny, huge or all alike, and then the other games."""

    def rescaled(scale: float, shift: float, state: Any) -> Any:
        return scale * OPEN_LINES.value(state) + shift

    for state in random_states(TICTACTOE, rng, 44, plies=range(1, 9)):
        # A forced move comes late, since it says little about a mistake.
        yield Case(TICTACTOE, state, OPEN_LINES, size=state.board.count(".") - 1 or 9)
    for board, evaluate in product(BOARDS, OWN):
        yield Case(TICTACTOE, TICTACTOE.parse_state(board), evaluate, size=10)
    for (scale, shift), plies in product(RESCALINGS, (3, 4, 5, 6)):
        [state] = random_states(TICTACTOE, rng, 1, plies=[plies])
        code = f"lambda state: {scale:g} * {OPEN_LINES.code}(state) + {shift:g}"
        yield Case(TICTACTOE, state, Spelled(partial(rescaled, scale, shift), code), size=20)
    others: list[tuple[Any, Any]] = [(Checkers(), bots.piece_table), (CHESS, bots.material)]
    for game, make in others:
        for state in random_states(game, rng, 6, plies=range(6, 16)):
            yield Case(game, state, Spelled(make(game), f"bots.{make.__name__}(game)"), size=30)
    material = Spelled(bots.material(CHESS), "bots.material(game)")
    yield Case(CHESS, CHESS.parse_state(MATE_IN_ONE), material, size=30)


def _test(
    trial: Trial,
    cases: Sequence[Case],
    right: Callable[[Scores, int], Any],
    problem: Callable[[Any, Scores, int], str],
    mistakes: Sequence[Mistake],
) -> None:
    """Compare the answer with the `right` one, and watch what it gives to its heuristic."""

    def judge(case: Case) -> None:
        game, root, evaluate = case.args
        scores, side, seen = scores_after(*case.args), game.player(root), []

        def watched(state: Any) -> Any:
            if not isinstance(state, type(root)):
                trial.fail(f"`evaluate` takes a whole state, but you gave it `{state!r}`.")
            seen.append(state)
            return evaluate(state)

        if not same(actual := trial.call(game, root, watched), wanted := right(scores, side)):
            unused = "" if seen else " You never call the `evaluate` that you are given."
            words = problem(actual, scores, side) + unused
            mistake = NO_RETURN if actual is None else None
            trial.fail(words, expected=wanted, actual=actual, mistake=mistake)

    trial.test(cases, judge, mistakes=[ONLY_TICTACTOE, *mistakes])


SCORE_MISTAKES = [
    Mistake(
        "before-the-move",
        "Every move has the score of the position as it is now. Score the state that `play` "
        "gives back: it leaves the old one as it was.",
        lambda game, state, evaluate: dict.fromkeys(game.moves(state), evaluate(state)),
    ),
    Mistake(
        "movers-view",
        "Leave each score as `evaluate` gives it, from MAX's side, whoever is to move.",
        _model(lambda scores, side: {move: side * scores[move] for move in scores}),
    ),
]


def check_score_moves(trial: Trial) -> None:
    """The answer maps each legal move to the score of the state that it leads to."""

    def problem(actual: Any, scores: Scores, side: int) -> str:
        if not isinstance(actual, dict) or actual.keys() - scores.keys():
            return "Return a dictionary whose keys are the legal moves, with scores as its values."
        move = next(m for m in scores if m not in actual or not same(actual[m], scores[m]))
        yours = f"you have `{actual[move]!r}`" if move in actual else "you leave that move out"
        return f"After the move `{move!r}`, `evaluate` gives {scores[move]}, but {yours}."

    cases = [*trial.cases(_cases), Case(TICTACTOE, TICTACTOE.parse_state("XO..XO..X"), OPEN_LINES)]
    _test(trial, cases, lambda scores, side: scores, problem, SCORE_MISTAKES)


ALWAYS_MAX = "You take the highest score for both players. Scores are MAX's: what does MIN want?"
ALWAYS_MIN = "You take the lowest score for both players, even when the player is `MAX`."
SWAPPED = "Each player picks its worst move. It is the player before the move who chooses."
KEYS = "You compare the moves themselves, not their scores."
START = "You go wrong only when every move is bad. Even the worst must beat your starting score."
HUGE = 'Scores can be of any size, so only `float("inf")` is beyond them all.'
SCORE = "That is the best score. Return the move that earns it."
ONE_SIDE = "You go wrong only when {} is to move."
BEST_FOR_MOVER = _model(lambda scores, side: max(side * score for score in scores.values()))
MOVE_MISTAKES = [
    Mistake("always-max", ALWAYS_MAX, _model(lambda scores, side: _best(scores, MAX))),
    Mistake("always-min", ALWAYS_MIN, _model(lambda scores, side: _best(scores, MIN))),
    Mistake("swapped", SWAPPED, _model(lambda scores, side: _best(scores, -side))),
    Mistake("compares-moves", KEYS, _model(lambda scores, side: sorted(scores)[::side][-1])),
    Mistake("score-for-move", SCORE, _model(lambda s, side: s[_best(s, side).choices[0]])),
    Mistake("start-value", f"{START} {HUGE}", when=lambda case: BEST_FOR_MOVER(*case.args) < -999),
    Mistake("start-value", START, when=lambda case: BEST_FOR_MOVER(*case.args) <= 0),
    Mistake("one-side", ONE_SIDE.format(MIN), when=lambda c: c.args[0].player(c.args[1]) == MIN),
    Mistake("one-side", ONE_SIDE.format(MAX), when=lambda c: c.args[0].player(c.args[1]) == MAX),
]


def check_greedy_move(trial: Trial) -> None:
    """The answer is any move whose score is the best for the player to move."""

    def allows_a_win_at_once(case: Case) -> bool:
        game, state, _ = case.args
        endings = {move for move in game.moves(state) if game.is_over(game.play(state, move))}
        return endings <= set(_model(_best)(*case.args).choices)

    def problem(actual: Any, scores: Scores, side: int) -> str:
        fault = "the best move" if actual in list(scores) else "a legal move"
        wish = "highest" if side == MAX else "lowest"
        return f"That is not {fault}. The moves score `{scores}`, and {side} wants the {wish}."

    cases = trial.cases(lambda rng: filter(allows_a_win_at_once, _cases(rng)))
    _test(trial, cases, _best, problem, MOVE_MISTAKES)
