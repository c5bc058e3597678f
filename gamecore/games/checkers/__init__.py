"""English checkers on bitboards. Read `board`, `state`, `moves`, then `game`."""

from gamecore.games.checkers.game import Checkers
from gamecore.games.checkers.state import CheckersState

__all__ = ["Checkers", "CheckersState"]
