"""Sorting a download into students, and each student's files into notebooks and bots."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from gamecore.arena.entrants.botfile import LARGEST_BOT, BotFile, find_bots
from gamecore.classroom.bots import BotJob, Ladder
from gamecore.classroom.download import DownloadedFile
from gamecore.classroom.marks import Marks
from gamecore.classroom.names import Student, identify, plain, wrapping
from gamecore.classroom.notebooks.job import NotebookJob
from gamecore.classroom.roster import Person, Roster
from gamecore.classroom.syllabus import Syllabus
from gamecore.course.notebook import Cell, cells_of, parse_notebook
from gamecore.errors import FileError

BOT = "bot"
_SIGNATURE = re.compile(r"^#[ \t]*student[ \t]*:[ \t]*(\S.{0,99})", re.IGNORECASE | re.MULTILINE)
_NOTEBOOK = re.compile(r".*\.ipynb(\.txt|\.json)?", re.IGNORECASE | re.DOTALL)


@dataclass
class Upload:
    """One file that a student handed in."""

    entry: DownloadedFile
    student: Student | None
    name: str
    """The file's name before the learning platform added to it."""
    part: str = ""
    """A lesson's name, or `BOT`; empty if the file is neither."""
    problem: str = ""
    """Why the file has no marks."""
    make_job: Callable[[], NotebookJob | BotJob] | None = None
    """Reads the file again, so that a class's files are never all in memory."""
    written: dict[str, str] = field(default_factory=dict)
    key: str = ""
    marks: Marks | None = None


@dataclass
class Member:
    """One student, and all that they handed in."""

    person: Person
    uploads: list[Upload] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    label: str = ""
    """The student's name, with more if two share it."""


def sort_uploads(
    entries: Sequence[DownloadedFile], syllabus: Syllabus, ladder: Ladder, scratch: Path
) -> list[Upload]:
    """What each file is, and whose. Bot files are copied into the folder `scratch`."""
    lessons = syllabus.course.names
    work = [e.path for e in entries if e.path.suffix.lower() in (".ipynb", ".py")]
    outer = wrapping(work or [entry.path for entry in entries], lessons)
    notebooks, others = [], []
    for entry in entries:
        parts = entry.path.parts
        inner = parts[len(outer) :] if parts[: len(outer)] == outer else parts
        upload = Upload(entry, *identify(PurePosixPath(*inner), lessons))
        if _NOTEBOOK.fullmatch(upload.name):
            _read_notebook(upload, syllabus)
            notebooks.append(upload)
        else:
            others.append(upload)
    return notebooks + list(_find_bots(others, ladder, scratch))


def group_by_student(uploads: Sequence[Upload], roster: Roster | None) -> list[Member]:
    """A member for everyone who is on the roster or handed something in."""
    members = {person: Member(person) for person in (roster.people if roster else ())}
    strangers: dict[tuple[str, str], Member] = {}
    for upload in uploads:
        student = upload.student or Student(str(upload.entry.path))
        people = roster.candidates(student) if roster else []
        if len(people) == 1:
            members[people[0]].uploads.append(upload)
            continue
        note = "Not on the roster." if roster else ""
        if people:
            note = f"The roster has {len(people)} people whom this name could mean."
        elif not upload.student:
            note = "Neither the file's name nor a `# student:` line says whose it is."
        stranger = Member(Person(student.name, student.id), notes=[note] if note else [])
        key = student.name.casefold(), student.id
        strangers.setdefault(key, stranger).uploads.append(upload)
    everyone = [*members.values(), *strangers.values()]
    everyone.sort(key=lambda member: (plain(member.person.name), member.person.name))
    _label(everyone)
    return everyone


def _label(members: Sequence[Member]) -> None:
    uses = Counter(member.person.name for member in members)
    taken: set[str] = set()
    for member in members:
        person = member.person
        detail = person.id or person.login or person.email
        label = f"{person.name} ({detail})" if uses[person.name] > 1 and detail else person.name
        while label in taken:
            label += "*"
        member.label = label
        taken.add(label)


def _read_notebook(upload: Upload, syllabus: Syllabus) -> None:
    def read() -> list[Cell]:
        return cells_of(parse_notebook(upload.entry.read(), upload.name))

    try:
        cells = read()
        if signed := _SIGNATURE.search("\n".join(cell.source for cell in cells if cell.is_code)):
            upload.student = upload.student or Student(signed[1].strip())
        upload.part = syllabus.recognise(cells, upload.name)
    except FileError as error:
        upload.problem = str(error)
        return
    upload.written = syllabus.written(cells, upload.part)
    upload.make_job = lambda: syllabus.job(read(), upload.part)


def _find_bots(uploads: Sequence[Upload], ladder: Ladder, scratch: Path) -> Iterator[Upload]:
    """The bots, and the files that are of no use. A bot's helpers and data are neither."""
    any_python = any(upload.name.lower().endswith(".py") for upload in uploads)
    copies = [(upload, _copy(upload, scratch) if any_python else None) for upload in uploads]
    folders = {path.parent for _, path in copies if path}
    bots = {path for folder in folders for path in find_bots(folder).values()}
    used = set()
    for upload, path in copies:
        if path in bots:
            try:
                used |= {path.parent / name for name in BotFile.read(path).files}
                upload.part, upload.make_job = BOT, partial(_bot_job, path, ladder)
            except FileError as error:
                upload.problem = str(error)
    for upload, path in copies:
        if upload.part:
            yield upload
        elif path not in used:
            reason = upload.entry.refusal or "is neither a notebook (.ipynb) nor a bot file"
            upload.problem = upload.problem or f"{upload.name} {reason}."
            yield upload


def _bot_job(path: Path, ladder: Ladder) -> BotJob:
    return BotJob(BotFile.read(path), ladder)


def _copy(upload: Upload, scratch: Path) -> Path | None:
    """Put a file beside its owner's others, under the name that their code knows it by."""
    folder = scratch.joinpath(*upload.entry.path.parts[:-1])
    if upload.student and upload.student.id and upload.name != upload.entry.path.name:
        folder /= upload.student.id
    try:
        content = upload.entry.read(LARGEST_BOT)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / upload.name).write_bytes(content)
    except (FileError, OSError) as error:
        upload.problem = str(error)
        return None
    return folder / upload.name
