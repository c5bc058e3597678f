"""Every small edit of a program that is worth trying, each with the lines that it blames."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamecore.diagnosis.repair import expressions, statements
from gamecore.diagnosis.repair.ingredients import SIMPLE, Ingredients, Seen
from gamecore.diagnosis.repair.syntax import (
    Path,
    changed,
    children,
    expression,
    is_value,
    reading,
    renamed,
    replaced,
    statement,
    words,
)

Line = tuple[int, int]
"""Which of the program's trees, and which line of its cell."""


class Edit(NamedTuple):
    """Some `changes`, which can make a difference only to a run that reaches the `site`."""

    cost: int
    changes: tuple[tuple[Path, Any], ...]
    site: ast.AST
    lines: tuple[Line, ...]

    def applied_to(self, trees: Sequence[ast.stmt]) -> list[ast.stmt]:
        for path, new in self.changes:
            trees = replaced(trees, path, new)
        return list(trees)


class Gap(NamedTuple):
    """A place for a statement, in the `block` at `path`, which belongs to the statement `owner`."""

    path: Path
    block: list[ast.stmt]
    place: int
    owner: ast.stmt

    def filled(self, new: list[ast.stmt], replacing: int = 0) -> tuple[Path, Any]:
        return (*self.path, slice(self.place, self.place + replacing)), new

    @property
    def line(self) -> int:
        """The line above the gap."""
        if self.place:
            return getattr(self.block[self.place - 1], "end_lineno", 0) or 0
        return _line(self.block[0]) - 1


def edits_of(trees: Sequence[ast.stmt], seen: Seen, model: Sequence[ast.AST] = ()) -> list[Edit]:
    """The edits of each function, method and table in a program."""
    found: list[Edit] = []
    pending: list[tuple[Any, Path]] = [(tree, (place,)) for place, tree in enumerate(trees)]
    for node, path in pending:
        if isinstance(node, ast.ClassDef):
            pending += [(part, (*path, "body", place)) for place, part in enumerate(node.body)]
        else:
            found += _Editor(node, path, Ingredients(node, trees, seen, model)).edits()
    return [edit for edit in found if all(number > 0 for _, number in edit.lines)]


