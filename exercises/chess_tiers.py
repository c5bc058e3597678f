"""A `ChessPlayer` plays a tier, on a clock that counts positions rather than seconds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from gamecore import Chess
from gamecore.arena.simulator import Board, IllegalMoveException, as_bot
from gamecore.bots import Bot, Turn
from gamecore.games.chess import ChessState
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Played, Tier, Trial, play_tier

from .chess_review import STALEMATES, Found, review
from .counting_board import Line, counting
from .value_to_probes import NO_PRUNING, PAWNS_BACKWARDS, probe

CLOCK = 10
POSITIONS_A_SECOND = 50_000
OFTEN = 0.1
COLORS = {1: "white", -1: "black"}
MATE_OR_STALEMATE = ["k5/2K3/6/6/6/1Q4", "k5/6/1K4/6/6/2Q3", "k5/2K3/6/6/3Q2/6"]
FREE_QUEENS = {  # each position, and where its queen stands
    "rn1knr/pppppp/6/2q3/PPPPPP/RNQKNR w": "c3",
    "rn1knr/pppppp/6/5q/PPPPPP/RNQKNR w": "f3",
    "rnqknr/pppppp/2Q3/6/PPPPPP/RN1KNR b": "c4",
    "rnqknr/pppppp/5Q/6/PPPPPP/RN1KNR b": "f4",
}

OUT_OF_TIME = Mistake(
    "out-of-time",
    "Each ply multiplies the work. Prune with alpha-beta, try captures first, and search less "
    "deeply when `your_remaining_time` is low.",
)
NOT_A_PAIR = Mistake(
    "not-a-pair", "Return the move alone, just as `get_all_available_legal_moves` lists it."
)
NOT_YOURS = Mistake(
    "illegal-move",
    "Choose among the moves of `self.color`, in the position on `self.board`. Has a move from "
    "deeper in the search, or from an earlier turn, reached the top?",
)
NO_MOVE = Mistake(
    "no-move",
    "A move is owed even when every move is bad. Does your best score start below any real one, "
    "being checkmated included?",
)
MOVED_THE_BOARD = Mistake(
    "no-copy", "`make_move` cannot be undone. Try each move on a fresh `copy()` of the board."
)
CUT_OFF = Mistake(
    "plays-a-pruned-move",
    "It often plays a move without having tried all the replies to it. A move that is cut off can "
    "come back level with your best while really being worse. Do you change your best move only "
    "for a strictly better value, with `>` and not `>=`? If so, check the signs: in negamax, "
    "the value that comes back is negated, as `alpha` and `beta` are on the way down.",
)
KEPT_NOTHING = Mistake(
    "keeps-none",
    "Something on that line is `None`. Did you keep what `make_move` returns? It changes the "
    "board and returns nothing, so copy on one line, and move on the next.",
)
NOT_UNPACKED = Mistake(
    "move-not-unpacked", "`make_move` takes two squares, not one pair. `*move` unpacks the pair."
)
VALUE_AND_MOVE = Mistake(
    "value-and-move",
    "A tuple is compared with a number. Does your search return a move along with the value, "
    "where its caller expects the value alone?",
)
NO_BOARD = Mistake(
    "no-super-init",
    "If you write your own `__init__`, begin it with `super().__init__(board, color)`.",
)


def board_code(state: ChessState) -> str:
    """Code with which the learner can set up a position."""
    return f'board = Board(Chess("mini").parse_state("{state.fen()}"))'


def play_chess_tier(trial: Trial, tier: Tier) -> None:
    """Pass a `ChessPlayer` class that reaches the tier on crazy `mini`."""
    cut_off: list[bool] = []

    def go_over(games: Sequence[Played]) -> Found:
        slip = probe(trial)
        if slip and slip not in (NO_PRUNING, PAWNS_BACKWARDS):  # those seldom lose a match
            return slip, None
        return (CUT_OFF, None) if sum(cut_off) > OFTEN * len(cut_off) else review(games)

    play_tier(
        trial,
        tier,
        lambda seed: Chess("mini", crazy=True, seed=seed),
        make_bot=lambda: _Seat(trial, cut_off.append).move,
        seconds_left=CLOCK,
        review=go_over,
    )
    _try_won_endings(trial)
    if slip := probe(trial):
        trial.advise(slip.tip)


def _try_won_endings(trial: Trial) -> None:
    """A bot that takes stalemate for mate can still reach a tier by luck, so ask it directly."""
    game = Chess("mini")
    for state in map(game.parse_state, _won_endings()):
        move = _fresh_move(trial, game, state)
        if game.is_over(after := game.play(state, move)) and not game.utility(after):
            problem = f"{trial.summary} But here it could give checkmate, and chose stalemate."
            marks = dict.fromkeys(game.path(state, move), "bad")
            picture = Picture(state, f"You played {move}.", marks=marks)
            trial.fail(problem, mistake=STALEMATES, show=picture)
    trial.case = None


def offer_queens(trial: Trial) -> None:
    """Mating alone can beat `random`, so tell a bot that passed if it is blind to material."""
    game, refused = Chess("mini"), 0
    for fen, square in FREE_QUEENS.items():
        move = _fresh_move(trial, game, game.parse_state(fen))
        refused += not move.endswith(square)
    trial.case = None
    if 2 * refused >= len(FREE_QUEENS):
        trial.advise(
            f"Offered a free queen {len(FREE_QUEENS)} times, it left {refused} of them alone, "
            "which will not do against `weak`. Does it score the copy, after the move, and from "
            "its own side?"
        )


def _fresh_move(trial: Trial, game: Chess, state: ChessState) -> Any:
    """The move of a new player, with a full clock."""
    return trial.run(lambda: _Seat(trial).move(game, state, Turn()))


def _won_endings() -> Iterator[str]:
    """Each of the endings in each corner, and for each colour."""
    for ending in MATE_OR_STALEMATE:
        for ranks in (ending, "/".join(reversed(ending.split("/")))):
            for board in (ranks, ranks[::-1]):
                yield f"{board} w"
                yield f"{board.swapcase()} b"


class _Seat:
    """The learner's player for one game, and its clock.

    After each move, `note` is told whether the search of that move was cut off.
    """

    def __init__(self, trial: Trial, note: Callable[[bool], None] = lambda cut_off: None) -> None:
        self.trial, self.note = trial, note
        self.replies: dict[str, set[str]] = {}
        """For each move that the player has tried this turn, the replies that it has tried."""
        self.positions = self.moves = self.positions_before = 0
        self.legal: list[str] = []
        self.bot: Bot = as_bot(self._sit_down)

    def move(self, game: Chess, state: ChessState, turn: Turn) -> Any:
        left = CLOCK - self.positions / POSITIONS_A_SECOND
        call = f'{self.trial.name}(board, "{COLORS[state.player]}").get_move({left:.2f}, 10, None)'
        self.trial.case = Case(show=state, call=f"{board_code(state)}\n{call}")
        self.legal, self.moves = game.moves(state), self.moves + 1
        self.positions_before = self.positions
        move = self.bot(game, state, replace(turn, seconds_left=left))

        def in_full(tried: str) -> bool:
            return self.replies[tried] >= set(game.moves(game.play(state, tried)))

        searched = [tried for tried in self.replies if tried in self.legal]
        self.note(move in searched and in_full(searched[0]) and not in_full(move))
        return move

    def get_move(self, *clocks_and_progress: Any) -> Any:
        """Ask the player, and explain anything other than a legal move."""
        self.player.board, before = self.board, dict(self.board)
        self.replies, self.board.line = {}, ()  # type: ignore[attr-defined]
        try:
            pair = self.player.get_move(*clocks_and_progress)
        except Exception as error:
            self.trial.suspect = self._cause_of(error, moved=dict(self.board) != before)
            raise
        self.trial.suspect = None
        if pair is None:
            tip = NO_RETURN.tip + " " + NO_MOVE.tip
            self.trial.fail("`get_move` gave no move.", mistake=replace(NO_MOVE, tip=tip))
        if not (
            isinstance(pair, tuple | list) and [isinstance(x, str) for x in pair] == [True] * 2
        ):
            problem = "`get_move` must return a pair of squares, such as `('b2', 'b3')`."
            self.trial.fail(problem, actual=pair, mistake=NOT_A_PAIR)
        if "".join(pair).lower() not in self.legal:
            mistake = NOT_YOURS if dict(self.board) == before else MOVED_THE_BOARD
            self.trial.fail("That move is not legal here.", actual=pair, mistake=mistake)
        return pair

    def _cause_of(self, error: Exception, *, moved: bool) -> Mistake | None:
        if isinstance(error, UnboundLocalError) and self.moves > 1:
            return NO_MOVE
        if isinstance(error, IllegalMoveException) and moved:
            return MOVED_THE_BOARD
        if isinstance(error, AttributeError) and not hasattr(self.player, "color"):
            return NO_BOARD
        if (
            isinstance(error, AttributeError)
            and error.obj is None
            and hasattr(Board, error.name or "")
        ):
            return KEPT_NOTHING
        if isinstance(error, TypeError) and "make_move() missing" in str(error):
            return NOT_UNPACKED
        if isinstance(error, TypeError) and re.search("not supported.*'tuple'", str(error)):
            return VALUE_AND_MOVE
        return None

    def _sit_down(self, board: Board, color: str) -> "_Seat":
        board.__class__ = counting(self._tick)
        self.board, self.player = board, self.trial.answer(board, color)
        return self

    def _tick(self, line: Line) -> None:
        if len(line) == 2:
            self.replies.setdefault(line[0], set()).add(line[1])
        self.positions += 1
        if self.positions - self.positions_before == POSITIONS_A_SECOND:
            self.trial.suspect = OUT_OF_TIME  # if it is stopped now, it is slow and not stuck
        if self.positions > CLOCK * POSITIONS_A_SECOND:
            self.trial.fail(
                f"Your clock ran out on your move {self.moves}: in one game you called "
                f"`make_move` more than {CLOCK * POSITIONS_A_SECOND:,} times.",
                mistake=OUT_OF_TIME,
            )
