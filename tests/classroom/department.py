"""A department that uses nbgrader, set up as docs/grading.md says. The benchmark uses it too."""

import json
import os
import re
import subprocess
import sys
import sysconfig

from gamecore.course.notebook import Cell, cells_of, read_notebook
from gamecore.files import packaged

ASSIGNMENT = "homework"
CONFIG = """
c.CourseDirectory.course_id = "search"
c.ExecutePreprocessor.timeout = 600
c.ExecutePreprocessor.startup_timeout = 300
"""


def nbgrader(root, *arguments):
    private = {name: str(root / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "IPYTHONDIR")}
    # nbgrader runs `alembic`, which is on the path only if our environment has been activated.
    private["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(
        command, cwd=root, env=os.environ | private, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr


def release(root, lesson, solution):
    """Have nbgrader make its own student version of a solution notebook, and return it."""
    save(root / "source" / ASSIGNMENT / f"{lesson}.ipynb", solution)
    (root / "nbgrader_config.py").write_text(CONFIG)
    nbgrader(root, "generate_assignment", ASSIGNMENT)
    return read_notebook(root / "release" / ASSIGNMENT / f"{lesson}.ipynb")


def submit(root, student, lesson, notebook):
    save(root / "submitted" / student / ASSIGNMENT / f"{lesson}.ipynb", notebook)


def scores(root):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        return {s.student_id: s.score for s in book.assignment_submissions(ASSIGNMENT)}


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def shipped(folder, lesson):
    return read_notebook(packaged(folder) / f"{lesson}.ipynb")


def attempt(lesson, choose, *, signature=""):
    """The learner's notebook with each answer "right", "wrong" or "blank", as `choose()` says."""
    notebook = shipped("notebooks", lesson)
    solved = cells_of(shipped("solutions", lesson))
    for raw, solution in zip(notebook["cells"], solved, strict=True):
        blank = "".join(raw["source"])
        if (marker := Cell(blank).marker) and marker.kind == "exercise":
            wrong = re.sub(r"= \.\.\.  #", "= -1  #", blank)
            wrong = wrong.replace("raise NotImplementedError", "return -1")
            answers = {"right": solution.source, "wrong": wrong, "blank": blank}
            raw["source"] = f"{answers[choose()]}\n# {signature}"
    return notebook