class _Editor:
    """Makes the edits of one function."""

    def __init__(self, function: ast.stmt, path: Path, parts: Ingredients) -> None:
        assert isinstance(path[0], int)
        self._function, self._path, self._tree, self._parts = function, path, path[0], parts
        self._gaps = list(_gaps(function, path))

    def edits(self) -> Iterator[Edit]:
        singles = list(self._of_expressions(self._function, self._path))
        yield from singles
        yield from self._repeated(singles)
        for gap in self._gaps:
            yield from self._insertions(gap)
            if gap.place < len(gap.block) and not _is_docstring(gap.block[gap.place]):
                yield from self._of_statement(gap)
                yield from self._moves(gap)

    def _edit(self, cost: int, site: ast.AST, *changes: Any, lines: Sequence[int] = ()) -> Edit:
        return Edit(cost, changes, site, tuple((self._tree, n) for n in lines or [_line(site)]))

    def _of_expressions(self, parent: ast.AST, above: Path) -> Iterator[Edit]:
        for node, path in children(parent, above):
            if _is_docstring(node) or isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert):
                continue
            if is_value(node):
                for cost, new in self._guesses(node, parent):
                    yield self._edit(cost, node, (path, new))
            elif isinstance(node, ast.expr):
                for cost, new in expressions.instead_of_part(node, self._parts):
                    yield self._edit(cost, self._function, (path, new), lines=[_line(node)])
            yield from self._of_expressions(node, path)

    def _guesses(self, node: ast.expr, parent: ast.AST) -> expressions.Guesses:
        """Each guess that is new, at the lowest of its costs."""
        guesses = sorted(expressions.instead_of(node, parent, self._parts), key=lambda g: -g[0])
        distinct = {reading(new): (cost, new) for cost, new in guesses}
        return (guess for text, guess in distinct.items() if text != reading(node))

    def _repeated(self, singles: list[Edit]) -> Iterator[Edit]:
        """The same edit in each place where the same code stands, since slips get copied."""
        groups: dict[object, list[Edit]] = defaultdict(list)
        for edit in (edit for edit in singles if edit.cost <= 3 and is_value(edit.site)):
            groups[reading(edit.site), reading(edit.changes[0][1])].append(edit)
        for group in (group for group in groups.values() if 1 < len(group) <= 3):
            lines = sorted({line for edit in group for line in edit.lines})
            changes = tuple(edit.changes[0] for edit in group)
            yield Edit(group[0].cost + 2, changes, self._function, tuple(lines))

    def _of_statement(self, gap: Gap) -> Iterator[Edit]:
        node, rest = gap.block[gap.place], gap.block[gap.place + 1 :]
        for cost, new in statements.instead_of(node, self._parts):
            yield self._edit(cost, node, gap.filled(new, 1))
        if isinstance(node, ast.If) and node.orelse:
            line = _line(node.orelse[0])
            for cost, orelse in statements.instead_of_else(node, self._parts):
                new = [changed(node, orelse=orelse)]
                yield self._edit(cost, node.orelse[0], gap.filled(new, 1), lines=[line - 1, line])
        if isinstance(node, ast.If) and not node.orelse and rest and isinstance(rest[0], ast.If):
            joined = gap.filled([changed(node, orelse=rest[:1])], 2)
            yield self._edit(2, node, joined, lines=[_line(rest[0])])
        if isinstance(node, ast.For):
            yield from self._counted(node, (*gap.path, gap.place))
        for name in _assigned(node):  # perhaps it overwrites a variable that is still needed
            for reach in sorted({min(1, len(rest)), len(rest)}):
                new = _with_new_variable(name, node, rest[:reach])
                yield self._edit(3, node, gap.filled(new, 1 + reach))

    def _counted(self, loop: ast.For, path: Path) -> Iterator[Edit]:
        """A loop that counts, in place of an `index` that finds the first of several equals."""
        targets = ast.Tuple([ast.Name("place_", ast.Store()), loop.target], ast.Store())
        items = expression("enumerate(items)", items=loop.iter)
        header = ((*path, "target"), targets), ((*path, "iter"), items)
        for call, below in _descendants(loop, path):
            if isinstance(call, ast.Call) and "index" in words(call.func):
                yield self._edit(2, call, (below, expression("place_")), *header)

    def _insertions(self, gap: Gap) -> Iterator[Edit]:
        before = gap.block[gap.place - 1] if gap.place else None
        after = gap.block[gap.place] if gap.place < len(gap.block) else None
        if isinstance(before, statements.JUMPS) or (after and _is_docstring(after)):
            return
        lines = [gap.line, _line(after)] if after else [gap.line]
        site = before if before and not _is_docstring(before) else after or gap.owner
        for cost, new in statements.missing(gap.owner, self._parts, at_end=not after):
            yield self._edit(cost, site, gap.filled(new), lines=lines)

    def _moves(self, gap: Gap) -> Iterator[Edit]:
        """A statement, or the rest of its block, indented differently or put somewhere else."""
        for count in sorted({1, len(gap.block) - gap.place}):
            moved = gap.block[gap.place : gap.place + count]
            first, last = _line(moved[0]), moved[-1].end_lineno or 0
            removal = gap.filled([ast.Pass()] * count, count)
            for to in self._gaps:
                is_inside = first <= _line(to.owner) <= last
                if is_inside or (to.block is gap.block and 0 <= to.place - gap.place <= count):
                    continue
                distance = gap.line - to.line if to.line <= gap.line else to.line - last
                is_short = count == 1 and (isinstance(moved[0], SIMPLE) or last - first <= 2)
                if distance == 0 or is_short:
                    cost = 1 if distance == 0 else 3 if distance <= 3 else 5
                    yield self._edit(cost, self._function, removal, to.filled(moved), lines=[first])


def _gaps(owner: ast.AST, path: Path) -> Iterator[Gap]:
    for field in ("body", "orelse", "finalbody"):
        if (block := getattr(owner, field, None)) and isinstance(block, list):
            yield from (Gap((*path, field), block, i, owner) for i in range(len(block) + 1))  # type: ignore[arg-type]
    for node, below in children(owner, path):
        if not isinstance(node, ast.expr):
            yield from _gaps(node, below)


def _with_new_variable(name: str, setter: ast.stmt, users: list[ast.stmt]) -> list[ast.stmt]:
    """An assignment or a loop, and the statements after it, with a new name for what it sets."""
    fresh = {name: f"{name}_"}
    fields = {"targets", "target", "body"} & set(setter._fields)
    new = changed(setter, **{field: renamed(getattr(setter, field), fresh) for field in fields})
    start = [statement(f"{name}_ = {name}")] if isinstance(setter, ast.AugAssign) else []
    return [*start, new, *renamed(users, fresh)]


def _descendants(node: ast.AST, path: Path) -> Iterator[tuple[ast.AST, Path]]:
    for child, below in children(node, path):
        yield child, below
        yield from _descendants(child, below)


def _assigned(node: ast.stmt) -> list[str]:
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    names = (n for t in targets if isinstance(t, ast.Name | ast.Tuple) for n in ast.walk(t))
    return [name.id for name in names if isinstance(name, ast.Name)]


def _line(node: ast.AST) -> int:
    """Where code starts; 0 if an earlier edit made it."""
    return getattr(node, "lineno", 0)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
