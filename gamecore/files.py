"""Reading files as people really save them, and writing files that are never half-written."""

import csv
import io
import json
import os
import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from gamecore.errors import FileError

MEGABYTE = 1_000_000
PathLike = str | os.PathLike[str]
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
"""The start of text that a spreadsheet would take for a formula."""


def packaged(folder: str) -> Path:
    """One of the course folders that ship with the library, such as `"notebooks"`."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "_data"
    return (in_wheel if in_wheel.is_dir() else package.parent) / folder


def find_upward(relative: PathLike) -> Path | None:
    """The nearest file of this relative name at or above the working folder."""
    here = Path.cwd()
    candidates = (folder / relative for folder in (here, *here.parents))
    return next((path for path in candidates if os.path.isfile(path)), None)


def unused_path(numbered: Callable[[int], Path]) -> Path:
    """The first of `numbered(1)`, `numbered(2)` and so on that does not exist yet."""
    return next(path for path in map(numbered, count(1)) if not path.exists())


def as_text(data: bytes) -> str:
    """Text from bytes saved by any common editor: no byte-order mark, and plain newlines."""
    from bs4 import UnicodeDammit

    # Any bytes at all are Latin-1, so with that last the library never resorts to guessing.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return re.sub(r"\r\n?", "\n", read.unicode_markup or "")


def read_bytes(path: PathLike, most: int = -1) -> bytes:
    """A file's content, or only its first `most` bytes."""
    try:
        with open(path, "rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: PathLike, *, limit: int = MEGABYTE) -> str:
    """The text of a file of at most `limit` bytes."""
    if len(data := read_bytes(path, limit + 1)) > limit:
        raise FileError(f"{path} is bigger than the limit of {limit / MEGABYTE:g} MB.")
    return as_text(data)


def read_json(path: PathLike, *, limit: int = MEGABYTE) -> dict[str, Any]:
    """The JSON object in a file of at most `limit` bytes."""
    return parse_json(read_text(path, limit=limit), path)


def parse_json(text: str, path: PathLike) -> dict[str, Any]:
    """The JSON object in the text that was read from `path`."""

    def without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields and fields[key] != value:
                raise FileError(f"{path} gives {key!r} twice, with different values.")
            fields[key] = value
        return fields

    if not text.strip():
        raise FileError(f"{path} is empty.")
    # A title or a Markdown fence around the object is no part of it. Line numbers are kept.
    text = re.sub(r'\A[^[{"]*\n(?=[ \t]*\{)', lambda title: "\n" * title[0].count("\n"), text)
    text = text.rstrip().removesuffix("```")
    try:
        data = json.loads(text, object_pairs_hook=without_conflicts)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"{path} is not valid JSON: {error.msg} ({place}).") from None
    except RecursionError:
        raise FileError(f"{path} is nested too deeply to read.") from None
    if not isinstance(data, dict):
        raise FileError(f"{path} should hold a JSON object {{...}}, not a {type(data).__name__}.")
    return data


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Write a whole file or nothing, even if the program is killed meanwhile."""
    path = Path(path)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def unpack(files: Mapping[str, bytes], folder: Path) -> None:
    """Write files, given by their relative paths, into a scratch folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_sheet(path: Path, rows: Iterable[Sequence[str | float | None]]) -> None:
    """Write a CSV file in which no text is taken for a formula, and accents survive Excel."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_field, row) for row in rows)
    write_atomically(path, ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue())


def _field(value: str | float | None) -> str:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    return "" if value is None else f"{value:g}"
