"""A search's visits as a list of steps, which ends at the first that breaks the rules.

The rules are judged in the order that the search chose. It may skip a node's remaining moves
once the node's value reaches the opponent's bound, and alpha-beta must once it passes it.
"""

from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from typing import Any

from gamecore.game import MAX, MIN
from gamecore.search.scoring import WIN, leaf_scorer
from gamecore.widgets.explorer.run import Problem
from gamecore.widgets.explorer.visits import Position, Visit


class Event(Enum):
    ENTER = auto()
    SCORE = auto()
    BACK_UP = auto()
    RECALL = auto()
    """A value is taken from an earlier visit to the same state."""
    CUT = auto()
    # Each of the others ends a story.
    FINISH = auto()
    STOP = auto()
    """The search crashed, or was stopped."""
    SKIPS_TOO_MUCH = auto()
    SKIPS_TOO_LITTLE = auto()
    TOO_DEEP = auto()
    WRONG_VALUE = auto()
    WRONG_MOVE = auto()


@dataclass(frozen=True, slots=True)
class Step:
    """Something that happened at a position, and all that was then known about the position."""

    event: Event
    position: Position
    alpha: float
    beta: float
    value: float | None = None
    """The best so far."""
    least: float = -inf
    most: float = inf
    """The true worth of the best child so far lies between `least` and `most`."""
    seen: int = 0
    """How many children have been backed up."""
    best: Position | None = None
    child: "Step | None" = None
    """The last step of the child just backed up."""
    culprit: Position | None = None
    """The child that was wrongly skipped, visited or chosen."""

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the most that the position can be worth, allowing for unseen moves."""
        position = self.position
        if not 0 < self.seen < len(position.moves):
            return self.least, self.most
        is_max = position.game.player(position.state) == MAX
        return (self.least, inf) if is_max else (-inf, self.most)


class _TheEnd(Exception):
    pass


class Story:
    """The steps of one search.

    `view` says what the learner's calls return: MAX for MAX's values and MIN for negamax's, the
    mover's. Without it those are not checked. With `must_prune`, a missed cut-off is a fault.
    A `trusting` story finds no fault in what is visited and what is skipped.
    """

    def __init__(
        self,
        problem: Problem,
        root: Visit,
        *,
        must_prune: bool = False,
        trusting: bool = False,
        view: int | None = None,
    ) -> None:
        self.problem, self.root = problem, root.position
        self.steps: list[Step] = []
        self.recalls = False
        """The search keeps a table, so its calls do not tell the whole story."""
        self.own_scale = False
        """The search has its own idea of what a win is worth beside an evaluation."""
        self._must_prune, self._trusting, self._view = must_prune and not trusting, trusting, view
        self._score = leaf_scorer(problem.game, problem.evaluate)
        self._has_wins = not getattr(problem.game, "exact_utility", False)
        self._numbers: dict[Position, list[int]] = defaultdict(list)
        self._known: dict[Any, Step] = {}
        with suppress(_TheEnd):
            self._add(replace(self._visit(root, -inf, inf), event=Event.FINISH))

    @property
    def positions(self) -> int:
        """How many were visited."""
        return len(self._numbers)

    @property
    def departs(self) -> bool:
        """Whether the last step breaks the rules."""
        return self.steps[-1].event not in (Event.FINISH, Event.STOP)

    def conclude(self, step: Step) -> None:
        """Put another step, at the same position, in place of the last."""
        self.steps[-1] = step

    def numbers(self, position: Position) -> list[int]:
        """The steps that happen at a position."""
        return self._numbers.get(position, [])

    def latest(self, position: Position, number: int) -> Step | None:
        """The last thing to have happened at a position, up to and including this step."""
        numbers = self.numbers(position)
        count = bisect_right(numbers, number)
        return self.steps[numbers[count - 1]] if count else None

    def is_leaf(self, position: Position) -> bool:
        return position.ply == self.problem.depth or not position.moves

    def _add(self, step: Step) -> Step:
        self._numbers[step.position].append(len(self.steps))
        self.steps.append(step)
        return step

    def _end(self, step: Step, event: Event, culprit: Position | None = None) -> _TheEnd:
        self._add(replace(step, event=event, culprit=culprit))
        return _TheEnd()

    def _visit(self, visit: Visit, alpha: float, beta: float) -> Step:
        position = visit.position
        if self.is_leaf(position):
            step = Step(Event.SCORE, position, alpha, beta)
            if visit.children:
                raise self._end(step, Event.TOO_DEEP)
            if not visit.unfinished:
                value = self._leaf_value(position)
                step = self._add(replace(step, value=value, least=value, most=value))
        else:
            step = self._choose(visit, self._add(Step(Event.ENTER, position, alpha, beta)))
        if visit.unfinished:
            raise self._end(step, Event.STOP)
        if not self._returned_rightly(step, alpha, beta):
            raise self._end(step, Event.WRONG_VALUE)
        with suppress(TypeError):  # an unhashable state
            self._known[position.state] = step
        return step

    def _choose(self, visit: Visit, step: Step) -> Step:
        """Go through the children of a MAX or MIN node."""
        position = visit.position
        side = self.problem.game.player(position.state)
        bound = step.beta if side == MAX else step.alpha
        overdue = False
        for child in visit.children:
            if overdue and self._must_prune:
                raise self._end(step, Event.SKIPS_TOO_LITTLE, child.position)
            # A search that cuts only strictly may get here with the bounds crossed.
            window = (
                (min(step.alpha, bound), bound) if side == MAX else (bound, max(step.beta, bound))
            )
            below = self._visit(child, *window)
            step = self._add(_back_up(step, below, side, Event.BACK_UP))
            # A fail-hard child reports the bound itself, which such a search takes for a tie.
            returned = child.position.returned
            tied = bool(child.children) and returned is not None and abs(returned) == abs(bound)
            overdue = overdue or (side * (below.value or 0) > side * bound and not tied)
        if visit.unfinished:
            return step
        visited = {child.position.index for child in visit.children}
        for index, built in position.built.items():
            if index not in visited and not self._may_cut(step, side):
                with suppress(KeyError, TypeError):
                    known = replace(self._known[built.state], position=built)
                    step = self._add(_back_up(step, known, side, Event.RECALL))
                    visited.add(index)
                    self.recalls = True
        if len(visited) == len(position.moves):
            return step
        if not (self._may_cut(step, side) or (self._trusting and visited)):
            skipped = min(set(range(len(position.moves))) - visited)
            raise self._end(step, Event.SKIPS_TOO_MUCH, position.child(skipped))
        return self._add(replace(step, event=Event.CUT))

    def _may_cut(self, step: Step, side: int) -> bool:
        if step.value is None:
            return False
        win = WIN / 2 if self.problem.evaluate else 1
        reached = step.value >= step.beta if side == MAX else step.value <= step.alpha
        return reached or (self._has_wins and side * step.value >= win)

    def _leaf_value(self, position: Position) -> float:
        if position.evaluation is not None and position.moves:
            return position.evaluation
        value = self._score(position.state, position.ply)
        own = position.returned
        if abs(value) > WIN / 2 and self._has_wins and own and abs(own) != abs(value):
            self.own_scale = True
            return abs(own) if value > 0 else -abs(own)
        return value

    def _returned_rightly(self, step: Step, alpha: float, beta: float) -> bool:
        """Within the window a call must return the value; outside it, any bound will do."""
        returned, value = step.position.returned, step.value
        if self._view is None or returned is None or value is None:
            return True
        if self._view == MIN:
            returned *= self.problem.game.player(step.position.state)
        return returned == value or max(returned, value) <= alpha or min(returned, value) >= beta


def _back_up(step: Step, child: Step, side: int, event: Event) -> Step:
    """What is known at a node once one more child's value has come up to it."""
    assert child.value is not None
    better = step.value is None or side * child.value > side * step.value
    seen, alpha, beta = step.seen + 1, step.alpha, step.beta
    choose = max if side == MAX else min
    least, most = child.limits
    if step.seen:
        least, most = choose(step.least, least), choose(step.most, most)
    if side == MAX:
        alpha = max(alpha, child.value)
    else:
        beta = min(beta, child.value)
    value, best = (child.value, child.position) if better else (step.value, step.best)
    return Step(event, step.position, alpha, beta, value, least, most, seen, best, child)
