"""A bot that picks legal moves, each as often as any other."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Any

from gamecore import Checkers, TicTacToe, TreeGame
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Mistake,
    OneOf,
    Raised,
    RecordingGame,
    Trial,
    random_states,
)

from .symptoms import ONLY_TICTACTOE

TICTACTOE, CHECKERS = TicTacToe(), Checkers()
FAIR_SHARE, LEEWAY = 600, 160
"""The leeway is over six standard deviations, so a fair bot is safe whatever its seed."""

CRASHES = [
    ONLY_TICTACTOE,
    Mistake(
        "past-the-end",
        "The place that you pick can be past the end of the list, whose last place is one less "
        "than its length. Note that `random.randint(a, b)` can give `b` itself.",
        Raised(IndexError, "list index out of range"),
    ),
    Mistake(
        "empty-range",
        "The range that you pick from leaves out a move, so it is empty when there is only one.",
        Raised(ValueError, "empty range"),
    ),
]


def check_random_bot(trial: Trial) -> None:
    """Every pick is legal, and then, over many picks, no move is favoured."""

    def picks(case: Case, times: int) -> list[Any]:
        first = trial.call(*case.args)
        return [first, *trial.run(lambda: [trial.answer(*case.args) for _ in range(times - 1)])]

    def is_legal(case: Case) -> None:
        game, state = case.args
        moves, picked = game.moves(state), picks(case, 40)
        if illegal := [pick for pick in picked if pick not in moves]:
            trial.call(recorder := RecordingGame(game), state)
            asked = [call.state for call in recorder.calls if call.method == "moves"]
            mistake = _wrong_kind(illegal[0], state) or _wrong_source(picked, asked, game, state)
            problem = "Your bot's answer is not a legal move."
            trial.fail(problem, expected=OneOf(moves), actual=illegal[0], mistake=mistake)

    def is_fair(case: Case) -> None:
        moves = case.args[0].moves(case.args[1])
        picked = picks(case, FAIR_SHARE * len(moves))
        counts = Counter(picked)
        if any(abs(counts[move] - FAIR_SHARE) > LEEWAY for move in moves):
            tally = ", ".join(f"{move!r}: {counts[move]:,}" for move in moves)
            problem = f"Your moves are not equally likely. Times chosen: {tally}."
            trial.fail(problem, mistake=_bias([counts[move] for move in moves]))
        if all(pick != following for pick, following in pairwise(picked)):
            tip = "Each pick must be left to chance, whatever the bot picked the time before."
            problem = "Your bot never picks the same move twice running."
            trial.fail(problem, mistake=Mistake("takes-turns", tip))

    trial.test(trial.cases(_choices), is_legal)
    trial.test(trial.cases(_to_tally), is_fair)
    trial.test(trial.cases(_forced), is_legal)


def _choices(rng: Random) -> Iterator[Case]:
    """Positions that offer a choice: tic-tac-toe first, then checkers."""
    for state in [*random_states(TICTACTOE, rng, 12, plies=range(2, 8)), TICTACTOE.start()]:
        yield Case(TICTACTOE, state, size=len(TICTACTOE.moves(state)))
    for position in random_states(CHECKERS, rng, 4, plies=range(2, 8), where=_has_a_choice):
        yield Case(CHECKERS, position, size=100)


def _has_a_choice(state: Any) -> bool:
    return len(CHECKERS.moves(state)) > 1


def _to_tally(rng: Random) -> Iterator[Case]:
    """A win for each side to walk past, the lesson's example, and a long list of moves."""
    for board in ("XOXOO..X.", "XX.OO.X..", "XX.OO....", "....X...."):
        yield Case(TICTACTOE, TICTACTOE.parse_state(board))
    wide = TreeGame([0] * rng.randint(12, 14))
    yield Case(wide, wide.start())


def _forced(rng: Random) -> Iterator[Case]:
    return (Case(TICTACTOE, state) for state in random_states(TICTACTOE, rng, 3, plies=[8]))


def _wrong_kind(pick: Any, state: Any) -> Mistake | None:
    if pick is None:
        tip = "`print` and `random.shuffle` give back `None` too."
        return Mistake(NO_RETURN.id, f"{NO_RETURN.tip} {tip}")
    if type(pick) is type(state):
        return Mistake("returns-state", "A bot only names its move. The referee plays it.")
    if isinstance(pick, list):
        return Mistake("returns-list", "Return one move, not a list with moves in it.")
    return None


def _wrong_source(picks: list[Any], asked: list[Any], game: AnyGame, state: Any) -> Mistake:
    """Where illegal picks come from, given the states whose moves the bot `asked` for."""
    if not asked:
        tip = "You never ask `game` for its moves. Only it knows which are legal here."
        return Mistake("ignores-rules", tip)
    if state not in asked:
        tip = "You ask for the moves of another position. Use the `state` that the bot is given."
        return Mistake("wrong-state", tip)
    if all(pick in range(len(game.moves(state)) + 1) for pick in picks):
        tip = "That is a place in the list of moves. Return the move that stands there."
        return Mistake("returns-index", tip)
    return Mistake("ignores-rules", "You ask for the legal moves, but return something else.")


def _bias(counts: list[int]) -> Mistake:
    """What is unfair about how often each move in the list was picked."""
    if counts.count(0) == len(counts) - 1 and len(counts) > 2:
        tip = "It picks the same move every time: it leaves nothing to chance, or resets the seed."
        return Mistake("not-random", tip)
    if 0 in counts:
        never = [place for place, count in enumerate(counts) if not count]
        ends: dict[object, str] = {
            (0,): "The first move is",
            (len(counts) - 1,): "The last move is",
        }
        tip = (
            f"{ends.get(tuple(never), 'Some moves are')} never picked. Choose from the whole list."
        )
        return Mistake("leaves-out", tip)
    return Mistake("biased", "Your way of picking favours some moves over others.")
