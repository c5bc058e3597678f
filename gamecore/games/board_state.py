"""What the states of chess and checkers share."""

from gamecore.render.board import board_bundle
from gamecore.render.grid import Grid


class BoardState:
    """Makes a named tuple print, draw itself, and remember its legal moves.

    Remembering them is what lets `play` refuse an illegal move at almost no cost. They are
    no part of the state's value: equality, hashing and pickling ignore them.
    """

    known_moves: tuple[str, ...] | None = None

    def grid(self) -> Grid:
        raise NotImplementedError

    def __getstate__(self) -> None:
        return None

    def __str__(self) -> str:
        return str(self.grid())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return board_bundle(self.grid())


new_tuple = tuple.__new__
"""`new_tuple(cls, fields)` is `cls(*fields)` in half the time, which tells in a search."""
