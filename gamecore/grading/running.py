"""Run one check, and turn whatever the answer does into a mark and feedback."""

import dis
import inspect
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from gamecore.grading.cases import Mistake
from gamecore.grading.lesson import Exercise
from gamecore.grading.result import CheckResult, Finding, Status, result_of
from gamecore.grading.shortcuts import Shortcut, Shortcuts
from gamecore.grading.trial import CHECKS_OWN_SECONDS, Trial, Verdict
from gamecore.jobs.errors import Frame, failure_of
from gamecore.jobs.guard import Guard, StoppedError
from gamecore.search.recording import OverBudget

CACHED = type(cache(abs))
CRASH = Mistake("crash", "")
ENDLESS = Mistake("endless", "Does each time round the loop, or each call, bring the end nearer?")
RECURSION = Mistake(
    "recursion",
    "A recursive function needs a case that returns without calling itself, and every other "
    "call must be given a smaller problem: the child, not the same position again.",
)
LIBRARY = Mistake("library", "The library can do this, but here the point is to write it yourself.")
NOT_A_FUNCTION = Mistake(
    "not-a-function", "Give `check` the function itself: its name, with no brackets after it."
)


def run_check(
    exercise: Exercise,
    answer: Any,
    *,
    seed: int | str | None = None,
    on_progress: Callable[[str, float], None] | None = None,
) -> CheckResult:
    """Mark an answer. A `seed` adds further cases after the visible ones."""
    status, finding = _judge(exercise, answer, seed, on_progress)
    if status == "failed" and exercise.hints:
        finding = replace(finding, footer=f'Stuck? Run `hint("{exercise.id}")` in a new cell.')
    return result_of(exercise.id, exercise.points, status, finding)


def _judge(
    exercise: Exercise,
    answer: Any,
    seed: int | str | None,
    on_progress: Callable[[str, float], None] | None,
) -> tuple[Status, Finding]:
    check = exercise.check
    if check is None:
        return "written", Finding(summary="Your instructor reads it; no check scores it.")
    if _is_blank(answer):
        return "not started", _invitation(exercise)
    guard = Guard(seconds=CHECKS_OWN_SECONDS)
    trial = Trial(
        answer,
        name=exercise.answer_name,
        seeds=[exercise.id] if seed is None else [exercise.id, f"{exercise.id} {seed}"],
        guard=guard,
        shortcuts=Shortcuts(exercise.refuse, exercise.allow),
        seconds=exercise.seconds,
    )
    folder = Path(check.__code__.co_filename).parent
    ours = [folder] if (folder / "course.toml").exists() else []  # lines that are not the learner's

    def work() -> tuple[Status, Finding]:
        try:
            if exercise.kind == "code" and not callable(answer):
                problem = f"`{exercise.answer_name}` is not a function or a class."
                trial.fail(problem, actual=answer, mistake=NOT_A_FUNCTION)
            check(trial)
        except NotImplementedError as error:
            return "not started", _invitation(exercise, error)
        except BaseException as error:
            return "failed", _explain(trial, error, ours)
        return "passed", Finding(summary=trial.summary, advice=trial.advice)

    def tick() -> None:
        if on_progress and trial.progress:
            on_progress(*trial.progress)

    try:
        with _seeded(exercise.id):
            status, finding = guard.run(work, tick=tick)
    except StoppedError as error:
        frames = [frame for frame in error.frames if Path(frame.file).parent not in ours]
        problem = f"Your code {error}, so it was stopped."
        status, finding = "failed", trial.finding(problem, trial.suspect or ENDLESS, _at(frames))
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


def _explain(trial: Trial, error: BaseException, ours: Sequence[Path]) -> Finding:
    if isinstance(error, Verdict):
        return error.finding
    failure = failure_of(error, ignore=ours)
    place = _at(failure.frames)
    if isinstance(error, Shortcut):
        return trial.finding(f"Your answer calls `{error}`.", LIBRARY, place)
    if isinstance(error, OverBudget):
        problem = f"Your code {error}, far more than this case needs, so it was stopped."
        return trial.finding(problem, trial.suspect or ENDLESS, place)
    if isinstance(error, RecursionError):
        problem = "Your function went on calling itself until Python stopped it."
        return trial.finding(problem, trial.suspect or RECURSION, place)
    problem = "Your code raised an error." if place else "The check could not use your answer."
    return trial.finding(problem, trial.suspect or CRASH, [*place, ("Error", failure.summary)])


def _at(frames: Sequence[Frame]) -> list[tuple[str, str]]:
    """The line that was running, and its caller: the fault is often in what a helper was given."""
    if not frames:
        return []
    callers = [frame for frame in frames if frame.function != frames[-1].function]
    if not callers or frames[-1].function.startswith("<"):  # a comprehension's caller is its line
        return [("At", str(frames[-1]))]
    return [("At", str(frames[-1])), ("Called from", str(callers[-1]))]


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
