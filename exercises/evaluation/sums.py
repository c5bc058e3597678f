"""Judge an evaluation that is a sum over the parts of a position: squares, lines or discs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamecore.grading.kit import NO_RETURN, Case, Mistake, Trial, same

MOST_FITTED, MOST_LISTED = 150, 6


class Breakdown(NamedTuple):
    """A way to see a score as a sum: what each kind of part is worth, and the parts of a state."""

    worth: Mapping[str, float]
    parts: Callable[[Any], Iterable[str]]

    def score(self, state: Any) -> float:
        return sum(self.worth[part] for part in self.parts(state))


def check_sum(
    trial: Trial,
    cases: Sequence[Case],
    breakdown: Breakdown,
    *,
    why: Callable[[Any], str],
    mistakes: Sequence[Mistake],
) -> None:
    """The answer gives each state the score that the breakdown does."""

    def judge(case: Case) -> None:
        if not same(actual := trial.call(*case.args), wanted := breakdown.score(*case.args)):
            trial.fail(
                "Here is the smallest case that it gets wrong.",
                expected=wanted,
                actual=actual,
                why=lambda: why(*case.args),
                where=misvalued,
                mistake=NO_RETURN if actual is None else None,
            )

    def misvalued() -> str:
        states = [case.args[0] for case in cases[:MOST_FITTED]]
        scores = [float(trial.call(state)) for state in states]
        errors = _errors(breakdown, states, scores)
        if not errors or len(errors) > MOST_LISTED or not any(scores):
            return ""
        return f"On every board tried, you score as if {'; '.join(errors)}."

    trial.test(cases, judge, mistakes=mistakes)


def _errors(breakdown: Breakdown, states: Sequence[Any], scores: Sequence[float]) -> list[str]:
    """The parts that are given the wrong worth, if one table of worths explains all the scores."""
    tallies = [Counter(breakdown.parts(state)) for state in states]
    counts = np.array([[tally[part] for part in breakdown.worth] for tally in tallies])
    fitted, _, rank, _ = np.linalg.lstsq(counts, scores, rcond=None)
    if rank < len(breakdown.worth) or not np.allclose(counts @ fitted, scores, atol=1e-6):
        return []
    return [
        f"{part} were worth {round(theirs, 4) + 0:g}, not {right:g}"
        for (part, right), theirs in zip(breakdown.worth.items(), fitted, strict=True)
        if abs(theirs - right) > 1e-6
    ]
