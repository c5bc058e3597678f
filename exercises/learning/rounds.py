"""One round of Monte Carlo tree search, held to the four steps.

A round is random, so there is no one tree to expect. The answer grows a tree of its own, and the
tree before each round is compared with the tree after it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple, NoReturn

from gamecore import Player
from gamecore.grading.kit import AnyGame, Mistake, Picture, RecordingGame, TreeNode, Trial, same

from .ucb import Node, tally

Path = tuple[Any, ...]
"""The moves that lead from the root to a node."""
Snapshot = dict[Path, Node]
"""Copies of a tree's nodes at one moment, without their children."""
CALLS_A_ROUND = 2_000

TIPS = {
    "no-change": "Change the tree that you are given: the root, and the nodes below it.",
    "finished-game": "All is well until the tree reaches a finished game. That has no moves to "
    "select, expand or play out, but its utility is backed up like any other result.",
    "not-a-node": "`children` maps each move to a `Node` of its own, made with `Node(state)`.",
    "replaces-child": "A move that already has a node was given a fresh one, which loses all that "
    "was learned about it. Expand a move that is not yet in `children`.",
    "many-nodes": "A round adds one node at most: not one for every move, and none for the moves "
    "of the playout.",
    "move-not-played": "The new node holds its parent's position, not the one after its move.",
    "state-overwritten": "A node keeps its position. The playout needs a variable of its own.",
    "wrong-state": "A new node is stored under its move, in the node where selection stopped, and "
    "holds the position that this same move leads to from there.",
    "skips-untried": "Selection goes on only while every legal move of the node has a child. "
    "Having some children is not enough.",
    "stops-early": "Selection must go on, level after level, until it reaches a node with an "
    "untried move or a finished game.",
    "no-expansion": "That node has an untried move, so it needs a new node in its `children`.",
    "selection": "Selection does not follow the highest upper confidence bound. Each step must "
    "go to the child that `ucb_move` picks, and `ucb_move` must pass its own check.",
    "misses-root": "The root is part of the path too, and is backed up like the rest.",
    "misses-last": "The last node of the path, new or not, is backed up like the rest.",
    "misses-path": "Every node that you stood on gains a visit and the result, from the root down.",
    "off-the-path": "Only the nodes that you stood on in this round are backed up.",
    "counts-twice": "Each node on the path is counted exactly once, and a new node starts at 0.",
    "no-playout": "The round never asked for a utility. It is the result of the playout.",
    "playout-start": "The playout starts from the last node of the path: the new one, if any.",
    "many-playouts": "A round has one playout, and every node on the path gets that same result.",
    "movers-view": "You change the sign of the result. Totals are from MAX's side at every level, "
    "so it is added just as it is. It is `ucb_move` that allows for whose turn it is.",
    "overwrites": "The new number replaces the node's old one. It should be added to it.",
    "not-the-utility": "Add the playout's utility itself to `total`, whatever number it is.",
}


class Choice(NamedTuple):
    """One step of selection: the node as it was, with its children, and the path taken from it."""

    node: Node
    step: Path
    exploration: float
    side: Player
    first: Player
    """The player to move at the root."""


def where(path: Path) -> str:
    """A node, in words."""
    moves = " then ".join(f"move {move!r:.60}" for move in path)
    return f"the node after {moves}" if path else "the root"


