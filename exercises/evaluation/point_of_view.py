"""Ways to count every term of an evaluation rightly, and to get its point of view wrong."""

from collections.abc import Callable, Sequence
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Case, Mistake, Trial

Score = Callable[..., float]
"""A number for the arguments of a case."""


def player_of_state(*args: Any) -> int:
    """The player to move, where one of a case's arguments is a state with a `player` field."""
    return int(next(a.player for a in args if isinstance(getattr(a, "player", None), int)))


def view_mistakes(
    right: Score, first: str, second: str, *, mover: Score = player_of_state
) -> list[Mistake]:
    """Wrong signs for the `right` score, which is MAX's view. `first` names MAX, `second` MIN."""
    swapped = f"Your sign is the wrong way round. In this game MAX is {first}, not {second}."
    by_turn = f"Your sign changes with whose turn it is. The score is always {first}'s view."
    return [
        Mistake("sides-swapped", swapped, lambda *args: -right(*args)),
        Mistake("movers-view", by_turn, lambda *args: mover(*args) * right(*args)),
    ]


def balance_mistakes(
    assets: Score, first: str, second: str, *, mover: Score = player_of_state
) -> list[Mistake]:
    """The `view_mistakes` and more, for a score of `assets(MAX, *args) - assets(MIN, *args)`."""

    def weighted(for_max: int, for_min: int) -> Score:
        return lambda *args: for_max * assets(MAX, *args) + for_min * assets(MIN, *args)

    alone = f"Only what {first} has counts in your score. It must weigh one side against the other."
    added = f"You add the two sides together. What {second} has should pull the score down."
    return [
        *view_mistakes(weighted(1, -1), first, second, mover=mover),
        Mistake("own-pieces-only", alone, weighted(1, 0)),
        Mistake("sides-added", added, weighted(1, 1)),
    ]


def compare_sides(
    trial: Trial, cases: Sequence[Case], assets: Score, first: str, second: str, *own: Mistake
) -> None:
    """The answer must give MAX's assets less MIN's. `own` are the exercise's other mistakes."""
    trial.compare(
        cases,
        lambda *args: assets(MAX, *args) - assets(MIN, *args),
        mistakes=[*balance_mistakes(assets, first, second), *own],
        why=lambda *args: f"{first} has {assets(MAX, *args):g}, {second} {assets(MIN, *args):g}.",
        unchanged=True,
    )
