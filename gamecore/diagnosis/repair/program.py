"""A copy of the learner's program that can be edited and run, and does no harm if it runs wild.

Each build gets a namespace of its own, and burns a unit of fuel at every call and every turn of
a loop. Counting fuel rather than seconds gives the same feedback on every machine.
"""

import ast
import builtins
import copy
import inspect
import linecache
import operator
import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import inf
from types import CodeType
from typing import Any

from gamecore.diagnosis.repair.source import Source
from gamecore.diagnosis.repair.syntax import (
    changed,
    children,
    expression,
    is_code,
    is_value,
    replaced,
    statement,
)
from gamecore.game import Game
from gamecore.jobs.errors import Frame
from gamecore.search.recording import OverBudget

BIGGEST = 100_000
"""The longest range or sequence, and the most bits, that a copy may make in one step."""
GROWING = (int, str, list, tuple)
Operator = Callable[[Any, Any], Any]
_GROWTH = {ast.Mult: "__times__", ast.Pow: "__power__", ast.LShift: "__shift__"}


class OutOfFuel(OverBudget):
    """A copy ran for longer than it was allowed."""


class Tank:
    """The fuel of the copy that is running."""

    def __init__(self) -> None:
        self.burned = self.left = 0
        """How much all the copies have burned, and how much this one has left."""
        self.fill(0)

    def fill(self, fuel: int, seconds: float = inf) -> None:
        """Allow so much for each call. The seconds catch a copy whose steps get ever slower."""
        self._fuel, self._seconds = fuel, seconds
        self.top_up()

    def top_up(self) -> None:
        self.left, self._deadline = self._fuel, time.thread_time() + self._seconds

    def burn(self) -> bool:
        self.left -= 1
        self.burned += 1
        if self.left < 0 or (not self.left % 4 and time.thread_time() > self._deadline):
            self.left = -1
            raise OutOfFuel("took very many steps")
        return True


class Program:
    """The definitions behind an answer, as `trees`, and their `files`. Its own file is last."""

    def __init__(self, source: Source, tank: Tank) -> None:
        self.files = [definition.file for definition in source.definitions]
        self.trees = [definition.tree for definition in source.definitions]
        self.tank = tank
        self._name = source.name
        self._mutable = {name: value for name, value in source.values.items() if _can_change(value)}
        self._metered: dict[ast.AST, ast.AST] = {}
        self._code: dict[ast.stmt, CodeType] = {}
        self._namespace = {
            "__name__": source.module,
            "__builtins__": vars(builtins) | {"open": _open, "range": _range, "print": _quiet},
            "__burn__": tank.burn,
            "__times__": _limited(operator.mul, _product),
            "__power__": _limited(operator.pow, lambda base, power: _size(base) * power),
            "__shift__": _limited(operator.lshift, lambda value, places: _size(value) + places),
        } | source.values

    def build(self, trees: Sequence[ast.stmt], **extras: Any) -> Any:
        """The answer that these trees make, in a new namespace."""
        namespace = self._namespace | copy.deepcopy(self._mutable) | extras
        for file, tree in zip(self.files, trees, strict=True):
            if tree not in self._code:
                module = ast.Module([self._meter(tree)], [])
                self._code[tree] = compile(module, file, "exec", dont_inherit=True)
            exec(self._code[tree], namespace)
        return namespace[self._name]

    def frame(self, tree: int, number: int) -> Frame:
        """One line of one of the trees, as the learner wrote it."""
        file, name = self.files[tree], getattr(self.trees[tree], "name", "")
        return Frame(file, number, name, linecache.getline(file, number))

    def lasting_values(self) -> list[Frame]:
        """The lines that make an empty container or a count which outlives a call."""

        def made_once(node: ast.AST) -> Iterator[ast.AST]:
            yield node
            for child in ast.iter_child_nodes(node):
                if not (isinstance(node, ast.FunctionDef) and child in node.body):
                    yield from made_once(child)

        return [
            self.frame(place, node.lineno)
            for place, tree in enumerate(self.trees)
            for node in made_once(tree)
            if is_value(node) and ast.unparse(node) in ("[]", "{}", "set()", "dict()", "0")
        ]

    def observed(self, trees: Sequence[ast.stmt]) -> tuple[Any, dict[ast.AST, dict[type, Any]]]:
        """The answer, and where it notes each part of it that runs, with the values that it has."""
        seen: dict[ast.AST, dict[type, Any]] = {tree: {} for tree in trees}
        noting, nodes = _noting(tuple(trees))

        def note(number: int, *values: Any) -> Any:
            seen.setdefault(nodes[number], {}).update({type(value): value for value in values})
            return values[0] if values else number

        return self.build(noting, __note__=note), seen

    def _meter(self, node: Any) -> Any:
        """The same code, burning fuel. Only the parts that an edit has changed are done again."""
        if isinstance(node, list):
            return [self._meter(part) for part in node]
        if not is_code(node):
            return node
        if node not in self._metered:
            line = getattr(node, "lineno", 1)
            at: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
            new = changed(node, **at, **{f: self._meter(v) for f, v in ast.iter_fields(node)})

            def call(name: str, *args: ast.expr) -> ast.Call:
                return ast.Call(ast.Name(name, ast.Load(), **at), list(args), [], **at)

            if isinstance(new, ast.FunctionDef | ast.For | ast.While):
                new.body.insert(0, ast.Expr(call("__burn__"), **at))
            elif isinstance(new, ast.comprehension):
                new.ifs.insert(0, call("__burn__"))
            elif isinstance(new, ast.BinOp) and type(new.op) in _GROWTH:
                new = call(_GROWTH[type(new.op)], new.left, new.right)
            elif isinstance(new, ast.AugAssign) and type(new.op) in _GROWTH:
                old: Any = changed(new.target, ctx=ast.Load())
                new = ast.Assign([new.target], call(_GROWTH[type(new.op)], old, new.value), **at)
            self._metered[node] = new
        return self._metered[node]


