"""The gradebook for spreadsheets, Canvas and Gradescope."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gamecore.classroom.gradebook import Gradebook, Row
from gamecore.classroom.marks import Marks
from gamecore.classroom.uploads import BOT
from gamecore.files import write_sheet

LONGEST_NOTES = 1000
CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def write_grades(path: Path, book: Gradebook) -> None:
    """A row for each student and a column for each exercise."""
    ids = [column.id for column in book.columns]
    rows = (
        [row.member.label, *map(row.scores.get, ids), row.total, row.possible, _one_line(row.notes)]
        for row in book.rows
    )
    write_sheet(path, [["student", *ids, "total", "possible", "notes"], *rows])


def write_canvas(path: Path, book: Gradebook) -> None:
    """An assignment for each lesson. What was not graded is left blank."""
    parts = [book.columns_of(part) for part in book.parts]
    rows: list[list[str | float | None]] = [
        [*CANVAS_COLUMNS, *book.parts],
        ["Points Possible", "", "", "", "", *(sum(c.points for c in part) for part in parts)],
    ]
    for row in book.rows:
        person = row.member.person
        scores = ([row.scores[c.id] for c in part if c.id in row.scores] for part in parts)
        totals = (sum(part) if part else None for part in scores)
        rows.append([person.name, person.id, person.sis_id, person.login, person.section, *totals])
    write_sheet(path, rows)


def gradescope_results(book: Gradebook, row: Row, full: Mapping[str, Marks]) -> str:
    """One student's `results.json`. `full` holds their marks, with feedback, for each part."""
    tests: list[dict[str, Any]] = []
    for column in book.columns:
        if column.id in row.scores:
            marks = full[column.part].marks
            own = [mark for id, mark in marks.items() if column.id in (id, BOT)]
            score = row.scores[column.id]
            passed = score >= column.points if column.points else all(m.passed for m in own)
            tests.append(
                {
                    "name": column.id,
                    "score": score,
                    "max_score": column.points,
                    "status": "passed" if passed else "failed",
                    "output": "\n\n".join(mark.feedback for mark in own),
                    "output_format": "text",
                }
            )
    results = {
        "score": row.total or 0,
        "output": "\n".join(row.notes),
        "output_format": "text",
        "visibility": "visible",
        "tests": tests,
    }
    return json.dumps(results, indent=1) + "\n"


def _one_line(notes: list[str]) -> str:
    text = re.sub(r"\s+", " ", " | ".join(notes))
    return text if len(text) <= LONGEST_NOTES else text[: LONGEST_NOTES - 3] + "..."
