"""What a learner calls in a notebook, and what is remembered until the kernel restarts."""

import os
import sys
from collections import Counter
from typing import Any, TypeVar

from gamecore.errors import GameError
from gamecore.grading.catalog import load_course
from gamecore.grading.result import CheckResult, Note, panel, prose, table
from gamecore.grading.running import run_check
from gamecore.render.svg import escape

Size = TypeVar("Size")
_latest: dict[str, tuple[Any, CheckResult]] = {}
"""For each exercise, the answer last checked and its result. The most recent comes last."""
_hints_shown: Counter[str] = Counter()


def check(exercise: str, answer: Any) -> CheckResult:
    """Try an answer on many cases. The result shows the feedback, and has `.passed`."""
    bar = _ProgressBar()
    try:
        result = run_check(load_course().exercise(exercise), answer, on_progress=bar.show)
    finally:
        bar.clear()
    _latest.pop(exercise, None)
    _latest[exercise] = answer, result
    return result


def hint(exercise: str, *, step: int | None = None) -> Note:
    """Show one more hint each time, each giving more away; or the hints up to `step`."""
    hints = load_course().exercise(exercise).hints
    if step is not None and (type(step) is not int or step < 1):
        raise GameError(f"Hints are numbered from 1, so step cannot be {step!r:.60}.")
    shown = _hints_shown[exercise] = min(step or _hints_shown[exercise] + 1, len(hints))
    steps = [(f"Hint {n} of {len(hints)}.", text) for n, text in enumerate(hints[:shown], 1)]
    if shown < len(hints):
        steps.append(("", "Try it first. For the next hint, run this cell again."))
    steps = steps or [("", f"There are no hints for {exercise}.")]
    return Note(
        "\n".join(f"{label} {text}".strip() for label, text in steps),
        panel("hint", [f"<b>{label}</b> {prose(text)}" for label, text in steps]),
    )


def progress(lesson: str | None = None) -> Note:
    """A table of the latest checks in a lesson: by default, the lesson last checked."""
    course = load_course()
    if lesson is None and not _latest:
        raise GameError('Nothing is checked yet, so name the lesson: progress("03_minimax").')
    found = course.lesson(lesson or course.lesson_of(list(_latest)[-1]))
    rows, earned = [], 0.0
    for exercise in found.exercises:
        if exercise.written:
            rows.append((exercise.id, exercise.title, "read by your instructor", ""))
            continue
        status, points = "not checked", 0.0
        if exercise.id in _latest:
            _, result = _latest[exercise.id]
            status, points = result.status.replace("failed", "not yet"), result.points
        rows.append((exercise.id, exercise.title, status, f"{points:g} / {exercise.points:g}"))
        earned += points
    possible = sum(exercise.points for exercise in found.exercises)
    title = f"{found.title}: {earned:g} of {possible:g} points"
    width = max((len(exercise.id) for exercise in found.exercises), default=0)
    lines = [f"{id:{width}}  {status:11}  {score}".rstrip() for id, _, status, score in rows]
    cells = [
        (f"<code>{id}</code>", prose(about), "✓ passed" if status == "passed" else status, score)
        for id, about, status, score in rows
    ]
    html = panel("passed" * (earned == possible), [f"<b>{escape(title)}</b>", table(cells)])
    return Note("\n".join([title, *lines]), html)


def ready(exercise: str, answer: Any) -> bool:
    """Whether an answer passes its check; if not, print a note that says what is waiting.

    A cell that uses an answer starts `if ready("id", answer):`, so it neither raises nor hangs.
    """
    checked, result = _latest.get(exercise, (None, None))
    if (checked is answer and result) or check(exercise, answer):
        return True
    print(f"This cell uses your answer to {exercise}. Run it again once that check passes.")
    return False


def scaled(size: Size, *, quick: Size) -> Size:
    """The size of an experiment: `size`, or `quick` where `GAMECORE_QUICK=1` is set."""
    return quick if os.environ.get("GAMECORE_QUICK", "0") not in ("", "0") else size


class _ProgressBar:
    """A bar under the running cell. Outside a notebook it does nothing."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._shown: tuple[str, float] | None = None

    def show(self, text: str, fraction: float) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if not hasattr(shell, "kernel") or self._shown == (text, fraction):
            return
        from IPython.display import DisplayHandle

        self._shown = text, fraction
        bar = Note(text, f'<progress value="{fraction:.3f}"></progress> {escape(text)}')
        if self._handle:
            self._handle.update(bar)
        else:
            self._handle = DisplayHandle()
            self._handle.display(bar)

    def clear(self) -> None:
        if self._handle:
            self._handle.update(Note("", "<span></span>"))
