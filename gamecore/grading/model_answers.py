"""The model answer to an exercise, from which the search for a faulty line borrows parts."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gamecore.course.markers import Kind, Marker
from gamecore.course.notebook import read_cells
from gamecore.errors import GameError
from gamecore.files import packaged


def model_answer(id: str, courses: Sequence[Path]) -> list[ast.stmt]:
    """The statements of its cell in a course's own solutions, or else in the packaged ones."""
    for folder in [*(course.parent / "solutions" for course in courses), packaged("solutions")]:
        for path in sorted(folder.glob("*.ipynb")):
            with suppress(GameError, SyntaxError):
                for cell in read_cells(path):
                    if cell.marker == Marker(Kind.EXERCISE, id):
                        return ast.parse(cell.source).body
    return []
