"""The things a check is made of: cases, the answers accepted, and known mistakes."""

import copy
import math
import re
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

from gamecore.game import AnyGame, Game, HasText
from gamecore.games.tree import TreeState

Function = Callable[..., Any]

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 24
_SHORT.maxstring = _SHORT.maxother = 120


class Spelled(NamedTuple):
    """An argument of a `Case`, with the code that makes it, for when its `repr` will not do."""

    value: Any
    code: str


class Case:
    """The arguments of one call to the learner's function.

    Feedback draws `show`, which by default is the last argument that can draw itself. Cases
    are tried in order of `size`. `call` replaces the code that feedback gives for the call.
    `game` is the game that any states belong to, if it is not the first argument.
    """

    def __init__(
        self,
        *args: Any,
        show: Any = None,
        size: float = 0,
        call: str = "",
        game: AnyGame | None = None,
    ) -> None:
        self.args = tuple(arg.value if isinstance(arg, Spelled) else arg for arg in args)
        drawable = [arg for arg in self.args if hasattr(arg, "_repr_mimebundle_")]
        self.show = drawable[-1] if show is None and drawable else show
        self.size = size
        self.call = call
        self.further = False
        """Whether it came from an instructor's seed, and so is new to the learner."""
        self._given, self._game = args, game
        self._is_plain = type(self) is Case and show is None and not call

    def code(self, name: str) -> str:
        """Code with which the learner can make this call."""
        if self.call:
            return self.call
        game = game_of(self)
        call = f"{name}({', '.join(_spelling(arg, game) for arg in self._given)})"
        return call if game is None else f"game = {game!r}\n{call}"

    def smaller(self) -> Iterable["Case"]:
        """Cases like this one and a little smaller. A subclass may offer some."""
        return ()


def game_of(case: Case) -> AnyGame | None:
    """The game that a case is about, if any."""
    first = case.args[0] if case.args else None
    return first if case._game is None and isinstance(first, Game) else case._game


def with_argument(case: Case, index: int, value: Any) -> Case | None:
    """The case with one argument changed, unless its author wrote out how it looks."""
    if not case._is_plain or isinstance(case._given[index], Spelled):
        return None
    return Case(*case._given[:index], value, *case._given[index + 1 :], game=case._game)


def fresh_arguments(case: Case) -> list[Any]:
    """A case's arguments, with copies of those that a function could change."""
    return [copy.deepcopy(a) if isinstance(a, list | dict | set) else a for a in case.args]


@dataclass(frozen=True)
class Mistake:
    """A known mistake: an id for class reports, and a tip that does not give the code away.

    `like` is what an answer with this mistake looks like: a deliberately wrong function, the
    error `Raised`, or for an answer that is a value, the wrong value. A mistake
    may be known instead by `when(case)`, which holds of every case that the answer fails.
    """

    id: str
    tip: str
    like: Any = None
    when: Callable[[Any], object] | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Raised:
    """The behaviour of a function that crashed, perhaps with a pattern to find in the message."""

    kind: type
    pattern: str = ""

    def fits(self, error: BaseException) -> bool:
        try:
            return isinstance(error, self.kind) and bool(re.search(self.pattern, str(error)))
        except Exception:  # the exception's own __str__ is broken
            return False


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


def _spelling(value: Any, game: AnyGame | None) -> str:
    """Code for an argument, in a cell where `game` is the game."""
    if isinstance(value, Spelled):
        return value.code
    if game is not None:
        if value is game:
            return "game"
        if type(value) is type(game.start()) and value == game.start():
            return "game.start()"
        if type(value) is type(game.start()) and isinstance(game, HasText):
            return f"game.parse_state({game.format_state(value)!r})"
        if isinstance(value, TreeState):
            moves = "".join(f", {move})" for move in value.path)
            return "game.play(" * len(value.path) + "game.start()" + moves
    if callable(value):
        return str(getattr(value, "__name__", "function"))
    return repr(value)
