"""The one judge of a search, which `check` and `explore` share.

It goes by behaviour alone: what the search returned, and what it asked of a `RecordingGame`.
"""

import math
from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from numbers import Real
from typing import Any

from gamecore.diagnosis.problem import SearchProblem
from gamecore.diagnosis.pruning import Line, extra_leaves, key_of, scorings
from gamecore.game import MAX
from gamecore.search import WIN, Result
from gamecore.search.recording import Call


class Judgement:
    """What is right and wrong with one search. Each finding is worked out when it is asked for.

    `answer` is a value, a `(value, move)` tuple or list, or a `Result`. `calls` are those of the
    `RecordingGame` that the search was given, with any evaluation passed through its `watch`.
    A leaf or a branch is named by its line: the moves that lead to it from the root.

    >>> from gamecore import TreeGame, search
    >>> from gamecore.search.recording import RecordingGame
    >>> tree = TreeGame([[3, 5], [2, 9]])
    >>> game = RecordingGame(tree)
    >>> answer = search.minimax(game, game.start())
    >>> judgement = Judgement(SearchProblem(tree, tree.start()), answer, game.calls)
    >>> judgement.value_is_right, judgement.move_is_right, judgement.unseen, judgement.wasted
    (True, True, [], [(1, 1)])
    """

    def __init__(self, problem: SearchProblem, answer: Any, calls: Sequence[Call]) -> None:
        if isinstance(answer, Result):
            answer = answer.value, answer.move
        self.problem, self.calls = problem, calls
        self.is_pair = isinstance(answer, tuple | list) and len(answer) == 2
        """Whether the answer names a move as well as a value."""
        self.move: Any = answer[1] if self.is_pair else None
        self.value: float | None = as_number(answer[0] if self.is_pair else answer)
        """The value as it was returned, or `None` if it is not a number."""

    @cached_property
    def value_is_right(self) -> bool:
        """Whether it is the true value, or a true bound at or beyond the window's edge.

        A win may be worth a few plies more or less than `WIN`, so as to prefer a quick one.
        """
        if self.value is None:
            return False
        problem = self.problem
        value, true = problem.view * self.value, problem.solution.value
        alpha, beta = problem.bounds
        plies = len(self.calls) if problem.depth is None else problem.depth
        leeway = plies if problem.evaluate and abs(true) >= WIN else 0
        is_bound = true <= value <= alpha or beta <= value <= true
        return is_bound or math.isclose(value, true, rel_tol=1e-12, abs_tol=leeway + 1e-9)

    @cached_property
    def move_is_right(self) -> bool:
        """Whether it is any of the best moves, or `None` at a leaf. All wins are equally good."""
        problem = self.problem
        if not (moves := problem.moves(problem.state, 0)):
            return self.move is None
        try:
            move = moves[moves.index(self.move)]
        except ValueError:
            return False
        true, (alpha, beta) = problem.solution.value, problem.bounds
        # Outside the window, a move need only be on the same side of it as the best one.
        return min(max(problem.worth(move), alpha), beta) == min(max(true, alpha), beta)

    @cached_property
    def unseen(self) -> list[Line]:
        """Branches that the search left out, although they could have changed the value.

        It is empty when the leaves scored prove the value. A position that was searched once
        counts wherever it turns up, as it would with a table. One from an earlier search does not.
        """
        problem = self.problem
        scored = {key_of(c.state) for c in self.calls if c.method in ("utility", "evaluate")}
        plays = {(key_of(c.state), c.move): c.result for c in self.calls if c.method == "play"}
        states = {key_of(state): state for state in (problem.state, *plays.values())}

        @cache
        def limits(key: Hashable, ply: int) -> tuple[float, float]:
            """The least and the most that a position can be worth, for all that the search saw."""
            if key in states and (moves := problem.moves(states[key], ply)):
                choose = max if problem.game.player(states[key]) == MAX else min
                least, most = zip(*(limits(child(key, m), ply + 1) for m in moves), strict=True)
                return choose(least), choose(most)
            if key in states and key in scored:
                return (problem.score(states[key]),) * 2
            return -problem.ceiling, problem.ceiling

        def child(key: Hashable, move: Any) -> Hashable:
            return key_of(plays[key, move]) if (key, move) in plays else None

        def gaps(key: Hashable, line: Line, alpha: float, beta: float) -> list[Line]:
            least, most = limits(key, len(line))
            alpha, beta = max(alpha, least), min(beta, most)
            if alpha >= beta:
                return []
            moves = problem.moves(states[key], len(line)) if key in states else ()
            if not any((key, move) in plays for move in moves):
                return [line]
            return [gap for m in moves for gap in gaps(child(key, m), (*line, m), alpha, beta)]

        return gaps(key_of(problem.state), (), *problem.bounds)

    @cached_property
    def wasted(self) -> list[Line]:
        """Leaves that were scored, but that every sound alpha-beta skips in the same order.

        A search may cut only strictly, return its bounds, search a child again, deepen by
        passes, or score all of a node's children in order to sort them.
        """
        return self._last_pass._extra(strict=True)

    @cached_property
    def avoidable(self) -> list[Line]:
        """Leaves that were scored, but that an alpha-beta which cuts on equality skips."""
        return self._last_pass._extra(strict=False)

    def _extra(self, *, strict: bool) -> list[Line]:
        return extra_leaves(self.problem, scorings(self.problem, self.calls), strict=strict)

    @cached_property
    def _last_pass(self) -> "Judgement":
        """The search since it last started again from the root, if that is a search in itself."""
        root = self.problem.state
        starts = [n for n, c in enumerate(self.calls) if c.method == "moves" and c.state is root]
        first_play = next((n for n, c in enumerate(self.calls) if c.method == "play"), 0)
        for start in reversed([start for start in starts if start > first_play]):
            if not (rest := Judgement(self.problem, self.value, self.calls[start:])).unseen:
                return rest
        return self


def as_number(value: Any) -> float | None:
    """A plain number, from any kind of real one."""
    if not isinstance(value, Real) or value != value:  # NaN is not equal to itself
        return None
    try:
        number = float(value)
    except OverflowError:
        return None
    return int(number) if number.is_integer() else number
