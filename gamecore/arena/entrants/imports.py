"""What a bot's source imports and opens, found by reading it rather than running it."""

import ast
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

SUPPLIED = {"gamecore", "chess_player", "chess_model"}
"""Modules that the arena provides. A student's copy of one is not used."""
LONGEST_FILE_NAME = 200


def mentions(source: str) -> tuple[set[str], set[str]]:
    """The modules that source may import, down to the second dot, and its short strings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), set()  # loading it will report the error, with its line
    names = {name for node in nodes for name in _imported_by(node)}
    names |= {f"gamecore.{name}" for name in _taken_from_gamecore(nodes, "gamecore.*" in names)}
    modules = {".".join(name.split(".")[:length]) for name in names for length in (1, 2)}
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return modules, {v for v in values if isinstance(v, str) and len(v) < LONGEST_FILE_NAME}


def neighbours(folder: Path, modules: set[str], strings: set[str]) -> Iterator[Path]:
    """The files in a folder that are these modules, or data named by one of these strings."""
    for name in sorted(modules - SUPPLIED - sys.stdlib_module_names):
        if name.isidentifier() and os.path.isfile(folder / f"{name}.py"):
            yield folder / f"{name}.py"
        elif name.isidentifier() and os.path.isdir(folder / name):
            yield from sorted((folder / name).rglob("*.py"))
    for text in sorted(strings):
        relative = PurePosixPath(text.replace("\\", "/"))
        inside = not (relative.is_absolute() or ".." in relative.parts or ":" in text)
        if inside and relative.suffix not in ("", ".py") and os.path.isfile(folder / relative):
            yield folder / relative


def _imported_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Import(names):
            return [alias.name for alias in names]
        case ast.ImportFrom(str(module), names, level=0):
            return [f"{module}.{alias.name}" for alias in names]
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(module)), *_],
        ):
            return [module]
    return []


def _taken_from_gamecore(nodes: list[ast.AST], star: bool) -> Iterator[str]:
    """`search` for `import gamecore as g; g.search`. After `import *`, any name may be ours."""
    aliases = {"gamecore"} | {
        node.asname for node in nodes if isinstance(node, ast.alias) and node.name == "gamecore"
    }
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in aliases:
                yield name
            case ast.Attribute(ast.Name(name)) if star:
                yield name
