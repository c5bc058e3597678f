"""What a learner may have meant in place of one expression, and how far-fetched each guess is."""

import ast
import difflib
import itertools
from collections.abc import Iterator, Sized
from math import inf
from numbers import Number
from typing import Any

from gamecore.diagnosis.repair.ingredients import Ingredients
from gamecore.diagnosis.repair.syntax import changed, expression, is_value, replaced, words

Guesses = Iterator[tuple[int, Any]]
"""Each is a cost, from 1 for the commonest slips, and the code to try."""
OPERATORS: list[list[type]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn, ast.Eq],
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod],
    [ast.Pow, ast.Mult, ast.BitXor],
    [ast.And, ast.Or],
]
CONFUSED = [
    {"min", "max", "sum"},
    {"any", "all"},
    {"MAX", "MIN"},
    {"list", "set", "tuple", "sorted", "reversed"},
    {"append", "extend"},
    {"keys", "values", "items"},
    {"upper", "lower"},
    {"isupper", "islower"},
    {"log", "log2", "log10", "sqrt"},
    {"floor", "ceil"},
    {"randint", "randrange"},
    {"index", "count"},
]
FOR_NUMBERS = ["-_", "_ + 1", "_ - 1", "abs(_)"]
FOR_COLLECTIONS = ["list(_)", "tuple(_)", "_[0]", "_[1]", "_[-1]", "len(_)", "_[::-1]", "_.copy()"]
FOR_TEXT = ["_.lower()", "_.upper()"]
FOR_CONDITIONS = ["not _", "_ is None", "_ is not None", "True", "False"]


def instead_of(node: ast.expr, parent: ast.AST, parts: Ingredients) -> Guesses:
    """Other expressions for this one's place."""
    if isinstance(parent, ast.Attribute) and isinstance(parent.ctx, ast.Store):
        return  # or a copy could alter a game or a module that it shares with the learner
    yield from altered(node, parts)
    if node is getattr(parent, "func", None):
        return
    if any(map(callable, parts.values(node))):
        yield 2, ast.Call(node, [], [])
    yield from _wrapped(node, parts)
    yield from _exchanged(node, parts)
    if isinstance(node, ast.Call) or isinstance(parent, ast.stmt | ast.Tuple | ast.Lambda):
        yield from _with_another_number(node, parts)
    conditions = [getattr(parent, "test", None), *getattr(parent, "ifs", ())]
    if node in conditions or isinstance(parent, ast.BoolOp | ast.keyword):
        yield from _other_conditions(node, parts)
    for child in filter(is_value, ast.iter_child_nodes(node)):
        if child is not getattr(node, "func", None):
            yield 1 if parts.are_alike(node, child) else 3, child


def instead_of_part(node: ast.expr, parts: Ingredients) -> Guesses:
    """Other things to assign to, and other slices."""
    match node:
        case ast.Tuple(items):
            yield 1, changed(node, elts=items[::-1])
        case ast.Slice():
            yield from ((2, changed(node, **{end: None})) for end in node._fields)
        case ast.Name(name):
            others = (other for other in ["_", *parts.variables] if other != name)
            yield from ((3, changed(node, id=n)) for n in others if parts.are_alike(name, n))


def other_operators(operator: ast.AST) -> list[Any]:
    related = (kind for family in OPERATORS if type(operator) in family for kind in family)
    return [kind() for kind in dict.fromkeys(related) if kind is not type(operator)]


