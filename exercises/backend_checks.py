"""Checks of a tic-tac-toe backend on plain strings. The library's game says what is right."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from gamecore import TicTacToe
from gamecore.grading.kit import (
    NO_RETURN,
    Case,
    Mistake,
    Picture,
    TicTacToeState,
    Trial,
    random_states,
)

TICTACTOE = TicTacToe()


def tictactoe_states(rng: Random) -> list[TicTacToeState]:
    """States from every stage of the game, finished ones included."""
    counts = [1, 6, 10, 12, 12, 12, 12, 12, 8, 8]
    states = [
        state
        for plies, count in enumerate(counts)
        for state in random_states(TICTACTOE, rng, count, plies=[plies], where=bool)
    ]
    for plies in (5, 6):  # early wins, one for each side, are too rare to leave to chance
        states += random_states(TICTACTOE, rng, 4, plies=[plies], where=TICTACTOE.is_over)
    return states


def winners(board: str) -> set[str]:
    """The marks that fill a line."""
    return {m for m in "XO" for line in TICTACTOE.lines if all(board[at] == m for at in line)}


def marks_on(board: str) -> int:
    return 9 - board.count(".")


def _legal(board: str) -> list[int]:
    return TICTACTOE.moves(TicTacToeState(board))


def _holding(marks: str, *, ends: str = "XO") -> Callable[[str], list[int]]:
    """The squares that hold one of `marks`, or none if one of `ends` has won."""
    return lambda board: (
        [] if winners(board) & set(ends) else [at for at in range(9) if board[at] in marks]
    )


def _either_way(id: str, tip: str, change: Callable[[str, list[int]], Any]) -> list[Mistake]:
    """A mistake with the empty squares, whether or not the answer also overlooks a win."""

    def like(ends: str) -> Callable[[str], Any]:
        return lambda board: (
            [] if winners(board) & set(ends) else change(board, _holding(".", ends="")(board))
        )

    return [Mistake(id, tip, like(ends)) for ends in ("XO", "")]


def _every_other_struck(board: str, keep: list[int]) -> list[int]:
    """What is left when striking a square off the list makes the loop skip the next one."""
    kept, skipped = [], False
    for at in range(9):
        skipped = at not in keep and not skipped
        kept += [] if skipped else [at]
    return kept


SQUARES_FROM_0 = Mistake(
    "square-numbers",
    "The squares are numbered 0 to 8. Print `all_moves()` in a new cell: are all nine there?",
)
OCCUPIED = "A square is free only if it holds neither an X nor an O (the letter, not a zero)."
REMOVES = (
    "Removing items from a list while looping over it makes the loop skip some. Build a new list "
    "of the moves to keep."
)
MOVES_MISTAKES = [
    Mistake(
        "plays-on",
        "Somebody has three in a row, so the game is over, though some squares are empty. "
        '`winner(board)` tells you: it gives `"X"`, `"O"` or `None`, never `True`.',
        _holding(".", ends=""),
    ),
    *(
        Mistake("one-winner", "A win for either side ends the game.", _holding(".", ends=mark))
        for mark in "XO"
    ),
    Mistake(
        "no-moves",
        'Your list is always empty. An empty square is `"."`; and `winner` has to be called, as '
        "`winner(board)`, which gives `None` while nobody has won.",
        lambda board: [],
    ),
    *(
        Mistake("occupied", OCCUPIED, _holding(marks, ends=ends))
        for marks in (".XO", ".X", ".O")
        for ends in ("XO", "")
    ),
    Mistake("removes-in-loop", REMOVES, lambda board: _every_other_struck(board, _legal(board))),
    *_either_way("removes-in-loop", REMOVES, _every_other_struck),
    *_either_way(
        "inverted",
        "Those are the squares that are taken. Is your test the wrong way round?",
        lambda board, empty: sorted(set(range(9)) - set(empty)),
    ),
    *(
        mistake
        for change in (
            lambda board, empty: [at + 1 for at in empty],
            lambda board, empty: [at for at in empty if at != 8],
            lambda board, empty: [at for at in empty if at != 0],
        )
        for mistake in _either_way(SQUARES_FROM_0.id, SQUARES_FROM_0.tip, change)
    ),
    *_either_way(
        "marks-for-moves",
        "Your list holds what is in each square. A move is the square's number.",
        lambda board, empty: ["."] * len(empty),
    ),
    *_either_way(
        "text-for-moves",
        "A move is a number, such as `4`, not text, such as `'4'`.",
        lambda board, empty: list(map(str, empty)),
    ),
    *_either_way(
        "first-match",
        "`index` and `find` give the first match every time. Loop over the squares' numbers.",
        lambda board, empty: empty[:1] * len(empty),
    ),
    *(
        mistake
        for change in (
            lambda board, empty: empty[:1] or None,
            lambda board, empty: [at for at in empty if at == 0],
        )
        for mistake in _either_way(
            "returns-early", "You stop after one square. Is `return` inside the loop?", change
        )
    ),
]


def check_valid_moves(trial: Trial) -> None:
    """The answer lists the legal moves, in any order."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            yield Case(state.board, show=state, size=marks_on(state.board))

    def in_order(function: Callable[[str], Any], board: str) -> Any:
        moves = function(board)
        return sorted(moves, key=str) if isinstance(moves, list | tuple | set | range) else moves

    def why(board: str) -> str:
        if won := winners(board):
            return f"{won.pop()} has won, so the list of moves is empty."
        return "Nobody has won, so each empty square is a move."

    try:
        trial.compare(trial.cases(make), _legal, mistakes=MOVES_MISTAKES, why=why, through=in_order)
    except IndexError:
        trial.suspect = SQUARES_FROM_0
        raise


