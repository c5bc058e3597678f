"""The 32 squares as bits of an integer, so that one shift moves every piece at once.

A spare bit after every second row makes each diagonal step a shift by 4 or 5 from any square,
and a step over the edge lands on no square at all:

    square   .  1  .  2  .  3  .  4      bit   .  0  .  1  .  2  .  3
             5  .  6  .  7  .  8  .            4  .  5  .  6  .  7  .  (8)
             .  9  . 10  . 11  . 12            .  9  . 10  . 11  . 12
"""

from collections.abc import Iterable

from gamecore.game import MAX, MIN
from gamecore.render.grid import Square

SQUARES = range(1, 33)
BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in SQUARES}
SQUARE_OF = {bit: square for square, bit in BIT.items()}


def bits(squares: Iterable[int]) -> int:
    """Some squares as one integer."""
    return sum(BIT[square] for square in squares)


def squares_in(pieces: int) -> list[int]:
    """The squares that an integer holds."""
    return [square for square, bit in BIT.items() if pieces & bit]


def place(square: int) -> Square:
    """A square's row and column, drawn with Black, who moves first, at the bottom."""
    row, index = divmod(32 - square, 4)
    return row, 2 * index + (row + 1) % 2


BOARD = bits(SQUARES)
CROWNING_ROW = {MAX: bits(range(29, 33)), MIN: bits(range(1, 5))}
FORWARD = {MAX: (4, 5), MIN: (-4, -5)}
"""The shifts that carry a man forward. A king has all four."""


def shift(pieces: int, step: int) -> int:
    """Every piece moved one diagonal step, less those that fall off the board."""
    return (pieces << step if step > 0 else pieces >> -step) & BOARD
