"""The tree that a search walked, worked out from the calls that it made to the game.

A search visits a position when it scores it or plays a move from it. Merely building a child
is no visit, and neither is a glance at every child in order to sort them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gamecore.game import AnyGame
from gamecore.games.tree import TreeGame
from gamecore.widgets.explorer.run import Problem, Run

DEEPEST = 100


@dataclass(eq=False)
class Position:
    """A place in the game tree. One state reached by two routes is two positions."""

    game: AnyGame
    state: Any
    parent: "Position | None" = None
    index: int = 0
    """Which of the parent's moves leads here."""
    ply: int = 0
    built: dict[int, "Position"] = field(default_factory=dict)
    """The children that the search built, by index."""
    evaluation: float | None = None
    returned: float | None = None
    """What the learner's call for this position returned."""
    window: tuple[Any, Any] | None = None
    """The `alpha` and `beta` that the learner's call began with."""
    _unbuilt: dict[int, "Position"] = field(default_factory=dict)

    @cached_property
    def moves(self) -> Sequence[Any]:
        return list(self.game.moves(self.state))

    @property
    def in_tree_game(self) -> bool:
        return isinstance(self.game, TreeGame)

    def child(self, index: int) -> "Position":
        """A child, whether or not the search built it."""
        if index in self.built:
            return self.built[index]
        if index not in self._unbuilt:
            state = self.game.play(self.state, self.moves[index])
            self._unbuilt[index] = Position(self.game, state, self, index, self.ply + 1)
        return self._unbuilt[index]

    def route(self) -> list["Position"]:
        """The positions from the root to this one."""
        return [*(self.parent.route() if self.parent else ()), self]

    def is_within(self, ancestor: "Position") -> bool:
        position = self
        while position.parent and position.ply > ancestor.ply:
            position = position.parent
        return position is ancestor


@dataclass(eq=False)
class Visit:
    """One stay at a position, and the visits made from it, in order."""

    position: Position
    children: list["Visit"] = field(default_factory=list)
    unfinished: bool = False
    """The search was here, or below here, when it was stopped."""

    def walk(self) -> Iterator["Visit"]:
        yield self
        for child in self.children:
            yield from child.walk()


def visits_of(run: Run, problem: Problem) -> Visit:
    """The visit to the root, with all that happened below it."""
    root = Position(problem.game, problem.state)
    places = _places(run, root)
    trail = [Visit(root)]
    for call, place in zip(run.calls, places, strict=False):
        if place and call.method in ("play", "utility", "evaluate"):
            _go_to(place, trail)
            if call.method == "evaluate":
                place.evaluation = call.result
            if call.method != "play" and len(trail) > 1:
                trail.pop()  # a score ends a visit
    cut_short = run.error is not None or len(places) < len(run.calls)
    if cut_short:
        last = places[-1] if places else None
        if last and run.calls[len(places) - 1].method not in ("utility", "evaluate"):
            _go_to(last, trail)
        for visit in trail:
            visit.unfinished = True
    for first, last_call, value, window in run.returns:
        if last_call < len(places) and run.calls[first].method != "play":
            start, end = places[first], places[last_call]
            if start and end and end.is_within(start):
                start.returned, start.window = value, window or start.window
    _drop_repeats(trail[0])
    return trail[0]


def _places(run: Run, root: Position) -> list[Position | None]:
    """The position that each call was about: the latest to be built with that very state."""
    by_identity = {id(root.state): root}
    by_value: dict[Any, Position] = {}  # for a search that copies its states
    with suppress(TypeError):
        by_value[root.state] = root
    places: list[Position | None] = []
    for call in run.calls:
        place = by_identity.get(id(call.state))
        if place is None:
            with suppress(TypeError):
                place = by_value.get(call.state)
        if place and place.ply >= DEEPEST and call.method == "play":
            break
        if place and call.method == "play" and call.move in place.moves:
            index = place.moves.index(call.move)
            child = Position(root.game, call.result, place, index, place.ply + 1)
            by_identity[id(call.result)] = child = place.built.setdefault(index, child)
            with suppress(TypeError):
                by_value[call.result] = child
        places.append(place)
    return places


def _go_to(position: Position, trail: list[Visit]) -> None:
    """Leave and begin visits, until the last one on the trail is to this position."""
    there = position.ply < len(trail) and trail[position.ply].position is position
    if there or not position.parent:
        del trail[position.ply + 1 :]
    else:
        _go_to(position.parent, trail)
        trail.append(Visit(position))
        trail[-2].children.append(trail[-1])


def _drop_repeats(root: Visit) -> None:
    """Keep one visit to each child: the last, since an earlier one only prepared for it."""
    below_root = [visit for child in root.children for visit in child.walk()]
    # A search that sorts by a glance does so everywhere, even where it then skips the child.
    if any(_repeats(visit.children) and _glances(visit) for visit in below_root):
        for visit in below_root:
            del visit.children[: _glances(visit)]
    if _repeats(root.children):
        last_pass = root.children[-len(root.position.moves) :]  # of iterative deepening, say
        root.children = root.children[_glances(root) :] if _repeats(last_pass) else last_pass
    for visit in root, *below_root:
        latest = {child.position: child for child in visit.children}
        visit.children = [child for child in visit.children if latest[child.position] is child]


def _repeats(visits: list[Visit]) -> bool:
    return len({visit.position for visit in visits}) < len(visits)


def _glances(visit: Visit) -> int:
    """How many visits come first that only score every child, or every finished one."""
    everyone = set(visit.position.built.values())
    for glanced in everyone, {child for child in everyone if not child.moves}:
        first = visit.children[: len(glanced)]
        if {child.position for child in first if not child.children} == glanced:
            return len(glanced)
    return 0