def altered(node: ast.expr, parts: Ingredients) -> Guesses:
    """The same kind of expression, with one thing about it changed."""
    match node:
        case ast.Constant(value):
            yield from ((cost, ast.Constant(new)) for cost, new in _constants(value, parts))
        case ast.Name(name):
            for other in _confused_with(name):
                yield 1, ast.Name(other, node.ctx)
            if not parts.values(node):  # perhaps there is no such name
                for other in difflib.get_close_matches(name, [*parts.names, *parts.variables]):
                    yield 2, ast.Name(other, node.ctx)
                yield from ((2, expression(f"{owner}.{name}")) for owner in parts.variables[:3])
        case ast.Attribute(owner, name):
            yield from ((1, changed(node, attr=other)) for other in _confused_with(name))
            for other in parts.attributes:
                if any(hasattr(value, other) for value in parts.values(owner)):
                    yield 2, changed(node, attr=other)
        case ast.Compare(left, operators, rights):
            for place, operator in enumerate(operators):
                yield from (
                    (1, replaced(node, ("ops", place), o)) for o in other_operators(operator)
                )
            if len(operators) > 1:
                yield 2, ast.Compare(left, operators[:-1], rights[:-1])
            elif any(isinstance(value, tuple) for value in parts.values(left)):
                first = [expression("_[0]", _=side) for side in (left, *rights)]
                yield 2, ast.Compare(first[0], operators, first[1:])
            else:
                yield 3, ast.Compare(ast.Constant(0), [ast.LtE(), *operators], [left, *rights])
        case ast.BinOp(left, operator, right):
            yield from ((1, changed(node, op=other)) for other in other_operators(operator))
            yield 2, changed(node, left=right, right=left)
            yield from _regrouped(node)
        case ast.BoolOp(operator, values):
            yield 1, changed(node, op=other_operators(operator)[0])
            yield from _regrouped_conditions(node)
            for gap in range(len(values)) if len(values) > 2 else ():
                yield 2, changed(node, values=values[:gap] + values[gap + 1 :])
        case ast.IfExp(_, body, orelse):
            yield 1, changed(node, body=orelse, orelse=body)
            if isinstance(body, ast.BinOp):
                yield 2, changed(body, right=changed(node, body=body.right))
        case ast.Call():
            yield from _other_calls(node, parts)
        case ast.Tuple(items) | ast.List(items):
            yield from ((1, changed(node, elts=new)) for new in _swapped(items))
        case ast.Set(items):
            yield 2, ast.List(items, ast.Load())
        case ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            yield 2, ast.ListComp(item, loops)
        case ast.DictComp(key, value):
            yield 2, changed(node, key=value, value=key)


def _wrapped(node: ast.expr, parts: Ingredients) -> Guesses:
    """The expression, with something done to it that the learner left out."""
    kinds = [(Number, FOR_NUMBERS), (Sized, FOR_COLLECTIONS), (str, FOR_TEXT)]
    for kind, templates in kinds if not isinstance(node, ast.Constant) else ():
        if any(isinstance(value, kind) for value in parts.values(node)):
            cost = 2 if kind is Number else 3
            yield from ((cost, expression(template, _=node)) for template in templates)
    if isinstance(node, ast.Name):
        yield from ((4, expression(template, _=node)) for template in ("not _", "[_]"))
        for name in parts.attributes:
            if any(not callable(getattr(value, name, len)) for value in parts.values(node)):
                yield 3, ast.Attribute(node, name, ast.Load())


def _with_another_number(node: ast.expr, parts: Ingredients) -> Guesses:
    """A number with a factor or a term that was forgotten, such as the side to move."""
    if any(type(value) in (int, float) for value in parts.values(node)):
        for other in parts.numbers:
            yield 4, expression("a * b", a=other, b=node)
            yield 6, expression("a + b", a=other, b=node)


def _other_conditions(node: ast.expr, parts: Ingredients) -> Guesses:
    yield from ((2, expression(template, _=node)) for template in FOR_CONDITIONS)
    for test in parts.tests:
        yield 3, test
        for template in ("_ and x", "_ or x", "_ and not x"):
            yield 4, expression(template, _=node, x=test)


