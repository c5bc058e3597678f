"""The statements that a definition needs, picked out of the cells that a notebook has run."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gamecore.errors import GameError

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
CHANGING_METHODS = {
    *("add", "append", "extend", "insert", "setdefault", "update"),
    *("clear", "discard", "pop", "remove", "reverse", "sort"),
}
"""Calling one of these on a name, outside any function, is part of setting the name up."""
ALWAYS_THERE = {*vars(builtins), "__file__"} - {"display", "get_ipython"}
EXPERIMENTS = {"check", "play", "play_game", "play_match", "play_tournament", "preflight", "ready"}
"""Functions of gamecore that a file must not run each time that it is loaded."""


@dataclass(frozen=True)
class Statement:
    """One top-level statement, and the global names that it touches."""

    text: str
    is_import: bool
    defines: set[str]
    changes: set[str]
    """Names that it alters, or assigns only if some condition holds."""
    needs_now: set[str]
    needs_later: set[str]
    """Names that its functions look up when they are called."""
    sets_later: set[str]
    """Names that its functions declare `global`."""


def source_of(name: str, cells: Iterable[str]) -> str:
    """A module that defines `name` as the cells, run in this order, left it.

    >>> print(source_of("f", ["N = 1", "N = 2\\nprint(N)", "def f(): return N"]))
    N = 2
    <BLANKLINE>
    <BLANKLINE>
    def f(): return N
    """
    statements = [statement for cell in cells for statement in _statements(cell)]
    kept = _needed_by(name, statements)
    _refuse_experiments(kept)
    imports = dict.fromkeys(statement.text for statement in kept if statement.is_import)
    rest = [statement.text for statement in kept if not statement.is_import]
    return "\n\n\n".join(filter(None, ["\n".join(imports), *rest]))


def _needed_by(name: str, statements: list[Statement]) -> list[Statement]:
    stars = [n for n, statement in enumerate(statements) if "*" in statement.defines]
    chosen: set[int] = set()
    missing: set[str] = set()
    waiting = [(name, len(statements))]
    while waiting:
        wanted, before = waiting.pop()
        found = list(_setting_up(wanted, statements[:before]))
        if not found and wanted not in ALWAYS_THERE and not (found := stars):
            missing.add(wanted)
        for number in set(found) - chosen:
            chosen.add(number)
            statement = statements[number]
            waiting += [(need, number) for need in statement.needs_now]
            waiting += [(need, len(statements)) for need in statement.needs_later]
    kept = [statements[number] for number in sorted(chosen)]
    if missing := missing.difference(*(statement.sets_later for statement in kept)):
        raise GameError(
            f"`{min(missing)}` is needed, but no cell that has been run defines it outside a "
            "function. Run the cell that does, and try again."
        )
    return kept


def _refuse_experiments(kept: list[Statement]) -> None:
    """A loop such as `for DEPTH in (2, 3): play_match(...)` sets a name, but is no set-up."""
    ours = (s.defines for s in kept if s.is_import and s.text.startswith("from gamecore"))
    imported = set[str]().union(*ours)
    experiments = EXPERIMENTS if "*" in imported else EXPERIMENTS & imported
    for statement in reversed(kept):
        if used := experiments & statement.needs_now:
            raise GameError(
                f"The statement `{statement.text.splitlines()[0]}` sets something that is needed, "
                f"but it also uses `{min(used)}`. Run the cells that define your player and its "
                "settings again, and then export it."
            )


def _setting_up(name: str, statements: list[Statement]) -> Iterator[int]:
    """Where the name was last defined, and where it has been changed since."""
    for number in reversed(range(len(statements))):
        if name in statements[number].defines | statements[number].changes:
            yield number
        if name in statements[number].defines:
            return


def _statements(cell: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return [s for node in ast.parse(cell).body for s in _describe(node, cell)]
    except (SyntaxError, ValueError):  # such a cell never ran
        return []


def _describe(node: ast.stmt, cell: str) -> Iterator[Statement]:
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_cell_magic"), [*_, ast.Constant(str(body))])
        ):
            yield from _statements(body)  # the cell under %%time, say
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            for alias in aliases:  # one at a time, so that only those in use are kept
                node.names = [alias]
                names = {alias.asname or alias.name.partition(".")[0]}
                defines, changes = (set(), names) if "." in ast.unparse(alias) else (names, set())
                yield Statement(ast.unparse(node), True, defines, changes, set(), set(), set())
        case _:
            text = _text(node, cell)
            table = symtable.symtable(text, "<cell>", "exec")
            symbols = table.get_symbols()
            bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
            certain = isinstance(node, (*DEFINITIONS, ast.Assign, ast.AnnAssign))
            now, later = _globals_read(table)
            if not certain:
                now -= bound  # such as the variable of a loop
            changes = set() if isinstance(node, DEFINITIONS) else set(_changed(node))
            defines = bound if certain else set()
            yield Statement(text, False, defines, changes | bound, now, later, _set_later(node))


def _text(node: ast.stmt, cell: str) -> str:
    """The statement as it was typed, with its decorators and the comments inside it."""
    decorators = node.decorator_list if isinstance(node, DEFINITIONS) else []
    lines = [f"@{ast.unparse(decorator)}" for decorator in decorators]
    return "\n".join([*lines, ast.get_source_segment(cell, node) or ast.unparse(node)])


def _globals_read(table: symtable.SymbolTable) -> tuple[set[str], set[str]]:
    """The globals that a scope reads as it runs, and those that its functions will read."""
    now = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    later: set[str] = set()
    for inner in table.get_children():
        inner_now, inner_later = _globals_read(inner)
        at_once = inner.get_name() in ("listcomp", "setcomp", "dictcomp", "genexpr")
        (now if at_once or isinstance(inner, symtable.Class) else later).update(inner_now)
        later |= inner_later
    return now, later


def _set_later(statement: ast.stmt) -> set[str]:
    declared = (node.names for node in ast.walk(statement) if isinstance(node, ast.Global))
    return set[str]().union(*declared)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """`TABLE`, for `TABLE["a"][0] = 1`, `TABLE.size = 2` or `TABLE.update(...)`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript):
            is_method = isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS
            owner = node.value
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            if isinstance(owner, ast.Name) and (is_method or not isinstance(node.ctx, ast.Load)):
                yield owner.id
