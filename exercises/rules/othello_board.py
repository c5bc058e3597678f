"""Othello boards, and flips as patterns of text along rays."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product

from gamecore import Grid
from gamecore.grading.kit import Square

Board = tuple[str, ...]
COMPASS = [(down, on) for down, on in product((-1, 0, 1), repeat=2) if down or on]
_SEEN_BY = {"B": str.maketrans("BW", "ot"), "W": str.maketrans("WB", "ot")}


def draw(board: Board) -> Grid:
    """A board with each square's row and column written in it."""
    numbers = range(len(board))
    return Grid(board, labels=[[f"{row},{column}" for column in numbers] for row in numbers])


def holding(board: Board, letters: str) -> list[Square]:
    """The squares that hold one of these letters, row by row."""
    return [divmod(at, len(board)) for at, cell in enumerate("".join(board)) if cell in letters]


def painted(board: Board, squares: Iterable[Square], letter: str) -> Board:
    """The board with this letter on each of the squares."""
    rows = [list(row) for row in board]
    for row, column in squares:
        rows[row][column] = letter
    return tuple(map("".join, rows))


@cache
def rays(size: int, square: Square, least: int = 0) -> list[list[Square]]:
    """The squares in each direction, for as long as their row and column are at least `least`."""
    row, column = square
    lines = ([(row + n * down, column + n * on) for n in range(1, size)] for down, on in COMPASS)
    return [[at for at in line if least <= min(at) and max(at) < size] for line in lines]


def turned(
    board: Board, square: Square, colour: str, pattern: str = "t+(?=o)", least: int = 0
) -> list[Square]:
    """The discs that a move turns over. In the `pattern`, `o` is ours and `t` is theirs."""
    found = []
    for line in rays(len(board), square, least) if board[square[0]][square[1]] == "." else ():
        text = "".join([board[row][column] for row, column in line])
        found += [line[place] for place in _matched(pattern, text, colour)]
    return found


@lru_cache(maxsize=50_000)
def _matched(pattern: str, text: str, colour: str) -> list[int]:
    found = re.match(pattern, text.translate(_SEEN_BY[colour]))
    return [place for place, kind in enumerate(found[0] if found else "") if kind == "t"]


@lru_cache(maxsize=4096)
def placements(board: Board, colour: str) -> list[Square]:
    """The squares where a colour may put a disc."""
    theirs = holding(board, "BW".replace(colour, ""))
    beside = {(row + down, column + on) for row, column in theirs for down, on in COMPASS}
    return [at for at in holding(board, ".") if at in beside and turned(board, at, colour)]
