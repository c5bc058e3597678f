"""A course that is cheap to grade, and ways to fill in its notebooks."""

import csv
import json
from pathlib import Path

SUMS = '''
from gamecore.grading.kit import Case, Lesson, Mistake

lesson = Lesson("Sums")


def numbers(rng):
    return [Case(rng.randrange(3, 10**6)) for _ in range(3)]


@lesson.exercise("double", points=1)
def double(trial):
    """Twice a number."""
    same = Mistake("unchanged", "The number came back as it was.", like=lambda x: x)
    trial.compare(trial.cases(numbers), lambda x: 2 * x, mistakes=[same])


@lesson.exercise("square", points=2, seconds=1)
def square(trial):
    """A number times itself."""
    trial.compare(trial.cases(numbers), lambda x: x * x)


@lesson.value("root", points=4)
def root(trial):
    """The root of 49."""
    if trial.answer != 7:
        trial.fail("That is not it.")


lesson.written("why", "Why?")
'''
WORDS = """
from gamecore.grading.kit import Case, Lesson

lesson = Lesson("Words")


@lesson.exercise("shout", points=8)
def shout(trial):
    trial.compare([Case("hi")], str.upper)
"""

LESSON = "# lesson: 01_sums, version 1\nimport math\nfrom gamecore.grading import check"
DOUBLE = "# exercise: double\ndef double(x):\n    return 2 * x"
SQUARE = "# exercise: square\ndef square(x):\n    return x * x"
ROOT = "# exercise: root\nroot = math.isqrt(49)"
WHY = "<!-- written: why -->\nWhy is that?"
DEMO = "# demo\nimport os\nfrom math import prod\nos._exit(1)"


def check(name):
    return f'# check: {name}\ncheck("{name}", {name})'


def sums(double=DOUBLE, square=SQUARE, root=ROOT, *, lesson=LESSON, added=(), why=""):
    """The cells of lesson 1. Any that are `added` come between the first two exercises."""
    first = [lesson, DEMO, double, check("double"), *added]
    return [*first, square, check("square"), root, check("root"), f"{WHY}\n\n{why}"]


def words(body="return text.upper()"):
    lesson = "# lesson: 02_words, version 1\nfrom gamecore.grading import check"
    return [lesson, f"# exercise: shout\ndef shout(text):\n    {body}", check("shout")]


def notebook(sources, outputs=()):
    """A notebook's text, with no cell metadata or ids and a kernel that is not here."""
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": source}
        if source.startswith("<!--")
        else {
            "cell_type": "code",
            "execution_count": 1,
            "metadata": {},
            "outputs": list(outputs),
            "source": source,
        }
        for source in sources
    ]
    metadata = {"kernelspec": {"name": "my-own-conda", "display_name": "Mine"}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def hide(cell):
    """An exercise cell with its last line marked as the solution."""
    *start, last = cell.split("\n")
    return "\n".join([*start, "### BEGIN SOLUTION", last, "### END SOLUTION"])


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        content = notebook(content) if isinstance(content, list) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def write_course(folder):
    def hidden(cells):
        return [hide(cell) if cell.startswith("# exercise") else cell for cell in cells]

    files = {
        "exercises/course.toml": "version = 1\n[points]\n",
        "exercises/lesson_01_sums.py": SUMS,
        "exercises/lesson_02_words.py": WORDS,
        "solutions/01_sums.ipynb": hidden(sums()),
        "solutions/02_words.ipynb": hidden(words()),
    }
    return write(folder, files)


def table(path):
    """A CSV file's rows, by their first column."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}
