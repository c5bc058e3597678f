"""Run one check, and turn whatever the answer does into a mark and feedback."""

import dis
import inspect
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from gamecore.diagnosis.cases import Mistake
from gamecore.grading.explaining import Explanation
from gamecore.grading.lesson import Exercise
from gamecore.grading.result import CheckResult, Finding, Status, result_of
from gamecore.grading.retrial import Retrial
from gamecore.grading.trial import CHECKS_OWN_SECONDS
from gamecore.jobs.guard import Guard, StoppedError
from gamecore.jobs.threads import Stop

CACHED = type(cache(abs))
NOT_A_FUNCTION = Mistake(
    "not-a-function", "Give `check` the function itself: its name, with no brackets after it."
)


def run_check(
    exercise: Exercise,
    answer: Any,
    *,
    seed: int | str | None = None,
    on_progress: Callable[[str, float], None] | None = None,
    repair: bool = True,
) -> CheckResult:
    """Mark an answer. A `seed` adds further cases after the visible ones.

    Without `repair`, a failure is explained sooner, but the faulty line is not searched for.
    """
    with _seeded(exercise.id):
        status, finding = _judge(exercise, answer, seed, on_progress, repair)
    if status == "failed" and exercise.hints:
        finding = replace(finding, footer=f'Stuck? Run `hint("{exercise.id}")` in a new cell.')
    return result_of(exercise.id, exercise.points, status, finding)


def _judge(
    exercise: Exercise,
    answer: Any,
    seed: int | str | None,
    on_progress: Callable[[str, float], None] | None,
    repair: bool,
) -> tuple[Status, Finding]:
    check = exercise.check
    if check is None:
        return "written", Finding(summary="Your instructor reads it; no check scores it.")
    if _is_blank(answer):
        return "not started", _invitation(exercise)
    guard = Guard(seconds=CHECKS_OWN_SECONDS)
    trial = Retrial(exercise, answer, guard, [] if seed is None else [seed])
    explanation = Explanation(trial)

    def work() -> tuple[Status, Finding]:
        try:
            if exercise.kind == "code" and not callable(answer):
                problem = f"`{exercise.answer_name}` is not a function or a class."
                trial.fail(problem, actual=answer, mistake=NOT_A_FUNCTION)
            check(trial)
        except NotImplementedError as error:
            return "not started", _invitation(exercise, error)
        except Stop:  # the watcher describes this, and two threads must not do so at once
            raise
        except BaseException as error:
            return "failed", explanation.begin(error)
        return "passed", Finding(summary=trial.summary, advice=trial.advice)

    def tick() -> None:
        if on_progress and trial.progress:
            on_progress(*trial.progress)

    try:
        status, finding = guard.run(work, tick=tick)
    except StoppedError as error:
        status, finding = "failed", explanation.begin(error)
    if status == "failed" and exercise.kind == "code" and callable(answer):
        finding = explanation.finish(repair=repair)
    return status, replace(finding, printed=guard.printed)


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Fix chance for a while, so that an answer that breaks ties at random keeps its mark."""
    with ExitStack() as undo:
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(list(seed.encode()))
        undo.callback(random.setstate, random.getstate())
        random.seed(seed)
        yield


def _is_blank(answer: Any) -> bool:
    """Whether an answer is still `...`, or a function whose body is only `pass` or `...`."""
    if isinstance(answer, CACHED):
        answer = answer.__wrapped__
    if not inspect.isfunction(answer):
        return answer is ... or answer is None
    steps = [step for step in dis.get_instructions(answer) if step.opname not in ("RESUME", "NOP")]
    harmless = ("LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return all(step.opname in harmless and step.argval is None for step in steps)


def _invitation(exercise: Exercise, error: NotImplementedError | None = None) -> Finding:
    """What to do next, naming the unfinished function if it is not the answer itself."""
    if error:
        unfinished = traceback.extract_tb(error.__traceback__)[-1].name
        if unfinished != exercise.answer_name:
            return Finding(summary=f"It needs `{unfinished}`, which is not written yet.")
    return Finding(summary="Write your answer, run its cell, then run the check again.")
