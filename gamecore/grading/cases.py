"""The things a check is made of: cases, the answers accepted, and known mistakes."""

import math
import reprlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

from gamecore.game import Game, Move, State, move_text, side_name

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 24
_SHORT.maxstring = _SHORT.maxother = 120


class Case:
    """The arguments of one call to the learner's function.

    Feedback draws `show`, which by default is the last argument that can draw itself. Cases
    are tried in order of `size`. `call` replaces the code that feedback gives for the call.
    """

    def __init__(self, *args: Any, show: Any = None, size: float = 0, call: str = "") -> None:
        drawable = [arg for arg in args if hasattr(arg, "_repr_mimebundle_")]
        self.args = args
        self.show = drawable[-1] if show is None and drawable else show
        self.size = size
        self.call = call
        self.further = False
        """Whether it came from an instructor's seed, and so is new to the learner."""

    def code(self, name: str) -> str:
        """Code with which the learner can make this call."""
        if self.call:
            return self.call
        words = [_argument(arg) for arg in self.args]
        if not self.args or not isinstance(game := self.args[0], Game):
            return f"{name}({', '.join(words)})"
        words[0] = "game"
        if len(words) > 1 and type(state := self.args[1]) is type(game.start()):
            if state == game.start():
                words[1] = "game.start()"
            elif hasattr(game, "format_state"):
                words[1] = f"game.parse_state({game.format_state(state)!r})"
        return f"game = {game!r:.400}\n{name}({', '.join(words)})"


@dataclass(frozen=True)
class Mistake:
    """A known mistake: an id for class reports, and a tip that does not give the code away.

    `like` is what an answer with this mistake looks like: a deliberately wrong function, or
    for an answer that is a value, the wrong value.
    """

    id: str
    tip: str
    like: Any = None


class OneOf:
    """An expected answer that any of several values satisfies, such as equally good moves."""

    def __init__(self, choices: Iterable[Any]) -> None:
        self.choices = list(choices)

    def __repr__(self) -> str:
        return " or ".join(map(short, self.choices))


def same(actual: Any, expected: Any) -> bool:
    """Equality that forgives rounding, and a list where a tuple was expected or the reverse."""
    if isinstance(expected, OneOf):
        return any(same(actual, choice) for choice in expected.choices)
    if isinstance(actual, list | tuple) and type(expected) in (list, tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(actual, dict) and isinstance(expected, dict):
        keys = expected.keys()
        return actual.keys() == keys and all(same(actual[key], expected[key]) for key in keys)
    try:
        if isinstance(actual, Real) and isinstance(expected, Real) and actual != expected:
            return math.isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-9)
        return bool(actual == expected)
    except Exception:  # an array is neither true nor false, and a huge integer is no float
        return False


def short(value: Any) -> str:
    """A value as code, cut down to a line or two."""
    try:
        return repr(value) if isinstance(value, OneOf) else _SHORT.repr(value)[:400]
    except ValueError:  # Python will not write out an integer of thousands of digits
        return f"<a huge {type(value).__name__}>"


def random_states(
    game: Game[State, Move],
    rng: Random,
    count: int,
    *,
    plies: Sequence[int],
    where: Callable[[State], bool] | None = None,
) -> list[State]:
    """Up to `count` different states, each reached by a number of random moves from `plies`.

    They are unfinished, unless `where` is given to say which states will do.
    """
    wanted = where or (lambda state: bool(game.moves(state)))
    found: dict[State, None] = {}
    for _ in range(200 * count):
        state = game.start()
        for _ in range(rng.choice(plies)):
            if moves := game.moves(state):
                state = game.play(state, rng.choice(moves))
        if wanted(state):
            found[state] = None
        if len(found) == count:
            break
    return list(found)


def line_of_play(game: Game[State, Move], state: State, moves: Iterable[Move]) -> str:
    """Moves in words, to show why an answer is right.

    >>> from gamecore import TicTacToe
    >>> line_of_play(TicTacToe(), TicTacToe().start(), [4, 0])
    'X plays 4, O plays 0'
    """
    steps = []
    for move in moves:
        steps.append(f"{side_name(game, game.player(state))} plays {move_text(game, state, move)}")
        state = game.play(state, move)
    return ", ".join(steps)


def _argument(value: Any) -> str:
    if callable(value):
        return str(getattr(value, "__name__", "function"))
    return "state" if hasattr(value, "_repr_mimebundle_") else short(value)
