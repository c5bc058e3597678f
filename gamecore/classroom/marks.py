"""What comes of grading a file. All of it is plain data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gamecore.grading.result import CheckResult

_POINTS = re.compile(r": passed, \S+ points?")


@dataclass(frozen=True, kw_only=True)
class Mark:
    """How one exercise went. Its points are applied later, so reweighting regrades nothing."""

    status: str
    feedback: str = ""
    html: str = ""
    mistake: str = ""
    tip: str = ""
    """The likely mistake, in words."""

    @classmethod
    def of(cls, result: CheckResult) -> "Mark":
        """A check's result, less the points that its feedback names, which may be reweighted."""
        feedback, html = (
            _POINTS.sub(": passed", t, count=1) for t in (result.feedback, result.html)
        )
        tip = feedback.partition("\nLikely cause: ")[2].partition("\n")[0]
        return cls(
            status=result.status, feedback=feedback, html=html, mistake=result.mistake, tip=tip
        )

    @property
    def passed(self) -> bool:
        return self.status == "passed"


@dataclass
class Marks:
    """How one file went: a mark for each exercise, and what went wrong on the way."""

    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    games: dict[str, str] = field(default_factory=dict)
    """The text of each game's record, by file name, if the file was a bot."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Marks":
        marks = {id: Mark(**mark) for id, mark in data["marks"].items()}
        return cls(marks, list(data["notes"]), dict(data["games"]))

    def brief(self) -> "Marks":
        """The marks without feedback or games, small enough to hold for a whole class."""
        marks = {id: replace(mark, feedback="", html="") for id, mark in self.marks.items()}
        return Marks(marks, self.notes)
