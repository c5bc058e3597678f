"""From marks to points: a row for each student, and a column for each exercise."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gamecore.classroom.marks import Mark
from gamecore.classroom.uploads import BOT, Member, Upload
from gamecore.grading.catalog import Course
from gamecore.grading.tiers import BOT_POINTS

HandMarks = Mapping[tuple[str, str], float]
"""The instructor's marks for written answers, by student and exercise."""


@dataclass(frozen=True)
class Column:
    """One thing that earns points, within a part: a lesson, or the bot."""

    id: str
    part: str
    title: str
    points: float
    written: bool = False


@dataclass
class Row:
    """One student's results. A column that could not be graded has no score, rather than 0."""

    member: Member
    counted: dict[str, Upload] = field(default_factory=dict)
    """The file that counts for each part."""
    scores: dict[str, float] = field(default_factory=dict)
    possible: float = 0
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> float | None:
        return sum(self.scores.values()) if self.scores else None

    def mark(self, part: str, exercise: str) -> Mark | None:
        """An exercise's mark, without its feedback."""
        marks = self.counted[part].marks if part in self.counted else None
        return marks.marks.get(exercise) if marks else None


class Gradebook:
    """The whole class. Everyone is marked out of the assigned parts, and any more they did."""

    def __init__(
        self,
        course: Course,
        members: Sequence[Member],
        *,
        lessons: Sequence[str] | None,
        by_hand: HandMarks,
        places: Mapping[str, str],
    ) -> None:
        self.bot_points = {id: course.points.get(id, usual) for id, usual in BOT_POINTS.items()}
        self._by_hand, self._places = by_hand, places
        handed = [{u.part for u in member.uploads if u.part} for member in members]
        counts = Counter(part for parts in handed for part in parts)
        usual = {part for part, count in counts.items() if 2 * count > sum(map(bool, handed))}
        self._assigned = usual if lessons is None else {*lessons, *(usual & {BOT})}
        self.parts = [p for p in (*course.names, BOT) if p in counts or p in self._assigned]
        self.columns = [
            Column(exercise.id, part, exercise.title, exercise.points, exercise.written)
            for part in self.parts
            if part != BOT
            for exercise in course.lesson(part).exercises
            if exercise.points or not exercise.written
        ]
        if BOT in self.parts:
            self.columns.append(Column(BOT, BOT, "Your bot", self.bot_points["bot_weak"]))
        self.rows = [self._row(member) for member in members]

    def columns_of(self, part: str) -> list[Column]:
        """The columns of one lesson, or the bot's."""
        return [column for column in self.columns if column.part == part]

    def _row(self, member: Member) -> Row:
        row = Row(member, notes=list(member.notes))
        problems = [f"Not graded: {upload.problem}" for upload in member.uploads if upload.problem]
        row.notes += problems
        for part in self.parts:
            uploads = [upload for upload in member.uploads if upload.part == part]
            if uploads or part in self._assigned:
                row.possible += sum(column.points for column in self.columns_of(part))
            if graded := [upload for upload in uploads if upload.marks]:
                self._count(row, part, graded)
            elif part in self._assigned and member.uploads and not uploads and not problems:
                row.notes.append(f"No {'bot file' if part == BOT else f'notebook for {part}'}.")
        if not member.uploads:
            row.notes.append("Nothing was handed in.")
        return row

    def _count(self, row: Row, part: str, uploads: Sequence[Upload]) -> None:
        """Enter the best of a student's files for one part."""
        best = max(reversed(uploads), key=lambda upload: sum(self._scores(upload).values()))
        assert best.marks is not None
        row.counted[part] = best
        row.scores |= self._scores(best)
        if len(uploads) > 1:
            names = ", ".join(str(upload.entry.path) for upload in uploads)
            row.notes.append(
                f"{len(uploads)} files for {part} ({names}): the best, {best.entry.path}, counts."
            )
        if part not in self._assigned and self._assigned - {BOT} and part != BOT:
            row.notes.append(f"{best.name} is {part}, which most of the class did not hand in.")
        if best.marks.marks and all(m.status == "not started" for m in best.marks.marks.values()):
            row.notes.append(f"No exercise in {best.name} is started.")
        row.notes += [f"{best.name}: {note}" for note in best.marks.notes]
        label = row.member.label
        for column in self.columns_of(part):
            if column.written and (label, column.id) in self._by_hand:
                row.scores[column.id] = self._by_hand[label, column.id]
            elif column.written:
                row.notes.append(f"{column.id} is still to be marked in written.csv.")
        if part == BOT and (place := self._places.get(label)):
            row.scores[BOT] = max(row.scores[BOT], self.bot_points[place])

    def _scores(self, upload: Upload) -> dict[str, float]:
        marks = upload.marks.marks if upload.marks else {}
        if upload.part == BOT:
            earned = (self.bot_points[id] for id, mark in marks.items() if mark.passed)
            return {BOT: max(earned, default=0)}
        columns = (column for column in self.columns_of(upload.part) if column.id in marks)
        return {column.id: column.points * marks[column.id].passed for column in columns}
