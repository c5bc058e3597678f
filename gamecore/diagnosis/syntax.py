"""Syntax trees as immutable values: a change makes a new tree, which shares the rest."""

import ast
from collections.abc import Iterator
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Path = tuple[str | int, ...]
"""The way down to a part of a tree: the names of fields, and places in lists."""


def changed(node: Node, **fields: Any) -> Node:
    """A node like this one, with some fields replaced."""
    new = type(node).__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def replaced(tree: Any, path: Path, new: Any) -> Any:
    """A tree like this one, with another node or list at the end of a path."""
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return [*tree[:step], replaced(tree[step], rest, new), *tree[step + 1 :]]
    return changed(tree, **{step: replaced(getattr(tree, step), rest, new)})


def children(node: ast.AST, path: Path) -> Iterator[tuple[ast.AST, Path]]:
    """The nodes just below one, with their paths. Annotations do nothing, and are left out."""
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            parts = [(part, (*path, field, place)) for place, part in enumerate(value)]
        else:
            parts = [] if field in ("annotation", "returns") else [(value, (*path, field))]
        yield from ((part, below) for part, below in parts if isinstance(part, ast.AST))
