"""Small game trees to try a search on, which can be made smaller still and written out as code."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

from gamecore import MAX, Player, TreeGame
from gamecore.grading.kit import TreeState

Nested = Any
"""A number, or a list of `Nested`."""

_tree_numbers = itertools.count()


@dataclass(frozen=True, eq=False)
class Node:
    """The plan of a tree. A node that is in it twice is one position, reached in two ways."""

    number: float
    """A leaf's utility, or the guess that an evaluation makes at any other node."""
    children: tuple["Node", ...] = ()
    quiet: bool = False
    """Whether the move that leads here is a quiet one."""

    def nested(self) -> Nested:
        return [child.nested() for child in self.children] or self.number

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def smaller(self) -> Iterator["Node"]:
        """The tree with a node replaced by its grandchild or a leaf, or with a branch cut off."""
        for node in dict.fromkeys(self.walk()):
            children = node.children
            for child in children:
                for heir in child.children or [child]:
                    if heir.children or node is not self:
                        yield self._with(node, replace(heir, quiet=node.quiet))
            for gap in range(len(children) if len(children) > 1 else 0):
                yield self._with(node, replace(node, children=children[:gap] + children[gap + 1 :]))

    def _with(self, old: "Node", new: "Node") -> "Node":
        @cache
        def rebuilt(node: Node) -> Node:
            children = tuple(map(rebuilt, node.children))
            return new if node is old else replace(node, children=children)

        return rebuilt(self)


@dataclass(frozen=True, repr=False, eq=False)
class OwnState(TreeState):
    """A state that equals none of any other tree, so a learner's cache never hides it."""

    node: Node
    tree_number: int

    def __eq__(self, other: object) -> bool:
        same_tree = isinstance(other, OwnState) and self.tree_number == other.tree_number
        return same_tree and self.path == getattr(other, "path", None)

    def __hash__(self) -> int:
        return hash((self.tree_number, self.path))

    def __deepcopy__(self, memo: object) -> "OwnState":
        return self


class Tree(TreeGame):
    """The game that a plan describes."""

    def __init__(self, plan: Node, first: Player = MAX) -> None:
        super().__init__(plan.nested(), first=first)
        self.plan, number = plan, next(_tree_numbers)
        self.states: dict[Node, OwnState] = {}
        self.twins: dict[str, OwnState] = {}
        """The names of nodes that are a position met earlier, and that position."""

        def build(state: TreeState, node: Node) -> OwnState:
            if node.children and node in self.states:
                return self.twins.setdefault(state.name, self.states[node])
            children = tuple(map(build, state.children, node.children))
            parts = state.path, state.player, state.name, state.value, children
            self.states[node] = OwnState(*parts, node, number)
            return self.states[node]

        self._root = build(self._root, plan)

    def noisy_moves(self, state: OwnState) -> list[int]:
        return [move for move, child in enumerate(state.node.children) if not child.quiet]

    def inner_states(self) -> list[OwnState]:
        """The unfinished positions, from the top down."""
        inner = (state for state in self.states.values() if state.children)
        return sorted(inner, key=lambda state: (len(state.path), state.path))


def path_code(state: TreeState) -> str:
    """Code for a state of the tree that is called `game`."""
    return "game.start()" + "".join(f".children[{move}]" for move in state.path)


def planned(tree: Nested, sign: int = 1) -> Node:
    """The plan of a nested list. With a `sign` of -1, it is to MIN what the list is to MAX."""
    if isinstance(tree, list):
        return Node(0, tuple(planned(part, sign) for part in tree))
    return Node(sign * tree)


def forced(plies: int, leaf: float) -> Nested:
    """A line of play with no choices in it."""
    return [forced(plies - 1, leaf)] if plies else leaf


def random_plan(
    rng: Random,
    depth: int,
    *,
    widths: Sequence[int] = (1, 2, 2, 2, 2, 3, 3),
    leaves: Sequence[float] = (),
    ends_early: float = 0,
    quiet: float = 0,
) -> Node:
    """A tree whose leaves are drawn from `leaves`. The last two arguments are probabilities.

    Other numbers seldom tie, and none is 1 or -1, at which a search may stop as at a win.
    """
    reach = max(9, 2 ** (depth + 1))
    pool = [number for number in range(-reach, reach + 1) if abs(number) != 1]
    numbers = itertools.cycle(rng.sample(pool, len(pool)))

    def grow(plies: int) -> Node:
        is_quiet = rng.random() < quiet
        if not plies or (plies < depth and rng.random() < ends_early):
            return Node(rng.choice(leaves) if leaves else next(numbers), (), is_quiet)
        children = tuple(grow(plies - 1) for _ in range(rng.choice(widths)))
        return Node(next(numbers), children, is_quiet)

    return grow(depth)


def transposing_plans(rng: Random, side: Player) -> Iterator[Node]:
    """Trees in which a position is reached twice. In the first ones, it is cut off at first."""
    for _ in range(3):
        low, middle, high, top = (Node(side * n) for n in sorted(rng.sample(range(2, 10), 4)))
        twice = Node(0, (middle, high))
        yield Node(0, (Node(0, (low, twice)), Node(0, (twice, top))))
    for depth in [3, 4, 4, 4] * 3:
        level = [Node(number) for number in rng.sample(range(2, 10), 8)]
        for _ in range(depth):
            level = [Node(rng.randrange(2, 10), tuple(rng.sample(level, 2))) for _ in range(3)]
        yield level[0]
