"""A tic-tac-toe backend on plain strings. The library's game says what is right."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any
from unittest.mock import ANY

from gamecore import TicTacToe
from gamecore.grading.kit import (
    NO_RETURN,
    Case,
    Mistake,
    OneOf,
    Picture,
    Raised,
    TicTacToeState,
    Trial,
    random_states,
)

TICTACTOE = TicTacToe()
EXAMPLES = ["XO..X....", "XO..XO..X", "....X...."]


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


def _legal(board: str) -> list[int]:
    return TICTACTOE.moves(TicTacToeState(board))


def _holding(board: str, marks: str) -> list[int]:
    return [at for at, mark in enumerate(board) if mark in marks]


def _until_won(id: str, tip: str, listed: Callable[[str], Any]) -> Mistake:
    """A wrong list of the empty squares, whatever the answer does once somebody has won."""
    return Mistake(id, tip, lambda board: ANY if _winners(board) else listed(board))


def _playing_on(marks: str, tip: str) -> Mistake:
    """The mistake of overlooking a win by these marks."""

    def listed(board: str) -> list[int]:
        return _holding(board, ".") if _winners(board) in marks else []

    return Mistake("plays-on", tip, listed)


def _every_other_struck(board: str) -> list[int]:
    """What is left when striking a square off the list makes the loop skip the next one."""
    kept, skipped = [], False
    for at in range(9):
        skipped = board[at] != "." and not skipped
        kept += [] if skipped else [at]
    return kept


NUMBERS = "The squares are numbered 0 to 8, and `range(a, b)` includes `a` but not `b`."
OCCUPIED = "A square is free only if it holds neither an X nor an O (the letter, not a zero)."
EARLY = "You stop after one square. Return only when the loop has been through them all."
MOVES_MISTAKES = [
    Mistake("square-numbers", NUMBERS, Raised(IndexError, "string index")),
    _playing_on(
        "XO",
        "You list the empty squares even when somebody has won. `winner(board)` gives "
        '`"X"`, `"O"` or `None`, never `True` or `False`.',
    ),
    _playing_on("X", "You notice when O has won, but a win for X ends the game too."),
    _playing_on("O", "You notice when X has won, but a win for O ends the game too."),
    Mistake(
        "inverted",
        "You list moves only when somebody has won. Your test for a winner is the wrong way round.",
        lambda board: _holding(board, ".") if _winners(board) else [],
    ),
    Mistake("no-moves", "Your list is empty on every board, won or not.", lambda board: []),
    _until_won("occupied", OCCUPIED, lambda board: _holding(board, ".XO")),
    _until_won("occupied", OCCUPIED, lambda board: _holding(board, ".X")),
    _until_won("occupied", OCCUPIED, lambda board: _holding(board, ".O")),
    _until_won(
        "removes-in-loop",
        "Removing items from a list while looping over it makes the loop skip some. Build a new "
        "list of the moves to keep.",
        _every_other_struck,
    ),
    _until_won(
        "inverted",
        "Those are the squares that are taken. Is your test the wrong way round?",
        lambda board: _holding(board, "XO"),
    ),
    _until_won(
        "text-for-moves",
        "A move is a number, such as `4`, not text, such as `'4'`.",
        lambda board: list(map(str, _legal(board))),
    ),
    _until_won("square-numbers", NUMBERS, lambda board: [at + 1 for at in _legal(board)]),
    _until_won("square-numbers", NUMBERS, lambda board: [at for at in _legal(board) if at != 0]),
    _until_won("square-numbers", NUMBERS, lambda board: [at for at in _legal(board) if at != 8]),
    _until_won(
        "marks-for-moves",
        "Your list holds what is in each square. A move is the square's number.",
        lambda board: ["." for _ in _legal(board)],
    ),
    _until_won(
        "first-match",
        "`index` and `find` give the first match every time. Loop over the squares' numbers.",
        lambda board: [board.find(".") for _ in _legal(board)],
    ),
    _until_won("returns-early", EARLY, lambda board: _legal(board)[:1] or ANY),
    _until_won("returns-early", EARLY, lambda board: _holding(board[:1], ".")),
]


def check_valid_moves(trial: Trial) -> None:
    """The answer lists the legal moves, in any order."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            yield Case(state.board, show=state, size=marks_on(state.board))

    def listed(function: Callable[[str], Any], case: Case) -> Any:
        moves = function(*case.args)
        return sorted(moves, key=str) if isinstance(moves, list | tuple | set | range) else moves

    def judge(case: Case) -> None:
        if (actual := listed(trial.call, case)) != (wanted := _legal(*case.args)):
            problem = _wrong_list(case.args[0], actual)
            mistake = NO_RETURN if actual is None else None
            trial.fail(problem, expected=wanted, actual=actual, mistake=mistake)

    trial.test(trial.cases(make), judge, mistakes=MOVES_MISTAKES, observe=listed)


