"""The kernel that a submission runs in. After each cell it writes a report for the grader."""

import json
import os
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import gamecore.grading
from gamecore.errors import GameError
from gamecore.classroom.marks import Mark
from gamecore.grading.catalog import load_course
from gamecore.grading.lesson import Exercise
from gamecore.grading.result import Finding, result_of
from gamecore.grading.running import run_check
from gamecore.jobs.errors import failure_of
from gamecore.jobs.child_main import Printed

PULSE_SECONDS = 0.2


class Examiner:
    """Holds the instructor's checks, taken before any of the learner's code runs."""

    def __init__(self, shell: Any, folder: Path) -> None:
        self._shell = shell
        self._report_file, self._pulse_file = folder / "report.json", folder / "pulse"
        self._exercises: dict[str, Exercise] = {}
        self._seed: int | None = None
        self._report: dict[str, Any] = {}
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def begin(self, lesson: str, seed: int | None) -> None:
        """Load a lesson's checks, and switch off what only matters to someone watching."""
        self._exercises = {e.id: e for e in load_course().lesson(lesson).exercises}
        self._seed = seed
        shell = self._shell
        shell.ask_exit = sys.exit  # or else `exit()` ends the kernel during some later cell
        shell.system = shell.getoutput = shell.showtraceback = shell.showsyntaxerror = _nothing
        shell.display_formatter.format = lambda *_, **__: ({}, {})
        for magic in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib"):
            shell.register_magic_function(_nothing, "line", magic)
        for name in ("check", "hint", "progress", "ready"):
            setattr(gamecore.grading, name, _nothing)
        random.seed(0)

    def look(self, exercise_id: str) -> None:
        """Check an answer as it stands."""
        exercise = self._exercises[exercise_id]
        if exercise.answer_name not in self._shell.user_ns:
            finding = Finding(summary=f"The notebook does not define `{exercise.answer_name}`.")
            result = result_of(exercise.id, exercise.points, "not started", finding)
        else:
            with self._pulse():
                answer = self._shell.user_ns[exercise.answer_name]
                result = run_check(exercise, answer, seed=self._seed)
        self._report["mark"] = asdict(Mark.of(result))

    @contextmanager
    def _pulse(self) -> Iterator[None]:
        """A check keeps its own time limits for as long as other threads get a turn. Say so."""
        done = threading.Event()

        def beat() -> None:
            while not done.wait(PULSE_SECONDS):
                self._pulse_file.touch()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _before_cell(self, _: object) -> None:
        self._report = {}
        sys.stdout = sys.stderr = Printed()

    def _after_cell(self, outcome: Any) -> None:
        if (error := outcome.error_before_exec or outcome.error_in_exec) is not None:
            ours = isinstance(error, GameError) and not self._exercises
            self._report["error"] = str(error if ours else failure_of(error))
        self._report_file.write_text(json.dumps(self._report))


def _nothing(*_: object, **__: object) -> None:
    """Stands in for installing, drawing, and the learner's own calls of `check`."""


def main() -> None:
    """Run a kernel, with an `Examiner` as an attribute of its shell."""
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # a third of the time to start
    from ipykernel.kernelapp import IPKernelApp

    app: Any = IPKernelApp.instance()
    app.initialize([*sys.argv[1:], "--HistoryManager.enabled=False"])
    app.shell.examiner = Examiner(app.shell, Path(os.getcwd()).parent)
    app.start()


if __name__ == "__main__":
    main()
