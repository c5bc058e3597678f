"""The grader's memory, in its output folder: the run's settings, and each file's marks.

Marks are filed under a digest of all that they depend on. So a second run, whether after a
crash, a late submission or a mended check, grades only what it has not seen.
"""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from gamecore.arena.records.fields import Fields, versioned_text
from gamecore.classroom.marks import Marks
from gamecore.errors import FileError
from gamecore.files import MEGABYTE, read_json, write_atomically

KIND, VERSION = "gamecore grading run", 1
MARKS_LIMIT = 200 * MEGABYTE
OUTPUTS = (
    "grades.csv",
    "canvas.csv",
    "written.csv",
    "report.html",
    "feedback",
    "gradescope",
    "games",
)
PERSONAL_FILES = ("feedback/*.html", "gradescope/*/results.json", "games/*/*-[0-9][0-9].json")


class Store:
    """An output folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seed: int | None = None
        """The seed of the last run here."""
        self._version = version("gamecore")
        path = folder / "run.json"
        if os.path.exists(path):
            fields = Fields(read_json(path), path).of_format(KIND, VERSION)
            self.seed = fields.get("seed", int)
        elif os.path.isfile(folder):
            raise FileError(f"{folder} is a file. Name a folder for the results.")
        elif taken := [name for name in OUTPUTS if os.path.exists(folder / name)]:
            raise FileError(f"{folder} already holds a {taken[0]} of yours. Name a new folder.")

    def begin(self, settings: Mapping[str, Any]) -> None:
        """Record how this run grades."""
        fields = {"gamecore": self._version, **settings}
        write_atomically(self.folder / "run.json", versioned_text(KIND, VERSION, fields))

    def key(self, fingerprint: object) -> str:
        """The name under which the marks of a job with this fingerprint are filed."""
        return hashlib.sha256(ascii((self._version, fingerprint)).encode()).hexdigest()[:32]

    def load(self, key: str) -> Marks | None:
        """The marks filed under a key. Damaged ones count as missing, and are earned again."""
        try:
            data = read_json(self._path(key), limit=MARKS_LIMIT)
            return Marks.from_json(data) if data["version"] == VERSION else None
        except (FileError, AttributeError, KeyError, TypeError, ValueError):
            return None

    def save(self, key: str, marks: Marks) -> None:
        """File some marks."""
        write_atomically(self._path(key), json.dumps({"version": VERSION, **asdict(marks)}))

    def keep_only(self, current: Collection[str]) -> None:
        """Delete the pages and games of an earlier run that this one did not write again."""
        for pattern in PERSONAL_FILES:
            for path in list(self.folder.glob(pattern)):
                if path.relative_to(self.folder).as_posix() not in current:
                    path.unlink()
                    with suppress(OSError):  # unless it holds something else
                        path.parent.rmdir()

    def _path(self, key: str) -> Path:
        return self.folder / "marks" / f"{key}.json"
