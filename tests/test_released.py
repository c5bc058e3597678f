"""What has been released stays. To release a new name, add it to `samples/released.json`."""

import ast
import importlib
import inspect
import json
import pkgutil
from pathlib import Path

import gamecore
from gamecore.course.notebook import read_cells
from gamecore.files import packaged
from gamecore.grading.catalog import load_course

RELEASED = Path(__file__).parent / "samples/released.json"


def public_modules():
    packages = [m.name for m in pkgutil.walk_packages(gamecore.__path__, "gamecore.") if m.ispkg]
    names = ["gamecore", "gamecore.grading.kit", *packages]
    return {name: importlib.import_module(name) for name in names}


def parameters(thing):
    """The parameters of one of our functions. A keyword-only one has a `*` before it."""
    if not inspect.isfunction(thing):
        return []
    found = inspect.signature(thing).parameters.values()
    return ["*" * (p.kind is p.KEYWORD_ONLY) + p.name for p in found if p.kind is not p.VAR_KEYWORD]


def surface():
    course = load_course(packaged("exercises"))
    return {
        f"{module_name}.{name}": parameters(getattr(module, name))
        for module_name, module in public_modules().items()
        for name in getattr(module, "__all__", ())
    } | {lesson: [e.id for e in course.lesson(lesson).exercises] for lesson in course.names}


def test_released_names_parameters_and_exercises_are_still_there():
    released, now = json.loads(RELEASED.read_text()), surface()
    assert now.keys() == released.keys()
    for name, parts in released.items():
        assert set(parts) <= set(now[name]), name
        if name.startswith("gamecore"):
            by_position = [part for part in parts if not part.startswith("*")]
            assert now[name][: len(by_position)] == by_position, name


def test_the_course_imports_only_public_names():
    """A learner's copy of the course must go on working after an upgrade."""
    sources = [path.read_text("utf-8") for path in packaged("exercises").glob("*.py")]
    for path in packaged("solutions").glob("*.ipynb"):
        sources += [cell.source for cell in read_cells(path) if cell.is_code]
    imported = {
        f"{node.module}.{alias.name}"
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("gamecore")
        for alias in node.names
    }
    assert "gamecore.grading.check" in imported
    assert imported - surface().keys() == set()
