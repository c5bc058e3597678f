"""What goes into grading a notebook. All of it is plain data, which any worker can be sent."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gamecore.classroom.marks import Marks
from gamecore.classroom.notebooks.plan import Step
from gamecore.errors import GameError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one cell of a submission may use."""

    cell_seconds: float = 20
    memory_mb: int = 2000

    def __post_init__(self) -> None:
        if not 0 < self.cell_seconds < float("inf"):
            raise GameError(f"A cell's time must be above 0 seconds, not {self.cell_seconds:g}.")
        if self.memory_mb < 200:
            raise GameError(f"A kernel needs at least 200 MB of memory, not {self.memory_mb}.")


@dataclass(frozen=True, kw_only=True)
class NotebookJob:
    """All that it takes to grade a notebook, on a computer that shares no disk with ours."""

    lesson: str
    steps: Sequence[Step]
    files: Mapping[str, bytes]
    """The instructor's `exercises/` and `chess_configs/`."""
    seed: int | None
    limits: Limits

    def fingerprint(self) -> object:
        """Whatever the marks depend on."""
        return self.lesson, self.steps, sorted(self.files.items()), self.seed, self.limits

    def run(self) -> Marks:
        # nbclient can do without this module, which loads more slowly than a kernel starts.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        from gamecore.classroom.notebooks.runner import grade_notebook

        return grade_notebook(self.lesson, self.steps, self.files, seed=self.seed, cell_seconds=self.limits.cell_seconds, memory_mb=self.limits.memory_mb)


