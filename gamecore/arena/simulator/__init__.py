"""The CPSC 415 chess simulator's interface and files, over our engine."""

from gamecore.arena.simulator.board import Board, IllegalMoveException, Piece
from gamecore.arena.simulator.log import Log as Log
from gamecore.arena.simulator.log import read_log as read_log
from gamecore.arena.simulator.player import ChessPlayer, as_bot
from gamecore.arena.simulator.player import install_modules as install_modules
from gamecore.arena.simulator.player import player_class as player_class

__all__ = ["Board", "ChessPlayer", "IllegalMoveException", "Piece", "as_bot"]