def _exchanged(node: ast.expr, parts: Ingredients) -> Guesses:
    """Another variable or expression altogether."""
    is_name = isinstance(node, ast.Name)
    for name in parts.variables:
        if parts.are_alike(node, name):
            yield 2 if is_name else 4, ast.Name(name, ast.Load())
        elif is_name or (parts.may_be(node, Sized) and parts.may_be(name, Sized)):
            yield 5, ast.Name(name, ast.Load())
    for cost, others in ((3, parts.borrowed), (4, parts.own)):
        for other in others:
            if parts.may_replace(node, other, 0.2 if words(node) <= words(other) else 0.5):
                yield cost, other
            elif len(words(node)) <= 4 and len(words(other)) <= 6 and parts.are_alike(node, other):
                yield 6, other


def _constants(value: Any, parts: Ingredients) -> Iterator[tuple[int, Any]]:
    if isinstance(value, bool):
        yield 1, not value
    elif isinstance(value, int | float):
        yield from ((1, new) for new in (value + 1, value - 1, -value, 0, 1, inf, -inf))
        yield from ((3, new) for new in (value * 2, value / 2, None))
    elif isinstance(value, str):
        yield from ((3, new) for new in (value.swapcase(), value + value.swapcase()))
    else:
        yield from ((3, new) for new in (0, False, inf, -inf))
    yield from ((3, other) for other in parts.constants if type(other) is type(value))


def _other_calls(call: ast.Call, parts: Ingredients) -> Guesses:
    args, keywords = call.args, call.keywords
    yield from ((1, changed(call, args=new)) for new in _swapped(args))
    for gap in range(len(args)) if len(args) > 1 else ():
        yield 2, changed(call, args=args[:gap] + args[gap + 1 :])
    for gap in range(len(keywords)):
        yield 2, changed(call, keywords=keywords[:gap] + keywords[gap + 1 :])
    if {"sorted", "sort", "min", "max"} & words(call.func):
        for other in [ast.keyword("reverse", ast.Constant(True)), *parts.keywords]:
            yield 3, changed(call, keywords=[*keywords, other])
    unused = [ast.Name(name, ast.Load()) for name in parts.variables if name not in words(call)]
    extras = [*([name] for name in unused), *map(list, itertools.pairwise(unused))]
    yield from ((5, changed(call, args=[*args, *extra])) for extra in extras)
    if len(args) == 1 and isinstance(inside := args[0], ast.BinOp):  # a bracket closed too late
        yield 2, changed(inside, left=changed(call, args=[inside.left]))


def _regrouped(node: ast.BinOp) -> Guesses:
    """`a * (b + c)` for `a * b + c`, and the like."""
    if isinstance(left := node.left, ast.BinOp | ast.UnaryOp):
        field = "right" if isinstance(left, ast.BinOp) else "operand"
        yield 2, changed(left, **{field: changed(node, left=getattr(left, field))})
    if isinstance(right := node.right, ast.BinOp):
        yield 2, changed(right, left=changed(node, right=right.left))
    if isinstance(left, ast.Call) and len(left.args) == 1:  # a bracket closed too soon
        yield 3, changed(left, args=[changed(node, left=left.args[0])])


def _regrouped_conditions(node: ast.BoolOp) -> Guesses:
    """`a and (b or c)` for `a and b or c`, and `a == b or a == c` for `a == b or c`."""
    first, *middle, last = node.values
    if isinstance(first, ast.BoolOp):
        rest = changed(node, values=[first.values[-1], *middle, last])
        yield 2, changed(first, values=[*first.values[:-1], rest])
    if isinstance(last, ast.BoolOp):
        rest = changed(node, values=[first, *middle, last.values[0]])
        yield 2, changed(last, values=[rest, *last.values[1:]])
    if isinstance(first, ast.Compare) and len(first.ops) == 1:
        yield 2, changed(node, values=[first, *middle, changed(first, comparators=[last])])


def _swapped(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in itertools.combinations(range(len(items) if len(items) <= 6 else 0), 2):
        new = list(items)
        new[first], new[second] = items[second], items[first]
        yield new


def _confused_with(name: str) -> list[str]:
    return sorted(other for group in CONFUSED if name in group for other in group - {name})
