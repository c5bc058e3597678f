"""Games, search and bots for a course on adversarial search."""

from gamecore import bots, search
from gamecore.arena import play_game
from gamecore.errors import ConfigError, FileError, GameError, IllegalMoveError, PositionError
from gamecore.game import MAX, MIN, Game, Player, perft
from gamecore.games.checkers import Checkers
from gamecore.games.chess import Chess, Piece
from gamecore.games.tictactoe import TicTacToe
from gamecore.games.tree import TreeGame
from gamecore.render.grid import Grid, Token

__all__ = [
    "MAX",
    "MIN",
    "Checkers",
    "Chess",
    "ConfigError",
    "FileError",
    "Game",
    "GameError",
    "Grid",
    "IllegalMoveError",
    "Piece",
    "Player",
    "PositionError",
    "TicTacToe",
    "Token",
    "TreeGame",
    "bots",
    "perft",
    "play_game",
    "search",
]
