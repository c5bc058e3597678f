"""Any nested list as a game, for working through an algorithm on a tree that fits on a page."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from gamecore.errors import GameError, PositionError
from gamecore.game import MAX, Game, Player, illegal_move
from gamecore.render.tree import tree_bundle
from gamecore.render.tree_node import TreeNode

Path = tuple[int, ...]
DEEPEST, MOST_NODES = 100, 1_000_000


@dataclass(frozen=True, repr=False)
class TreeState:
    """A node: where it is, whose turn it is, and its children or, for a leaf, its value."""

    path: Path
    """The moves that lead here from the root."""
    player: Player
    name: str
    """A, B, C ... level by level. Leaves have none."""
    value: float | None
    children: tuple["TreeState", ...] = field(hash=False)

    def describe(self) -> TreeNode:
        """The tree below this node, ready to draw."""
        if self.value is not None:
            return TreeNode(value=f"{self.value:.10g}")
        children = [child.describe() for child in self.children]
        return TreeNode(kind=self.player.name, name=self.name, children=children)

    def __repr__(self) -> str:
        what = f"{self.player} node {self.name}" if self.children else f"leaf {self.value}"
        return f"<{what} at {self.path}>"

    def __str__(self) -> str:
        return str(self.describe())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return tree_bundle(self.describe())


class TreeGame(Game[TreeState, int]):
    """A number is a leaf, a list is a choice between its items, and a move is an index.

    Turns alternate, starting with `first`. A node written `{MIN: [...]}` or `{MAX: [...]}`
    names its own player, and turns alternate from there.

    >>> game = TreeGame([[3, 5], [2, 9]])
    >>> game.play(game.start(), 1)
    <MIN node C at (1,)>
    """

    exact_utility = True
    """Tells search that a leaf's value is a score, not a win or a loss to be rescaled."""

    def __init__(self, tree: Any, *, first: Player = MAX) -> None:
        self.tree = tree
        self._root = _build(tree, Player(first))

    def start(self) -> TreeState:
        return self._root

    def player(self, state: TreeState) -> Player:
        return state.player

    def moves(self, state: TreeState) -> list[int]:
        return list(range(len(state.children)))

    def play(self, state: TreeState, move: int) -> TreeState:
        if move not in range(len(state.children)) or isinstance(move, float):
            raise illegal_move(move, f"node {state.name} has no such child", self.moves(state))
        return state.children[move]

    def utility(self, state: TreeState) -> float:
        if state.value is None:
            raise GameError(f"Only a leaf has a utility, and node {state.name} has children.")
        return state.value

    def __repr__(self) -> str:
        return f"TreeGame({self.tree!r}{'' if self._root.player == MAX else ', first=MIN'})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return tree_bundle(self._root.describe())


def _build(tree: Any, first: Player) -> TreeState:
    """Name the nodes level by level, then join them up from the leaves."""
    found: list[tuple[Path, Player, str, Any]] = []
    waiting: deque[tuple[Path, Player, Any]] = deque([((), first, tree)])
    named = 0
    while waiting:
        path, player, node = waiting.popleft()
        if len(path) > DEEPEST or len(found) + len(waiting) > MOST_NODES:
            raise PositionError(f"A tree has at most {DEEPEST} levels and {MOST_NODES:,} nodes.")
        if isinstance(node, Mapping) and [str(key) for key in node] in (["MAX"], ["MIN"]):
            [(key, node)] = node.items()
            player = Player[str(key)]
        if isinstance(node, Real) and node == node:  # NaN is not equal to itself
            found.append((path, player, "", node))
        elif isinstance(node, Sequence) and not isinstance(node, str | bytes) and node:
            found.append((path, player, _letters(named), node))
            named += 1
            waiting.extend(((*path, i), Player(-player), child) for i, child in enumerate(node))
        else:
            where = "tree" + "".join(f"[{index}]" for index in path)
            raise PositionError(f"{where} is {node!r:.60}; it must be a number or non-empty list.")
    built: dict[Path, TreeState] = {}
    for path, player, name, node in reversed(found):
        children = tuple(built.pop((*path, index)) for index in range(len(node) if name else 0))
        built[path] = TreeState(path, player, name, None if name else node, children)
    return built[()]


def _letters(number: int) -> str:
    """0 is A, 25 is Z and 26 is AA, like the columns of a spreadsheet."""
    rest, last = divmod(number, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)
