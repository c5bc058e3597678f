"""Checks as a notebook and nbgrader see them, one bad answer after another in one kernel."""

import nbformat
from nbclient import NotebookClient

from tests.grading.small_course import DOUBLE

SLOW = """
import time
from gamecore.grading.kit import Lesson

lesson = Lesson("Slow")

@lesson.value("slow", points=1)
def slow(trial):
    trial.report("Game 1", 0.5)
    time.sleep(1)
"""
BODIES = {
    "raise NotImplementedError": "not started",
    "while True: pass": "still running",
    "while 1:\n        try:\n            while 1: pass\n        except: pass": "still running",
    "y = x + x\n    return y + 1": "Look at line",
    "return double(x)": "calling itself",
    "y = 1\n    return y[x]": "your cell, line 3, in double: return y[x]",
    "for n in range(10_000): print(n)": "more characters",
    "display(x)": "Your code printed",
    "import warnings; warnings.warn('old')": "old",
    "input()": "nobody is there to type",
    "exit()": "SystemExit",
}


def outputs_of(sources, folder):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, startup_timeout=300).execute(cwd=str(folder))
    return [cell.outputs for cell in notebook.cells]


def test_the_kernel_lives_and_each_cell_gives_only_its_mark(course_folder):
    (course_folder / "lesson_02_slow.py").write_text(SLOW)
    answers = [*(f"def double(x):\n    {body}" for body in BODIES), DOUBLE]
    cells = [f"{source}\ncheck('double', double)" for source in answers]
    _, *checks, slow = outputs_of(
        ["from gamecore.grading import check", *cells, "check('slow', 1)"], course_folder.parent
    )
    assert [[o.output_type for o in outputs] for outputs in checks] == [["execute_result"]] * 12
    results = [outputs[0].data for outputs in checks]
    assert [result["text/plain"] for result in results] == ["0"] * 11 + ["2"]
    for result, words in zip(results, [*BODIES.values(), "passed"], strict=True):
        assert words in result["text/html"]
    cleared_bar, mark = slow
    assert (cleared_bar.data["text/plain"], mark.data["text/plain"]) == ("", "1")
