"""Grading a class, from the download to the last output."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from gamecore.classroom import exports, pages, written
from gamecore.classroom.bots import BotJob, Ladder
from gamecore.classroom.download import open_download
from gamecore.classroom.gradebook import Gradebook
from gamecore.classroom.marks import Marks
from gamecore.classroom.names import file_stem
from gamecore.classroom.notebooks.job import Limits, NotebookJob
from gamecore.classroom.podium import podium
from gamecore.classroom.roster import read_roster
from gamecore.classroom.store import Store
from gamecore.classroom.syllabus import Syllabus
from gamecore.classroom.uploads import BOT, Upload, group_by_student, sort_uploads
from gamecore.errors import FileError
from gamecore.files import write_atomically
from gamecore.grading.catalog import Course
from gamecore.jobs.child import ChildError
from gamecore.jobs.executor import Jobs, core_count

FIRST_SEED = 1

Work = tuple[str, NotebookJob | BotJob]


@dataclass(frozen=True, kw_only=True)
class GradingSettings:
    """The instructor's choices, as `gamecore grade --help` describes them."""

    lessons: Sequence[str] | None
    roster: Path | None
    tournament: Path | None
    seed: int | None
    limits: Limits
    game: str
    crazy: bool
    bot_seconds: float
    workers: int | None
    scheduler: str | None


def grade_class(
    source: Path, out: Path, course: Course, settings: GradingSettings, say: Callable[[str], None]
) -> Gradebook:
    """Grade what is new in `source`, and write every output into the folder `out`."""
    if source.resolve() == out.resolve():
        raise FileError("The results need a folder of their own, apart from the submissions.")
    store = Store(out)
    seed = next(seed for seed in (settings.seed, store.seed, FIRST_SEED) if seed is not None)
    roster = read_roster(settings.roster) if settings.roster else None
    written.hand_marks(written.read_answers(out / "written.csv"), course.points)  # fail early
    syllabus = Syllabus(course, seed=seed, limits=settings.limits)
    ladder = Ladder.deal(
        settings.game,
        crazy=settings.crazy,
        seconds=settings.bot_seconds,
        memory_mb=settings.limits.memory_mb,
        seed=seed,
    )
    ours = [path for path in (out, settings.roster, settings.tournament) if path]
    with open_download(source, leave_out=ours) as entries, tempfile.TemporaryDirectory() as scratch:
        uploads = sort_uploads(entries, syllabus, ladder, Path(scratch))
        _refuse_unassigned(uploads, settings.lessons)
        members = group_by_student(uploads, roster)
        places = podium(settings.tournament, members) if settings.tournament else {}
        bots = {"game": settings.game, "crazy": settings.crazy, "bot_seconds": settings.bot_seconds}
        store.begin({"seed": seed, "course": course.version, **asdict(settings.limits), **bots})
        waiting = _recall(uploads, store)
        say(_forecast(uploads, waiting, ladder, settings))
        _grade(waiting, store, settings)
    marked = written.read_answers(out / "written.csv")  # again: the run may have taken hours
    by_hand = written.hand_marks(marked, course.points)
    book = Gradebook(course, members, lessons=settings.lessons, by_hand=by_hand, places=places)
    _publish(book, store, marked, seed)
    return book


def _refuse_unassigned(uploads: Sequence[Upload], lessons: Sequence[str] | None) -> None:
    for upload in uploads:
        if lessons is not None and upload.part not in ("", BOT, *lessons):
            upload.problem = f"{upload.name} is {upload.part}, which was not assigned."
            upload.part, upload.make_job = "", None


def _recall(uploads: Sequence[Upload], store: Store) -> dict[str, list[Upload]]:
    """Give each upload the marks that it has on file. Return the rest, grouping any twins."""
    waiting = defaultdict(list)
    for upload in uploads:
        if upload.make_job:
            upload.key = store.key(upload.make_job().fingerprint())
            if marks := store.load(upload.key):
                upload.marks = marks.brief()
            else:
                waiting[upload.key].append(upload)
    return waiting


def _forecast(
    uploads: Sequence[Upload],
    waiting: Mapping[str, Sequence[Upload]],
    ladder: Ladder,
    settings: GradingSettings,
) -> str:
    fresh = sum(map(len, waiting.values()))
    known = sum(upload.marks is not None for upload in uploads)
    text = f"Files to grade: {fresh}. Unchanged since the last run: {known}."
    if bots := sum(twins[0].part == BOT for twins in waiting.values()):
        workers = 1 if settings.scheduler else settings.workers or core_count()
        minutes = -(-bots // workers) * ladder.longest / 60
        shared = ", shared among the cluster's workers" if settings.scheduler else ""
        text += (
            f"\nBots to play: {bots}. If each uses its whole clock in every game, that takes "
            f"about {max(minutes, 1):,.0f} min{shared}."
        )
    return text


def _grade(
    waiting: Mapping[str, Sequence[Upload]], store: Store, settings: GradingSettings
) -> None:
    """Run the jobs, filing the marks of each as it ends."""
    if not waiting:
        return
    workers, scheduler = settings.workers, settings.scheduler
    work = ((key, first.make_job()) for key, (first, *_) in waiting.items() if first.make_job)
    with Jobs[Work](workers=workers, scheduler=scheduler, unit="file", total=len(waiting)) as jobs:
        for (key, _), future in jobs.each(_run, work):
            try:
                marks: Marks = future.result()
            except ChildError as error:
                for upload in waiting[key]:
                    upload.problem = f"{upload.name} broke the grader ({error.failure.summary})."
            else:
                store.save(key, marks)
                for upload in waiting[key]:
                    upload.marks = marks.brief()


def _run(work: Work) -> Marks:
    return work[1].run()


def _publish(book: Gradebook, store: Store, marked: written.Sheet, seed: int) -> None:
    out = store.folder
    answers = written.write_answers(out / "written.csv", book, marked)
    exports.write_grades(out / "grades.csv", book)
    exports.write_canvas(out / "canvas.csv", book)
    write_atomically(out / "written.html", pages.written_page(answers))
    write_atomically(out / "report.html", pages.report_page(book, seed))
    current = set()
    for name, text in _personal_files(book, store, marked):
        path = out / name
        if not path.is_file() or path.read_bytes() != text.encode(errors="replace"):
            write_atomically(path, text)
        current.add(name)
    store.keep_only(current)


def _personal_files(
    book: Gradebook, store: Store, marked: written.Sheet
) -> Iterator[tuple[str, str]]:
    """Each student's files in turn, so that only one student's feedback is in memory."""
    for row in book.rows:
        stem = file_stem(row.member.label)
        full = {part: store.load(upload.key) or Marks() for part, upload in row.counted.items()}
        yield f"feedback/{stem}.html", pages.feedback_page(book, row, full, marked)
        yield f"gradescope/{stem}/results.json", exports.gradescope_results(book, row, full)
        for name, text in full.get(BOT, Marks()).games.items():
            yield f"games/{stem}/{name}", text
