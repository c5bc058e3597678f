"""A lesson's exercises, as its module in `exercises/` declares them."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gamecore.diagnosis.cases import Mistake
from gamecore.errors import GameError
from gamecore.games.tree import TreeGame
from gamecore.grading.by_hand import check_by_hand
from gamecore.grading.trial import Trial

Check = Callable[[Trial], None]
Kind = Literal["code", "value", "written"]


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """One thing for the learner to do."""

    id: str
    kind: Kind
    points: float
    answer_name: str
    """The name that holds the answer in the notebook."""
    title: str
    hints: Sequence[str] = ()
    check: Check | None = None
    refuse: Sequence[Any] = ()
    allow: Sequence[Any] = ()
    mistakes: Sequence[Mistake] = ()
    seconds: float = 3
    """The processor time allowed for one call of the answer."""

    @property
    def written(self) -> bool:
        """Whether the answer is prose, which the instructor reads and no check scores."""
        return self.kind == "written"


@dataclass
class Lesson:
    """A module in `exercises/` makes one of these, calls it `lesson`, and adds exercises."""

    title: str
    exercises: list[Exercise] = field(default_factory=list, init=False)

    def exercise(
        self,
        id: str,
        *,
        points: float,
        hints: Sequence[str] = (),
        name: str = "",
        refuse: Sequence[Any] = (),
        allow: Sequence[Any] = (),
        seconds: float = 3,
        mistakes: Sequence[Mistake] = (),
    ) -> Callable[[Check], Check]:
        """Declare the decorated function as the check of a function or class.

        `name` holds the answer in the notebook, and is the id by default. The answer may not
        call `gamecore.search` or anything in `refuse`, except for what is in `allow`.
        `mistakes` are those known by the error `Raised`, in whichever part of the check.
        """
        limits = {"refuse": refuse, "allow": allow, "seconds": seconds, "mistakes": mistakes}
        return self._declare(id, "code", points, hints, name, limits)

    def value(
        self, id: str, *, points: float, hints: Sequence[str] = (), name: str = ""
    ) -> Callable[[Check], Check]:
        """Declare the decorated function as the check of a value, such as a count or a list."""
        return self._declare(id, "value", points, hints, name, {})

    def by_hand(
        self,
        id: str,
        game: TreeGame,
        *,
        points: float,
        prune: bool = False,
        hints: Sequence[str] = (),
        name: str = "",
    ) -> None:
        """Declare a tree to work through, whose answer comes from the `by_hand` widget."""

        def check(trial: Trial) -> None:
            check_by_hand(trial, game, prune=prune)

        check.__doc__ = "Prune a tree by hand" if prune else "Back up a tree's values by hand"
        self.value(id, points=points, hints=hints, name=name)(check)

    def written(self, id: str, title: str, *, hints: Sequence[str] = ()) -> None:
        """Declare a question that is answered in prose."""
        self._add(
            Exercise(id=id, kind="written", points=0, answer_name="", title=title, hints=hints)
        )

    def _declare(
        self,
        id: str,
        kind: Kind,
        points: float,
        hints: Sequence[str],
        name: str,
        limits: dict[str, Any],
    ) -> Callable[[Check], Check]:
        def declare(check: Check) -> Check:
            title = (inspect.getdoc(check) or "").partition("\n")[0].removesuffix(".")
            about = {"answer_name": name or id, "title": title, "hints": hints, **limits}
            self._add(Exercise(id=id, kind=kind, points=points, check=check, **about))
            return check

        return declare

    def _add(self, exercise: Exercise) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", exercise.id):
            raise GameError(f"The id {exercise.id!r} must be lower-case letters, digits and _.")
        if any(other.id == exercise.id for other in self.exercises):
            raise GameError(f"The exercise {exercise.id!r} is declared twice.")
        if isinstance(exercise.hints, str):
            raise GameError(f"The hints of {exercise.id!r} must be a list, not one string.")
        if not exercise.points >= 0:
            raise GameError(f"The points of {exercise.id!r} cannot be {exercise.points}.")
        self.exercises.append(exercise)
