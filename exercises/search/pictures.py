"""The right answer to a question, in words and in a picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from gamecore import TreeGame
from gamecore.grading.kit import Picture, TreeNode, side_name
from gamecore.search import WIN

from .questions import Question

STAND_PAT = "standing pat"
MOST_LISTED = 5

Line = tuple[Any, ...]
"""The moves that lead from a question's state to another."""


def reason(case: Question) -> str:
    """Why the position has its value."""
    problem, mover = case.problem, side_name(case.game, case.game.player(case.state))
    moves = problem.moves(case.state, 0)
    options = [
        f"{move if move == STAND_PAT else f'move {move}'} is worth {number(problem.worth(move))}"
        for move in (moves if len(moves) <= MOST_LISTED else problem.solution.line[:1])
    ]
    if options:
        words = f"It is {mover}'s turn. To MAX, with best play, {_listed(options)}."
    else:
        value = number(problem.solution.value)
        why = "the depth is used up" if problem.depth == 0 else "none is noisy"
        why = why if case.game.moves(case.state) else "the game is over"
        words = f"No move is tried, since {why}. It is worth {value} to MAX."
    if problem.movers_view:
        words += f" The result must be seen from the side to move, which is {mover}."
    if case.window:
        words += " Outside the window, any true bound at or beyond its edge would do as well."
    return words


def solved(case: Question, bad: Sequence[Line] = (), meaning: str = "") -> Picture:
    """The position with its best play in green. The `bad` lines are red, and have a `meaning`."""
    problem, game = case.problem, case.game
    if not isinstance(game, TreeGame):
        mover = side_name(game, game.player(case.state))
        return Picture(case.state, f"{mover} to move." if game.moves(case.state) else "")

    def drawn(state: Any, line: Line, is_searched: bool) -> TreeNode:
        depth = None if problem.depth is None else problem.depth - len(line)
        below = replace(problem, state=state, depth=depth)
        mark = "good" if line and line == problem.solution.line[: len(line)] else ""
        value = below.solution.value if is_searched else state.value
        moves = below.moves(state, 0) if is_searched else ()
        return TreeNode(
            kind=state.player.name if state.children else "leaf",
            name=state.name,
            value="" if value is None else number(value),
            edge=str(line[-1]) if line else "",
            note=case.note(state),
            mark="bad" if line in bad else mark if is_searched else "pruned",
            children=[drawn(c, (*line, m), m in moves) for m, c in enumerate(state.children)],
        )

    caption = "Each node shows its true value for MAX. Green: best play."
    caption += f" Red: {meaning}." if bad else ""
    caption += " Nodes with the same letter are one position." if case.game.twins else ""
    return Picture(drawn(case.state, (), True), caption if problem.solution.line else "")


def named(case: Question, lines: Sequence[Line]) -> str:
    """Some nodes of a tree, in words."""
    states = [reduce(case.game.play, line, case.state) for line in lines]
    if any(state.children for state in states):
        return _listed([f"node {s.name}" if s.children else f"the leaf {s.value}" for s in states])
    return f"the {'leaves' if len(states) > 1 else 'leaf'} {_listed([s.value for s in states])}"


def _listed(items: Sequence[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def number(value: float) -> str:
    """A value as the lessons write it."""
    return f"{value:.12g}" if abs(value) != WIN else "WIN" if value > 0 else "-WIN"
