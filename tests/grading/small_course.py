"""A course that is cheap to check, and a way to write answers as notebook cells."""

from tests.corpus import Code

SUMS = '''
from gamecore import TreeGame
from gamecore.grading.kit import Case, Lesson, Mistake, RecordingGame

lesson = Lesson("Sums & <more>")
SAME = Mistake("unchanged", "The number came back as it was.", like=lambda x: x)


def numbers(rng):
    return [Case(n, size=n) for n in (rng.randrange(100, 10**6), 40, 3)]


@lesson.exercise("double", points=2, seconds=0.3, hints=["Add.", "Add `x` <to> itself.", "Or *."])
def double(trial):
    """Twice a number."""
    trial.compare(trial.cases(numbers), lambda x: 2 * x, mistakes=[SAME])


@lesson.exercise("first_move", points=1)
def first_move(trial):
    """A game's first move."""
    game = RecordingGame(TreeGame([[3, 5], [2, 9]]), budget=50)
    trial.compare([Case(game, game.start())], lambda game, state: 0)


@lesson.value("root", points=0.5)
def root(trial):
    """The root of 49."""
    trial.expect(7, mistakes=[Mistake("halved", "A root is not a half.", like=24.5)])


lesson.written("why", "Why?")
'''
DOUBLE = "def double(x):\n    return 2 * x"


def write_course(folder, settings="version = 1", **lessons):
    """Write `exercises/` in a folder, with a module for each keyword, and return its path."""
    exercises = folder / "exercises"
    exercises.mkdir(parents=True, exist_ok=True)
    (exercises / "course.toml").write_text(settings, encoding="utf-8")
    for name, source in (lessons or {"sums": SUMS}).items():
        (exercises / f"lesson_01_{name}.py").write_text(source, encoding="utf-8")
    return exercises


def answer(source, name="double"):
    """What a cell with this source leaves in `name`."""
    return Code(source).load(name)
