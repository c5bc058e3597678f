"""What edits are made from: parts of the learner's own code, and of a right answer.

With no right answer to hand, the learner's other functions lend their parts instead.
A borrowed part is put into the learner's own variables. It is tried out, and never shown.
"""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Number
from typing import Any

from gamecore.diagnosis.repair.syntax import expression, is_value, likeness, reading, renamed, words

Seen = Mapping[ast.AST, Mapping[type, Any]]
"""For each part of the code that ran, a value of each type that it had."""
MOST_WORDS, MOST_NEW_WORDS, MOST_READINGS = 16, 6, 4
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return)


class Ingredients:
    """The parts that may be put into one function."""

    def __init__(
        self, function: ast.AST, program: Sequence[ast.AST], seen: Seen, model: Sequence[ast.AST]
    ) -> None:
        self._function = function
        self._model = model or [tree for tree in program if function not in ast.walk(tree)]
        self._values: dict[int, dict[type, Any]] = defaultdict(dict)
        for node in ast.walk(function):
            if isinstance(node, ast.expr) and node in seen:
                self._values[reading(node)] |= seen[node]
        self.variables = [name for name in _variables(function) if not self._is_endless(name)]
        nodes = [node for tree in (*program, *model) for node in ast.walk(tree)]
        constants = (node.value for node in nodes if isinstance(node, ast.Constant))
        self.constants = [c for c in dict.fromkeys(constants) if len(str(c)) < 12]
        self.names = list(dict.fromkeys(n.id for n in nodes if isinstance(n, ast.Name)))
        self.attributes = list(dict.fromkeys(n.attr for n in nodes if isinstance(n, ast.Attribute)))

    def values(self, code: ast.AST | str) -> list[Any]:
        """Some of the values that this code had, wherever it stands in the function."""
        return list(self._values[hash(code) if isinstance(code, str) else reading(code)].values())

    def may_be(self, code: ast.AST | str, kind: Any) -> bool:
        values = self.values(code)
        return not values or any(isinstance(value, kind) for value in values)

    def are_alike(self, first: ast.AST | str, second: ast.AST | str) -> bool:
        """Whether one could stand for the other, to judge by their values so far."""
        kinds = [
            {
                Number if isinstance(v, Number) else type(v)
                for v in self.values(code)
                if v is not None
            }
            for code in (first, second)
        ]
        return bool(kinds[0] & kinds[1]) or not all(kinds)

    def may_replace(self, old: ast.AST, new: ast.AST, least_likeness: float) -> bool:
        """Whether new code mends the old, rather than doing the whole job in another way."""
        extra = words(new) - words(old)
        return likeness(words(old), words(new)) >= least_likeness and len(extra) <= MOST_NEW_WORDS

    def is_familiar(self, code: ast.AST) -> bool:
        """Whether the right answer has the same expression, which is then probably sound."""
        return reading(code) in self._in_model

    @cached_property
    def _in_model(self) -> dict[int, ast.expr]:
        return {reading(part): part for part in self._borrow(_short_expressions)}

    @cached_property
    def own(self) -> list[ast.expr]:
        """The function's short expressions, other than plain names and constants."""
        return self._distinct(_short_expressions(self._function))

    @cached_property
    def borrowed(self) -> list[ast.expr]:
        """The right answer's short expressions that the function lacks."""
        own = set(map(reading, self.own))
        return self._distinct(part for text, part in self._in_model.items() if text not in own)

    @cached_property
    def borrowed_statements(self) -> list[ast.stmt]:
        """The right answer's simple statements, and its short `if`s, that the function lacks."""
        own = {reading(node) for node in ast.walk(self._function) if isinstance(node, ast.stmt)}
        parts = self._distinct(self._borrow(_short_statements))
        return [part for part in parts if reading(part) not in own]

    @cached_property
    def own_statements(self) -> list[ast.stmt]:
        """The function's simple statements, one of which may be needed in a second place."""
        return self._distinct(s for s in _short_statements(self._function) if isinstance(s, SIMPLE))

    @cached_property
    def collections(self) -> list[str]:
        """The variables that held a list, a set or a dict."""
        kinds = {name: set(map(type, self.values(name))) for name in self.variables}
        return [name for name in self.variables if kinds[name] & {list, set, dict}]

    @cached_property
    def numbers(self) -> list[ast.expr]:
        """The variables, constants' names and very short expressions that may be numbers."""
        names = [expression(n) for n in [*self.variables, *filter(str.isupper, self.names)]]
        short = [part for part in (*self.own, *self.borrowed) if len(words(part)) <= 5]
        return [part for part in (*names, *short) if self.may_be(part, Number)]

    @cached_property
    def keywords(self) -> list[ast.keyword]:
        """Arguments such as `key=`, in the function and in the right answer."""
        return [k for part in (*self.own, *self.borrowed) for k in getattr(part, "keywords", ())]

    @cached_property
    def tests(self) -> list[ast.expr]:
        """The conditions in the function and in the right answer, and a few of membership."""
        pairs = itertools.product(self.variables, self.collections)
        members = [expression(f"{x} not in {xs}") for x, xs in pairs if x not in self.collections]
        return self._distinct([*_tests(self._function), *self._borrow(_tests), *members[:6]])

    def _borrow(self, parts_of: Any) -> Iterator[Any]:
        """Parts of the right answer, with its variables read as the learner's most like them."""
        for donor, readings in self._readings:
            for part in parts_of(donor):
                bound = set(_variables(part)) if isinstance(part, ast.expr) else set()
                holes = sorted(words(part) & readings.keys() - bound)
                choices = itertools.product(*(readings[hole] for hole in holes))
                distinct = (names for names in choices if len(set(names)) == len(names))
                for names in itertools.islice(distinct, MOST_READINGS):
                    yield renamed(part, dict(zip(holes, names, strict=True)))

    @cached_property
    def _readings(self) -> list[tuple[ast.AST, dict[str, list[str]]]]:
        donors = [n for t in self._model for n in ast.walk(t) if isinstance(n, ast.FunctionDef)]
        name = getattr(self._function, "name", "")
        own = _roles(self._function)
        parameters = {node.arg for node in ast.walk(self._function) if isinstance(node, ast.arg)}

        def closest(variable: str, role: set[Any]) -> list[str]:
            if variable in parameters:
                return [variable]
            return sorted(own, key=lambda n: -likeness(own[n], role) - (n == variable) / 4)[:2]

        return [
            (donor, {variable: closest(variable, role) for variable, role in _roles(donor).items()})
            for donor in [donor for donor in donors if donor.name == name] or donors
        ]

    def _distinct(self, parts: Iterable[Any]) -> list[Any]:
        found = {reading(part): part for part in parts}
        return [renamed(part, {}) for part in found.values() if not self._is_endless(part)]

    def _is_endless(self, code: ast.AST | str) -> bool:
        """`max` of an `itertools.count` would never end, and nothing could interrupt it."""
        return any(type(value).__module__ == "itertools" for value in self.values(code))


