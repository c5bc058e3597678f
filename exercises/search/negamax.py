"""The check of a class whose `value(state, depth, alpha, beta)` is negamax with a window."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import AnyGame, Raised, SearchProblem, Trial
from gamecore.search import WIN

from .faults import DEPTHS, LOOPS, SIGNS, WASTE, WINDOWS, Faults, models, step
from .judging import advise_on_repeats, check_effort, check_results, tried
from .model import NEGAMAX, PLAIN
from .questions import ScoredQuestion
from .tips import mistake
from .trees import planned, random_plan, transposing_plans


class ScoredLeaves(SearchProblem):
    """A problem whose evaluation scores every leaf, finished or not."""

    def score(self, state: Any) -> float:
        assert self.evaluate
        return self.evaluate(state)


class Windowed(ScoredQuestion):
    template = "{name}(game, score).value(state, {depth}{window})"
    wants_move = False

    @cached_property
    def problem(self) -> SearchProblem:
        parts = self.game, self.state, self.depth, self.score.value
        return ScoredLeaves(*parts, self.bounds, movers_view=True)

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        engine = trial.call(game, score)
        return trial.run(engine.value, self.state, self.depth, *self.window)


OWN_FAULTS: Faults = {
    "leaf-not-turned": step("leaf_sign", lambda at: 1),
    "no-negation": step("child_value", lambda at: at.child.best),
    "takes-lowest": [
        {"side": lambda at: MIN},
        {"side": lambda at: MIN, "tighten": lambda at: (max(at.alpha, at.value), at.beta)},
    ],
}
SEARCHES = (
    NEGAMAX,
    replace(NEGAMAX, result=lambda at: at.alpha),
    replace(NEGAMAX, stops=PLAIN.stops),
)
MISTAKES = [
    mistake("utility-too-soon", Raised(Exception, "has a utility")),
    *models(OWN_FAULTS | DEPTHS | SIGNS | LOOPS | WINDOWS, *SEARCHES),
]
PRUNING_MISTAKES = models(WASTE, NEGAMAX)


def trees(rng: Random) -> Iterator[Windowed]:
    yield Windowed.on(planned([3, 5]), MIN, depth=1)
    yield from Windowed.for_each_side(4, [-WIN, -WIN], [[0.5, WIN], 0.25], depth=2)
    for first in (MAX, MIN):
        for depth in [0, 1, 1, 2, 2, 3, 3, 4] * 2:
            window = tuple(sorted(rng.sample(range(-9, 10), 2)))
            ties = random_plan(rng, depth, leaves=(-2, 0, 3))
            yield Windowed.on(random_plan(rng, depth + 1, ends_early=0.2), first, depth=depth)
            yield Windowed.on(random_plan(rng, depth), first, depth=depth)
            yield Windowed.on(random_plan(rng, depth), first, depth=depth, window=window)
            yield Windowed.on(ties, first, depth=depth + 1)
        yield from (Windowed.on(plan, first, depth=4) for plan in transposing_plans(rng, first))


def level_trees(rng: Random) -> Iterator[Windowed]:
    for depth in [1, 2, 2, 3, 3, 4, 4, 5] * 2:
        for first in (MAX, MIN):
            for window in ((), tuple(sorted(rng.sample(range(-9, 10), 2)))):
                plan = random_plan(rng, depth, widths=(2, 2, 2, 3))
                yield Windowed.on(plan, first, depth=depth, window=window)


def check_negamax(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(Windowed.on_boards))
    check_effort(trial, trial.cases(level_trees), PRUNING_MISTAKES)
    example = Windowed.on(planned([[3, 5], [2, 9]]), depth=2)
    advise_on_repeats(trial, example)
    if not _calls_its_own_method(trial, example):
        trial.advise(
            "Your search never calls `self.value`. It is right, but the clock and the table later "
            "in the lesson work by stepping into those calls, and will miss yours."
        )
    if tried(trial, Windowed.on(planned([[4, 4], [4, 4]]), depth=2)).avoidable:
        trial.advise(
            "You search on when `alpha` equals `beta`. That is sound, but checkers is full of "
            "ties: cut off there too, or the experiments below will take many times as long."
        )
    trial.summary = "The mover's value is right, with and without a window, and you prune."


def _calls_its_own_method(trial: Trial, case: Windowed) -> bool:
    engine = trial.call(case.game, case.score.value)
    value, calls = engine.value, []

    def watched(*args: Any, **named: Any) -> Any:
        calls.append(args)
        return value(*args, **named)

    engine.value = watched
    trial.run(value, case.state, case.depth)
    return bool(calls)
