"""The check of a function that lists all the equally good moves."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake, Trial

from .faults import ONLY_FOR_MIN
from .full_depth import boards
from .pictures import reason
from .questions import Question
from .trees import random_plan

MISTAKES = [
    Mistake("empty", "No move ever passes your test. Compare values, not pairs.", lambda *_: []),
    Mistake("drops-ties", "You keep just one of the equal moves.", lambda *args: _best(*args)[:1]),
    ONLY_FOR_MIN,
]


def _best(game: Any, state: Any) -> list[Any]:
    return Question(game, state).best_moves()


def trees(rng: Random) -> Iterator[Question]:
    yield from Question.for_each_side(0, [-999, -999])
    for depth in [1, 1, 2, 2, 3] * 3:
        for leaves in [(-1, 0, 1), (-3, 0, 2, 5), (-0.5, 0.25, 0.75)]:
            plan = random_plan(rng, depth, leaves, widths=(2, 3, 4), ends_early=0.3)
            yield from (Question.on(plan, first) for first in (MAX, MIN))


def check_best_moves(trial: Trial) -> None:
    def in_order(function: Callable[..., Any], *args: Any) -> Any:
        moves = function(*args)
        return sorted(moves, key=repr) if isinstance(moves, list | tuple | set) else moves

    trial.compare(
        [*trial.cases(trees), *trial.cases(boards)],
        _best,
        mistakes=MISTAKES,
        why=lambda game, state: reason(Question(game, state)),
        through=in_order,
    )
