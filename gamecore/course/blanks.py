"""Taking the answers out of a cell, and leaving blanks that still run."""

import ast
import re
from collections.abc import Iterator

from gamecore.errors import FileError

WRITTEN_BLANK = "*Write your answer here.*"
DELIMITER = re.compile(r"\s*(?:#+|<!--)\s*(BEGIN|END)\s+SOLUTION\b.*", re.IGNORECASE)


def solution_spans(source: str) -> list[range]:
    """The line numbers, from 0, of each answer with its two delimiters."""
    spans, begun = [], None
    for number, line in enumerate(source.split("\n")):
        if not (found := DELIMITER.fullmatch(line)):
            continue
        if found[1].upper() == "BEGIN":
            if begun is not None:
                break
            begun = number
        elif begun is None:
            raise FileError(f"the END SOLUTION on line {number + 1} has no BEGIN SOLUTION")
        else:
            spans.append(range(begun, number + 1))
            begun = None
    if begun is not None:
        raise FileError(f"the BEGIN SOLUTION on line {begun + 1} has no END SOLUTION")
    return spans


def blank_prose(source: str) -> str:
    """A written answer's cell as the learner gets it."""
    lines = source.split("\n")
    for span in reversed(solution_spans(source)):
        lines[span.start : span.stop] = [WRITTEN_BLANK]
    return "\n".join(lines)


def blank_code(source: str, answer_name: str) -> str:
    """An exercise cell as the learner gets it."""
    tree = parse(source)
    lines = source.split("\n")
    for span in reversed(solution_spans(source)):
        statements = list(_statements_in(span, tree))
        if not statements:
            raise FileError(f"the solution on line {span.start + 1} holds no whole statement")
        first, in_function = statements[0]
        if in_function:
            blanks = ["raise NotImplementedError"]
        else:
            names = [name for node, _ in statements for name in _blank_names(node, answer_name)]
            blanks = [f"{name} = ..." for name in dict.fromkeys(names)] or ["..."]
        blanks[0] += "  # your answer replaces " + ("this line" if in_function else "the dots")
        lines[span.start : span.stop] = [" " * first.col_offset + blank for blank in blanks]
    blanked = "\n".join(lines)
    parse(blanked)
    return blanked


def parse(source: str) -> ast.Module:
    """The syntax tree of a cell."""
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise FileError(f"line {error.lineno} is not plain Python ({error.msg})") from None


def _statements_in(
    span: range, node: ast.AST, in_function: bool = False
) -> Iterator[tuple[ast.stmt, bool]]:
    """The outermost statements that begin in the span, and whether each is inside a function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and child.lineno - 1 in span:
            yield child, in_function
        else:
            yield from _statements_in(
                span, child, in_function or isinstance(child, ast.FunctionDef)
            )


def _blank_names(statement: ast.stmt, answer_name: str) -> list[str]:
    """The names that a statement assigns. Helper functions are part of the answer, and vanish."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if name == answer_name:
            return [name]
        case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
            names = (node for node in ast.walk(target) if isinstance(node, ast.Name))
            return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []
