"""Running one notebook's plan, so that a bad cell costs only its own exercise."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from gamecore.errors import GameError
from gamecore.classroom.notebooks.kernel import Kernel, Stopped, fresh_kernel
from gamecore.classroom.marks import Mark, Marks
from gamecore.classroom.notebooks.plan import RunCell, Step, definitions
from gamecore.grading.result import Finding, result_of

LOADING_SECONDS = 120
STOPS_BEFORE_CAUTION = 3
"""After this many lost kernels, cells outside the exercises run only their definitions."""
MOST_STOPS = 20
MOST_RETRIES = 5


def grade_notebook(lesson: str, steps: Sequence[Step], files: Mapping[str, bytes], *, seed: int | None, cell_seconds: float, memory_mb: int) -> Marks:
    """Follow the plan. When a cell costs us the kernel, start another and go on without it."""
    progress = _Progress(steps, cell_seconds)
    for stops in range(MOST_STOPS):
        with fresh_kernel(files, memory_mb) as kernel:
            _begin(kernel, lesson, seed)
            with suppress(Stopped):
                progress.run(kernel, cautious=stops >= STOPS_BEFORE_CAUTION)
                return progress.result()
    marks = progress.result()
    marks.notes.insert(0, f"It had to be stopped {MOST_STOPS} times: grade the rest by hand.")
    return marks


def _begin(kernel: Kernel, lesson: str, seed: int | None) -> None:
    try:
        problem = kernel.ask("begin", lesson, seed, seconds=LOADING_SECONDS).get("error")
    except Stopped as stop:
        problem = f"loading them {stop}."
    if problem:
        raise GameError(f"The checks of {lesson} do not work: {problem}")


class _Progress:
    """What is known of a notebook so far, which outlasts any one kernel."""

    def __init__(self, steps: Sequence[Step], cell_seconds: float) -> None:
        self._steps: list[Step] = list(steps)
        self._seconds = cell_seconds
        self._marks: dict[str, Mark] = {}
        self._looked: set[int] = set()
        self._stopped: dict[int, str] = {}
        self._errors: dict[int, str] = {}
        self._given_up: set[str] = set()

    def run(self, kernel: Kernel, *, cautious: bool) -> None:
        """Take every step, then again those that needed a name from further down."""
        for index, step in enumerate(self._steps):
            if isinstance(step, RunCell):
                if cautious and not step.exercise:
                    self._steps[index] = replace(step, source=definitions(step.source))
                self._run(kernel, index)
            elif index not in self._looked:
                self._looked.add(index)
                self._look(kernel, step.exercise)
        too_early = self._too_early()
        for _ in range(MOST_RETRIES):
            waiting = self._too_early()
            for index in waiting:
                self._run(kernel, index)
            if self._too_early() == waiting:
                break
        mended = [self._steps[index].exercise for index in too_early if index not in self._errors]
        for exercise, mark in list(self._marks.items()):
            if exercise in mended or "NameError" in mark.feedback:
                self._look(kernel, exercise)

    def result(self) -> Marks:
        """The marks, with a note of each cell that was stopped and each answer cell that broke."""
        notes = []
        for index, step in enumerate(self._steps):
            if isinstance(step, RunCell):
                cell = f"Cell {step.number}" + (f" ({step.exercise})" if step.exercise else "")
                error = self._errors.get(index, "")
                if index in self._stopped:
                    notes.append(
                        f"{cell} {self._stopped[index]}, so only its definitions were run."
                    )
                elif error and not error.startswith("NotImplementedError"):
                    notes.append(f"{cell} raised {error}")
                else:
                    continue
                if (mark := self._marks.get(step.exercise)) and mark.status == "not started":
                    self._marks[step.exercise] = _failure(step.exercise, notes[-1], "broken-cell")
        return Marks(self._marks, notes)

    def _too_early(self) -> list[int]:
        return [index for index, error in self._errors.items() if error.startswith("NameError")]

    def _run(self, kernel: Kernel, index: int) -> None:
        step = self._steps[index]
        assert isinstance(step, RunCell)
        self._errors.pop(index, None)
        if not step.source.strip():
            return
        try:
            if error := kernel.run(step.source, self._seconds).get("error"):
                self._errors[index] = str(error)
        except Stopped as stop:
            remains = "" if index in self._stopped else definitions(step.source)
            self._steps[index] = replace(step, source=remains)
            self._stopped.setdefault(index, str(stop))
            raise

    def _look(self, kernel: Kernel, exercise: str) -> None:
        earlier = self._marks.get(exercise)
        if exercise in self._given_up or (earlier and earlier.passed):
            return
        try:
            report = kernel.ask("look", exercise, seconds=self._seconds)
        except Stopped as stop:
            self._given_up.add(exercise)
            self._marks[exercise] = _failure(exercise, f"Your answer {stop}.", "stopped")
            raise
        if "mark" in report:
            self._marks[exercise] = Mark(**report["mark"])
        else:
            problem = f"The check could not run: {report.get('error')}"
            self._marks[exercise] = _failure(exercise, problem, "crash")


def _failure(exercise: str, summary: str, mistake: str) -> Mark:
    return Mark.of(result_of(exercise, 0, "failed", Finding(summary=summary, mistake=mistake)))
