"""A tic-tac-toe backend on plain strings. The library's game says what is right."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any
from unittest.mock import ANY

from gamecore import TicTacToe
from gamecore.grading.kit import (
    NO_RETURN,
    Case,
    Mistake,
    Picture,
    Raised,
    TicTacToeState,
    Trial,
    random_states,
)

from .symptoms import only_when

TICTACTOE = TicTacToe()
EXAMPLES = ["XO..X....", "XO..XO..X", "....X...."]
NUMBERS = "The squares are numbered 0 to 8, and `range(a, b)` includes `a` but not `b`."


def tictactoe_states(rng: Random) -> list[TicTacToeState]:
    """States from every stage of the game, with a win for each side along each line."""
    states = [TicTacToeState(board) for board in EXAMPLES]
    for plies, count in enumerate([1, 9, 12, 12, 10, 10, 10, 10, 10, 8]):
        states += random_states(TICTACTOE, rng, count, plies=[plies], where=bool)
    for line in TICTACTOE.lines:
        for winner, loser, losing_marks in (("X", "O", 2), ("O", "X", 3)):
            others = rng.sample([at for at in range(9) if at not in line], losing_marks)
            marks = dict.fromkeys(line, winner) | dict.fromkeys(others, loser)
            board = "".join(marks.get(at, ".") for at in range(9))
            states += [TicTacToeState(board)] if _winners(board) == winner else []
    return list(dict.fromkeys(states))


def marks_on(board: str) -> int:
    return 9 - board.count(".")


def _winners(board: str) -> str:
    """The marks that fill a line."""
    lines = {"".join(board[at] for at in line) for line in TICTACTOE.lines}
    return "".join(mark for mark in "XO" if mark * 3 in lines)


def check_valid_moves(trial: Trial) -> None:
    """The answer lists the legal moves, in any order."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            # A board with a few marks says more about a mistake than the empty one.
            yield Case(state.board, show=state, size=max(marks_on(state.board), 3))

    def listed(function: Callable[[str], Any], case: Case) -> Any:
        moves = function(*case.args)
        return sorted(moves, key=str) if isinstance(moves, list | tuple | set | range) else moves

    def judge(case: Case) -> None:
        if (actual := listed(trial.call, case)) != (wanted := TICTACTOE.moves(case.show)):
            trial.fail(_wrong_list(case.args[0], wanted, actual), expected=wanted, actual=actual)

    trial.test(trial.cases(make), judge, mistakes=LIST_MISTAKES, observe=listed)


def _wrong_list(board: str, wanted: list[int], actual: Any) -> str:
    """The first rule that a list of moves breaks."""
    if not isinstance(actual, list):
        return "That is not a list. Return a list of all the moves, even if there are none."
    if won := _winners(board):
        return f'`winner(board)` gives `"{won}"` here, so the game is over, yet you list moves.'
    if strange := [move for move in actual if move not in range(9)]:
        return f"You list `{strange[0]!r}`, but a move is a square's number, from 0 to 8."
    if taken := [move for move in actual if move not in wanted]:
        return f"You list square {taken[0]}, which holds an {board[int(taken[0])]}."
    if missing := [move for move in wanted if move not in actual]:
        return f"You leave out {missing}, though nobody has won."
    return "You list a square more than once."


def _every_other_struck(board: str) -> list[int]:
    """What is left when striking a square off the list makes the loop skip the next one."""
    kept, skipped = [], False
    for at in range(9):
        skipped = board[at] != "." and not skipped
        kept += [] if skipped else [at]
    return kept


def _holding(board: str, marks: str) -> list[int]:
    return [at for at, mark in enumerate(board) if mark in marks]


def _listing(id: str, tip: str, listed: Callable[[str], list[int]]) -> Mistake:
    """A wrong list of the empty squares, whatever the answer does once the game is over."""
    return Mistake(
        id, tip, lambda board: listed(board) if TICTACTOE.moves(TicTacToeState(board)) else ANY
    )


FREE = "Your test lets a taken square through. A square is free only if it holds a `.`."
EARLY = "You stop after one square. Return only when the loop has been through them all."
LIST_MISTAKES = [
    Mistake("square-numbers", NUMBERS, Raised(IndexError, "string index")),
    Mistake("no-moves", "Your list is empty on every board, won or not.", lambda board: []),
    *(_listing("occupied", FREE, partial(_holding, marks=marks)) for marks in (".XO", ".X", ".O")),
    _listing("inverted", "You list the squares that are taken.", partial(_holding, marks="XO")),
    _listing("square-numbers", NUMBERS, lambda board: _holding(board[:8], ".")),
    _listing("square-numbers", NUMBERS, lambda board: _holding("?" + board[1:], ".")),
    _listing("returns-early", EARLY, lambda board: _holding(board, ".")[:1]),
    _listing("returns-early", EARLY, lambda board: _holding(board[:1], ".")),
    _listing(
        "first-match",
        "`index` and `find` give the first match every time.",
        lambda board: [board.find(".")] * board.count("."),
    ),
    _listing(
        "removes-in-loop",
        "Removing items from a list while looping over it makes the loop skip some.",
        _every_other_struck,
    ),
    only_when(
        _winners,
        lambda board: _holding(board, "."),
        "plays-on",
        "You are right until somebody wins. From then on the list is empty.",
    ),
]


def check_make_move(trial: Trial) -> None:
    """The answer gives the board after a legal move."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            for move in TICTACTOE.moves(state):
                # The middle comes first: at the ends, different slips look alike.
                size = marks_on(state.board) + abs(move - 4) / 10
                yield Case(state.board, move, show=state, size=size)

    def judge(case: Case) -> None:
        board, move = case.args
        after = TICTACTOE.play(case.show, move)
        if (actual := trial.call(board, move)) != after.board:
            shown = Picture(after, "Expected", marks={divmod(move, 3): "good"})
            trial.fail(
                f"That is not the board after the move {move}.",
                expected=after.board,
                actual=actual,
                mistake=NO_RETURN if actual is None else _wrong_board(board, move, actual),
                show=[Picture(case.show, "Before"), shown],
            )

    trial.test(trial.cases(make), judge)


def _wrong_board(board: str, move: int, actual: Any) -> Mistake:
    """The first rule that the board after a move breaks."""
    if not isinstance(actual, str) or actual.startswith("["):
        tip = 'A board is a string. `"".join(...)` makes one from a list of characters.'
        return Mistake("not-a-string", tip)
    if actual == board:
        tip = "Nothing has changed. A string cannot be altered: build a new one, and return that."
        return Mistake("unchanged", tip)
    if len(actual) != 9:
        tip = (
            f"Your board has {len(actual)} characters. The mark takes the place of one `.`, and "
            "the other eight stay. A slice `board[a:b]` includes `a` but not `b`."
        )
        return Mistake("wrong-length", tip)
    if set(actual) - set("XO."):
        return Mistake("strange-mark", "The marks are the capital letters `X` and `O`.")
    changed = [at for at in range(9) if actual[at] != board[at]]
    if changed == [move]:
        counts = f"X has {board.count('X')} on the board and O has {board.count('O')}"
        return Mistake("wrong-mark", f"{counts}, so it is not {actual[move]}'s turn.")
    tip = f"Only square {move} should change, but you change {changed}."
    if actual in (board.replace(".", mark, most) for mark in "XO" for most in (1, 9)):
        tip += " `replace` looks for a character, and knows nothing of square numbers."
    return Mistake("wrong-square", tip)
