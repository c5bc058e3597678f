"""The check of `fit_weights`, which follows the least-mean-squares rule step for step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any
from unittest.mock import ANY

import numpy as np

from gamecore.grading.kit import Case, Mistake, Raised, Trial

Examples = list[tuple[Sequence[float], float]]
Function = Callable[..., Any]


def _miss(weights: Any, row: Any) -> Any:
    """The error on a row, which is an example's values followed by its result."""
    return row @ np.append(-weights, 1)


@dataclass(frozen=True)
class Learner:
    """The rule in matrix form. The defaults are right, and each field can be set to a slip."""

    error: Function = _miss
    nudge: Function = lambda weights, size, row: weights + size * row[:-1]
    schedule: Function = lambda rows, passes: np.tile(rows, (passes, 1))
    """The rows in the order that they are learned from."""
    first: float = 0

    def __call__(self, examples: Examples, rate: float, passes: int) -> list[float]:
        rows = np.array([[*values, result] for values, result in examples], dtype=float)
        weights = np.full(rows.shape[1] - 1, float(self.first))
        with np.errstate(all="ignore"):  # a broken rule may overflow
            for row in self.schedule(rows, passes):
                weights = self.nudge(weights, rate * self.error(weights, row), row)
        return [round(float(weight), 12) for weight in weights]


RIGHT = Learner()


def _moving_error(examples: Examples, rate: float, passes: int) -> Any:
    def nudge(weights: Any, size: float, row: Any) -> Any:
        for place in range(len(weights)):
            weights[place] += rate * _miss(weights, row) * row[place]
        return weights

    return Learner(nudge=nudge)(examples, rate, passes)


BATCH = Learner(
    nudge=lambda weights, sizes, rows: weights + sizes @ rows[:, :-1],
    schedule=lambda rows, passes: [rows] * passes,
)
TIPS = {
    "error-sign": "The weights move the wrong way. When the guess is too low, the error is "
    "positive, and the nudge is added.",
    "no-rate": "The steps are too big: `rate` is not used.",
    "moving-error": "The error changes while you go through the weights. Work it out once for "
    "each example, before any weight is changed.",
    "no-guess": "Your error is always the whole result, as if the guess were 0. The guess must "
    "come from the latest weights.",
    "error-size": "Keep the error's sign, which says which way to move: no square and no `abs`.",
    "same-step": "Every weight gets the same step. Each one's depends on its own feature's value.",
    "replaces": "Each step replaces the weight. It should be added to it.",
    "never-changes": "The weights stay at 0: no nudge ever changes the list that you return.",
    "misses-a-weight": "The first or the last weight is never nudged. Each example nudges all.",
    "start-value": "The weights all start at 0.",
    "one-pass": "Only one pass counts. Each pass must carry on from the weights of the last, and "
    "the weights are returned only after all of them.",
    "pass-count": "You make one pass too many or too few. There should be exactly `passes`.",
    "first-example": "Only the first example counts. Is `return` inside the loop?",
    "last-example": "Only the last example counts. Each one must nudge the same list of weights.",
    "misses-an-example": "You skip the first or the last example. A pass uses every one.",
    "loop-order": "You repeat each example before going on. A pass goes once through them all.",
    "batch": "Your guesses use the weights from the start of the pass. Change the weights after "
    "each example, so that the next guess already uses them.",
    "later-passes": "One pass comes out right, so the fault is in how the passes are repeated.",
    "later-steps": "The first step, where the weights and the guess are all 0, comes out right. "
    "The fault is in what one step hands on to the next: the weights, or the guess made from them.",
}
MODELS = [
    ("error-sign", Learner(error=lambda weights, row: -_miss(weights, row))),
    ("no-rate", lambda examples, rate, passes: RIGHT(examples, 1, passes)),
    ("moving-error", _moving_error),
    ("no-guess", Learner(error=lambda weights, row: row[-1])),
    ("error-size", Learner(error=lambda weights, row: abs(_miss(weights, row)))),
    ("error-size", Learner(error=lambda weights, row: _miss(weights, row) ** 2)),
    ("same-step", Learner(nudge=lambda weights, size, row: weights + size)),
    ("replaces", Learner(nudge=lambda weights, size, row: size * row[:-1])),
    ("never-changes", Learner(nudge=lambda weights, size, row: weights)),
    ("misses-a-weight", lambda examples, *_: [0, *[ANY] * (len(examples[0][0]) - 1)]),
    ("misses-a-weight", lambda examples, *_: [*[ANY] * (len(examples[0][0]) - 1), 0]),
    ("start-value", Learner(first=1)),
    ("one-pass", lambda examples, rate, passes: RIGHT(examples, rate, 1) if passes else ANY),
    ("pass-count", lambda examples, rate, passes: RIGHT(examples, rate, passes + 1)),
    ("pass-count", lambda examples, rate, passes: RIGHT(examples, rate, max(passes - 1, 0))),
    ("first-example", lambda examples, rate, n: RIGHT(examples[:1], rate, 1) if n else ANY),
    ("last-example", lambda examples, rate, n: RIGHT(examples[-1:], rate, 1) if n else ANY),
    ("last-example", lambda examples, rate, n: RIGHT(examples[-1:], rate, n)),
    ("misses-an-example", Learner(schedule=lambda rows, passes: [*rows[1:]] * passes)),
    ("misses-an-example", Learner(schedule=lambda rows, passes: [*rows[:-1]] * passes)),
    ("loop-order", Learner(schedule=lambda rows, passes: np.repeat(rows, passes, axis=0))),
    ("batch", BATCH),
    ("batch", lambda examples, rate, passes: BATCH(examples, rate / len(examples), passes)),
    ("later-passes", lambda examples, rate, n: RIGHT(examples, rate, n) if n == 1 else ANY),
    ("later-steps", lambda rows, rate, n: RIGHT(rows, rate, n) if len(rows) * n == 1 else ANY),
]
FEATURE_COUNT = (
    "There must be one weight for each feature, and their number varies. An example is a pair, "
    "and the features are its first half."
)


