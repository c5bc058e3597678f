"""A copy of the learner's program that can be edited and run, and does no harm if it runs wild.

Each build gets a namespace of its own, and burns a unit of fuel at every call and every turn of
a loop. Counting fuel rather than seconds gives the same feedback on every machine.
"""

import ast
import builtins
import copy
import inspect
import operator
import os
import time
from collections.abc import Callable, Sequence, Sized
from math import inf
from types import CodeType
from typing import Any

from gamecore.diagnosis.source import Source
from gamecore.diagnosis.syntax import changed
from gamecore.game import Game
from gamecore.search.recording import OverBudget

BIGGEST = 100_000
"""The longest range or sequence, and the most bits, that a copy may make in one step."""
_GROWTH = {ast.Mult: "__times__", ast.Pow: "__power__", ast.LShift: "__shift__"}


class OutOfFuel(OverBudget):
    """A copy ran for longer than it was allowed."""


class Tank:
    """The fuel of the copy that is running."""

    def __init__(self) -> None:
        self.fill(0)

    def fill(self, fuel: int, seconds: float = inf) -> None:
        """Allow so much fuel. The seconds catch the rare copy whose steps get ever slower."""
        self.left, self._deadline = fuel, time.thread_time() + seconds

    def burn(self) -> bool:
        self.left -= 1
        if self.left < 0 or (not self.left % 4 and time.thread_time() > self._deadline):
            self.left = -1
            raise OutOfFuel("took very many steps")
        return True


class Program:
    """The definitions behind an answer, as `trees`, and the `files` that they are in."""

    def __init__(self, source: Source, tank: Tank) -> None:
        self.files = [definition.file for definition in source.definitions]
        self.trees = [definition.tree for definition in source.definitions]
        self.values = source.values
        self._name = source.name
        self._mutable = [name for name, value in source.values.items() if _can_change(value)]
        self._metered: dict[ast.AST, ast.AST] = {}
        self._code: dict[ast.stmt, CodeType] = {}
        self._namespace = {
            "__name__": source.module,
            "__builtins__": vars(builtins) | {"open": _open, "range": _range, "print": _quiet},
            "__burn__": tank.burn,
            "__times__": _limited(operator.mul, _product),
            "__power__": _limited(operator.pow, lambda base, power: power),
            "__shift__": _limited(operator.lshift, lambda value, places: places),
        } | source.values

    def build(self, trees: Sequence[ast.stmt]) -> Any:
        """The answer that these trees make, in a new namespace."""
        namespace = self._namespace | copy.deepcopy({n: self.values[n] for n in self._mutable})
        for file, tree in zip(self.files, trees, strict=True):
            if tree not in self._code:
                module = ast.Module([self._meter(tree)], [])
                self._code[tree] = compile(module, file, "exec", dont_inherit=True)
            exec(self._code[tree], namespace)
        return namespace[self._name]

    def _meter(self, node: Any) -> Any:
        """The same code, burning fuel. Only the parts that an edit has changed are done again."""
        if isinstance(node, list):
            return [self._meter(part) for part in node]
        if not isinstance(node, ast.AST) or not node._fields:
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
            self._metered[node] = new
        return self._metered[node]


def _can_change(value: Any) -> bool:
    shared = inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value)
    library_game = type(value).__module__.startswith("gamecore.") and isinstance(value, Game)
    return not (shared or library_game or isinstance(value, int | float | str))


def _limited(
    operation: Callable[[Any, Any], Any], size: Callable[[int, int], int]
) -> Callable[[Any, Any], Any]:
    """An operator that refuses to start on a result so big that nothing could interrupt it."""

    def operate(left: Any, right: Any) -> Any:
        if type(amount := size(left, right)) is int and amount > BIGGEST:
            raise OutOfFuel("made a huge value")
        return operation(left, right)

    return operate


def _product(left: Any, right: Any) -> Any:
    if isinstance(left, list | tuple | str):
        return right
    return left if isinstance(right, Sized) else type(left) is int and left.bit_length()


def _range(*args: int) -> range:
    return range(*args)[:BIGGEST]


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """A copy may read the learner's files, but what it writes goes nowhere."""
    if mode.strip("rbt"):
        file, mode = os.devnull, mode.replace("x", "w")
    return open(file, mode, *args, **options)


def _quiet(*args: object, **options: object) -> None:
    """Stands in for `print`."""
