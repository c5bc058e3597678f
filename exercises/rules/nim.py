"""The rules of Nim as a relation between positions, and the ways that they get miswritten."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple
from unittest.mock import ANY

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Mistake, Trial

from .game_class import PLAYER_MISTAKES, TURN_MISTAKES, Rules, check_game
from .symptoms import only_when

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


def _listing(change: Callable[[Heaps, int, int], Iterable[Move]]) -> Callable[..., list[Move]]:
    """A `moves` method that lists `change(heaps, heap, count)` in place of each legal move."""
    return lambda game, state: [
        listed for move in _neighbours(state.heaps) for listed in change(state.heaps, *move)
    ]


def _leaving(size_after: Callable[[Heaps, Move, int], int]) -> Callable[..., Any]:
    """A `play` method that leaves `size_after(heaps, move, heap)` sticks in each heap."""
    return lambda game, state, move: (
        tuple(size_after(state.heaps, move, at) for at in range(len(state.heaps))),
        ANY,
    )


AS_IT_BEGAN = "`self.heaps` is how the game began. The heaps as they are now are in the state."
NOTHING = "A player must take at least one stick. Where does your count start?"
BY_SIZE = "You find a heap by its size, so of two equal heaps you always get the first."
START_MISTAKES = [
    Mistake(
        "fixed-heaps",
        "The heaps to start with are in `self.heaps`. They are not always 3, 4 and 5.",
        lambda game: ((3, 4, 5), ANY),
    ),
]
MOVE_MISTAKES = [
    Mistake(
        "whole-heap",
        "A player may take a whole heap. Remember that `range` stops short of its end.",
        _listing(lambda heaps, at, n: [(at, n)] if n < heaps[at] else []),
    ),
    Mistake("takes-nothing", NOTHING, _listing(lambda heaps, at, n: [(at, n - 1)])),
    Mistake(
        "takes-nothing",
        NOTHING,
        lambda game, state: [*_neighbours(state.heaps), *product(range(len(state.heaps)), [0])],
    ),
    Mistake(
        "move-form",
        "A move is the tuple `(heap, count)`, in that order.",
        _listing(lambda heaps, at, n: [(n, at)]),
    ),
    Mistake(
        "move-form",
        "Heaps are numbered from 0, like the items of a list.",
        _listing(lambda heaps, at, n: [(at + 1, n)]),
    ),
    Mistake(
        "size-for-number",
        "The first part of a move is the heap's number, not its size. `enumerate` gives both.",
        _listing(lambda heaps, at, n: [(heaps[at], n)]),
    ),
    Mistake(
        "size-for-number", BY_SIZE, _listing(lambda heaps, at, n: [(heaps.index(heaps[at]), n)])
    ),
    Mistake(
        "one-heap",
        "Only the first heap's moves are there. Is `return` inside the loop?",
        _listing(lambda heaps, at, n: [(at, n)] if at == 0 else []),
    ),
    Mistake(
        "one-heap",
        "Only the last heap's moves are there. Each heap's moves must be added to the same list.",
        _listing(lambda heaps, at, n: [(at, n)] if at == len(heaps) - 1 else []),
    ),
    Mistake(
        "stops-at-empty",
        "You stop at the first empty heap, but the heaps after it can still be taken from.",
        _listing(lambda heaps, at, n: [(at, n)] if all(heaps[:at]) else []),
    ),
    Mistake(
        "one-count",
        "You list one move for each heap, but every count up to its size is a move of its own.",
        _listing(lambda heaps, at, n: [(at, n)] if n == heaps[at] else []),
    ),
    Mistake(
        "at-most-three",
        "In this Nim there is no limit: a player may take any number from one heap.",
        _listing(lambda heaps, at, n: [(at, n)] if n <= 3 else []),
    ),
    Mistake("ignores-state", AS_IT_BEGAN, lambda game, state: list(_neighbours(game.setup))),
    only_when(
        lambda game, state: 0 in state.heaps,
        _listing(lambda heaps, at, n: [(at, n)]),
        "empty-heap",
        "It goes wrong only when a heap is empty. Such a heap has no moves, but keeps its number.",
    ),
]
PLAY_MISTAKES = [
    *TURN_MISTAKES,
    Mistake(
        "takes-one",
        "You always take one stick. The second part of the move says how many to take.",
        _leaving(lambda heaps, move, at: heaps[at] - (at == move[0])),
    ),
    Mistake(
        "same-heaps",
        "No sticks have gone. Does the new state get the heaps that you changed, or the old ones?",
        _leaving(lambda heaps, move, at: heaps[at]),
    ),
    Mistake(
        "count-left",
        "The second part of a move is how many sticks are taken, not how many are left.",
        _leaving(lambda heaps, move, at: move[1] if at == move[0] else heaps[at]),
    ),
    Mistake(
        "size-for-number",
        BY_SIZE,
        _leaving(lambda heaps, move, at: heaps[at] - move[1] * (at == heaps.index(heaps[move[0]]))),
    ),
    Mistake(
        "size-for-number",
        "You pick out the heap by its size, so equal heaps all lose sticks. Go by its number.",
        _leaving(lambda heaps, move, at: heaps[at] - move[1] * (heaps[at] == heaps[move[0]])),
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

    def objection(self, state: NimState, move: Any) -> str:
        if isinstance(move, str):
            return "a move is a tuple, `(heap, count)`"
        heap, count = move
        if heap not in range(len(state.heaps)):
            return f"there is no heap {heap}"
        return "that takes no sticks" if count < 1 else f"heap {heap} holds {state.heaps[heap]}"

    def difference(self, wanted: Heaps, position: Heaps) -> str:
        if len(position) != len(wanted):
            return f"The number of heaps is {len(position)}, and should be {len(wanted)}."
        return " ".join(
            f"Heap {at} holds {size!r}, and should hold {wanted[at]}."
            for at, size in enumerate(position)
            if size != wanted[at]
        )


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
    mistakes = {
        "start": START_MISTAKES,
        "player": PLAYER_MISTAKES,
        "moves": MOVE_MISTAKES,
        "play": PLAY_MISTAKES,
        "utility": UTILITY_MISTAKES,
    }
    check_game(trial, Nim((2, 1, 2)), _positions, mistakes)
