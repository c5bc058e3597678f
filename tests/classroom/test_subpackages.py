"""A course may keep its checks in subpackages of `exercises/`, at any depth."""

import os

import pytest

from gamecore.cli import main
from gamecore.grading import check
from tests.classroom import tiny

LESSON = """
from gamecore.grading.kit import Lesson

from .words.loud.checks import shout

lesson = Lesson("Words")
lesson.exercise("shout", points=8)(shout)
"""
CHECKS = """
from gamecore.grading.kit import Case

from ..truth import louder


def shout(trial):
    trial.compare([Case("hi")], louder)
"""
TRUTH = "exercises/words/truth.py"


@pytest.fixture(autouse=True)
def nested(course):
    files = {
        "exercises/lesson_02_words.py": LESSON,
        "exercises/words/__init__.py": "",
        "exercises/words/loud/__init__.py": "",
        "exercises/words/loud/checks.py": CHECKS,
        TRUTH: "louder = str.upper",
    }
    tiny.write(course, files)


def test_a_handout_carries_them_and_checks_with_them(tmp_path, capsys):
    assert main(["build", "--out", "../handout", "--lessons", "2"]) == 0
    (tmp_path / "course" / TRUTH).unlink()
    tiny.write(tmp_path / "handout", {"notebooks/mine.ipynb": tiny.words()})
    assert main(["check", "../handout/notebooks/mine.ipynb"]) == 0
    assert capsys.readouterr().out.endswith("02_words: 8 of 8 points\n")


def test_an_edit_in_one_marks_the_work_again(grade, course, capsys):
    assert grade({"a.ipynb": tiny.words()})["a"]["total"] == "8"
    grade({})
    assert "Files to grade: 0." in capsys.readouterr().out
    tiny.write(course, {TRUTH: "louder = str.title"})
    assert grade({})["a"]["total"] == "0"


def test_an_author_sees_an_edit_without_restarting(course):
    assert check("shout", str.upper).status == "passed"
    tiny.write(course, {TRUTH: "louder = str.capitalize"})
    os.utime(course / TRUTH, (0, 0))  # two writes can fall within one tick of the disk's clock
    assert check("shout", str.upper).status == "failed"


def test_they_reach_the_workers_of_a_cluster(grade, scheduler):
    assert grade({"a.ipynb": tiny.words()}, "--scheduler", scheduler)["a"]["total"] == "8"


def test_their_lines_are_never_shown_as_the_learners(course):
    fussy = "class Text(str):\n    def title(self):\n        raise ValueError('not ours')\n"
    checks = CHECKS.replace('"hi"', 'Text("hi")') + fussy
    tiny.write(course, {"exercises/words/loud/checks.py": checks})

    def shout(text):
        return text.title()

    feedback = check("shout", shout).feedback
    assert "return text.title()" in feedback
    assert "raise ValueError" not in feedback
