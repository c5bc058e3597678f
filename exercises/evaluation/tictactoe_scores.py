"""Two tic-tac-toe heuristics: one values squares, and the other lines."""

from collections.abc import Callable, Iterator
from random import Random

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Case, Mistake, Spelled, TicTacToeState, Trial

from ..rules.tictactoe import TICTACTOE, tictactoe_states
from .point_of_view import balance_mistakes

MARK = {MAX: "X", MIN: "O"}
Terms = Callable[[Player, TicTacToeState], list[int]]
"""What each of one player's squares, or lines, is worth to that player."""


def _texts(state: TicTacToeState) -> list[str]:
    return ["".join(state.board[at] for at in line) for line in TICTACTOE.lines]


def by_squares(player: Player, state: TicTacToeState) -> list[int]:
    """A square is worth as much as there are lines through it."""
    squares = [at for at, mark in enumerate(state.board) if mark == MARK[player]]
    return [sum(at in line for line in TICTACTOE.lines) for at in squares]


def by_lines(player: Player, state: TicTacToeState) -> list[int]:
    """A line that one side has to itself is worth ten times more with each mark."""
    marks = [text.replace(".", "") for text in _texts(state)]
    return [10 ** len(text) // 10 for text in marks if set(text) == {MARK[player]}]


def heuristic(terms: Terms) -> Callable[[TicTacToeState], int]:
    return lambda state: sum(terms(MAX, state)) - sum(terms(MIN, state))


NEVER_NEGATIVE = "Your score is never negative. It must be when O is ahead."
ALWAYS_ZERO = Mistake("always-zero", "You always get 0, as if there were no marks.", lambda _: 0)
SCORES_EMPTY = Mistake(
    "scores-empty",
    "Empty squares count as O's in your score. A square that is not X's may be nobody's.",
    lambda state: heuristic(by_squares)(TicTacToeState(state.board.replace(".", "O"))),
)
FINISHED = Mistake(
    "finished-games",
    "You are right until the game is over. Then too, every line counts, and a full one is 100.",
    when=lambda case: TICTACTOE.is_over(*case.args),
)
DEAD_LINES = Mistake(
    "dead-lines",
    "You go wrong only when a line holds both marks. It is worth 0, and the others still count.",
    when=lambda case: any("X" in text and "O" in text for text in _texts(*case.args)),
)


def check_square_score(trial: Trial) -> None:
    """The answer is what X's squares are worth, minus what O's are."""
    _check(trial, by_squares, "squares", SCORES_EMPTY)


def check_line_score(trial: Trial) -> None:
    """The answer is what X's lines are worth, minus what O's are."""
    _check(trial, by_lines, "lines", FINISHED, DEAD_LINES)


def _check(trial: Trial, terms: Terms, parts: str, *own: Mistake) -> None:
    def why(state: TicTacToeState) -> str:
        xs, os = (" + ".join(map(str, terms(player, state))) or 0 for player in (MAX, MIN))
        return f"X's {parts} are worth {xs}, and O's are worth {os}."

    sides = balance_mistakes(lambda *args: sum(terms(*args)), "X", "O", mover=TICTACTOE.player)
    unsigned = Mistake("absolute", NEVER_NEGATIVE, lambda state: abs(heuristic(terms)(state)))
    mistakes = [ALWAYS_ZERO, *sides, unsigned, *own]
    trial.compare(trial.cases(_cases), heuristic(terms), why=why, mistakes=mistakes)


def _cases(rng: Random) -> Iterator[Case]:
    for state in tictactoe_states(rng):
        spelled = Spelled(state, f"tictactoe.parse_state({state.board!r})")
        # A board with a mark or two says more about a mistake than the empty one.
        yield Case(spelled, size=9 - state.board.count(".") or 2.5)
