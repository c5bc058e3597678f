"""Games, search and bots for a course on adversarial search."""

from gamecore import search
from gamecore.errors import ConfigError, FileError, GameError, IllegalMoveError, PositionError
from gamecore.game import MAX, MIN, Game, Player, perft
from gamecore.games.tictactoe import TicTacToe
from gamecore.games.tree import TreeGame
from gamecore.render.grid import Grid, Token

__all__ = [
    "MAX",
    "MIN",
    "ConfigError",
    "FileError",
    "Game",
    "GameError",
    "Grid",
    "IllegalMoveError",
    "Player",
    "PositionError",
    "TicTacToe",
    "Token",
    "TreeGame",
    "perft",
    "search",
]