def _data_sets(rng: Random) -> Iterator[Case]:
    def example(width: int, values: Sequence[float], results: Sequence[float]) -> Any:
        return tuple(rng.choices(values, k=width)), rng.choice(results)

    yield Case([((1, 0), 1), ((1, 2), -1)], 0.5, 1, size=11)
    for width, count, passes in product((2, 3, 4, 6), (1, 2), (1, 2)):
        examples = [example(width, (-2, -1, 1, 2), (-1, 1)) for _ in range(count)]
        yield Case(examples, 0.25, passes, size=width + 5 * count * passes)
    for width, passes in product((1, 3, 4), (1, 3, 40)):  # with zeros, fractions and repeats
        examples = [example(width, (-3, -1, 0, 0, 0.5, 2), (-1, 0, 1)) for _ in range(4)]
        examples = [example(width, (1, 2), (0,)), *examples, ((0,) * width, 1), *examples[2:]]
        yield Case(examples, 0.0001 if passes > 3 else 0.02, passes, size=30 + passes)
    yield Case([((1, 2), 1)], 0.000001, 1, size=12)
    yield Case([((1, 2), 1)], 0.5, 0, size=99)


def _plainly(function: Function, examples: Examples, *settings: Any) -> Any:
    weights = function(examples, *settings)
    return weights.tolist() if isinstance(weights, np.ndarray) else weights


def _first_steps(examples: Examples, rate: float, passes: int) -> str:
    steps, weights, rows = [], np.zeros(len(examples[0][0])), examples * passes
    for number, (values, result) in enumerate(rows[:3], 1):
        guess, weights = weights @ values, np.array(RIGHT(rows[:number], rate, 1))
        steps.append(
            f"For {values} the guess is {guess + 0:g} and the error is {result - guess:g}, "
            f"so the weights become [{', '.join(f'{weight:g}' for weight in weights)}]."
        )
    return " ".join(steps) + " And so on." * (len(rows) > len(steps))


def check_fit(trial: Trial) -> None:
    """There is a weight for each feature, and each comes out as the rule says."""

    def count_weights(case: Case) -> None:
        examples, rate, passes = case.args
        weights, width = _plainly(trial.call, list(examples), rate, passes), len(examples[0][0])
        if isinstance(weights, list | tuple) and len(weights) != width:
            problem = f"This example has {width} features, so it needs {width} weights."
            trial.fail(problem, actual=weights, mistake=Mistake("feature-count", FEATURE_COUNT))

    cases = trial.cases(_data_sets)
    one_step = [case for case in cases if len(case.args[0]) == case.args[2] == 1]
    uneven = Raised(Exception, r"zip\(\) argument|index out of range")
    trial.test(one_step, count_weights, mistakes=[Mistake("feature-count", FEATURE_COUNT, uneven)])
    mistakes = [Mistake(id, TIPS[id], model) for id, model in MODELS]
    trial.compare(
        cases, RIGHT, mistakes=mistakes, why=_first_steps, through=_plainly, unchanged=True
    )
