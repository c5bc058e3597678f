"""Name a mistake by finding a deliberately wrong model that behaves as the answer does."""

from collections.abc import Callable, Iterable, Sequence
from math import comb
from typing import Any

from gamecore.diagnosis.cases import Function, Mistake, Raised, same
from gamecore.jobs.threads import Stop

CHANCE = 0.005
Observe = Callable[[Function, Any], Any]
"""How a function behaves on a case: usually, what it returns."""


def matching(
    answer: Function, mistakes: Iterable[Mistake], cases: Sequence[Any], observe: Observe
) -> Mistake | None:
    """The first mistake whose model behaves as the answer does on every one of the cases.

    Crashing alike is too little to go by, so they must also agree on something else.
    """
    seen: list[Any] = []

    def agrees(model: Function) -> bool:
        for number, case in enumerate(cases):
            if number == len(seen):
                seen.append(_behaviour(answer, case, observe))
            if not same(seen[number], _behaviour(model, case, observe)):
                return False
        return not all(isinstance(behaviour, Raised) for behaviour in seen)

    return next((m for m in mistakes if callable(m.like) and agrees(m.like)), None)


def confining(
    mistakes: Iterable[Mistake], failing: Sequence[Any], passing: Sequence[Any]
) -> Mistake | None:
    """The first mistake whose `when` holds of all the failing cases, too surely to be chance."""
    for mistake in mistakes:
        if mistake.when and all(map(mistake.when, failing)):
            holds = len(failing) + sum(bool(mistake.when(case)) for case in passing)
            ways = comb(len(failing) + len(passing), len(failing))
            if comb(holds, len(failing)) < CHANCE * ways:
                return mistake
    return None


def _behaviour(function: Function, case: Any, observe: Observe) -> Any:
    try:
        return observe(function, case)
    except Stop:
        raise
    except BaseException as error:
        return Raised(type(error))
