"""The check of a class whose `value(state, depth, alpha, beta)` is negamax with a window."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, TicTacToe, bots
from gamecore.grading.kit import (
    AnyGame,
    Mistake,
    Raised,
    SearchProblem,
    Trial,
    random_states,
)
from gamecore.search import WIN

from .judging import advise_on_repeats, check_effort, check_results, tried
from .mistakes import DEPTHS, LOOPS, SIGNS, WASTE, WINDOWS, fault, models
from .model import NEGAMAX
from .questions import ScoredQuestion
from .trees import planned, random_plan, transposing_plan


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
        alpha, beta = self.window or (-inf, inf)
        parts = self.game, self.state, self.depth, self.score.value
        return ScoredLeaves(*parts, (alpha, beta), movers_view=True)

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        engine = trial.call(game, score)
        return trial.run(engine.value, self.state, self.depth, *self.window)


OWN_FAULTS = [
    fault(
        "leaf-sign",
        "At a leaf you return MAX's view, or its opposite, whoever is to move. `self.score` speaks "
        "for MAX, and `value` must speak for the side to move.",
        {"leaf_sign": lambda at: 1},
        {"leaf_sign": lambda at: -1},
    ),
    fault(
        "no-negation",
        "You use a child's value as it is. It is the opponent's view, so turn it round first.",
        child_value=lambda at: at.child.best,
    ),
    fault(
        "swapped",
        "You keep the lowest value. In negamax, both sides take the highest.",
        side=lambda at: MIN,
    ),
    fault(
        "two-cases",
        "MIN takes the lowest value. In negamax, both sides take the highest.",
        {"side": lambda at: at.player},
        {"side": lambda at: at.player, "tighten": lambda at: (max(at.alpha, at.value), at.beta)},
    ),
]
NO_CUTS = replace(NEGAMAX, stops=lambda at: False)
RETURNS_ALPHA = replace(NEGAMAX, result=lambda at: at.alpha)
MISTAKES = models([*OWN_FAULTS, *DEPTHS, *SIGNS, *LOOPS, *WINDOWS], NEGAMAX, RETURNS_ALPHA, NO_CUTS)
NOT_SCORE = Mistake(
    "not-score",
    "`self.score` scores every leaf, finished or not, so `game.utility` is not needed.",
    Raised(Exception, "has a utility"),
)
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
        for depth in [3, 4, 4, 5] * 2:
            yield Windowed.on(transposing_plan(rng, depth), first, depth=depth)


def level_trees(rng: Random) -> Iterator[Windowed]:
    for depth in [1, 2, 2, 3, 3, 4, 4, 5] * 2:
        for first in (MAX, MIN):
            for window in ((), tuple(sorted(rng.sample(range(-9, 10), 2)))):
                plan = random_plan(rng, depth, widths=(2, 2, 2, 3))
                yield Windowed.on(plan, first, depth=depth, window=window)


def boards(rng: Random) -> Iterator[Windowed]:
    board, checkers = TicTacToe(), Checkers()
    for depth in (0, 1, 2, 3):
        for state in random_states(board, rng, 5, plies=range(5, 10), where=lambda state: True):
            yield Windowed(board, state, depth, evaluation=bots.open_lines)
        for position in random_states(checkers, rng, 2, plies=range(8, 30)):
            yield Windowed(checkers, position, depth, evaluation=bots.piece_table)


def check_negamax(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), [NOT_SCORE, *MISTAKES])
    check_results(trial, trial.cases(boards))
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
