"""A `ChessPlayer` at the board, on a clock that counts positions rather than seconds."""

from dataclasses import replace
from typing import Any

from gamecore import Chess
from gamecore.arena.simulator import Board, IllegalMoveException, as_bot
from gamecore.bots import Turn
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Mistake, OverBudget, Raised, Trial

from .chess_boards import BOARD_CRASHES, COLORS, MINI, MOVED_THE_BOARD, Line, board_code, watch

CLOCK = 10
POSITIONS_A_SECOND = 50_000

OUT_OF_TIME = Mistake(
    "out-of-time",
    "Each ply multiplies the work. Prune with alpha-beta, try captures first, and search less "
    "deeply when `your_remaining_time` is low.",
    Raised(OverBudget),
)
NOT_A_PAIR = Mistake(
    "not-a-pair", "Return one move alone, just as `get_all_available_legal_moves` lists it."
)
NOT_YOURS = Mistake(
    "illegal-move",
    "The move returned must be one of those of `self.color` on `self.board` as it is now, and not "
    "one from deeper in the search or from an earlier turn.",
)
NO_MOVE = Mistake(
    "no-move",
    "A move is owed even when every move is bad. So a best score must start below any real one, "
    "being checkmated included, and every path must return the move.",
)
PLAYER_CRASHES = [
    *BOARD_CRASHES,
    OUT_OF_TIME,
    Mistake(
        "value-and-move",
        "A tuple is compared with a number. Does your search return a move along with the value, "
        "where its caller expects the value alone?",
        Raised(TypeError, "not supported.*'tuple'"),
    ),
    Mistake(
        "no-super-init",
        "If you write your own `__init__`, begin it with `super().__init__(board, color)`.",
        Raised(AttributeError, "Player' object has no attribute '(color|board)'"),
    ),
]


def move_code(trial: Trial, state: ChessState, seconds: float = CLOCK) -> str:
    """Code with which the learner can ask their player for a move."""
    player = f'{trial.name}(board, "{COLORS[state.player]}")'
    return (
        f"from unittest.mock import Mock\n{board_code(state)}\n"
        f"{player}.get_move({seconds:.3g}, {CLOCK}, Mock())"
    )


class Seat:
    """The learner's player for one game, and its clock."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.positions = 0
        self.deepest = 0
        """The most plies that the player has looked ahead."""
        self._bot = as_bot(self._sit_down)

    @property
    def seconds_left(self) -> float:
        return CLOCK - self.positions / POSITIONS_A_SECOND

    def move(self, game: Chess, state: ChessState, turn: Turn) -> Any:
        self._state = state
        return self._bot(game, state, replace(turn, seconds_left=self.seconds_left))

    def get_move(self, *clocks_and_progress: Any) -> Any:
        """Ask the player, and explain anything other than a legal move."""
        self._player.board = watch(self._board, self._tick)
        try:
            pair = self._player.get_move(*clocks_and_progress)
        except IllegalMoveException:
            self._fail_if_moved()
            raise
        if pair is None:
            self.trial.fail("`get_move` gave no move.", mistake=NO_MOVE)
        if not isinstance(pair, tuple | list) or [isinstance(x, str) for x in pair] != [True] * 2:
            problem = "`get_move` must return a pair of squares, such as `('b2', 'b3')`."
            self.trial.fail(problem, actual=pair, mistake=NOT_A_PAIR)
        if "".join(pair).lower() not in MINI.moves(self._state):
            self._fail_if_moved()
            self.trial.fail("That move is not legal here.", actual=pair, mistake=NOT_YOURS)
        return pair

    def _fail_if_moved(self) -> None:
        if dict(self._board) != dict(Board(self._state)):
            problem = "Your player moved pieces on `self.board`, and lost track of the position."
            self.trial.fail(problem, mistake=MOVED_THE_BOARD)

    def _sit_down(self, board: Board, color: str) -> "Seat":
        self._board = watch(board, self._tick)
        self._player = self.trial.answer(board, color)
        return self

    def _tick(self, line: Line) -> None:
        self.deepest = max(self.deepest, len(line))
        self.positions += 1
        if self.positions > CLOCK * POSITIONS_A_SECOND:
            calls = f"more than {CLOCK * POSITIONS_A_SECOND:,} times"
            problem = f"Your clock ran out: in one game you called `make_move` {calls}."
            self.trial.fail(problem, mistake=OUT_OF_TIME)
