"""How a sentence about a search names its values, nodes and moves."""

from math import inf

from gamecore.diagnosis.judge import as_number
from gamecore.diagnosis.replay.visits import Node
from gamecore.game import MAX, move_text
from gamecore.games.tree import TreeState
from gamecore.search import WIN


def number(value: object) -> str:
    """A value in a few characters. `win 3` is MAX's win, three plies below the root.

    >>> number(-inf), number(2 / 3), number(WIN - 3), number(-WIN)
    ('-∞', '0.667', 'win 3', 'loss')
    """
    plain = as_number(value)
    if plain is None or abs(plain) == inf:
        return {inf: "∞", -inf: "-∞"}.get(plain or 0, f"{value!r:.20}")
    if 0 <= (plies := WIN - abs(plain)) <= 1000:
        return ("win" if plain > 0 else "loss") + (f" {plies:g}" if plies else "")
    return f"{round(plain, 3) or plain:.10g}"


def amount(value: object) -> str:
    """A value in a sentence about code, where a win is the constant that the learner writes."""
    return {"win": "WIN", "loss": "-WIN"}.get(text := number(value), text)


def side(player: int) -> str:
    return "MAX" if player == MAX else "MIN"


def edge(node: Node) -> str:
    """The move that leads to a node."""
    return move_text(node.problem.game, node.parent.state, node.line[-1]) if node.parent else ""


def name(node: Node, *, in_full: bool = False) -> str:
    """A node, in a sentence: `in_full`, for a reader who is not looking at it."""
    if isinstance(state := node.state, TreeState):
        kind = f"the {side(node.player)} node " if in_full else ""
        return kind + state.name if state.name else f"the leaf {number(state.value)}"
    if in_full and len(node.line) > 1:
        return f"the position after the moves {', '.join(map(edge, node.route[1:]))}"
    return f"the position after move {edge(node)}" if node.parent else "the root"


def choice(child: Node) -> str:
    """The move to a child, in a sentence."""
    in_tree = isinstance(child.state, TreeState)
    return f"the branch to {name(child)}" if in_tree else f"the move {edge(child)}"
