"""Reading files as people really save them, and writing files that are never half-written."""

import codecs
import json
import os
import re
import secrets
from pathlib import Path
from typing import Any

from gamecore.errors import FileError

MEGABYTE = 1_000_000
PathLike = str | os.PathLike[str]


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


def decode(data: bytes) -> str:
    """Text from bytes saved by any common editor: no byte-order mark, and plain newlines."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathLike, *, limit: int = MEGABYTE) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise FileError(f"{path} is bigger than the limit of {limit / MEGABYTE:g} MB.")
    return decode(data)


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
