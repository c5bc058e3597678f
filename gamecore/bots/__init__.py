"""Evaluation functions, and a ladder of opponents.

A bot is a function `bot(game, state) -> move`. One with a parameter named `turn` is also given
a `Turn`: its clock, the history, a seeded random generator and a way to report progress.
"""

from gamecore.bots.checkers import basic, piece_table
from gamecore.bots.chess import CHESS_MINIMAX_VALUES, material, mobility
from gamecore.bots.ladder import NAMES, evaluations, named, searcher
from gamecore.bots.tictactoe import open_lines
from gamecore.bots.turn import Bot, Turn

__all__ = [
    "CHESS_MINIMAX_VALUES",
    "NAMES",
    "Bot",
    "Turn",
    "basic",
    "evaluations",
    "material",
    "mobility",
    "named",
    "open_lines",
    "piece_table",
    "searcher",
]
