"""The folder or zip archive that the instructor downloaded. It is only ever read."""

import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from gamecore.course.notebook import SIZE_LIMIT
from gamecore.errors import FileError
from gamecore.files import MEGABYTE

MOST_FILES = 20_000
ARCHIVE_LIMIT = 5_000 * MEGABYTE
"""The most that an archive may hold once unpacked."""

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_COURSE_FOLDERS = {"backups", "chess_configs", "exercises", "solutions"}
_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class DownloadedFile:
    """One file of the download."""

    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str = ""
    """Why the file will not be read, if it will not."""

    def read(self, limit: int = SIZE_LIMIT) -> bytes:
        """The file's content, or a `FileError` that says why not."""
        name = self.path.name
        if self.refusal:
            raise FileError(f"{name} {self.refusal}.")
        if self.size > limit:
            raise FileError(f"{name} is bigger than the limit of {limit / MEGABYTE:g} MB.")
        try:
            with self.open() as file:
                return file.read(limit)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            reason = error.strerror if isinstance(error, OSError) else None
            raise FileError(f"Cannot read {name}: {reason or error}.") from None


@contextmanager
def open_download(
    source: Path, *, leave_out: Collection[Path] = ()
) -> Iterator[list[DownloadedFile]]:
    """The files of a folder, of a zip archive (which is never unpacked), or a single file."""
    if source.is_dir():
        yield _tidy(_walk(source, {path.resolve() for path in leave_out}), source)
    elif not source.is_file():
        raise FileError(f"There is no folder or zip archive {source}.")
    elif source.suffix.lower() in (".ipynb", ".py"):
        yield [_on_disk(source.resolve(), source.resolve().parent, source.name)]
    else:
        try:
            archive = zipfile.ZipFile(source)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            raise FileError(f"{source} is not a zip archive, or is damaged or cut off.") from None
        with archive:
            yield _tidy(_members(archive, source), source)


def _walk(folder: Path, leave_out: Collection[Path]) -> Iterator[DownloadedFile]:
    root = folder.resolve()
    for parent, folders, files in os.walk(root):
        here = Path(parent)
        folders[:] = [f for f in folders if not f.startswith(".") and here / f not in leave_out]
        links = [name for name in folders if (here / name).is_symlink()]
        for path in (here / name for name in files + links):
            if path not in leave_out:
                yield _on_disk(path, root, path.relative_to(root).as_posix())


def _on_disk(path: Path, root: Path, name: str) -> DownloadedFile:
    shown = PurePosixPath(os.fsencode(name).decode(errors="replace"))

    def opener() -> IO[bytes]:
        return open(path, "rb")

    if not Path(os.path.realpath(path)).is_relative_to(root):
        return DownloadedFile(shown, 0, opener, "is a link to somewhere outside the download")
    if not os.path.isfile(path):
        return DownloadedFile(shown, 0, opener, "is not an ordinary file")
    return DownloadedFile(shown, path.stat().st_size, opener)


def _members(archive: zipfile.ZipFile, source: Path) -> Iterator[DownloadedFile]:
    if sum(member.file_size for member in archive.infolist()) > ARCHIVE_LIMIT:
        limit = f"{ARCHIVE_LIMIT // MEGABYTE:,} MB"
        raise FileError(f"{source} would unpack to more than the limit of {limit}.")
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & _UTF8_FLAG:  # macOS writes UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = PurePosixPath(name).parts
        inside = [part for part in parts if part.strip("/") and part != ".." and part[1:] != ":"]
        refusal = "" if len(inside) == len(parts) else "has a path that leads out of the archive"
        if member.flag_bits & 1:
            refusal = "is protected by a password"
        if inside and not name.endswith("/"):
            opener = partial(archive.open, member)
            yield DownloadedFile(PurePosixPath(*inside), member.file_size, opener, refusal)


def _tidy(entries: Iterator[DownloadedFile], source: Path) -> list[DownloadedFile]:
    """The entries in order, without what systems add and what came with a copy of the course."""
    kept = []
    for count, entry in enumerate(entries, 1):
        if count > MOST_FILES:
            raise FileError(f"{source} holds more than the limit of {MOST_FILES:,} files.")
        parts = [part.lower() for part in entry.path.parts]
        is_clutter = any(part.startswith(".") or part in _CLUTTER for part in parts)
        if not is_clutter and _COURSE_FOLDERS.isdisjoint(parts[1:-1]):
            kept.append(entry)
    if not kept:
        raise FileError(f"{source} holds no files to grade.")
    return sorted(kept, key=lambda entry: entry.path)
