"""The CPSC 415 simulator's board, under the module name that its bots import."""

from gamecore.arena.simulator import Board, IllegalMoveException, Piece

__all__ = ["Board", "IllegalMoveException", "Piece"]
