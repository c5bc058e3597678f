"""Chess on any board from 4x4 to 12x12, with pieces and rules as data.

Read in this order: `pieces`, `variant` (the tables), `state`, `moves`, `game`.
`config` and `fen` read and check what people type.
"""

from gamecore.games.chess.game import Chess
from gamecore.games.chess.pieces import Piece
from gamecore.games.chess.state import ChessState

__all__ = ["Chess", "ChessState", "Piece"]