@lru_cache(maxsize=1)
def _noting(trees: tuple[ast.stmt, ...]) -> tuple[list[ast.stmt], list[ast.AST]]:
    """The same code, calling `__note__` with each part's number before it and its value after."""
    nodes: list[ast.AST] = []

    def noted(node: Any) -> Any:
        number = ast.Constant(len(nodes))
        nodes.append(node)
        new = node
        for child, path in [] if isinstance(node, ast.JoinedStr) else list(children(node))[::-1]:
            if isinstance(child, ast.stmt) and isinstance(place := path[1], int):
                note = statement("__note__(n)", n=ast.Constant(len(nodes)))
                new = replaced(new, (path[0], slice(place, place + 1)), [note, noted(child)])
            else:
                new = replaced(new, path, noted(child))
        if is_value(node):
            return expression("__note__(__note__(n), value)", n=number, value=new)
        return new

    return [noted(tree) for tree in trees], nodes


def _can_change(value: Any) -> bool:
    shared = inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value)
    library_game = type(value).__module__.startswith("gamecore.") and isinstance(value, Game)
    return not (shared or library_game or isinstance(value, int | float | str))


def _limited(operation: Operator, size: Operator) -> Operator:
    """An operator that refuses to start on a result so big that nothing could interrupt it."""

    def operate(left: Any, right: Any) -> Any:
        if isinstance(left, GROWING) and isinstance(right, GROWING) and size(left, right) > BIGGEST:
            raise OutOfFuel("made a huge value")
        return operation(left, right)

    return operate


def _size(value: Any) -> int:
    return value.bit_length() if isinstance(value, int) else len(value)


def _product(left: Any, right: Any) -> Any:
    if isinstance(left, int) == isinstance(right, int):
        return _size(left) + _size(right)
    return left * len(right) if isinstance(left, int) else len(left) * right


def _range(*args: int) -> range:
    return range(*args)[:BIGGEST]


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """A copy may read the learner's files, but what it writes goes nowhere."""
    if mode.strip("rbt"):
        file, mode = os.devnull, mode.replace("x", "w")
    return open(file, mode, *args, **options)


def _quiet(*args: object, **options: object) -> None:
    """Stands in for `print`."""
