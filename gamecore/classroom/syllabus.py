"""The instructor's side of grading: which lesson a notebook is, and the job that grades it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from gamecore.classroom.notebooks.job import Limits, NotebookJob
from gamecore.classroom.notebooks.plan import (
    RunCell,
    definitions,
    make_plan,
    marked_names,
    written_answers,
)
from gamecore.course.build import is_as_built
from gamecore.course.copies import ORIGINALS, files_in
from gamecore.course.markers import Kind
from gamecore.course.notebook import Cell, named_lesson, read_cells
from gamecore.errors import FileError, GameError, suggest
from gamecore.files import packaged
from gamecore.grading.catalog import PREFIX, Course
from gamecore.grading.lesson import Exercise


class Syllabus:
    """A course, with the seed and the limits that it is graded under."""

    def __init__(self, course: Course, *, seed: int | None, limits: Limits) -> None:
        self.course, self.seed, self.limits = course, seed, limits
        self._files = cache(self._read_files)
        self._original = cache(self._read_original)

    def scored(self, lesson: str) -> list[Exercise]:
        """The exercises of a lesson that a check marks."""
        return [e for e in self.course.lesson(lesson).exercises if not e.written]

    def recognise(self, cells: Sequence[Cell], name: str) -> str:
        """The lesson that a notebook is: by its marker, else its exercises, else its file name."""
        if (lesson := named_lesson(cells, name)) in self.course.names:
            return str(lesson)
        marked = marked_names(cells)
        votes = Counter(filter(None, map(self._lesson_of, sorted(marked)[:50])))
        votes = votes or Counter(n for n in self.course.names if n in name.lower() and not lesson)
        if votes and any(cell.is_code and cell.source.strip() for cell in cells):
            return votes.most_common(1)[0][0]
        if lesson:
            advice = suggest(lesson, self.course.names)
            raise FileError(f"{name} is lesson {lesson!r}, which is not in this course. {advice}")
        raise FileError(f"{name} is not one of the lessons: no cell starts `# exercise:`.")

    def job(self, cells: Sequence[Cell], lesson: str) -> NotebookJob:
        """The job that grades a notebook. It opens with our imports, in case theirs are broken."""
        ours = [c for c in self._original(lesson) if c.marker and c.marker.kind is Kind.LESSON]
        opening = [RunCell(definitions(cell.source), 0) for cell in ours]
        steps = [*opening, *make_plan(cells, [exercise.id for exercise in self.scored(lesson)])]
        return NotebookJob(
            lesson=lesson,
            steps=steps,
            files=self._files(lesson),
            seed=self.seed,
            limits=self.limits,
        )

    def written(self, cells: Sequence[Cell], lesson: str) -> dict[str, str]:
        """The notebook's answer to each of the lesson's written questions."""
        answers = written_answers(cells, self._original(lesson))
        questions = (e.id for e in self.course.lesson(lesson).exercises if e.written)
        return {question: answers.get(question, "") for question in questions}

    def _lesson_of(self, exercise: str) -> str | None:
        try:
            return self.course.lesson_of(exercise)
        except GameError:
            return None

    def _read_original(self, lesson: str) -> list[Cell]:
        """The lesson as it was handed out. The copy beside the exercises may have work in it."""
        root = self.course.folder.parent
        folders = root / "notebooks", root / ORIGINALS, packaged("notebooks")
        untouched = filter(is_as_built, (folder / f"{lesson}.ipynb" for folder in folders))
        return next(map(read_cells, untouched), [])

    def _read_files(self, lesson: str) -> dict[str, bytes]:
        """What a lesson's checks may depend on, and no more: a change here means a regrade."""
        folder = self.course.folder
        files = files_in([folder.parent / "chess_configs"])
        files |= {
            f"exercises/{n.partition('/')[2]}": data for n, data in files_in([folder]).items()
        }
        files["exercises/course.toml"] = f"version = {self.course.version}\n".encode()
        lessons = {n: files.pop(f"exercises/{PREFIX}{n}.py") for n in self.course.names}
        wanted = {lesson}
        while wanted:
            files |= {f"exercises/{PREFIX}{name}.py": lessons.pop(name) for name in wanted}
            text = b"\n".join(files.values()).decode(errors="replace")
            wanted = lessons.keys() & re.findall(rf"{PREFIX}(\w+)", text)
        return files
