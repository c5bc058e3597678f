"""The module that bots written for the CPSC 415 simulator import."""

from gamecore.arena.simulator import ChessPlayer

__all__ = ["ChessPlayer"]
