"""Every right answer passes, and every wrong one fails with the diagnosis expected.

`CORPUS=03 pytest tests/test_corpus.py` loads only the lessons whose names start that way.
"""

import os

import pytest

from gamecore.grading.catalog import load_course
from gamecore.grading.running import run_check
from tests.corpus import EXERCISES, entries_of, lesson_names

ONLY = os.environ.get("CORPUS", "")
LESSONS = [name for name in load_course(EXERCISES).names if name.startswith(ONLY)]
ENTRIES = [e for name in lesson_names() if name.startswith(ONLY) for e in entries_of(name)]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda e: f"{e.exercise}: {e.label}")


@each([entry for entry in ENTRIES if entry.mistake is None])
def test_right_answer_passes_further_cases_too(entry, capfd):
    result = entry.run(seed=entry.label)
    assert result.passed, result.feedback
    assert result.points == result.possible
    assert (entry.advice or "") in result.feedback
    assert capfd.readouterr() == ("", "")


@each([entry for entry in ENTRIES if entry.mistake is not None])
def test_wrong_answer_fails(entry, capfd):
    result = entry.run(repair=False)
    assert (result.status, result.points) == ("failed", 0), result.feedback
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_exercise_is_covered(lesson):
    for exercise in load_course(EXERCISES).lesson(lesson).exercises:
        if exercise.written:
            continue
        wrong = [e.mistake is not None for e in entries_of(lesson) if e.exercise == exercise.id]
        assert wrong.count(True) >= (3 if exercise.kind == "code" else 1), exercise.id
        assert wrong.count(False) >= 1, exercise.id
        assert len(exercise.hints) >= 2, exercise.id
        assert exercise.title, exercise.id


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_blank_answer_is_not_started(lesson):
    def unwritten(*args, **options):
        raise NotImplementedError

    for exercise in load_course(EXERCISES).lesson(lesson).exercises:
        if not exercise.written:
            result = run_check(exercise, unwritten if exercise.kind == "code" else ...)
            assert (result.status, result.points) == ("not started", 0), result.feedback


def test_ids_are_unique_across_the_course():
    course = load_course(EXERCISES)
    course.validate()
    assert course.names == lesson_names()
