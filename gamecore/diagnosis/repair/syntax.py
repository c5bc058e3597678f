"""Syntax trees as immutable values: a change makes a new tree, which shares the rest."""

import ast
from collections.abc import Iterator, Mapping, Set
from functools import cache, lru_cache
from typing import Any, TypeGuard, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Path = tuple[str | int | slice, ...]
"""The way down to a part of a tree: the names of fields, and places in lists."""
REMEMBERED = 4096


def is_code(part: object) -> TypeGuard[ast.AST]:
    """Whether a part of a tree is a node that can be edited, and not an operator or a name."""
    return isinstance(part, ast.stmt) or (isinstance(part, ast.AST) and bool(part._fields))


def is_value(node: ast.AST) -> TypeGuard[ast.expr]:
    """Whether a node is an expression that could stand alone, and is not being assigned to."""
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_read and isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice)


def changed(node: Node, **fields: Any) -> Node:
    """A node like this one, with some fields replaced."""
    new = type(node).__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def replaced(tree: Any, path: Path, new: Any) -> Any:
    """A tree like this one, with another node at the end of a path, or a list for a slice."""
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        return changed(tree, **{step: replaced(getattr(tree, step), rest, new)})
    items = list(tree)
    items[step] = replaced(tree[step], rest, new)
    return items


def children(node: ast.AST, path: Path = ()) -> Iterator[tuple[ast.AST, Path]]:
    """The nodes just below one, with their paths. Annotations and patterns are left out."""
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            parts = [(part, (*path, field, place)) for place, part in enumerate(value)]
        else:
            parts = [] if field in ("annotation", "returns") else [(value, (*path, field))]
        for part, below in parts:
            if is_code(part) and not isinstance(part, ast.pattern):
                yield part, below


def descendants(node: ast.AST, path: Path) -> Iterator[tuple[ast.AST, Path, ast.AST]]:
    """All that is below a node, each with its path and its parent, but for error messages."""
    for child, below in children(node, path):
        if not isinstance(child, ast.JoinedStr | ast.Raise | ast.Assert):
            yield child, below, node
            yield from descendants(child, below)


def renamed(node: Any, names: Mapping[str, str | ast.expr]) -> Any:
    """A copy that is on no line, in which some names give way to others or to expressions."""
    if isinstance(node, list):
        return [renamed(part, names) for part in node]
    if isinstance(node, ast.Name):
        new = names.get(node.id, node.id)
        return ast.Name(new, node.ctx) if isinstance(new, str) else new
    if is_code(node):
        return type(node)(**{field: renamed(part, names) for field, part in ast.iter_fields(node)})
    return node


def expression(template: str, **holes: str | ast.expr) -> ast.expr:
    """An expression from a template.

    >>> ast.unparse(expression("max(a, b)", a="best", b=expression("value + 1")))
    'max(best, value + 1)'
    """
    filled: ast.expr = renamed(_parsed(template, "eval"), holes)
    return filled


def statement(template: str, **holes: str | ast.expr) -> ast.stmt:
    """A statement from a template."""
    filled: ast.stmt = renamed(_parsed(template, "exec")[0], holes)
    return filled


@lru_cache(maxsize=REMEMBERED)
def words(node: ast.AST) -> frozenset[str]:
    """What a piece of code is made of, in no order: its names, attributes and operators."""
    word = getattr(node, "id", None) or getattr(node, "attr", None) or type(node).__name__
    below = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr_context))
    return frozenset([word]).union(*map(words, below))


@lru_cache(maxsize=REMEMBERED)
def reading(node: ast.AST) -> int:
    """A number that is the same for two pieces of code that read the same."""
    if isinstance(node, ast.Name | ast.Constant):
        return hash(node.id if isinstance(node, ast.Name) else (repr(node.value),))
    below = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr_context))
    details = [repr(value) for _, value in ast.iter_fields(node) if isinstance(value, str)]
    details += [field for field, value in ast.iter_fields(node) if isinstance(value, ast.expr)]
    return hash((type(node), *details, *map(reading, below)))


def likeness(first: Set[Any], second: Set[Any]) -> float:
    """The share of their members that two sets have in common."""
    return len(first & second) / (len(first | second) or 1)


@cache
def _parsed(template: str, mode: str) -> Any:
    return getattr(ast.parse(template, mode=mode), "body")  # noqa: B009 (its type depends on mode)
