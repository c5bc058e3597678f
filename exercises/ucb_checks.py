"""The check of the rule by which Monte Carlo tree search picks a branch to look into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import isclose, log, log2, log10
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Case, Mistake, OneOf, Picture, TreeNode, Trial


@dataclass
class Node:
    """The same fields as the notebook's class."""

    state: Any
    visits: int = 0
    total: float = 0
    children: dict[Any, "Node"] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule:
    """A way to score a node's moves. The defaults give UCB1; each field can be set to a slip."""

    merit: Callable[[Node, int], float] = lambda child, side: child.total / (side * child.visits)
    spread: Callable[[int], float] = log
    power: float = 0.5
    weight: Callable[[float, int], float] = lambda exploration, side: exploration

    def parts(self, node: Node, side: int, exploration: float) -> dict[Any, tuple[float, float]]:
        """For each move, what it has earned and its bonus."""
        scale = self.weight(exploration, side) * self.spread(node.visits) ** self.power
        return {
            move: (self.merit(child, side), scale * child.visits**-self.power)
            for move, child in node.children.items()
        }

    def top(self, node: Node, side: int, exploration: float) -> float:
        return max(map(sum, self.parts(node, side, exploration).values()))

    def __call__(self, node: Node, side: int, exploration: float) -> OneOf:
        top, parts = self.top(node, side, exploration), self.parts(node, side, exploration)
        return OneOf(move for move in parts if isclose(sum(parts[move]), top, abs_tol=1e-9))


UCB = Rule()


def explain(node: Node, side: int, exploration: float) -> str:
    """The arithmetic behind the right choice."""
    sums = (
        f"move {move!r} scores {merit + 0:.2f} + {bonus:.2f} = {merit + bonus:.2f}"
        for move, (merit, bonus) in UCB.parts(node, side, exploration).items()
    )
    return f"Adding the bonus to the average for {Player(side)}, {', and '.join(sums)}."


def _always(side: int) -> Callable[..., OneOf]:
    return lambda node, _, exploration: UCB(node, side, exploration)


def _lowest_for_min(node: Node, side: int, exploration: float) -> OneOf:
    return UCB(node, side, side * exploration)


def _unless_all_bad(node: Node, side: int, exploration: float) -> OneOf:
    if UCB.top(node, side, exploration) > 0:
        return UCB(node, side, exploration)
    return OneOf([None, *node.children])


def _reported_as(form: Callable[[Node, Any], Any]) -> Callable[..., OneOf]:
    return lambda node, *rest: OneOf(form(node, move) for move in UCB(node, *rest).choices)


