"""What the checks of lesson 7 share: small positions, and a `Board` that notes how it is used."""

from collections.abc import Callable, Iterator

from gamecore import MAX, MIN, Chess
from gamecore.arena.simulator import Board
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Mistake, Raised

MINI = Chess("mini")
COLORS = {MAX: "white", MIN: "black"}
Line = tuple[str, ...]
"""The moves that lead to a board from the position in the game."""
MOVED_THE_BOARD = Mistake("no-copy", "`make_move` is for good. Try each move on a fresh `copy()`.")
BOARD_CRASHES = [
    Mistake(
        "squares-for-pieces",
        "Looping over a board gives its squares, which are strings. `values()` gives the pieces.",
        Raised(AttributeError, "'str' object has no attribute '(name|color)'"),
    ),
    Mistake(
        "keeps-none",
        "That board is `None`. `make_move` changes a board, and returns nothing.",
        Raised(AttributeError, "'NoneType' object has no attribute '(is_king|get_all|values)"),
    ),
]


class WatchedBoard(Board):
    """A board that calls `on_move` with its line for each move made on it, or on a copy of it."""

    line: Line = ()
    on_move: Callable[[Line], object]

    def make_move(self, origin: str, target: str) -> None:
        self.line += (f"{origin}{target}",)
        self.on_move(self.line)
        super().make_move(origin, target)

    def copy(self, _memo: object = None) -> Board:
        return watch(super().copy(), self.on_move, self.line)

    __copy__ = __deepcopy__ = copy


def watch(board: Board, on_move: Callable[[Line], object], line: Line = ()) -> Board:
    """Turn a board into a watched one, in place."""
    board.__class__ = WatchedBoard
    vars(board).update(on_move=on_move, line=line)
    return board


def board_code(state: ChessState) -> str:
    """Code with which the learner can set up a position."""
    return f'board = Board(mini.parse_state("{state.fen()}"))'


def position(ranks: str, side: int = MAX) -> ChessState:
    """A position written for White to move, or for MIN the same with the colours exchanged."""
    if side == MAX:
        return MINI.parse_state(f"{ranks} w - -")
    return MINI.parse_state(f"{'/'.join(reversed(ranks.swapcase().split('/')))} b - -")


def four_ways(*boards: str) -> Iterator[ChessState]:
    """Each position and its mirror image, for each colour."""
    for ranks in boards:
        mirrored = "/".join(rank[::-1] for rank in ranks.split("/"))
        yield from (position(text, side) for text in (ranks, mirrored) for side in COLORS)
