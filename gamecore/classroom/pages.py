"""The web pages: each student's feedback, the class report and the written answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from gamecore.classroom.bots import TIERS
from gamecore.classroom.gradebook import Gradebook, Row
from gamecore.classroom.marks import Marks
from gamecore.classroom.names import file_stem
from gamecore.classroom.uploads import BOT
from gamecore.classroom.written import Answer, Sheet
from gamecore.render.templates import render

MISTAKES_SHOWN = 12


@dataclass(frozen=True)
class Rate:
    """How a class did on one exercise."""

    exercise: str
    passed: int
    failed: int
    graded: int


@dataclass
class CommonMistake:
    """A diagnosed mistake, and who made it."""

    exercise: str
    mistake: str
    tip: str
    students: list[str]


def feedback_page(book: Gradebook, row: Row, full: Mapping[str, Marks], marked: Sheet) -> str:
    """One student's page. It names no one else, and not the seed."""
    return render("classroom/templates/feedback.html", book=book, row=row, full=full, marked=marked)


def report_page(book: Gradebook, seed: int) -> str:
    """The instructor's view of the class."""
    tiers = [f"bot_{tier.opponent}" for tier in TIERS]
    rates: list[Rate] = []
    mistakes: dict[tuple[str, str], CommonMistake] = {}
    for column in (column for column in book.columns if not column.written):
        rows = [row for row in book.rows if column.id in row.scores]
        for exercise in tiers if column.part == BOT else [column.id]:
            statuses: Counter[str] = Counter()
            for row in rows:
                if mark := row.mark(column.part, exercise):
                    statuses[mark.status] += 1
                    if mark.mistake and not mark.passed:
                        new = CommonMistake(exercise, mark.mistake, mark.tip, [])
                        found = mistakes.setdefault((exercise, mark.mistake), new)
                        found.students.append(row.member.label)
            if rows:
                rates.append(Rate(exercise, statuses["passed"], statuses["failed"], len(rows)))
    commonest = sorted(mistakes.values(), key=lambda found: -len(found.students))[:MISTAKES_SHOWN]
    totals = [row.total for row in book.rows if row.total is not None]
    summary = {"graded": len(totals), "median": median(totals) if totals else None}
    return render(
        "classroom/templates/report.html",
        book=book,
        seed=seed,
        rates=rates,
        mistakes=commonest,
        file_stem=file_stem,
        **summary,
    )


def written_page(answers: Sequence[Answer]) -> str:
    """Every written answer, question by question."""
    return render("classroom/templates/written.html", answers=answers)
