"""A checkers position."""

from typing import NamedTuple

from gamecore.game import MAX, Player
from gamecore.games.board_state import BoardState
from gamecore.games.checkers.board import BIT, SQUARES, place, squares_in
from gamecore.games.checkers.moves import jumpers
from gamecore.render.grid import Grid, Token

TOKENS = {
    "b": Token("b", shape="disc", light=False, name="black man"),
    "B": Token("B", shape="crowned", light=False, name="black king"),
    "w": Token("w", shape="disc", name="white man"),
    "W": Token("W", shape="crowned", name="white king"),
}


class _Fields(NamedTuple):
    black: int
    white: int
    kings: int
    player: Player


class CheckersState(BoardState, _Fields):
    """Three sets of squares, each held as the bits of an integer, and the side to move."""

    def pieces(self) -> dict[int, str]:
        """What stands on each occupied square: `b` and `w` are men, `B` and `W` are kings."""
        black, white, kings, _ = self
        return {
            square: ("B" if kings & bit else "b") if black & bit else ("W" if kings & bit else "w")
            for square, bit in BIT.items()
            if (black | white) & bit
        }

    def fen(self) -> str:
        """The position as PDN FEN."""

        def listed(pieces: int) -> str:
            return ",".join(f"{'K' if self.kings & BIT[s] else ''}{s}" for s in squares_in(pieces))

        return f"{'B' if self.player == MAX else 'W'}:W{listed(self.white)}:B{listed(self.black)}"

    def grid(self) -> Grid:
        tokens = {place(square): TOKENS[letter] for square, letter in self.pieces().items()}
        numbers = {place(square): str(square) for square in SQUARES}
        return Grid(
            [[tokens.get((row, column)) for column in range(8)] for row in range(8)],
            chequered=True,
            labels=[[numbers.get((row, column), "") for column in range(8)] for row in range(8)],
            alerts=[place(square) for square in squares_in(jumpers(*self))],
        )

    def __repr__(self) -> str:
        return f"<checkers {self.fen()}>"
