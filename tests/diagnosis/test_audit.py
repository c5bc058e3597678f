"""The audit can find a hole."""

from gamecore.grading.kit import Case, Lesson
from tests.audit import audit
from tests.corpus import Code


def test_a_check_with_too_few_cases_has_holes():
    lesson = Lesson("Thin")

    @lesson.exercise("size", points=1)
    def size(trial):
        trial.compare(trial.cases(lambda rng: [Case(rng.randint(-9, 9))]), abs)

    answer = Code("def size(x):\n    if x < 0:\n        return -x\n    return x").load("size")
    found = audit(lesson.exercises[0], [answer], seeds=30)
    assert found.holes
    assert "if x < 0:  ->  if x <= 0:" in found.survivors
