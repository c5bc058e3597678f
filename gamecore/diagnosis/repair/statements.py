"""What a learner may have meant in place of one statement, or left out between two."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from gamecore.diagnosis.repair.expressions import altered, other_operators
from gamecore.diagnosis.repair.ingredients import SIMPLE, Ingredients
from gamecore.diagnosis.repair.syntax import changed, expression, statement, words

Guesses = Iterator[tuple[int, list[Any]]]
JUMPS = (ast.Break, ast.Continue, ast.Return)


def instead_of(node: ast.stmt, parts: Ingredients) -> Guesses:
    """Other statements for this one's place."""
    if isinstance(node, (*SIMPLE, *JUMPS, ast.If, ast.Global, ast.Nonlocal)):
        yield 2, [ast.Pass()]
    if isinstance(node, (*JUMPS, ast.Pass)):
        yield from ((2, [jump]) for jump in (ast.Break(), ast.Continue()))
    if isinstance(node, ast.Break | ast.Continue | ast.Pass):
        yield from ((4, [statement("return x", x=name)]) for name in parts.variables)
    if isinstance(node, SIMPLE) and node.value:
        for test in parts.tests:
            yield 5, [ast.If(test, [node], [])]
        for other in parts.borrowed_statements:
            if type(other) is type(node) and parts.may_replace(node, other, 0.4):
                yield 4, [other]
    yield from _reshaped(node, parts)


def instead_of_else(node: ast.If, parts: Ingredients) -> Guesses:
    """An `elif`, with a condition like that of the `if`, or with any other."""
    operands = node.test.comparators if isinstance(node.test, ast.Compare) else []
    similar = [
        changed(node.test, comparators=[new]) for o in operands for _, new in altered(o, parts)
    ]
    for test in [*(new for _, new in altered(node.test, parts)), *similar, *parts.tests]:
        yield 5, [ast.If(test, node.orelse, [])]


def missing(owner: ast.stmt, parts: Ingredients, *, at_end: bool) -> Guesses:
    """Statements that may have been left out of a block."""
    for cost, others in ((4, parts.borrowed_statements), (5, parts.own_statements)):
        yield from ((cost, [new]) for new in others if at_end or not isinstance(new, ast.Return))
    if at_end:
        yield from ((3, [jump]) for jump in (ast.Break(), ast.Continue(), statement("return 0")))
        yield from ((5, [statement("return x", x=name)]) for name in parts.variables)
        for name, other in itertools.permutations(parts.variables, 2):
            if parts.values(other) and parts.are_alike(name, other):
                yield 6, [statement("a = b", a=name, b=other)]
    match owner:
        case ast.If(ast.Compare(left, _, [right])):  # a new record that is not kept
            for record, value in ((left, right), (right, left)):
                if isinstance(record, ast.Name):
                    yield 3, [statement("a = b", a=record.id, b=value)]


def _reshaped(node: ast.stmt, parts: Ingredients) -> Guesses:
    """The same parts, in another kind of statement."""
    match node:
        case ast.Expr(
            ast.Compare(ast.Name() | ast.Subscript() | ast.Attribute() as left, _, [new])
        ):
            yield 1, [ast.Assign([changed(left, ctx=ast.Store())], new)]
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
            yield 2, [ast.Return(value)]
        case ast.Expr(ast.Call(function, args) as call):
            yield 2, [ast.Return(call)]
            for name in sorted(words(call) & set(parts.variables)):
                yield 2, [statement("x = call", x=name, call=call)]
                yield 3, [statement("x = list(call)", x=name, call=call)]
            if isinstance(function, ast.Attribute) and isinstance(function.value, ast.Name):
                fresh = ast.List(args, ast.Load())
                yield 3, [statement("x = fresh", x=function.value.id, fresh=fresh)]
        case ast.AugAssign(target, operator, value):
            yield from ((1, [changed(node, op=other)]) for other in other_operators(operator))
            yield 2, [ast.Assign([target], value)]
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            old = changed(target, ctx=ast.Load())
            for template in ("a + b", "a - b", "max(a, b)", "min(a, b)", "a or b", "a and b"):
                yield 3, [changed(node, value=expression(template, a=old, b=value))]
            if isinstance(value, ast.Call):
                yield 3, [ast.Expr(value)]
        case ast.Return(value) if value:
            yield 3, [ast.Expr(value)]
            yield 3, [ast.Return(expression("x, None", x=value))]
            yield from ((5, [statement("return xs[i]", xs=xs, i=value)]) for xs in parts.variables)
        case ast.If(test, body, []):
            yield 3, [ast.While(test, body, [])]
        case ast.If(test, body, orelse):
            yield 2, [changed(node, orelse=[]), *orelse]
        case ast.While(test, body):
            yield 3, [ast.If(test, body, [])]
