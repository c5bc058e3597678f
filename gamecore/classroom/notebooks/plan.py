"""Deciding what to run of a learner's notebook, and when to look at each answer."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from gamecore.course.blanks import DELIMITER, WRITTEN_BLANK
from gamecore.course.markers import WRITTEN_MARKER, Kind, Marker, code_marker
from gamecore.course.notebook import Cell

SKIPPED = (Kind.DEMO, Kind.CHECK)


@dataclass(frozen=True)
class RunCell:
    """Run some code from the cell with this number, which may be an exercise's own."""

    source: str
    number: int
    exercise: str = ""


@dataclass(frozen=True)
class CheckAnswer:
    """Check an exercise's answer as it now stands, unless it has passed already."""

    exercise: str


Step = RunCell | CheckAnswer


@dataclass(frozen=True)
class _Piece:
    """The code under one marker, or under none. Editors can merge and split cells."""

    source: str
    number: int
    marker: Marker | None

    @property
    def kind(self) -> Kind | None:
        return self.marker.kind if self.marker else None

    @property
    def name(self) -> str:
        return self.marker.name if self.marker else ""


def make_plan(cells: Sequence[Cell], exercises: Collection[str]) -> list[Step]:
    """The steps that grade a notebook.

    An answer is looked at after the last cell with its marker, and again after any cells that
    the learner added just below, which may hold the rest of it. If the marker is gone, it is
    looked at where its check stood, or else at the end.
    """
    pieces = sorted(_pieces(cells), key=lambda piece: piece.kind is not Kind.LESSON)
    last = {p.name: p for kind in (Kind.CHECK, Kind.EXERCISE) for p in pieces if p.kind is kind}
    borrowed = _borrowed_names(pieces)
    steps: list[Step] = []
    current = ""
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if piece.marker:
            current = piece.name if last.get(piece.name) is piece else ""
        if piece.kind not in SKIPPED:
            own = piece.name if piece.kind is Kind.EXERCISE else ""
            steps.append(RunCell(piece.source, piece.number, own))
        elif needed := definitions(piece.source, only=borrowed):
            steps.append(RunCell(needed, piece.number))
        if current in exercises and (piece.marker or following is None or following.marker):
            steps.append(CheckAnswer(current))
    return steps + [CheckAnswer(exercise) for exercise in exercises if exercise not in last]


def marked_names(cells: Sequence[Cell]) -> set[str]:
    """The ids of the exercises that the notebook has cells for."""
    return {p.name for p in _pieces(cells) if p.kind in (Kind.EXERCISE, Kind.CHECK)}


def written_answers(cells: Sequence[Cell], prompts: Sequence[Cell]) -> dict[str, str]:
    """What the learner wrote in each written cell and just below it, without our own words."""
    ours = {line.strip() for cell in prompts for line in cell.source.split("\n") if line.strip()}
    ours.add(WRITTEN_BLANK)
    answers: dict[str, str] = {}
    name = ""
    for cell in cells:
        lines = WRITTEN_MARKER.sub("", cell.source).split("\n")
        theirs = [x for x in lines if x.strip() not in ours and not DELIMITER.fullmatch(x)]
        if (marker := cell.marker) and marker.kind is Kind.WRITTEN:
            name = marker.name
            answers[name] = ""
        elif cell.is_code or not prompts or len(theirs) < len(lines):
            name = ""
        if name:
            answers[name] = "\n".join([answers[name], *theirs]).strip()
    return answers


def definitions(source: str, *, only: Collection[str] | None = None) -> str:
    """The imports, functions, classes and constants of a cell, without what sets it working."""
    kept = [
        statement
        for statement in _statements(source)
        if (names := _defined_by(statement)) and (only is None or not names.isdisjoint(only))
    ]
    return "\n".join(map(ast.unparse, kept))


def _pieces(cells: Sequence[Cell]) -> list[_Piece]:
    pieces: list[_Piece] = []
    for number, cell in enumerate(cells, 1):
        for piece in _split(cell.source, number) if cell.is_code else ():
            if pieces and not piece.marker and re.match(r"\s*^[ \t]+\S", piece.source, re.M):
                joined = f"{pieces[-1].source}\n{piece.source}"
                if _statements(joined):  # the cell was split in the middle of a function
                    pieces[-1] = replace(pieces[-1], source=joined)
                    continue
            pieces.append(piece)
    return pieces


def _split(source: str, number: int) -> Iterator[_Piece]:
    """A piece for each marker. Whatever stands above an exercise's marker is part of it."""
    lines = source.split("\n")
    markers = {row: marker for row, line in enumerate(lines) if (marker := code_marker(line))}
    rows: dict[int, Marker | None] = {0: None, **markers}
    if markers and markers[min(markers)].kind not in SKIPPED:
        rows[0] = rows.pop(min(markers))
    starts = sorted(rows)
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        if (text := "\n".join(lines[start:stop])).strip():
            yield _Piece(text, number, rows[start])


def _borrowed_names(pieces: Sequence[_Piece]) -> set[str]:
    """The names that the cells we run use, but which only a skipped cell may have defined."""
    run = [s for piece in pieces if piece.kind not in SKIPPED for s in _statements(piece.source)]
    spare = [s for piece in pieces if piece.kind in SKIPPED for s in _statements(piece.source)]
    defined = set().union(*map(_defined_by, run))
    borrowed: set[str] = set()
    while wanted := set().union(*map(_used_by, run)) - defined - borrowed:
        borrowed |= wanted
        run = [statement for statement in spare if _defined_by(statement) & wanted]
    return borrowed


def _statements(source: str) -> list[ast.stmt]:
    """A cell's statements, magics aside; none if it is not Python."""
    for text in (source, re.sub(r"^[%!].*", "", source, flags=re.M)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return []


def _defined_by(statement: ast.stmt) -> set[str]:
    """The names that a statement defines without doing any real work."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            calls = (n for n in ast.walk(statement) if isinstance(n, ast.Call))
            if all(map(_makes_an_object, calls)):
                return {name}
    return set()


def _makes_an_object(call: ast.Call) -> bool:
    """`game = Chess("mini")` is a definition; `table = run_experiment()` is not."""
    return isinstance(call.func, ast.Name) and call.func.id[0].isupper()


def _used_by(statement: ast.stmt) -> set[str]:
    """The names that a statement reads, and does not itself bind as locals or parameters."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - bound
