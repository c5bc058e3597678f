"""A `ChessPlayer` plays a tier, on a clock that counts positions rather than seconds."""
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Mistake
COLORS = {1: "white", -1: "black"}
MOVED_THE_BOARD = Mistake(
    "no-copy", "`make_move` cannot be undone. Try each move on a fresh `copy()` of the board."
)


def board_code(state: ChessState) -> str:
    """Code with which the learner can set up a position."""
    return f'board = Board(Chess("mini").parse_state("{state.fen()}"))'
