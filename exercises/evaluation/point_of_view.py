"""Ways to count every term of an evaluation rightly, and to get its point of view wrong."""

from collections.abc import Callable
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake

Score = Callable[..., float]
"""A number for the arguments of a case."""


def player_of_state(*args: Any) -> int:
    """The player to move, where one of a case's arguments is a state with a `player` field."""
    return int(next(a.player for a in args if isinstance(getattr(a, "player", None), int)))


def view_mistakes(
    right: Score, first: str, second: str, *, mover: Score = player_of_state
) -> list[Mistake]:
    """Wrong signs for any score that is MAX's view. `first` and `second` name MAX and MIN.

    `right(*args)` is the right score, and `mover(*args)` is the player to move.
    """
    swapped = f"Your sign is the wrong way round. In this game MAX is {first}, not {second}."
    by_turn = f"Your sign changes with whose turn it is. The score is always {first}'s view."
    unsigned = f"Your score is never negative. It must be when {second} is ahead."
    return [
        Mistake("sides-swapped", swapped, lambda *args: -right(*args)),
        Mistake("movers-view", by_turn, lambda *args: mover(*args) * right(*args)),
        Mistake("movers-view", by_turn, lambda *args: -mover(*args) * right(*args)),
        Mistake("absolute", unsigned, lambda *args: abs(right(*args))),
    ]


def balance_mistakes(
    assets: Score, first: str, second: str, *, mover: Score = player_of_state
) -> list[Mistake]:
    """The `view_mistakes` and more, for a score that is MAX's assets minus MIN's.

    `assets(player, *args)` is what one player has.
    """

    def weighted(for_max: int, for_min: int) -> Score:
        return lambda *args: for_max * assets(MAX, *args) + for_min * assets(MIN, *args)

    alone = "Only what {} has counts in your score. It must weigh one side against the other."
    added = f"You add the two sides together. What {second} has should pull the score down."
    taken = f"Both sides pull your score down. What {first} has should push it up."
    return [
        *view_mistakes(weighted(1, -1), first, second, mover=mover),
        Mistake("own-pieces-only", alone.format(first), weighted(1, 0)),
        Mistake("own-pieces-only", alone.format(second), weighted(0, -1)),
        Mistake("sides-added", added, weighted(1, 1)),
        Mistake("sides-added", taken, weighted(-1, -1)),
    ]