def _after(board: str, move: int) -> str:
    return TICTACTOE.play(TicTacToeState(board), move).board


def _why_wrong(board: str, move: int, actual: Any) -> Mistake | None:
    """One wrong board says enough to name the mistake."""
    wanted = _after(board, move)
    if actual is None:
        return NO_RETURN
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
    changed = [at for at in range(9) if actual[at] != board[at]]
    if set(actual) - set("XO."):
        return Mistake("strange-mark", "The marks are the capital letters `X` and `O`.")
    if changed == [move]:
        tip = f"It is {wanted[move]}'s turn. Counting the marks on the board tells you whose it is."
        return Mistake("wrong-mark", tip)
    if "." not in actual or changed == [board.index(".")]:
        tip = "`replace` looks for a character wherever it is, and knows nothing of square numbers."
        return Mistake("replace", f"The mark has not gone to square {move} alone. {tip}")
    if len(changed) == 1:
        tip = "The mark is in the wrong square. Squares count from 0, as a string's indexes do."
        return Mistake("wrong-square", tip)
    return None


def check_make_move(trial: Trial) -> None:
    """The answer gives the board after a legal move."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            for move in TICTACTOE.moves(state):
                # The middle comes first: at the ends, different slips look alike.
                size = marks_on(state.board) + abs(move - 4) / 10
                yield Case(state.board, move, show=state, size=size)

    for case in trial.each(trial.cases(make)):
        board, move = case.args
        try:
            actual = trial.call(board, move)
        except TypeError as error:
            if "item assignment" in str(error):
                tip = "A string cannot be altered. Build a new one from the pieces of the old."
                trial.suspect = Mistake("alters-string", tip)
            raise
        if actual != (wanted := _after(board, move)):
            square = divmod(move, 3)
            show = [
                Picture(case.show, "Before"),
                Picture(TicTacToeState(wanted), "Expected", marks={square: "good"}),
            ]
            if isinstance(actual, str) and len(actual) == 9 and set(actual) <= set("XO."):
                wrong = {divmod(at, 3): "bad" for at in range(9) if actual[at] != wanted[at]}
                show.append(Picture(TicTacToeState(actual), "Yours", marks=wrong))
            trial.fail(
                f"That is not the board after the move {move}.",
                expected=wanted,
                actual=actual,
                mistake=_why_wrong(board, move, actual),
                show=show,
            )
