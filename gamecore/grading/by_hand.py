"""Check a tree worked by hand: `{"values": {"A": 3, "B": 3}, "pruned": ["C1"]}`."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

from gamecore.diagnosis.cases import Mistake, same
from gamecore.errors import suggest
from gamecore.game import MAX
from gamecore.games.tree import TreeGame, TreeState
from gamecore.grading.result import Picture
from gamecore.grading.trial import Trial
from gamecore.render.tree_node import TreeNode
from gamecore.search import Trace, alphabeta, minimax

FORM = Mistake(
    "form",
    'Paste the text from under the tree. It looks like `{"values": {"A": 1, "B": 2}}`, and when '
    'you prune it also has `"pruned": ["C1"]`, for the branch numbered 1 below node C.',
)
INCOMPLETE = Mistake("incomplete", "")
SWAPPED = Mistake("swapped", "You chose for the other player. MAX points up and MIN points down.")
NOT_A_CHILD = Mistake("not-a-child", "A node's value is always the value of one of its children.")
PRUNED_LEAF_USED = Mistake(
    "pruned-leaf-used", "Alpha-beta never sees below a pruned branch, so it cannot use that value."
)
CUT_TOO_SOON = Mistake("cut-too-soon", "A cut needs a reason among the leaves already seen.")
MISSED_CUT = Mistake("missed-cut", "After each child, compare the node's value with both bounds.")
MISSED_DEEP_CUT = Mistake(
    "missed-deep-cut", "A bound comes from any node on the way down, not only from the parent."
)


def check_by_hand(trial: Trial, game: TreeGame, *, prune: bool) -> None:
    """Point at the first slip, in the order of the search, without giving the answer."""
    sheet = _Sheet(trial, game)
    root = (alphabeta if prune else minimax)(game, game.start(), trace=True).tree
    assert root is not None
    sheet.mark(root, None)


class _Sheet:
    """The learner's working."""

    def __init__(self, trial: Trial, game: TreeGame) -> None:
        self.trial, self.game = trial, game
        self.values, self.pruned = _read(trial)
        nodes = list(_choices(game.start()))
        names = [node.name for node in nodes]
        branches = [f"{node.name}{move}" for node in nodes for move in game.moves(node)]
        for kind, given, known in (("node", self.values, names), ("branch", self.pruned, branches)):
            for name in sorted(set(given) - set(known)):
                trial.fail(f"There is no {kind} {name!r:.40}. {suggest(name, known)}", mistake=FORM)

    def mark(self, node: Trace, parent: Trace | None) -> None:
        state = node.state
        for child in node.children:
            if f"{state.name}{child.move}" in self.pruned:
                problem = f"Branch {child.move} of {state.name} cannot be pruned: what lies there "
                self.fail(state, problem + "could still change the choice above.", CUT_TOO_SOON)
            self.mark(child, node)
        if any(f"{state.name}{move}" not in self.pruned for move in node.pruned):
            problem = f"Alpha-beta stops sooner at {state.name} than you did."
            self.fail(state, problem, MISSED_DEEP_CUT if _is_deep(node, parent) else MISSED_CUT)
        if state.children:
            self.mark_value(node)

    def mark_value(self, node: Trace) -> None:
        state = node.state
        if state.name not in self.values:
            self.fail(state, f"Node {state.name} has no value yet.", INCOMPLETE)
        given = self.values[state.name]
        if same(given, node.value) or same(given, _within_window(node)):
            return
        seen = [child.value for child in node.children]
        mistake = None
        if same(given, min(seen) if state.player == MAX else max(seen)):
            mistake = SWAPPED
        elif same(given, minimax(self.game, state).value):
            mistake = PRUNED_LEAF_USED
        elif given not in seen:
            mistake = NOT_A_CHILD
        problem = f"Everything below {state.name} is right, but {state.name} is not {given:g}. "
        self.fail(state, problem + f"It is {state.player}'s turn there.", mistake)

    def fail(self, at: TreeState, problem: str, mistake: Mistake | None) -> None:
        picture = Picture(self.draw(self.game.start(), at), f"Your working. Look at {at.name}.")
        self.trial.fail(problem, mistake=mistake, show=picture)

    def draw(self, state: TreeState, at: TreeState, edge: str = "", cut: bool = False) -> TreeNode:
        value = self.values.get(state.name, state.value)
        return TreeNode(
            kind=state.player.name if state.children else "leaf",
            name=state.name,
            value="" if value is None else f"{value:g}",
            edge=edge,
            mark="bad" if state is at else "pruned" if cut else "",
            children=[
                self.draw(child, at, str(move), f"{state.name}{move}" in self.pruned)
                for move, child in enumerate(state.children)
            ],
        )


def _read(trial: Trial) -> tuple[dict[str, Any], set[str]]:
    answer = trial.answer
    if isinstance(answer, Mapping):
        values = answer.get("values", {} if "pruned" in answer else answer)
        pruned = answer.get("pruned") or []
        if isinstance(values, Mapping) and isinstance(pruned, list | tuple | set):
            filled = {str(k).strip().upper(): v for k, v in values.items() if v not in (None, ...)}
            if all(isinstance(value, Real) for value in filled.values()):
                return filled, {str(branch).strip().upper() for branch in pruned}
    trial.fail("The check cannot read this answer.", actual=answer, mistake=FORM)


def _choices(state: TreeState) -> Iterator[TreeState]:
    if state.children:
        yield state
        for child in state.children:
            yield from _choices(child)


def _within_window(node: Trace) -> float:
    """A node's value as fail-hard alpha-beta has it, which some textbooks teach."""
    if node.alpha is None or node.beta is None:
        return node.value
    return min(max(node.value, node.alpha), node.beta)


def _is_deep(node: Trace, parent: Trace | None) -> bool:
    """Whether the bound behind a node's cut-off came from above its parent."""
    if parent is None:
        return False
    return parent.beta == node.beta if node.state.player == MAX else parent.alpha == node.alpha
