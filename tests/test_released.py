"""What has been released stays. To release a new name, add its line to `samples/released.json`."""

import ast
import json
from pathlib import Path

import pytest

from gamecore.course.notebook import read_cells
from gamecore.files import packaged
from tests.released_surface import public_names, surface

RELEASED = json.loads((Path(__file__).parent / "samples/released.json").read_text())


def breaks(released, now):
    """Why a call written for the released parameters might fail with those of today."""
    before, after = ([part.rstrip("=") for part in parts] for parts in (released, now))
    by_position = [part for part in before if not part.startswith("*")]
    problems = [f"lost {part}" for part in before if not {part, part.lstrip("*")} & set(after)]
    problems += [f"needs {part}" for part in now if not part.endswith("=") and part not in released]
    return problems or (["reordered"] if after[: len(by_position)] != by_position else [])


@pytest.mark.parametrize(
    ("now", "problems"),
    [
        (["game", "depth=", "*trace=", "*order="], []),
        (["game", "depth="], ["lost *trace"]),
        (["game", "depth", "*trace="], ["needs depth"]),
        (["game", "depth=", "*trace=", "*order"], ["needs *order"]),
        (["game", "order=", "depth=", "*trace="], ["reordered"]),
    ],
)
def test_what_counts_as_a_break(now, problems):
    assert breaks(["game", "depth=", "*trace="], now) == problems


def test_all_that_was_released_is_still_there():
    now = surface()
    assert RELEASED.keys() - now.keys() == set()
    for name, parts in RELEASED.items():
        if name.startswith("gamecore"):
            assert breaks(parts, now[name]) == [], name
        else:  # a command's flags, or a lesson's exercises
            assert set(parts) <= set(now[name]), name


def test_no_name_becomes_public_by_accident():
    assert public_names().keys() - RELEASED.keys() == set()


def test_the_course_imports_only_public_names():
    """A learner's copy of the course must go on working after an upgrade."""
    sources = [path.read_text("utf-8") for path in packaged("exercises").rglob("*.py")]
    for path in packaged("solutions").glob("*.ipynb"):
        sources += [cell.source for cell in read_cells(path) if cell.is_code]
    imported = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.ImportFrom) and not node.level:
            imported |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names if "." in alias.name}
    # A copy of the course is not importable as `exercises`, so its own imports must be relative.
    imported = {name for name in imported if name.startswith(("gamecore.", "exercises."))}
    assert "gamecore.grading.check" in imported
    assert imported - public_names().keys() == set()
