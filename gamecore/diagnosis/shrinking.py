"""Make a failing case small enough to work out by hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from gamecore.diagnosis.cases import Case, game_of, with_argument
from gamecore.errors import PositionError
from gamecore.game import AnyGame
from gamecore.games.checkers import CheckersState
from gamecore.games.chess import ChessState
from gamecore.games.chess.fen import parse_fen

MOST_TRIES = 300


def shrunk(case: Case, others: Sequence[Case], still_fails: Callable[[Case], bool]) -> Case:
    """Take smaller and smaller cases for as long as they fail. `others` are the author's own."""
    tries = iter(range(MOST_TRIES))
    while True:
        candidates = zip(tries, _smaller(case, others), strict=False)
        found = next((smaller for _, smaller in candidates if still_fails(smaller)), None)
        if found is None:
            return case
        found.further, case = case.further, found


def smaller_states(game: AnyGame, state: Any) -> Iterator[Any]:
    """Legal chess or checkers positions with one piece fewer, and finished only if this one is."""
    for smaller in _with_a_piece_fewer(state):
        if bool(game.moves(smaller)) == bool(game.moves(state)):
            yield smaller


def _smaller(case: Case, others: Sequence[Case]) -> Iterator[Case]:
    yield from case.smaller()
    game = game_of(case)
    for index, value in enumerate(case.args):
        values = smaller_states(game, value) if game else iter(())
        if type(value) is list and _may_be_shorter(case, index, others):
            values = (value[:gap] + value[gap + 1 :] for gap in range(len(value)))
        yield from filter(None, (with_argument(case, index, smaller) for smaller in values))


def _may_be_shorter(case: Case, index: int, others: Sequence[Case]) -> bool:
    """Whether the author's cases show shorter lists here, and not always of another's length."""

    def lengths(place: int) -> list[int]:
        values = (other.args[place] for other in others if len(other.args) == len(case.args))
        return [len(value) if isinstance(value, list) else -1 for value in values]

    partners = [place for place in range(len(case.args)) if lengths(place) == lengths(index)]
    shortest = min((length for length in lengths(index) if length >= 0), default=0)
    return len(partners) == 1 and len(case.args[index]) > shortest


def _with_a_piece_fewer(state: Any) -> Iterator[Any]:
    if isinstance(state, CheckersState):
        black, white, kings, player = state
        for bit in (1 << place for place in range((black | white).bit_length())):
            if bit & (black | white) and bit not in (black, white):
                yield CheckersState(black & ~bit, white & ~bit, kings & ~bit, player)
    elif isinstance(state, ChessState):
        for square, letter in enumerate(state.board):
            if letter != ".":
                board = f"{state.board[:square]}.{state.board[square + 1 :]}"
                bare = state._replace(board=board, castling="", en_passant=None)
                with suppress(PositionError):
                    yield parse_fen(bare.fen(), state.variant)
