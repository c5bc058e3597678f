"""The rules of Nim as a relation between positions, and the ways that they get miswritten."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple
from unittest.mock import ANY

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Mistake, Trial

from .game_class import Rules, check_game

Heaps = tuple[int, ...]
Move = tuple[int, int]


class NimState(NamedTuple):
    heaps: Heaps
    player: Player


def _within(heaps: Heaps) -> list[Heaps]:
    """Every set of heaps that is nowhere bigger than these."""
    return list(product(*(range(size + 1) for size in heaps)))


@cache
def _neighbours(heaps: Heaps) -> dict[Move, Heaps]:
    """The smaller positions that differ in exactly one place, by that place and difference."""
    found = {}
    for other in _within(heaps):
        gaps = [(at, heaps[at] - size) for at, size in enumerate(other) if size != heaps[at]]
        if len(gaps) == 1:
            found[gaps[0]] = other
    return dict(sorted(found.items()))


def _keeping(which: str, keeps: Callable[[Heaps, int, int], bool]) -> Mistake:
    """A `moves` method that lists only some of the legal moves."""
    tip = f"A player may take any number from any heap, but you list only the moves that {which}."
    return Mistake(
        "leaves-out",
        tip,
        lambda game, state: [m for m in _neighbours(state.heaps) if keeps(state.heaps, *m)],
    )


def _writing(how: str, written: Callable[[Heaps, int, int], Move]) -> Mistake:
    """A `moves` method that finds every legal move, and writes it wrongly."""
    tip = f"You write each move with {how}."
    return Mistake(
        "move-form",
        tip,
        lambda game, state: [written(state.heaps, *m) for m in _neighbours(state.heaps)],
    )


def _taking(what: str, taken: Callable[[Heaps, int, int], dict[int, int]]) -> Mistake:
    """A `play` method that takes the wrong sticks. `taken` says how many go from which heaps."""

    def play(game: Any, state: NimState, move: Move) -> Any:
        gone = taken(state.heaps, *move)
        return [size - gone.get(at, 0) for at, size in enumerate(state.heaps)], ANY

    return Mistake("wrong-sticks", f"Your `play` takes {what}.", play)


AS_IT_BEGAN = "`self.heaps` is how the game began. The heaps as they are now are in the state."
FIRST_ALIKE = "the first heap of that size, which is what `index` finds"
FIXED_HEAPS = Mistake(
    "fixed-heaps",
    "The heaps to start with are in `self.heaps`.",
    lambda game: ((3, 4, 5), ANY),
)
MOVE_MISTAKES = [
    _keeping("leave some of the heap", lambda heaps, at, n: n < heaps[at]),
    _keeping("take a whole heap", lambda heaps, at, n: n == heaps[at]),
    _keeping("take one stick", lambda heaps, at, n: n == 1),
    _keeping("take at most three sticks", lambda heaps, at, n: n <= 3),
    _keeping("take from the first heap", lambda heaps, at, n: at == 0),
    _keeping("take from the last heap", lambda heaps, at, n: at == len(heaps) - 1),
    _keeping("come before the first empty heap", lambda heaps, at, n: all(heaps[:at])),
    _writing("a count that starts from 0, not 1", lambda heaps, at, n: (at, n - 1)),
    _writing("the count first and the heap second", lambda heaps, at, n: (n, at)),
    _writing("the heaps numbered from 1, not 0", lambda heaps, at, n: (at + 1, n)),
    _writing("the heap's size in place of its number", lambda heaps, at, n: (heaps[at], n)),
    _writing(f"{FIRST_ALIKE}", lambda heaps, at, n: (heaps.index(heaps[at]), n)),
    Mistake(
        "takes-nothing",
        "A player must take at least one stick. Where does your count start?",
        lambda game, state: [*_neighbours(state.heaps), *product(range(len(state.heaps)), [0])],
    ),
    Mistake("ignores-state", AS_IT_BEGAN, lambda game, state: list(_neighbours(game.setup))),
]
PLAY_MISTAKES = [
    _taking("one stick, whatever count the move gives", lambda heaps, at, n: {at: 1}),
    _taking("no sticks: the new state gets the old heaps", lambda heaps, at, n: {}),
    _taking("a negative number: it adds the count", lambda heaps, at, n: {at: -n}),
    _taking("too many or too few: it leaves the count", lambda heaps, at, n: {at: heaps[at] - n}),
    _taking(f"from {FIRST_ALIKE}", lambda heaps, at, n: {heaps.index(heaps[at]): n}),
    _taking(
        "from every heap of that size, not just from the one with that number",
        lambda heaps, at, n: {other: n for other, size in enumerate(heaps) if size == heaps[at]},
    ),
    Mistake(
        "drops-heap",
        "An empty heap stays in the state, as a 0, so that the other heaps keep their numbers.",
        lambda game, state, move: (tuple(filter(None, _neighbours(state.heaps)[move])), ANY),
    ),
    Mistake(
        "ignores-state", AS_IT_BEGAN, lambda game, state, move: (_neighbours(game.setup)[move], ANY)
    ),
]
UTILITY_MISTAKES = [
    Mistake(
        "wrong-winner",
        "You give the win to the player who is to move, but the other one took the last stick.",
        lambda game, state: state.player,
    ),
    *(
        Mistake(
            "movers-view",
            "Your utility is the same whoever won. It is always seen from MAX's side: 1 if MAX "
            "won, -1 if MIN did. `state.player` lets you tell which.",
            lambda game, state, always=always: always,
        )
        for always in (1, 0, -1)
    ),
    Mistake(
        "loss-as-draw",
        "A utility of 0, or `False`, means a draw. A win for MIN is -1.",
        lambda game, state: state.player == MIN,
    ),
]


class Nim(Rules):
    State, first_to_write = NimState, "start"

    def start(self) -> NimState:
        return NimState(self.setup, MAX)

    def moves(self, state: NimState) -> list[Move]:
        return list(_neighbours(state.heaps))

    def play(self, state: NimState, move: Move) -> NimState:
        return NimState(_neighbours(state.heaps)[move], Player(-state.player))

    def utility(self, state: NimState) -> int:
        return (MAX, MIN).index(state.player) * 2 - 1

    def draw(self, position: Heaps) -> str:
        return "\n".join(f"heap {at}: {'| ' * size}({size})" for at, size in enumerate(position))

    def why(self, method: str, *args: Any) -> str:
        if method == "play":
            state, (heap, count) = args
            return f"{state.player} takes {count} from heap {heap}."
        if method == "utility":
            return f"{Player(-args[0].player)} took the last stick, and so has won."
        return {
            "start": "A game begins with the heaps that it was given, and MAX to move.",
            "player": "The state says whose turn it is.",
            "moves": "A move takes from one heap: one stick at least, and all at most.",
        }[method]


def _positions(rng: Random) -> Iterator[tuple[Rules, NimState]]:
    """Every position of some tiny games, and a sample from bigger ones."""
    dealt = [tuple(rng.randint(1, most) for _ in range(n)) for n, most in ((3, 4), (5, 2))]
    for start in [(1, 2), (2, 2), (2,), (1, 0, 2), (3, 4, 5), *dealt, (12, 1)]:
        inner = _within(start)[1:-1]
        some = sorted(rng.sample(inner, min(len(inner), 7)), key=sum)
        for heaps, player in product([start, *some, (0,) * len(start)], (MAX, MIN)):
            yield Nim(start), NimState(heaps, player)


def check_nim(trial: Trial) -> None:
    """The answer is a class whose five methods play Nim."""
    mistakes = {"moves": MOVE_MISTAKES, "play": PLAY_MISTAKES, "utility": UTILITY_MISTAKES}
    check_game(trial, Nim((2, 1, 2)), _positions, start=[FIXED_HEAPS], **mistakes)