NATURAL_LOG = "The formula has the natural logarithm, which in Python is plain `log`."
MISTAKES = [
    Mistake(
        "one-sided",
        "You choose for MAX whoever is to move. Totals are from MAX's side: MIN wants them low.",
        _always(MAX),
    ),
    Mistake(
        "swapped",
        "The sides are the wrong way round: it is MAX who wants a high average.",
        lambda node, side, exploration: UCB(node, -side, exploration),
    ),
    Mistake(
        "bonus-sign",
        "For MIN the bonus counts against a move, so MIN never explores. Only the average changes "
        "sign with the player: the bonus is in a move's favour for both.",
        _lowest_for_min,
    ),
    Mistake(
        "no-bonus",
        "You always take the best average. The bonus is missing, or is too small to count.",
        Rule(weight=lambda exploration, side: 0),
    ),
    Mistake(
        "total-for-average",
        "You use a move's total, which grows with its visits. The formula has its average.",
        Rule(merit=lambda child, side: side * child.total),
    ),
    Mistake(
        "floor-division",
        "The averages are rounded down to whole numbers. `//` does that, and `/` does not.",
        Rule(merit=lambda child, side: side * child.total // child.visits),
    ),
    *(
        Mistake(
            "fixed-exploration",
            "The size of the bonus does not follow the `exploration` that you are given.",
            Rule(weight=lambda exploration, side, fixed=fixed: fixed),  # type: ignore[misc]
        )
        for fixed in (1, 1.4, 2**0.5, 2)
    ),
    Mistake(
        "bonus-formula",
        "`exploration` multiplies the square root. It does not go inside it.",
        Rule(weight=lambda exploration, side: exploration**0.5),
    ),
    Mistake("bonus-formula", "The bonus has no logarithm in it.", Rule(spread=float)),
    Mistake("bonus-formula", "The bonus has no square root in it.", Rule(power=1)),
    Mistake("bonus-formula", NATURAL_LOG, Rule(spread=log10)),
    Mistake("bonus-formula", NATURAL_LOG, Rule(spread=log2)),
    Mistake(
        "bonus-formula",
        "The logarithm is of the parent's visits alone. Divide after taking it.",
        lambda node, side, exploration: max(
            node.children,
            key=lambda move: (
                UCB.merit(child := node.children[move], side)
                + exploration * log(node.visits / child.visits) ** 0.5
            ),
        ),
    ),
    Mistake(
        "score-for-move",
        "That is the best score. Return the move that has it.",
        UCB.top,
    ),
    Mistake(
        "child-for-move",
        "That is the best move's node. Return the move: its key in `children`.",
        _reported_as(lambda node, move: node.children[move]),
    ),
    Mistake(
        "index-for-move",
        "That is the best move's place in a list. Return the move: its key in `children`.",
        _reported_as(lambda node, move: list(node.children).index(move)),
    ),
    Mistake(
        "last-move",
        "You always give the last move. When a move beats the best so far, do you keep its score "
        "too? And is the comparison inside the loop?",
        lambda node, side, exploration: list(node.children)[-1],
    ),
    Mistake(
        "first-move",
        "You always give the first move. Is `return` inside the loop?",
        lambda node, side, exploration: next(iter(node.children)),
    ),
    Mistake(
        "parents-visits",
        "A child's average is its total divided by its own visits, not by the parent's.",
        lambda node, *rest: Rule(lambda child, side: side * child.total / node.visits)(node, *rest),
    ),
    Mistake(
        "start-value",
        "You go wrong only when no score is above 0. What does your best start at?",
        _unless_all_bad,
    ),
    Mistake(
        "bonus-formula",
        "You are right whenever `exploration` is 0, so look at the bonus: its brackets, and which "
        "visits are the parent's and which the child's.",
        lambda node, side, exploration: OneOf(node.children) if exploration else UCB(node, side, 0),
    ),
]


def _draw(node: Node, kind: str, edge: str = "") -> TreeNode:
    """A node and its children, each with its total over its visits."""
    other = "MIN" if kind == "MAX" else "MAX"
    children = [_draw(child, other, str(move)) for move, child in node.children.items()]
    return TreeNode(kind=kind, edge=edge, value=tally(node), children=children)


def tally(node: Any) -> str:
    """A node's total over its visits."""
    return f"{round(node.total, 9):g}/{node.visits:g}"


def _nodes(rng: Random) -> Iterator[Case]:
    for width, side, exploration in [*product((2, 2, 3, 4), (MAX, MIN), (0, 0.5, 1.4, 3))] * 12:
        counts = [rng.choice((1, 2, 3, 5, 8, 20, 60)) for _ in range(width)]
        tallies = [(visits, rng.randint(-visits, visits)) for visits in counts]
        moves = sorted(rng.sample(range(9), width))
        children = {move: Node(None, *pair) for move, pair in zip(moves, tallies, strict=True)}
        node = Node(None, sum(counts), sum(total for _, total in tallies), children)
        scores = sorted(map(sum, UCB.parts(node, side, exploration).values()))
        if scores[-1] - scores[-2] > 0.02:  # a gap that shows in the feedback's two decimals
            listed = ", ".join(
                f"{move}: Node(None, {child.visits}, {child.total})"
                for move, child in children.items()
            )
            call = (
                f"node = Node(None, {node.visits}, {node.total}, {{{listed}}})\n"
                f"ucb_move(node, {side}, {exploration})"
            )
            size = 100 * width + node.visits
            shown = Picture(_draw(node, side.name), "Each node shows total/visits.")
            yield Case(node, side, exploration, show=shown, size=size, call=call)


def check_ucb(trial: Trial) -> None:
    """The answer picks a move with the highest upper confidence bound."""
    trial.compare(trial.cases(_nodes), UCB, mistakes=MISTAKES, why=explain)
