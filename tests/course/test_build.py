import json

import nbformat
import pytest

from gamecore.course.blanks import blank_code
from gamecore.course.build import Task, build_lesson, is_as_built
from gamecore.course.lessons import choose_lessons
from gamecore.course.markers import Kind, Marker
from gamecore.course.notebook import Cell, named_lesson, parse_notebook
from gamecore.errors import FileError, GameError

TASKS = {"double": Task(2, "double"), "why": Task(0, None)}
CELLS = [
    "# lesson: 01_tiny, version 1\nfrom gamecore.grading import check",
    "Some prose.",
    "# exercise: double\ndef double(x):\n    ### BEGIN SOLUTION\n    return x + x  # secret\n"
    "    ### END SOLUTION",
    '# check: double\ncheck("double", double)',
    "<!-- written: why -->\nWhy?\n### BEGIN SOLUTION\nA secret.\n### END SOLUTION",
    "# demo\nprint(1)",
]
LESSONS = ["01_games_as_search", "02_greedy_bots", "03_minimax", "05_alpha_beta", "10_more"]


def build(folder, sources=CELLS):
    v4 = nbformat.v4
    cells = [
        (v4.new_markdown_cell if source.startswith(("Some", "<!--")) else v4.new_code_cell)(source)
        for source in sources
    ]
    cells[0].outputs = [v4.new_output("stream", text="a secret output")]
    nbformat.write(v4.new_notebook(cells=cells), folder / "01_tiny.ipynb")
    return build_lesson(folder / "01_tiny.ipynb", TASKS)


def test_the_learners_notebook_is_valid_and_holds_no_answer(tmp_path):
    built = build(tmp_path)
    nbformat.validate(json.loads(built.learner))
    nbformat.validate(json.loads(built.solution))
    assert "secret" not in built.learner
    assert built.solution.count("secret") == 3
    assert nbformat.writes(nbformat.reads(built.learner, 4)) + "\n" == built.learner


def test_ids_survive_other_cells_being_added(tmp_path):
    def ids(built):
        return {cell["id"] for cell in json.loads(built.learner)["cells"]}

    before, after = ids(build(tmp_path)), ids(build(tmp_path, [CELLS[0], "Some more.", *CELLS[1:]]))
    assert before < after
    assert {"exercise-double", "check-double", "written-why"} < before


def test_building_twice_changes_nothing(tmp_path):
    built = build(tmp_path)
    (tmp_path / "01_tiny.ipynb").write_text(built.solution)
    assert build_lesson(tmp_path / "01_tiny.ipynb", TASKS) == built


def test_work_in_a_built_notebook_is_noticed(tmp_path):
    path, text = tmp_path / "learner.ipynb", build(tmp_path).learner
    path.write_text(text)
    assert is_as_built(path)
    path.write_text(text.replace("raise NotImplementedError", "return 2 * x"))
    assert not is_as_built(path)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<\nanswer = {\n  1: 2}\nb, c = 1, 2\nanswer[3] = 4\n>", "answer = ...\nb = ...\nc = ..."),
        ("<\ndef helper(): pass\ndef answer(): pass\n>", "answer = ..."),
        ("class A:\n  <\n  size: int = 3\n  >", "class A:\n  size = ..."),
        (
            "class A:\n def f(s):\n  <\n  x = 1\n  >",
            "class A:\n def f(s):\n  raise NotImplementedError",
        ),
        ("def f():\n if f:\n  <\n  x = 1\n  >", "def f():\n if f:\n  raise NotImplementedError"),
    ],
)
def test_blanks(source, expected):
    source = source.replace("<", "### BEGIN SOLUTION").replace(">", "### END SOLUTION")
    lines = blank_code(source, "answer").split("\n")
    assert "\n".join(line.partition("  # your")[0] for line in lines) == expected


@pytest.mark.parametrize(
    ("index", "source", "message"),
    [
        (0, "# lesson: 02_other, version 1", "should start with `# lesson: 01_tiny"),
        (0, "# lesson: 01_tiny, version 2", "Upgrade gamecore"),
        (2, "# exercise: double\ndef double(x): return 2 * x", "cell 3: put the answer between"),
        (2, "# exercise: double\n### BEGIN SOLUTION\ndouble = 1", "has no END SOLUTION"),
        (2, "# exercise: double\ndouble = 1\n### END SOLUTION", "has no BEGIN SOLUTION"),
        (2, CELLS[2].replace(": double", ": duble"), "Did you mean 'double'"),
        (3, '# check: double\ncheck("double", twice)', "should hold just"),
        (3, "# demo", "one cell `# check: double`"),
        (4, "Some prose.", "written: why"),
        (5, "print(1)", "cell 6: a code cell starts with"),
        (5, "# demo\n### BEGIN SOLUTION\n1\n### END SOLUTION", "a solution belongs in"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, index, source, message):
    with pytest.raises(FileError, match=message):
        build(tmp_path, [*CELLS[:index], source, *CELLS[index + 1 :]])


@pytest.mark.parametrize(
    ("source", "marker"),
    [
        ("#Exercise : Alpha_Beta  \nx = 1", Marker(Kind.EXERCISE, "alpha_beta")),
        ("import math\n\n# exercise: a", Marker(Kind.EXERCISE, "a")),
        ("# demo of my own idea", None),
        ("# check: is it right?", None),
        ("def f():\n    # demo\n    pass", None),
    ],
)
def test_markers(source, marker):
    assert Cell(source).marker == marker


def test_a_notebook_may_name_no_lesson():
    assert named_lesson([Cell("x = 1")], "a.ipynb") is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "is empty"),
        (b'{"cells": [', "damaged or cut off"),
        (b"<!DOCTYPE html>", "web page"),
        (b"%PDF-1.4\xff", "PDF"),
        (b"[" * 100_000, "not JSON"),
        (b'{"worksheets": []}', "format 4"),
        (b'{"cells": [{"source": [1]}]}', "cell 1 has no readable source"),
        (json.dumps({"cells": [{}] * 2001}).encode(), "limit is 2000"),
    ],
    ids=range(8),
)
def test_what_is_not_a_notebook_is_named(content, message):
    with pytest.raises(FileError, match=message):
        parse_notebook(content, "a.ipynb")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("3", [3]),
        ("1-3, 10", [1, 2, 3, 10]),
        ("Alpha-Beta,02", [2, 5]),
        ("notebooks/03_minimax.ipynb", [3]),
        (None, [1, 2, 3, 5, 10]),
    ],
)
def test_choosing_lessons(text, numbers):
    assert [int(name[:2]) for name in choose_lessons(text, LESSONS)] == numbers


@pytest.mark.parametrize(
    ("text", "message"), [("4", "no lesson '4'"), ("3-1", "backwards"), ("minmax", "03_minimax")]
)
def test_choosing_a_lesson_that_is_not_there(text, message):
    with pytest.raises(GameError, match=message):
        choose_lessons(text, LESSONS)