class Round:
    """One call of the answer. It fails unless the tree grows and is backed up as it should be."""

    def __init__(self, trial: Trial, game: AnyGame, root: Node, exploration: float) -> None:
        self.trial, self.game, self.exploration = trial, game, exploration
        self.nodes = dict(self._walk(root))
        self.before = self._copies()
        recording = RecordingGame(game, budget=CALLS_A_ROUND)
        trial.call(recording, root, exploration)
        old_nodes, self.nodes = self.nodes, dict(self._walk(root))
        self.after = self._copies()
        end = self._check_growth(old_nodes)
        self.line = [end[:length] for length in range(len(end) + 1)]
        self._check_stopping_place()
        self._check_visits()
        self._check_totals(recording.leaves())

    def choices(self) -> Iterator[Choice]:
        """The steps down to nodes that were there already."""
        for path, step in pairwise(self.line):
            if step in self.before:
                children = {p[-1]: node for p, node in self.before.items() if p and p[:-1] == path}
                node = replace(self.before[path], children=children)
                sides = (self.game.player(at.state) for at in (node, self.before[()]))
                yield Choice(node, step, self.exploration, *sides)

    def fail(self, problem: str, mistake: str, *marked: Path, why: str = "") -> NoReturn:
        """End the check, showing the tree before and after with some nodes marked."""

        def draw(tree: Snapshot, path: Path, marks: tuple[Path, ...]) -> TreeNode:
            old = self.before.get(path)  # a new node's state may be anything
            return TreeNode(
                kind=self.game.player(old.state).name if old else "leaf",
                edge=f"{path[-1]!r:.12}" if path else "",
                value=tally(tree[path]),
                mark="bad" if path in marks else "",
                children=[draw(tree, p, marks) for p in tree if p and p[:-1] == path],
            )

        self.trial.fail(
            f"In round {self.before[()].visits + 1}, {problem}.",
            mistake=Mistake(mistake, TIPS[mistake]) if mistake else None,
            show=lambda: [
                Picture(self.before[()].state, "The game"),
                Picture(draw(self.before, (), ()), "Your tree before: total/visits"),
                Picture(draw(self.after, (), marked), "Your tree after"),
            ],
            why=why,
        )

    def _walk(self, root: Node) -> list[tuple[Path, Any]]:
        found: list[tuple[Path, Any]] = [((), root)]
        seen = set()
        for path, node in found:
            numbers = [getattr(node, name, None) for name in ("visits", "total")]
            whole = hasattr(node, "state") and isinstance(getattr(node, "children", None), dict)
            if id(node) in seen or not (whole and all(isinstance(n, Real) for n in numbers)):
                problem = f"After this round, {where(path)} is not a proper node of its own."
                self.trial.fail(problem, mistake=Mistake("not-a-node", TIPS["not-a-node"]))
            seen.add(id(node))
            found += [((*path, move), child) for move, child in node.children.items()]
        return found

    def _copies(self) -> Snapshot:
        return {
            path: Node(node.state, node.visits, node.total) for path, node in self.nodes.items()
        }

    def _gain(self, path: Path) -> tuple[int, float]:
        """The visits and the total that a node gained."""
        old, new = self.before.get(path) or Node(None), self.after[path]
        return new.visits - old.visits, new.total - old.total

    def _check_growth(self, old_nodes: dict[Path, Node]) -> Path:
        """At most one node was added, and none spoiled. Returns where the round's path ended."""
        new = [path for path, node in self.nodes.items() if node is not old_nodes.get(path)]
        for path, old in self.before.items():
            if path in self.after and path not in new and self.after[path].state != old.state:
                self.fail(f"the state of {where(path)} was changed", "state-overwritten", path)
        if len(new) > 1:
            self.fail(f"{len(new)} nodes were added", "many-nodes", *new)
        for path in new:
            self._check_new_node(path)
        for path in self.before:
            if path in new or path not in self.after:
                self.fail(f"{where(path)} was thrown away", "replaces-child" * (path in new), path)
        changed = new or [path for path in self.after if any(self._gain(path))]
        if not changed:
            ended = any(not self.game.moves(node.state) for node in self.after.values())
            self.fail("the tree did not change", "finished-game" if ended else "no-change")
        return max(changed, key=len)

    def _check_new_node(self, path: Path) -> None:
        parent, move, state = self.after[path[:-1]].state, path[-1], self.after[path].state
        if move not in self.game.moves(parent):
            problem = f"a child was stored under {move!r:.60}, which is not a legal move there"
            self.fail(problem, "wrong-state", path)
        if state != (right := self.game.play(parent, move)):
            mistake = "move-not-played" if state == parent else "wrong-state"
            if state in self._endings(right):
                mistake = "state-overwritten"
            self.fail("the new node holds the wrong position", mistake, path)

    def _check_stopping_place(self) -> None:
        for path in self.line:
            if path not in self.before:
                return
            moves = self.game.moves(self.before[path].state)
            untried = [move for move in moves if (*path, move) not in self.before]
            if path == self.line[-1] and moves:
                problem = f"no node was added, though the game is not over at {where(path)}"
                self.fail(problem, "no-expansion" if untried else "stops-early", path)
            if untried and self.line[len(path) + 1] in self.before:
                problem = f"the search went past {where(path)} with move {untried[0]!r} untried"
                self.fail(problem, "skips-untried", path)

    def _check_visits(self) -> None:
        if missed := [path for path in self.line if self._gain(path)[0] < 1]:
            was_reset = missed == [path for path in self.line if path in self.before]
            mistake = "overwrites" if was_reset and self.after[()].visits else self._missing(missed)
            self.fail(f"{where(missed[0])} did not gain a visit", mistake, *missed)
        for path in self.after:
            visits, total = self._gain(path)
            if path in self.line and visits != 1:
                self.fail(f"{where(path)} gained {visits} visits", "counts-twice", path)
            if path not in self.line and (visits or total):
                self.fail(f"{where(path)} changed, but is not on the path", "off-the-path", path)

    def _missing(self, missed: list[Path]) -> str:
        if len(missed) > 1:
            return "misses-path"
        return {(): "misses-root", self.line[-1]: "misses-last"}.get(missed[0], "misses-path")

    def _check_totals(self, scored: list[Any]) -> None:
        """`scored` holds the finished games whose utility the answer asked for."""
        last = self.line[-1]
        endings = self._endings(self.after[last].state)
        gains = [self._gain(path)[1] for path in self.line]
        if any(same(gains, [self.game.utility(end)] * len(gains)) for end in endings):
            return
        if len(scored) != 1:
            problem = f"{len(scored)} different endings were scored, where there should be one"
            self.fail(problem, "many-playouts" if scored else "no-playout")
        if scored[0] not in endings:
            self.fail(f"the playout did not go through {where(last)}", "playout-start", last)
        result = self.game.utility(scored[0])
        wrong = [path for path in self.line if not same(self._gain(path)[1], result)]
        gain, total = self._gain(wrong[0])[1], self.after[wrong[0]].total
        slips = {
            "movers-view": same(gain, -result),
            "overwrites": same(total, result),
            "counts-twice": same(gain, 2 * result),
            self._missing(wrong): not gain and wrong != self.line,
        }
        mistake = next((slip for slip, fits in slips.items() if fits), "not-the-utility")
        problem = f"the playout ended at {result:g}, but {where(wrong[0])} gained {gain:g}"
        self.fail(problem, mistake, *wrong)

    def _endings(self, state: Any) -> list[Any]:
        """Every finished game that can be reached from a state."""
        children = [self.game.play(state, move) for move in self.game.moves(state)]
        return [end for child in children for end in self._endings(child)] or [state]
