"""The check of minimax with a depth limit."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import AnyGame, Raised, SearchProblem, Spelled, Trial
from gamecore.search import WIN

from .faults import DEPTHS, LOOPS, MOVES, SIDES, SIGNS, Faults, Step, models, step
from .full_depth import BOARD_MISTAKES
from .judging import advise_on_repeats, check_results
from .model import LAST_OF_EQUALS, PLAIN, Call
from .questions import ScoredQuestion
from .tips import mistake
from .trees import Node, planned, random_plan

GUESS_AT_THE_END = 7
"""What the evaluation of a tree says of a finished game, which is no result that it can have."""


class Limited(ScoredQuestion):
    template = "{name}(game, state, {depth}, evaluate)"
    score_name = "evaluate"

    @cached_property
    def score(self) -> Spelled:
        if self.evaluation:
            return super().score
        code = super().score.code.replace("s.value", str(GUESS_AT_THE_END))
        return Spelled(lambda s: s.node.number if s.children else GUESS_AT_THE_END, code)

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(self.game, self.state, self.depth, self.score.value, win=WIN)

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        return trial.call(game, self.state, self.depth, score)


class AskedAgain(Limited):
    """A question about a position that was just searched less deeply, and with other guesses."""

    template = (
        "{name}(game, state, {depth}, lambda s: 0)\n{name}(game, state, 0, evaluate)\n"
        + Limited.template
    )
    stands_for = "stale-table"

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        trial.call(game, self.state, self.depth, lambda state: 0)
        trial.call(game, self.state, 0, score)
        return trial.call(game, self.state, self.depth, score)


def _guess(at: Call) -> float:
    assert at.problem.evaluate
    return at.problem.evaluate(at.state)


def _ending(worth: Step) -> Step:
    """What a leaf scores, if a finished game is given another worth."""
    return lambda at: _guess(at) if at.state.children else worth(at)


OWN_FAULTS: Faults = {
    "end-evaluated": step("leaf", _guess),
    "limit-before-end": step("leaf", lambda at: at.score if at.left else _guess(at)),
    "win-unscaled": [
        {"leaf": lambda at, n=n: at.score * n / WIN if abs(at.score) == WIN else at.score}
        for n in (1, 100, 1000, 10**4, 10**6, inf)
    ],
    "draw": step(
        "leaf",
        lambda at: at.score or _guess(at),
        _ending(lambda at: at.score or WIN),
        _ending(lambda at: at.score or -WIN),
    ),
    "result-ignored": step("leaf", _ending(lambda at: WIN), _ending(lambda at: -WIN * at.player)),
    "guess-scaled": step("leaf", lambda at: WIN * at.state.node.number),
    "no-move-when-lost": step("start", lambda at: -at.side * WIN),
    "may-pass": step("start", _guess),
    "no-recursion": step("child_value", lambda at: _guess(at.child)),
}
MISTAKES = [
    mistake("utility-too-soon", Raised(Exception, "has a utility")),
    *models(DEPTHS | SIDES | SIGNS | LOOPS | MOVES | OWN_FAULTS, PLAIN, LAST_OF_EQUALS),
]


def trees(rng: Random) -> Iterator[Limited]:
    for depth in (0, 1, 2):
        yield from Limited.for_each_side(-1, 0, 1, [-1, -1], [0, 1, 0], depth=depth)
    yield Limited.on(Node(0.25, (planned([0]),)), depth=0)
    for first in (MAX, MIN):
        for depth in [0, 1, 1, 2, 2, 3] * 4:
            for ends_early in (0, 0.3):
                plan = random_plan(rng, depth + 1, leaves=(-1, 0, 1), ends_early=ends_early)
                yield Limited.on(plan, first, depth=depth)
        for depth in (1, 2, 4):
            yield Limited.on(
                random_plan(rng, depth + 2, widths=[2], leaves=[0]), first, depth=depth
            )
            yield Limited.on(random_plan(rng, 2, leaves=(-1, 0, 1)), first, depth=depth + 1)


def repeats(rng: Random) -> Iterator[Limited]:
    return (AskedAgain.on(random_plan(rng, d + 1, leaves=[0]), depth=d) for d in (1, 1, 2, 2))


def check_depth_limited(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(repeats))
    check_results(trial, trial.cases(Limited.on_boards), BOARD_MISTAKES)
    advise_on_repeats(trial, Limited.on(planned([0, -1]), depth=1))
    trial.summary = "The value and the move are right on trees, in tic-tac-toe and in checkers."
