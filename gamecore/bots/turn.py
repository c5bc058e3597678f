"""What a bot is, and what it is told when it is asked to move."""

import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, Protocol, TypeGuard

from gamecore.game import AnyGame

Bot = Callable[..., Any]
"""`bot(game, state) -> move`, with an optional parameter named `turn`."""


def _ignore(text: str = "", fraction: float | None = None) -> None:
    """The report of a bot that nobody is watching."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    """What a bot may know besides the position."""

    seconds_left: float = inf
    opponent_seconds_left: float = inf
    history: Sequence[Any] = ()
    """The earlier states of this game, oldest first, without the current one."""
    moves: Sequence[Any] = ()
    """The moves played so far."""
    rng: random.Random = field(default_factory=lambda: random.Random(random.random()))
    """Seeded by the referee, so that a game can be repeated."""
    report: Callable[..., None] = _ignore
    """`report(text, fraction)` shows a status, and progress from 0 to 1."""


class HasGetMove(Protocol):
    """What marks a class as a `ChessPlayer`, whether or not it inherits from ours."""

    def get_move(self, *clocks_and_progress: Any) -> Any: ...


def is_player_class(thing: object) -> TypeGuard[type[Any]]:
    """Whether this is a class of `HasGetMove` players, as opposed to a function."""
    return isinstance(thing, type) and hasattr(thing, "get_move")


def ask(bot: Bot, game: AnyGame, state: Any, turn: Turn) -> Any:
    """Ask a bot for its move, handing it `turn` only if it has a parameter of that name."""
    try:
        wants_turn = "turn" in inspect.signature(bot).parameters
    except (TypeError, ValueError):  # some callables have no signature
        wants_turn = False
    return bot(game, state, turn=turn) if wants_turn else bot(game, state)
