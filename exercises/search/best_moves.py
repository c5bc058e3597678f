"""The check of a function that lists all the equally good moves."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake, SearchProblem, Trial

from .full_depth import boards
from .pictures import reason
from .questions import Question
from .trees import random_plan


def _kept(keeps: Callable[[list[float], int], bool], game: Any, state: Any) -> list[Any]:
    """The moves that pass a test of what they are all worth to the mover, and a move's place."""
    problem, moves = SearchProblem(game, state), game.moves(state)
    worths = [game.player(state) * problem.worth(move) for move in moves]
    return [move for place, move in enumerate(moves) if keeps(worths, place)]


MISTAKES = [
    Mistake("empty", "No move ever passes your test. Compare values, not pairs.", lambda *_: []),
    Mistake(
        "drops-ties",
        "Of equally good moves, you keep only one.",
        partial(_kept, lambda w, n: n == w.index(max(w))),
    ),
    Mistake(
        "keeps-worse",
        "When a better move turns up, the worse ones stay in your list.",
        partial(_kept, lambda w, n: w[n] == max(w[: n + 1])),
    ),
    Mistake(
        "one-sided",
        "Your test of a move suits MAX, but MIN wants the value low.",
        when=lambda case: case.game.player(case.state) == MIN,
    ),
]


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
        lambda game, state: Question(game, state).best_moves(),
        mistakes=MISTAKES,
        why=lambda game, state: reason(Question(game, state)),
        through=in_order,
    )
