"""`written.csv`: the written answers, with a column that the instructor fills in and we keep."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from gamecore.classroom.gradebook import Gradebook, HandMarks
from gamecore.classroom.sheets import read_sheet
from gamecore.errors import FileError
from gamecore.files import write_sheet

LONGEST_ANSWER = 20_000  # a spreadsheet's cell holds about 32,000 characters


class Answer(NamedTuple):
    """A row of the sheet."""

    student: str
    exercise: str
    mark: str = ""
    comment: str = ""
    answer: str = ""


Sheet = Mapping[tuple[str, str], Answer]


def read_answers(path: Path) -> Sheet:
    """The rows that the instructor has marked or commented on, by student and exercise."""
    if not os.path.exists(path):
        return {}
    needed = {"student", "exercise", "mark"}
    header, rows = read_sheet(path, needed.issubset, "the columns student, exercise and mark")
    if extra := [heading for heading in header if heading and heading not in Answer._fields]:
        raise FileError(f"{path} has a column {extra[0]!r} that would be lost. Use `comment`.")
    sheet: dict[tuple[str, str], Answer] = {}
    for row in rows:
        answer = Answer(**{name: text for name, text in zip(header, row, strict=True) if name})
        # A row that was typed in again may spell the id as `Why.`, and still means `why`.
        answer = answer._replace(exercise=normalize("NFKC", answer.exercise).lower().rstrip("."))
        if (answer.mark or answer.comment) and sheet.setdefault(answer[:2], answer) != answer:
            raise FileError(f"{path} marks {answer.student}'s {answer.exercise} twice.")
    return sheet


def hand_marks(sheet: Sheet, points: Mapping[str, float]) -> HandMarks:
    """The marks for those exercises that `course.toml` gives points to."""
    marks = {}
    for key, (student, exercise, mark, *_) in sheet.items():
        if mark and (most := points.get(exercise)):
            number = re.fullmatch(r"\d*[.,]?\d+", mark, re.ASCII) and float(mark.replace(",", "."))
            if number is None or number > most:
                raise FileError(
                    f"In written.csv, {student}'s mark for {exercise} should be a number "
                    f"from 0 to {most:g}, not {mark!r}."
                )
            marks[key] = number
    return marks


def write_answers(path: Path, book: Gradebook, marked: Sheet) -> list[Answer]:
    """Write every answer, question by question, keeping every mark. Return the rows."""
    sheet = dict(marked)
    for row in book.rows:
        for upload in row.counted.values():
            for exercise, text in upload.written.items():
                key = row.member.label, exercise
                sheet[key] = sheet.get(key, Answer(*key))._replace(answer=text[:LONGEST_ANSWER])
    answers = sorted(sheet.values(), key=lambda row: (row.exercise, row.student.casefold()))
    write_sheet(path, [Answer._fields, *answers])
    return answers