def _wrong_list(board: str, actual: Any) -> str:
    """The first rule that a list of moves breaks."""
    if not isinstance(actual, list):
        return "That is not a list. Even when there are no moves, the answer is a list."
    if won := _winners(board):
        return f"{won} has won, so there are no moves, but you list some."
    for move in actual:
        if move not in range(9):
            return f"You list `{move!r}`, but a move is a number from 0 to 8."
        if move not in _legal(board):
            return f"You list square {move}, which is taken."
    if missing := [move for move in _legal(board) if move not in actual]:
        return f"You leave out square {missing[0]}, though it is empty and nobody has won."
    return "You list a square more than once."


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
        if (actual := trial.call(board, move)) != (wanted := _after(board, move)):
            trial.fail(
                _wrong_board(board, move, actual),
                expected=wanted,
                actual=actual,
                mistake=NO_RETURN if actual is None else None,
                show=lambda: _pictures(board, move, actual),
            )

    trial.test(trial.cases(make), judge, mistakes=BOARD_MISTAKES)


def _after(board: str, move: int) -> str:
    return TICTACTOE.play(TicTacToeState(board), move).board


def _wrong_board(board: str, move: int, actual: Any) -> str:
    """The first rule that the board after a move breaks."""
    if not isinstance(actual, str):
        return "That is not a board, which is a string of nine characters."
    if len(actual) != 9:
        return f"Your board has {len(actual)} characters, but only the `.` on {move} should go."
    if strange := sorted(set(actual) - set("XO.")):
        return f"Your board holds `{strange[0]}`. The marks are the capital letters `X` and `O`."
    changed = [at for at in range(9) if actual[at] != board[at]]
    if changed == [move]:
        counts = f"X has {board.count('X')} on the board and O has {board.count('O')}"
        mover = _after(board, move)[move]
        return f"The square is right, but not the mark. {counts}, so it is {mover}'s turn."
    return f"Only square {move} should change, but the squares that you change are {changed}."


def _pictures(board: str, move: int, actual: Any) -> list[Picture]:
    wanted = _after(board, move)
    pictures = [
        Picture(TicTacToeState(board), "Before"),
        Picture(TicTacToeState(wanted), "Expected", marks={divmod(move, 3): "good"}),
    ]
    if isinstance(actual, str) and len(actual) == 9:
        wrong = {divmod(at, 3): "bad" for at in range(9) if actual[at] != wanted[at]}
        pictures.append(Picture(TicTacToeState(actual), "Yours", marks=wrong))
    return pictures


def _marking(change: Callable[[str, int, str], Any]) -> Callable[[str, int], Any]:
    """An answer that is some function of the board, the move and the mover's mark."""
    return lambda board, move: change(board, move, _after(board, move)[move])


def _with_mark(choose: Callable[[str, int, str], str]) -> Callable[[str, int], str]:
    """An answer that puts a mark of its own choosing on the right square."""
    return _marking(lambda board, move, mark: _put(board, move, choose(board, move, mark)))


def _put(board: str, square: int, mark: str) -> str:
    return "".join((dict(enumerate(board)) | {square: mark}).values())


TURN = "X is to move exactly when the two sides have the same number of marks."
SLICE = "A slice `board[a:b]` includes square `a` but not square `b`."
REPLACE = "`replace` looks for a character wherever it is, and knows nothing of square numbers."
BOARD_MISTAKES = [
    Mistake(
        "not-a-string",
        'That is the list of characters. `"".join(...)` makes a string of them.',
        lambda board, move: OneOf([squares := list(_after(board, move)), str(squares)]),
    ),
    Mistake(
        "unchanged",
        "Nothing has changed. A string cannot be altered: build a new one, and return that.",
        lambda board, move: board,
    ),
    Mistake("wrong-mark", f"You always mark an X. {TURN}", _with_mark(lambda *_: "X")),
    Mistake("wrong-mark", f"You always mark an O. {TURN}", _with_mark(lambda *_: "O")),
    Mistake(
        "wrong-mark",
        f"You have the two turns the wrong way round. {TURN}",
        _with_mark(lambda board, move, mark: "XO".replace(mark, "")),
    ),
    Mistake(
        "wrong-mark",
        f"Your mark depends on the square's number, not on the board. {TURN}",
        _with_mark(lambda board, move, mark: "XO"[move % 2]),
    ),
    Mistake(
        "wrong-length",
        f"The mark is pushed in beside the `.` that it should replace. {SLICE}",
        _marking(
            lambda board, move, mark: OneOf(
                mark.join([board[:at], board[at:]]) for at in (move, move + 1)
            )
        ),
    ),
    Mistake(
        "wrong-square",
        "The mark lands one square early. Squares count from 0, as a string's indexes do.",
        _marking(lambda board, move, mark: _put(board, move - 1, mark) if move else ANY),
    ),
    Mistake("replace", REPLACE, _marking(lambda board, move, mark: board.replace(".", mark))),
    Mistake("replace", REPLACE, _marking(lambda board, move, mark: board.replace(".", mark, 1))),
]
