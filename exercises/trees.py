"""Seeded game trees to try a search on, and pictures of them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gamecore import MAX, Player, TreeGame
from gamecore.grading.kit import TreeNode, TreeState

Nested = Any
"""A number, or a list of `Nested`."""

_tree_numbers = itertools.count()


@dataclass(frozen=True, repr=False, eq=False)
class Node(TreeState):
    """A node that equals no node of any other tree, so a learner's cache never hides it."""

    tree_number: int

    def __eq__(self, other: object) -> bool:
        same_tree = isinstance(other, Node) and self.tree_number == other.tree_number
        return same_tree and self.path == getattr(other, "path", None)

    def __hash__(self) -> int:
        return hash(self.path)


class Tree(TreeGame):
    """A `TreeGame` in which a list that appears twice is one position, reached in two ways."""

    def __init__(self, tree: Nested, *, first: Player = MAX) -> None:
        super().__init__(tree, first=first)
        number = next(_tree_numbers)
        built: dict[int, Node] = {}

        def rebuild(state: TreeState, part: Nested) -> Node:
            if not state.children or id(part) not in built:
                parts = part if state.children else ()
                children = tuple(map(rebuild, state.children, parts))
                node = Node(state.path, state.player, state.name, state.value, children, number)
                built[id(part)] = node
            return built[id(part)]

        self._root = rebuild(self._root, tree)


def even_shape(*widths: int) -> Nested:
    """A tree of zeros whose nodes on each level have the given number of children."""
    return [even_shape(*widths[1:]) for _ in range(widths[0])] if widths else 0


def level_shape(rng: Random, depth: int, widths: Sequence[int] = (1, 2, 2, 2, 3)) -> Nested:
    """A tree of zeros with every leaf at the same depth."""
    return [level_shape(rng, depth - 1, widths) for _ in range(rng.choice(widths))] if depth else 0


def ragged_shape(rng: Random, depth: int) -> Nested:
    """A tree of zeros in which some games end sooner than others."""
    if not depth:
        return 0
    shallower = [ragged_shape(rng, rng.randrange(depth)) for _ in range(rng.randint(1, 2))]
    return rng.sample([ragged_shape(rng, depth - 1), *shallower], len(shallower) + 1)


def leaves_of(tree: Nested) -> list[float]:
    """The numbers in a nested list, from left to right."""
    return [leaf for part in tree for leaf in leaves_of(part)] if isinstance(tree, list) else [tree]


def filled(shape: Nested, values: Iterator[Nested]) -> Nested:
    """A tree with each leaf replaced by the next of the values."""
    return [filled(part, values) for part in shape] if isinstance(shape, list) else next(values)


def without_ties(rng: Random, shape: Nested) -> Nested:
    """A tree of different numbers. None is 1 or -1, at which a search may stop as at a win."""
    count = len(leaves_of(shape))
    reach = max(9, count * 2 // 3)
    numbers = [number for number in range(-reach, reach + 1) if abs(number) != 1]
    return filled(shape, iter(rng.sample(numbers, count)))


def with_ties(rng: Random, shape: Nested, values: Sequence[float]) -> Nested:
    """A tree whose leaves are drawn from a few values."""
    return filled(shape, iter(rng.choices(values, k=len(leaves_of(shape)))))


def with_transpositions(rng: Random, depth: int) -> Nested:
    """A tree whose levels are made of a few lists, each used several times."""
    level = without_ties(rng, [0] * 8)
    for _ in range(depth):
        level = [rng.sample(level, 2) for _ in range(4)]
    return level[0]


def drawn(
    state: TreeState,
    *,
    values: Mapping[TreeState, float] | None = None,
    marks: Mapping[TreeState, str] | None = None,
    edge: str = "",
) -> TreeNode:
    """The tree below a state, with values written in some nodes and marks on others."""
    value = (values or {}).get(state, state.value)
    return TreeNode(
        kind=state.player.name if state.children else "leaf",
        name=state.name,
        value="" if value is None else f"{value:g}",
        edge=edge,
        mark=(marks or {}).get(state, ""),
        children=[
            drawn(child, values=values, marks=marks, edge=str(move))
            for move, child in enumerate(state.children)
        ],
    )


def nodes_below(state: TreeState) -> Iterator[TreeState]:
    """A node and all its descendants."""
    yield state
    for child in state.children:
        yield from nodes_below(child)


def leaves_below(state: TreeState) -> list[TreeState]:
    """The leaves under a node, from left to right."""
    return [node for node in nodes_below(state) if not node.children]