def _variables(code: ast.AST) -> list[str]:
    names = (
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(code)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    )
    return list(dict.fromkeys(names))


def _roles(function: ast.AST) -> dict[str, set[Any]]:
    """For each variable, the ways in which it is set and used."""
    roles: dict[str, set[Any]] = {name: set() for name in _variables(function)}
    for parent in ast.walk(function):
        source = getattr(parent, "iter", None) or getattr(parent, "value", None)
        origin = words(source) - roles.keys() if isinstance(source, ast.AST) else set()
        for field, value in ast.iter_fields(parent):
            for place, child in enumerate(value if isinstance(value, list) else [value]):
                for part in child.elts if isinstance(child, ast.Tuple) else [child]:
                    if isinstance(part, ast.Name) and part.id in roles:
                        called = words(parent.func) if isinstance(parent, ast.Call) else {""}
                        uses = origin if isinstance(part.ctx, ast.Store) else called
                        roles[part.id] |= {(field, place, use) for use in uses}
    return roles


def _short_expressions(code: ast.AST) -> Iterator[ast.expr]:
    called = {node.func for node in ast.walk(code) if isinstance(node, ast.Call)}
    for node in ast.walk(code):
        is_plain = isinstance(node, ast.Name | ast.Constant) or node in called
        if is_value(node) and not is_plain and len(words(node)) <= MOST_WORDS:
            yield node


def _short_statements(code: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.walk(code):
        if isinstance(node, SIMPLE) and not isinstance(node.value, ast.Constant):
            yield node
        elif isinstance(node, ast.If) and len(node.body) == 1:
            yield ast.If(node.test, node.body, [])


def _tests(code: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(code):
        tests = [node.test] if isinstance(node, ast.If | ast.IfExp | ast.While) else []
        tests += [node] if isinstance(node, ast.Compare) else []
        for test in node.ifs if isinstance(node, ast.comprehension) else tests:
            yield from test.values if isinstance(test, ast.BoolOp) else [test]
