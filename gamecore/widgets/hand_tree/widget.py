"""`by_hand`: a tree on which the learner types the values and clicks the pruned branches."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import traitlets

from gamecore.errors import GameError, suggest
from gamecore.games.tree import TreeGame, TreeState
from gamecore.render.tree import tree_bundle, tree_svg
from gamecore.render.tree_layout import lay_out
from gamecore.render.tree_node import TreeNode
from gamecore.widgets.base import Widget, script, style

MOST_NODES = 150
NUMBER = re.compile(r"(?:[≤≥]|[<>]=)?([+-]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:e-\d\d?)?)")
"""A value as typed. The sign of a bound may come first, as it does on a blackboard."""


def by_hand(
    game: TreeGame | list[Any], *, prune: bool = False, answer: Mapping[str, Any] | None = None
) -> "HandTree":
    """A tree to work through by hand. With `prune`, its branches can be cut too.

    The answer shows below the tree, ready to paste into an exercise cell, and is also the
    widget's `answer`. Pass an earlier one as `answer` to carry on from it.
    """
    if isinstance(game, list | tuple):
        game = TreeGame(game)
    if not isinstance(game, TreeGame):
        raise GameError(f"by_hand needs a TreeGame or a nested list, not {game!r:.60}.")
    return HandTree(game.start(), prune=prune, answer=answer)


class HandTree(Widget):
    """The widget that `by_hand` returns."""

    _esm = script("hand_tree/hand_tree.js")
    _css = style("static/tree.css", "hand_tree/hand_tree.css")

    _typed = traitlets.Dict().tag(sync=True)
    """The text in each node's box, by the node's name."""
    _cuts = traitlets.List(traitlets.Unicode()).tag(sync=True)
    """The branches clicked. A branch is its parent's name and the child's index."""
    _places = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, root: TreeState, *, prune: bool, answer: Mapping[str, Any] | None) -> None:
        self._root, self._prune = root, prune
        self._nodes = dict(_walk(root, "", cuts=[]))
        if len(self._nodes) > MOST_NODES:
            raise GameError(
                f"A tree to do by hand has at most {MOST_NODES} nodes, and this one has "
                f"{len(self._nodes):,}. Try explore(game) instead."
            )
        typed, cuts = self._restore(answer)
        super().__init__(_typed=typed, _cuts=cuts)
        self._places = self._find_places()
        self._show()

    @property
    def answer(self) -> dict[str, Any]:
        """The values and the pruned branches so far, leaving out what lies below a cut."""
        reached = self._open_nodes()
        typed = {state.name: _number(self._typed.get(state.name, "")) for state in reached}
        values = {name: value for name, value in typed.items() if value is not None}
        branches = [f"{state.name}{i}" for state in reached for i in range(len(state.children))]
        return {"values": values, "pruned": [key for key in branches if key in self._cuts]}

    def _open_nodes(self) -> list[TreeState]:
        """The nodes that need a value, from A on."""
        states = [state for _, state in _walk(self._root, "", self._cuts) if state.children]
        return sorted(states, key=lambda state: len(state.path))

    def _restore(self, answer: Any) -> tuple[dict[str, str], list[str]]:
        if answer is None or answer is ...:  # an exercise cell starts as `name = ...`
            return {}, []
        try:
            typed = {str(name): str(value) for name, value in answer.get("values", {}).items()}
            cuts = [str(branch) for branch in answer.get("pruned", [])]
            understood = answer.keys() <= {"values", "pruned"}
        except (AttributeError, TypeError):
            understood = False
        if not understood:
            example = '{"values": {"A": 3}, "pruned": ["C1"]}'
            raise GameError(f"An answer looks like {example}, not {answer!r:.60}.")
        names = [state.name for state in self._nodes.values() if state.name]
        branches = [key for key in self._nodes if key]
        for what, given, known in ("node", list(typed), names), ("branch", cuts, branches):
            for item in given:
                if item not in known:
                    raise GameError(f"This tree has no {what} {item!r:.20}. {suggest(item, known)}")
        if cuts and not self._prune:
            raise GameError("This answer has pruned branches, so it needs prune=True.")
        return typed, cuts

    def _tree(self, values: Mapping[str, float]) -> TreeNode:
        def describe(state: TreeState, key: str) -> TreeNode:
            mark = "pruned" if key in self._cuts else ""
            if not state.children:
                return replace(state.describe(), key=key, mark=mark)
            return TreeNode(
                kind=state.player.name,
                name=state.name,
                value=str(values.get(state.name, "")),
                mark=mark,
                children=[describe(c, f"{state.name}{i}") for i, c in enumerate(state.children)],
                key=key,
                room=4,
            )

        return describe(self._root, "")

    def _find_places(self) -> dict[str, Any]:
        """Where the page puts a box to type in, or a branch to click."""
        top, width, height = lay_out(self._tree({}))
        boxes = [
            {"name": box.node.name, "kind": box.node.kind, "x": box.x, "y": box.y}
            for box in top.walk()
            if box.children
        ]
        branches = [
            {
                "key": child.node.key,
                "label": f"Prune from {box.node.name} to {child.node.name or child.node.value}",
                "line": [box.x, box.y + box.shape_height, child.x, child.y],
                "leaf": not child.children,
            }
            for box in top.walk()
            for child in box.children
            if self._prune
        ]
        return {
            "width": round(width),
            "height": round(height),
            "boxes": boxes,
            "branches": branches,
        }

    @traitlets.observe("_typed", "_cuts")
    def _show(self, change: object = None) -> None:
        answer, names = self.answer, [state.name for state in self._open_nodes()]
        empty = [name for name in names if not self._typed.get(name, "").strip()]
        wrong = [name for name in names if name not in answer["values"] and name not in empty]
        if wrong:
            status = f"Not a number: {', '.join(wrong)}."
        elif empty:
            status = f"Still to fill in: {', '.join(empty)}."
        else:
            status = "All filled in. Paste this into the exercise cell, and run the check."
        self._view = {
            "svg": tree_svg(self._tree({}), whole=True),
            "open": names,
            "wrong": wrong,
            "status": status,
            "literal": json.dumps(answer),
        }

    def _still(self) -> dict[str, str]:
        return tree_bundle(self._tree(self.answer["values"]))


def _walk(state: TreeState, key: str, cuts: list[str]) -> Iterator[tuple[str, TreeState]]:
    """Each node that no cut hides, with the branch that leads to it."""
    if key not in cuts:
        yield key, state
        for index, child in enumerate(state.children):
            yield from _walk(child, f"{state.name}{index}", cuts)


def _number(text: str) -> float | None:
    match = NUMBER.fullmatch(re.sub("[−–]", "-", "".join(text.split())))
    if not match:
        return None
    return int(match[1]) if match[1].lstrip("+-").isdigit() else float(match[1])
