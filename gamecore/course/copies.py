"""The learner's own copy of the course. Nothing here overwrites a file that they have changed.

A manifest in the copy records a digest of each file as we wrote it, which is how a later run
tells an old file from an edited one.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gamecore.course.lessons import find_lesson, lesson_names
from gamecore.errors import FileError
from gamecore.files import (
    find_upward,
    packaged,
    read_bytes,
    read_json,
    unused_path,
    write_atomically,
)

DEFAULT_FOLDER = Path("my-course")
MANIFEST = Path(".gamecore/manifest.json")
ORIGINALS = Path(".gamecore/originals")  # a handout's untouched lessons, for `reset`
VERSION = 1

Files = Mapping[str, bytes]
"""The content of each file, by its path within the course."""


@dataclass
class Manifest:
    """What we wrote into a folder. An instructor's handout is never mixed with our own course."""

    digests: dict[str, str] = field(default_factory=dict)
    handout: bool = False

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not os.path.exists(path):
            return cls()
        advice = "Delete it and run the command again; your own files will be left alone."
        try:
            data = read_json(path)
        except FileError as error:
            raise FileError(f"{error} {advice}") from None
        version, digests = data.get("version"), data.get("files")
        if isinstance(version, int) and version > VERSION:
            raise FileError(f"{folder} was set up by a newer gamecore. Upgrade gamecore.")
        if version != VERSION or not isinstance(digests, dict):
            raise FileError(f"{path} is damaged. {advice}")
        return cls(digests, bool(data.get("handout")))

    def save(self, folder: Path) -> None:
        data = {"version": VERSION, "handout": self.handout, "files": self.digests}
        write_atomically(folder / MANIFEST, json.dumps(data, indent=1, sort_keys=True) + "\n")


@dataclass
class Changes:
    """What a copy did, as paths within the course."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # unchanged, and no longer in the course
    outdated: list[str] = field(default_factory=list)  # unchanged, and could be refreshed
    kept: list[str] = field(default_factory=list)  # changed by the learner


def files_in(folders: Iterable[Path]) -> dict[str, bytes]:
    """The files of some course folders, without caches and hidden files."""
    files = {}
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent)
            if path.is_file() and not any(part.startswith((".", "__pyc")) for part in name.parts):
                files[name.as_posix()] = path.read_bytes()
    return files


def copy_course(folder: Path, *, refresh: bool, solutions: bool = False) -> Changes:
    """Copy the course that ships with gamecore into `folder`, unless a handout is there."""
    manifest = Manifest.load(folder)
    if manifest.handout:
        if solutions:
            raise FileError(f"{folder} is a handout, which has no solutions. Name another folder.")
        return Changes()
    names = ["notebooks", "exercises", "chess_configs"]
    if solutions or any(name.startswith("solutions/") for name in _still_there(folder, manifest)):
        names.append("solutions")
    return _copy(files_in(map(packaged, names)), folder, manifest, refresh=refresh)


def write_handout(files: Files, folder: Path) -> Changes:
    """Write an instructor's selection of the course into `folder`."""
    if os.path.exists(folder / "solutions"):
        raise FileError(f"{folder} holds solutions/, so it cannot be a handout. Name a new folder.")
    originals = {
        (ORIGINALS / Path(name).name).as_posix(): content
        for name, content in files.items()
        if name.startswith("notebooks/")
    }
    manifest = Manifest(Manifest.load(folder).digests, handout=True)
    return _copy({**files, **originals}, folder, manifest, refresh=True)


def find_copy() -> Path:
    """The copy that the working folder is in, or else the default one."""
    manifest = find_upward(MANIFEST)
    return manifest.parent.parent if manifest else DEFAULT_FOLDER


def reset_lesson(lesson: str, folder: Path) -> tuple[Path, Path | None]:
    """Put a fresh notebook in place. Return its path, and that of the old one if it differed."""
    if not os.path.isdir(folder / "notebooks"):
        raise FileError(f"There is no copy of the course in {folder}. Name yours with --folder.")
    manifest = Manifest.load(folder)
    source = folder / ORIGINALS if manifest.handout else packaged("notebooks")
    name = f"{find_lesson(lesson, lesson_names(source))}.ipynb"
    fresh, path = (source / name).read_bytes(), folder / "notebooks" / name
    backup = None if _content(path) in (None, fresh) else back_up(path)
    write_atomically(path, fresh)
    manifest.digests[f"notebooks/{name}"] = _digest(fresh)
    manifest.save(folder)
    return path, backup


def back_up(notebook: Path) -> Path:
    """Copy a notebook to the `backups` folder beside its own, under a name not yet taken."""
    folder = notebook.parent.parent / "backups"
    backup = unused_path(lambda number: folder / f"{notebook.stem}.{number}.ipynb")
    write_atomically(backup, read_bytes(notebook))
    return backup


def _copy(files: Files, folder: Path, manifest: Manifest, *, refresh: bool) -> Changes:
    if os.path.exists(folder) and not folder.is_dir():
        raise FileError(f"{folder} is a file. Name a folder for the course.")
    changes = Changes()
    for name, content in files.items():
        present = _content(folder / name)
        if present is None:
            changes.added.append(name)
        elif _digest(present) == _digest(content):
            manifest.digests[name] = _digest(content)
        elif _digest(present) != manifest.digests.get(name):
            changes.kept.append(name)
        else:
            (changes.refreshed if refresh else changes.outdated).append(name)
    for name in changes.added + changes.refreshed:
        write_atomically(folder / name, files[name])
        manifest.digests[name] = _digest(files[name])
    for name in _still_there(folder, manifest) if refresh else ():
        if name not in files and _digest(read_bytes(folder / name)) == manifest.digests[name]:
            (folder / name).unlink()
            del manifest.digests[name]
            changes.removed.append(name)
    manifest.save(folder)
    return changes


def _still_there(folder: Path, manifest: Manifest) -> list[str]:
    """The manifest's files that exist, and lie inside the folder."""
    root = folder.resolve()
    paths = {name: (root / name).resolve() for name in manifest.digests}
    return [name for name, path in paths.items() if path.is_relative_to(root) and path.is_file()]


def _content(path: Path) -> bytes | None:
    return read_bytes(path) if os.path.exists(path) else None


def _digest(content: bytes) -> str:
    """Git on Windows changes line endings, which is not an edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
