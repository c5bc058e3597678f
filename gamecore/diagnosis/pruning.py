"""Which of the leaves that a search scored alpha-beta skips, if it tries moves in that order."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from gamecore.diagnosis.problem import SearchProblem
from gamecore.game import MAX
from gamecore.search.recording import Call

Line = tuple[Any, ...]
"""The moves that lead from the root to a position."""


class Scoring(NamedTuple):
    """One call of `utility` or of the evaluation."""

    line: Line
    is_leaf: bool


def key_of(state: Any) -> Hashable:
    """A state as a dictionary's key, even in a game that forgot to make its states hashable."""
    try:
        hash(state)
    except TypeError:
        return repr(state)
    return (state,)


def lines_of(problem: SearchProblem, calls: Sequence[Call]) -> Iterator[Line | None]:
    """Where each call was made. A state is taken to be where it was last played into."""
    by_identity: dict[int, Line] = {id(problem.state): ()}
    by_value: dict[Hashable, Line] = {key_of(problem.state): ()}  # for a search that copies states
    for method, state, move, result in calls:
        line = by_identity[id(state)] if id(state) in by_identity else by_value.get(key_of(state))
        if line is not None and method == "play":
            by_identity[id(result)] = by_value[key_of(result)] = (*line, move)
        yield line


def scorings(problem: SearchProblem, calls: Sequence[Call]) -> list[Scoring]:
    """What a search scored, in order."""
    return [
        Scoring(line, not problem.moves(call.state, len(line)))
        for call, line in zip(calls, lines_of(problem, calls), strict=True)
        if line is not None and call.method in ("utility", "evaluate")
    ]


def extra_leaves(problem: SearchProblem, scored: Sequence[Scoring], *, strict: bool) -> list[Line]:
    """The leaves scored that alpha-beta skips. With `strict`, it does not cut on equality."""
    leaves = list(dict.fromkeys(line for line, is_leaf in scored if is_leaf))
    visited = _visited(problem, leaves, strict=strict, sorts=False)
    extra = [line for line in leaves if line not in visited]
    if extra and _sorts(scored):
        visited = _visited(problem, leaves, strict=strict, sorts=True)
        return min(extra, [line for line in leaves if line[:-1] not in visited], key=len)
    return extra


def _sorts(scored: Sequence[Scoring]) -> bool:
    """Whether a search scores a node's children before it searches them, as it must to sort them.

    It then scores positions that are not leaves, scores some leaves more often than others, or
    goes back to a leaf after scoring another.
    """
    if len(set(Counter(scored).values())) > 1:
        return True
    before_repeat: dict[Line, list[Line]] = {}
    repeated: set[Line] = set()
    for line, is_leaf in scored:
        if not is_leaf:
            return True
        siblings = before_repeat.setdefault(line[:-1], [])
        if line in siblings:
            repeated.add(line[:-1])
        elif line[:-1] not in repeated:
            siblings.append(line)
    return any(len(before_repeat[parent]) > 1 for parent in repeated)


def _visited(problem: SearchProblem, leaves: list[Line], *, strict: bool, sorts: bool) -> set[Line]:
    """Where alpha-beta goes, if it tries first the moves below which a leaf was scored first.

    The order in which a search that `sorts` took its leaves is unknown, so they go last, where
    they prune least. Any other strict search is allowed to return its bounds, which hides
    cut-offs from the node above.
    """
    rank: dict[Line, int] = {}
    for time, leaf in enumerate(leaves):
        for length in range(len(leaf) + (not sorts)):
            rank.setdefault(leaf[:length], time)
    game, visited = problem.game, set()

    def visit(state: Any, line: Line, alpha: float, beta: float) -> float:
        visited.add(line)
        if not (moves := problem.moves(state, len(line))):
            return problem.score(state)
        side, low, high = game.player(state), alpha, beta
        best = -side * inf
        for move in sorted(moves, key=lambda move: rank.get((*line, move), len(leaves))):
            value = visit(game.play(state, move), (*line, move), low, high)
            best = max(best, value) if side == MAX else min(best, value)
            low, high = (max(low, best), high) if side == MAX else (low, min(high, best))
            if low > high or (low == high and not strict):
                break
        return min(max(best, alpha), beta) if strict and not sorts else best

    visit(problem.state, (), *problem.bounds)
    return visited
