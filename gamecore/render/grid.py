"""A plain description of a board, from which it is printed, drawn and clicked on."""

from collections.abc import Mapping

from gamecore.render.board import board_bundle, board_svg
from gamecore.render.cells import Cells
from gamecore.render.cells import Square as Square
from gamecore.render.cells import Token as Token
from gamecore.render.svg import image


class Grid(Cells):
    """Rows of cells, top row first, as the first player sees them.

    A cell is a `Token` or a letter. `.`, a space and `None` are empty; `X` and `O` are
    tic-tac-toe marks; `B` and `W` are black and white discs.

    >>> print(Grid(["XO.", ".X.", "..O"]))
    X O .
    . X .
    . . O
    """

    def picture(
        self, *, size: float | None = None, marks: Mapping[Square, str] | None = None
    ) -> str:
        """HTML for the board, `size` pixels across. `marks` tints `last`, `good` or `bad`."""
        return image(board_svg(self, size=size, marks=marks), str(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return board_bundle(self)
