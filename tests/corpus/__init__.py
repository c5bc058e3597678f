"""Model-written answers, right and wrong, that hold the checks to their promises.

`lesson_NAME.py` here goes with `exercises/lesson_NAME.py`, and defines `corpus = Corpus()`.
"""

import importlib
import linecache
import textwrap
from dataclasses import dataclass
from pathlib import Path

from gamecore.grading.catalog import load_course
from gamecore.grading.running import run_check

FOLDER = Path(__file__).parent
EXERCISES = FOLDER.parent.parent / "exercises"
PRELUDE = "import math, random\nfrom math import inf\nfrom gamecore import *\n"
UNSET = object()


class Code:
    """An answer as source, run afresh each time. `math`, `random`, `inf` and gamecore are there."""

    def __init__(self, source):
        self.source = textwrap.dedent(source)

    def but(self, *edits):
        """The same code with each `old, new` pair of texts replaced. Every `old` must occur."""
        source = self.source
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source, f"{old!r} is not in:\n{source}"
            source = source.replace(old, new)
        return Code(source)

    def __add__(self, other):
        return Code(f"{self.source}\n{other.source}")

    def load(self, name):
        file = f"<cell {hash(self.source):x}>"
        linecache.cache[file] = (len(self.source), None, self.source.splitlines(True), file)
        namespace = {"__name__": "__main__"}
        exec(PRELUDE, namespace)
        exec(compile(self.source, file, "exec"), namespace)
        return namespace[name]


@dataclass(frozen=True)
class Entry:
    exercise: str
    label: str
    answer: object
    mistake: str | None = None
    """The diagnosis that a good teacher would give; None for a right answer."""
    missed: bool = False
    """The check fails this answer but is known not to name its mistake."""
    advice: str | None = None
    """Words that the feedback on a right answer must hold."""

    def run(self, seed=None):
        exercise = load_course(EXERCISES).exercise(self.exercise)
        answer = self.answer
        if isinstance(answer, Code):
            answer = answer.load(exercise.answer_name)
        return run_check(exercise, answer, seed=seed)


class Corpus:
    """An answer is `Code`, a function, a class or a value. Leave it out to get a decorator."""

    def __init__(self):
        self.entries = []

    def right(self, exercise, label, answer=UNSET, *, advice=None):
        return self._add(exercise, label, answer, advice=advice)

    def wrong(self, exercise, mistake, label, answer=UNSET, *, missed=False):
        return self._add(exercise, label, answer, mistake=mistake, missed=missed)

    def _add(self, exercise, label, answer, **expected):
        def add(answer):
            self.entries.append(Entry(exercise, label, answer, **expected))
            return answer

        return add if answer is UNSET else add(answer)


def lesson_names():
    return sorted(path.stem.removeprefix("lesson_") for path in FOLDER.glob("lesson_*.py"))


def entries_of(lesson):
    return importlib.import_module(f"{__name__}.lesson_{lesson}").corpus.entries
