"""Othello boards, and flips as patterns of text along rays, with switches that break them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from gamecore import Grid
from gamecore.grading.kit import Square

Board = tuple[str, ...]
NAME = {"B": "Black", "W": "White"}
COMPASS = tuple((down, on) for down, on in product((-1, 0, 1), repeat=2) if down or on)
SMALL_BOARD = ("....", ".WB.", ".BW.", "....")
_SIGN = {"B": 1, "W": -1, ".": 0}
_SEEN_BY = {"B": str.maketrans("BW", "ot"), "W": str.maketrans("WB", "ot")}


def draw(board: Board) -> Grid:
    """A board with each square's row and column written in it."""
    return Grid(board, labels=_labels(len(board)))


@cache
def _labels(size: int) -> list[list[str]]:
    return [[f"{row},{column}" for column in range(size)] for row in range(size)]


def holding(board: Board, letters: str) -> list[Square]:
    """The squares that hold one of these letters, row by row."""
    return [divmod(at, len(board)) for at, cell in enumerate("".join(board)) if cell in letters]


def painted(board: Board, squares: Iterable[Square], letter: str) -> Board:
    """The board with this letter on each of the squares."""
    rows = [list(row) for row in board]
    for row, column in squares:
        rows[row][column] = letter
    return tuple(map("".join, rows))


def lead(board: Board) -> int:
    """How many more discs Black has than White."""
    return sum(map(_SIGN.__getitem__, "".join(board)))


def score_in_words(board: Board) -> str:
    return f"Black has {len(holding(board, 'B'))} and White has {len(holding(board, 'W'))}."


@cache
def ray(size: int, square: Square, way: Square, least: float = 0) -> list[Square]:
    """The squares in one direction, for as long as their row and column are at least `least`."""
    line = [(square[0] + n * way[0], square[1] + n * way[1]) for n in range(1, size)]
    return [at for at in line if least <= min(at) and max(at) < size]


@dataclass(frozen=True)
class Flips:
    """Finds the discs that a move turns over. Along a ray, `o` is ours and `t` is theirs."""

    pattern: str = "t+(?=o)"
    ways: tuple[Square, ...] = COMPASS
    takes: str = "t"
    """The kinds of square, within a match, that are listed."""
    least: float = 0
    """The lowest row and column that a ray may reach."""

    def runs(self, board: Board, square: Square, colour: str) -> Iterator[list[Square]]:
        """The discs in each direction that has some."""
        if board[square[0]][square[1]] == ".":
            for way in self.ways:
                line = ray(len(board), square, way, self.least)
                text = "".join([board[row][column] for row, column in line])
                if places := _matched(self.pattern, self.takes, text, colour):
                    yield [line[place] for place in places]

    def __call__(self, board: Board, square: Square, colour: str) -> list[Square]:
        return [disc for run in self.runs(board, square, colour) for disc in run]


@lru_cache(maxsize=50_000)
def _matched(pattern: str, takes: str, text: str, colour: str) -> list[int]:
    found = re.match(pattern, text.translate(_SEEN_BY[colour]))
    return [place for place, kind in enumerate(found[0] if found else "") if kind in takes]


FLIPS = Flips()


@lru_cache(maxsize=4096)
def placements(board: Board, colour: str) -> list[Square]:
    """The squares where a colour may put a disc."""
    theirs = holding(board, "BW".replace(colour, ""))
    beside = {(row + down, column + on) for row, column in theirs for down, on in COMPASS}
    return [at for at in holding(board, ".") if at in beside and any(FLIPS.runs(board, at, colour))]
