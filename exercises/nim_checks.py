"""The rules of Nim as a relation between positions, and the ways that they get miswritten."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Case, Mistake, Trial

from .rules_checks import FROM_THE_STATE, METHODS, WRONG_PLAYER, RulesCheck

Heaps = tuple[int, ...]
Move = tuple[int, int]


class NimState(NamedTuple):
    heaps: Heaps
    player: Player


def _within(heaps: Heaps) -> Iterator[Heaps]:
    """Every set of heaps that is nowhere bigger than these."""
    return product(*(range(size + 1) for size in heaps))


def _neighbours(heaps: Heaps) -> dict[Move, Heaps]:
    """The smaller positions that differ in exactly one place, by that place and difference."""
    found = {}
    for other in _within(heaps):
        gaps = [(at, heaps[at] - size) for at, size in enumerate(other) if size != heaps[at]]
        if len(gaps) == 1:
            found[gaps[0]] = other
    return found


def _moves(change: Callable[[int, int], Any] = lambda *move: move) -> Callable[..., list[Any]]:
    """A `moves` method that passes each legal move through `change`, and drops any `None`."""
    return lambda setup, state: [
        changed for move in _neighbours(state.heaps) if (changed := change(*move)) is not None
    ]


def _start(setup: Any) -> NimState:
    return NimState(setup[0], MAX)


def _play(setup: Any, state: NimState, move: Move) -> NimState:
    return NimState(_neighbours(state.heaps)[move], Player(-state.player))


def _resized(change: Callable[[Heaps], list[int] | Heaps]) -> Callable[..., list[Move]]:
    """A `moves` method that misjudges the heaps."""
    return lambda setup, state: list(_neighbours(tuple(change(state.heaps))))


UNFINISHED = Mistake("unfinished", "")
CHANGES_GAME = Mistake(
    "changes-game",
    "Only `__init__` should store anything in `self`. `play` describes the new position in the "
    "state that it returns, and leaves the game as it was.",
)
A_PLAYER = "A player is `MAX` or `MIN`, written with no quotes."
PLAYER_AS_TEXT = Mistake("not-a-player", A_PLAYER, like=lambda setup, state: str(state.player))
START_MISTAKES = [
    Mistake(
        "fixed-heaps",
        "The heaps to start with are in `self.heaps`. They are not always 3, 4 and 5.",
        like=lambda setup: ((3, 4, 5), MAX),
    ),
    Mistake("not-a-player", A_PLAYER, like=lambda setup: (setup[0], "MAX")),
]
NOTHING = "A player must take at least one stick. Where does your count start?"
MOVE_MISTAKES = [
    Mistake(
        "whole-heap",
        "A player may take a whole heap. Remember that `range` stops short of its end.",
        like=_resized(lambda heaps: [max(size - 1, 0) for size in heaps]),
    ),
    Mistake(
        "takes-nothing",
        NOTHING,
        like=lambda setup, state: [
            (at, count - 1) for at, count in _neighbours(tuple(size + 1 for size in state.heaps))
        ],
    ),
    Mistake("takes-nothing", NOTHING, like=_moves(lambda at, count: (at, count - 1))),
    Mistake(
        "move-form",
        "A move is the tuple `(heap, count)`, in that order.",
        like=_moves(lambda at, count: (count, at)),
    ),
    Mistake(
        "move-form",
        "Heaps are numbered from 0, like the items of a list.",
        like=_moves(lambda at, count: (at + 1, count)),
    ),
    Mistake(
        "move-form",
        "A move is a tuple, in round brackets, not a list.",
        like=_moves(lambda at, count: [at, count]),
    ),
    Mistake(
        "size-for-number",
        "The first part of a move is the heap's number, not its size. `enumerate` gives both.",
        like=lambda setup, state: [(state.heaps[at], n) for at, n in _neighbours(state.heaps)],
    ),
    Mistake(
        "size-for-number",
        "Two heaps can have the same size, and `index` finds only the first. Try `enumerate`.",
        like=lambda setup, state: [
            (state.heaps.index(state.heaps[at]), n) for at, n in _neighbours(state.heaps)
        ],
    ),
    Mistake(
        "one-heap",
        "Only one heap's moves are there. Is `return` inside a loop, or is the list begun again?",
        like=lambda setup, state: [move for move in _neighbours(state.heaps) if move[0] == 0],
    ),
    Mistake(
        "at-most-three",
        "In this Nim there is no limit: a player may take any number from one heap.",
        like=_moves(lambda at, count: (at, count) if count <= 3 else None),
    ),
    Mistake(
        FROM_THE_STATE.id,
        "`self.heaps` is how the game began. The heaps as they are now are in the state.",
        like=lambda setup, state: list(_neighbours(setup[0])),
    ),
]
PLAY_MISTAKES = [
    Mistake(
        "same-player",
        "After a move it is the other player's turn, and the new state has to say so.",
        like=lambda setup, state, move: (_play(setup, state, move).heaps, state.player),
    ),
    *(
        Mistake(
            "same-player",
            "The turn always goes to the same side. Who moves next depends on `state.player`.",
            like=lambda setup, state, move, side=side: (_play(setup, state, move).heaps, side),
        )
        for side in (MAX, MIN)
    ),
    Mistake(
        "not-a-player",
        f"`not` gives `True` or `False`. {A_PLAYER}",
        like=lambda setup, state, move: (_play(setup, state, move).heaps, False),
    ),
    Mistake(
        "takes-one",
        "You always take one stick. The second part of the move says how many to take.",
        like=lambda setup, state, move: _play(setup, state, (move[0], 1)),
    ),
    Mistake(
        "same-heaps",
        "No sticks have gone. Does the new state get the heaps that you changed, or the old ones?",
        like=lambda setup, state, move: (state.heaps, -state.player),
    ),
    Mistake(
        "count-left",
        "The second part of a move is how many sticks are taken, not how many are left.",
        like=lambda setup, state, move: _play(
            setup, state._replace(heaps=_with(state.heaps, move[0], 2 * move[1])), move
        ),
    ),
    Mistake(
        "drops-heap",
        "An empty heap stays in the state, as a 0, so that the other heaps keep their numbers.",
        like=lambda setup, state, move: (
            tuple(filter(None, _play(setup, state, move).heaps)),
            -state.player,
        ),
    ),
    Mistake(
        FROM_THE_STATE.id,
        "`self.heaps` is how the game began. The heaps as they are now are in the state.",
        like=lambda setup, state, move: _play(setup, state._replace(heaps=setup[0]), move),
    ),
]
UTILITY_MISTAKES = [
    Mistake(
        "wrong-winner",
        "The state says who is to move, and that is not who took the last stick.",
        like=lambda setup, state: state.player,
    ),
    *(
        Mistake(
            "movers-view",
            "Your utility is the same whoever won. It is always seen from MAX's side: 1 if MAX "
            "won, -1 if MIN did. `state.player` lets you tell which.",
            like=lambda setup, state, always=always: always,
        )
        for always in (1, -1)
    ),
    Mistake(
        "loss-as-draw",
        "A utility of 0 means a draw. A win for MIN is -1.",
        like=lambda setup, state: state.player == MIN,
    ),
]


def _with(heaps: Heaps, at: int, size: int) -> Heaps:
    return tuple((dict(enumerate(heaps)) | {at: size}).values())


def _draw(state: NimState) -> str:
    rows = [f"heap {at}: {'| ' * size}({size})" for at, size in enumerate(state.heaps)]
    return "\n".join([*rows, f"{Player(state.player)} to move"])


def check_nim(trial: Trial) -> None:
    """Try each method on every position of several small games."""
    rules = RulesCheck(trial, NimState, _draw)

    def starts(rng: Random) -> list[Heaps]:
        dealt = [tuple(rng.randint(1, most) for _ in range(n)) for n, most in ((3, 4), (4, 2))]
        return [(2,), (1, 2), (2, 2), (6,), *dealt]

    def cases(method: str, calls: Callable[[NimState], list[tuple[Any, ...]]]) -> list[Case]:
        return trial.cases(
            lambda rng: [
                rules.case(method, (start,), *args, size=(sum(heaps) or 2.5) + len(heaps))
                for start in starts(rng)
                for heaps, player in product(_within(start), (MAX, MIN))
                for args in calls(NimState(heaps, player))
            ]
        )

    def compare(method: str, *args: Any, **options: Any) -> None:
        try:
            rules.compare(method, *args, **options)
        except NotImplementedError:
            if done := ", ".join(f"`{name}`" for name in METHODS[: METHODS.index(method)]):
                trial.case = None
                trial.fail(f"So far so good: {done}. Next, write `{method}`.", mistake=UNFINISHED)
            raise

    openings = trial.cases(lambda rng: [rules.case("start", (start,)) for start in starts(rng)])
    rules.compare(
        "start",
        openings,
        _start,
        why=lambda setup: "A game begins with the heaps that it was given, and MAX to move.",
        mistakes=START_MISTAKES,
    )
    compare(
        "player",
        cases("player", lambda state: [(state,)]),
        lambda setup, state: state[-1],
        mistakes=[FROM_THE_STATE, WRONG_PLAYER, PLAYER_AS_TEXT],
    )
    compare(
        "moves",
        cases("moves", lambda state: [(state,)]),
        _moves(),
        why=lambda setup, state: "A move takes from one heap: one stick at least, all at most.",
        mistakes=MOVE_MISTAKES,
    )
    compare(
        "play",
        cases("play", lambda state: [(state, move) for move in _neighbours(state.heaps)]),
        _play,
        why=lambda setup, state, move: f"{state.player} takes {move[1]} from heap {move[0]}.",
        mistakes=PLAY_MISTAKES,
    )
    compare(
        "utility",
        cases("utility", lambda state: [] if any(state.heaps) else [(state,)]),
        lambda setup, state: (MAX, MIN).index(state.player) * 2 - 1,
        why=lambda setup, state: f"{Player(-state.player)} took the last stick, and so has won.",
        mistakes=UTILITY_MISTAKES,
    )
    for case in trial.each(openings):
        if trial.run(rules.ask, "start", *case.args) != _start(*case.args):
            trial.fail("After some moves were played, `start` had changed.", mistake=CHANGES_GAME)
    trial.summary = "All five methods follow the rules."
