"""Telling whose a downloaded file is, from its path."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:late_)?(?P<id>\d+)_\d{3,}_(?P<file>.+)", re.I | re.S)
_COPY = re.compile(r"^copy[ _]of[ _]|(?:[ _]?\(\d+\)|-copy\d*|[ _]copy(?: \d+)?)+$", re.I)
_NOBODY = {"", "untitled", "notebooks", "my-course", "submission", "submissions", "bots"}


@dataclass(frozen=True, order=True)
class Student:
    """A name, and the number that the learning platform gave with it, if any."""

    name: str
    id: str = ""


def identify(path: PurePosixPath, lessons: Sequence[str]) -> tuple[Student | None, str]:
    """Whose file this is, if its path says, and the name that the student gave the file."""
    *folders, file = (unicodedata.normalize("NFC", part) for part in path.parts)
    for part in (*folders, file):
        if found := _MOODLE.fullmatch(part) or _CANVAS.fullmatch(part):
            return Student(found["name"], found["id"]), found["file"] if part is file else file
    stem = re.sub(r"_ChessPlayer(?:-\d+)?$", "", _COPY.sub("", PurePosixPath(file).stem))
    for candidate in (*folders, stem):
        if (name := _without_lesson(candidate, lessons)).casefold() not in _NOBODY:
            return Student(name), file
    return None, file


def wrapping(paths: Sequence[PurePosixPath], lessons: Sequence[str]) -> tuple[str, ...]:
    """The folders around all these files that are not a student's, such as `Downloads/hw3`."""
    levels = zip(*(path.parts[:-1] for path in paths), strict=False)
    shared = tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
    inside = {identify(PurePosixPath(*path.parts[len(shared) :]), lessons)[0] for path in paths}
    if len(inside - {None}) > 1:
        return shared
    names = (_without_lesson(part, lessons).casefold() for part in shared)
    named = (depth for depth, name in enumerate(names) if name not in _NOBODY)
    return shared[: max(named, default=0)]


def plain(text: str) -> str:
    """Letters and digits alone, in one case and without accents, for comparing names.

    >>> plain("Zoë O'Neil")
    'zoeoneil'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def file_stem(label: str) -> str:
    """A name that is safe for a file on every system, and differs when the labels do."""
    if re.fullmatch(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}", label):
        return label
    words = filter(None, map(plain, re.split(r"[\s,_-]+", label)))
    digest = hashlib.sha256(label.encode(errors="replace")).hexdigest()[:6]
    return f"{'-'.join(words)[:40] or 'student'}-{digest}"


def _without_lesson(text: str, lessons: Sequence[str]) -> str:
    """`ada` from `ada_03_minimax_v2`, from `ada-minimax` and from `03_minimax_ada`."""
    for lesson in lessons:
        number, *words = map(re.escape, lesson.split("_"))
        pattern = rf"(?<![^\W_])(?:{number}[ _-])?{'[ _-]?'.join(words)}(?:-\d+)?(?![^\W_])"
        if words and (found := re.search(pattern, text, re.IGNORECASE)):
            return text[: found.start()].strip(" _-") or text[found.end() :].strip(" _-")
    return text.strip()
