"""The check of `ucb_move`, by which Monte Carlo tree search picks a branch to look into."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from math import isclose, log, sqrt
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Case, Mistake, OneOf, Picture, TreeNode, Trial

Function = Callable[..., Any]
SMALLEST_GAP = 0.002
"""Between the best two scores, so that it shows in the feedback's three decimals."""


@dataclass
class Node:
    """The same fields as the notebook's class."""

    state: Any
    visits: int = 0
    total: float = 0
    children: dict[Any, "Node"] = field(default_factory=dict)


def tally(node: Node) -> str:
    """A node's total over its visits."""
    return f"{round(node.total, 9):g}/{node.visits:g}"


@dataclass(frozen=True)
class Rule:
    """A way to score a node's moves. The defaults give UCB1; each field can be set to a slip."""

    merit: Function = lambda total, visits, parent: total / visits
    doubt: Function = lambda visits, parent: (visits / log(parent)) ** -0.5 if parent > 1 else 0
    weight: Function = lambda exploration, side: exploration

    def parts(self, node: Node, side: int, exploration: float) -> dict[Any, tuple[float, float]]:
        """For each move, what it has earned and its bonus."""
        return {
            move: (
                self.merit(side * child.total, child.visits, node.visits),
                self.weight(exploration, side) * self.doubt(child.visits, node.visits),
            )
            for move, child in node.children.items()
        }

    def scores(self, *args: Any) -> dict[Any, float]:
        return {move: sum(parts) for move, parts in self.parts(*args).items()}

    def __call__(self, *args: Any) -> OneOf:
        scores = self.scores(*args)
        top = max(scores.values())
        return OneOf(move for move in scores if isclose(scores[move], top, abs_tol=1e-9))


UCB = Rule()


def arithmetic(node: Node, side: int, exploration: float) -> str:
    """The sums behind the right choice."""
    sums = (
        f"move {move!r} scores {merit + 0:.3f} + {bonus:.3f} = {merit + bonus:.3f}"
        for move, (merit, bonus) in UCB.parts(node, side, exploration).items()
    )
    return f"Adding the bonus to the average for {Player(side)}, {', and '.join(sums)}."


def _right_if(test: Function) -> Function:
    """A model that is right where the test holds, and may give any move, or none, elsewhere."""
    return lambda node, *rest: (
        UCB(node, *rest) if test(node, *rest) else OneOf([None, *node.children])
    )


def _reported_as(form: Function) -> Function:
    return lambda node, *rest: OneOf(form(node, move) for move in UCB(node, *rest).choices)


def _once_ahead(*args: Any) -> OneOf:
    scores = list(UCB.scores(*args).items())
    return OneOf(m for n, (m, score) in enumerate(scores) if all(score >= s for _, s in scores[:n]))


def _fixed(exploration: float) -> Rule:
    return Rule(weight=lambda given, side: exploration)


TIPS = {
    "one-sided": "You choose for MAX whoever is to move. Totals are from MAX's side, so MIN wants "
    "them low.",
    "swapped": "The sides are the wrong way round: it is MAX who wants a high average.",
    "lowest": "You take the lowest score. Once the average is the mover's, both want the highest.",
    "bonus-sign": "The bonus counts against a move, for one player or for both. Only the average "
    "changes sign with the player: the bonus is always in a move's favour.",
    "no-bonus": "You always take the best average, so the bonus plays no part.",
    "fixed-exploration": "The size of the bonus does not follow the `exploration` that is given.",
    "total-for-average": "You use a move's total, which grows with its visits, not its average.",
    "parents-visits": "A child's average is its total over its own visits, not over the parent's.",
    "no-log": "The bonus has no logarithm in it.",
    "no-root": "The bonus has no square root in it.",
    "log-bracket": "The logarithm is of the parent's visits alone. Divide after taking it.",
    "root-bracket": "The division by the child's visits belongs inside the square root.",
    "score-for-move": "That is the best score. Return the move that has it.",
    "child-for-move": "That is the best move's node. Return the move: its key in `children`.",
    "index-for-move": "That is the best move's place in a list. Return its key in `children`.",
    "last-move": "You always give the last move, whatever the scores are.",
    "first-move": "You always give the first move, whatever the scores are.",
    "start-value": "You go wrong only when every score is low. What does your best start at?",
    "falsy-move": "You go wrong only when 0 is among the moves. Python counts 0 as false.",
    "wrong-for-min": "You are right for MAX. For MIN the average changes sign, the bonus does not, "
    "and the highest score still wins.",
    "bonus-formula": "You are right whenever `exploration` is 0, so the fault is in the bonus.",
    "stale-leader": "You can return a move that was the best so far, but that a later one beat. "
    "When a better move turns up, those before it must be forgotten.",
}
SCORING_MODELS = [
    ("no-bonus", _fixed(0)),
    ("bonus-sign", Rule(weight=lambda exploration, side: side * exploration)),
    ("bonus-sign", Rule(weight=lambda exploration, side: -exploration)),
    *(("fixed-exploration", _fixed(exploration)) for exploration in (1, 1.4, sqrt(2), 2)),
    ("total-for-average", Rule(merit=lambda total, visits, parent: total)),
    ("parents-visits", Rule(merit=lambda total, visits, parent: total / parent)),
    ("no-log", Rule(doubt=lambda visits, parent: sqrt(parent / visits))),
    ("no-root", Rule(doubt=lambda visits, parent: log(parent) / visits)),
    ("log-bracket", Rule(doubt=lambda visits, parent: sqrt(log(parent / visits)))),
    ("root-bracket", Rule(doubt=lambda visits, parent: sqrt(log(parent)) / visits)),
]
MODELS = [
    ("one-sided", lambda node, side, exploration: UCB(node, MAX, exploration)),
    ("swapped", lambda node, side, exploration: UCB(node, -side, exploration)),
    ("lowest", lambda node, side, exploration: UCB(node, -side, -exploration)),
    *SCORING_MODELS,
    ("score-for-move", lambda *args: max(UCB.scores(*args).values())),
    ("child-for-move", _reported_as(lambda node, move: node.children[move])),
    ("index-for-move", _reported_as(lambda node, move: list(node.children).index(move))),
    ("last-move", lambda node, *_: list(node.children)[-1]),
    ("first-move", lambda node, *_: next(iter(node.children))),
    ("start-value", _right_if(lambda *args: max(UCB.scores(*args).values()) > 0)),
    ("falsy-move", _right_if(lambda node, *_: 0 not in node.children)),
    ("wrong-for-min", _right_if(lambda node, side, exploration: side == MAX)),
    ("bonus-formula", _right_if(lambda node, side, exploration: not exploration)),
    ("stale-leader", _once_ahead),
]


def _parent(tallies: dict[Any, tuple[int, float]]) -> Node:
    """A node whose children have these visits and totals."""
    visits, total = map(sum, zip(*tallies.values(), strict=True))
    return Node(None, visits, total, {move: Node(None, *pair) for move, pair in tallies.items()})


def _case(node: Node, side: Player, exploration: float, *, late: bool = False) -> Case:
    children = node.children.items()
    listed = ", ".join(f"{move!r}: Node(None, {c.visits}, {c.total})" for move, c in children)
    call = (
        f"node = Node(None, {node.visits}, {node.total}, {{{listed}}})\n"
        f"ucb_move(node, {side.name}, {exploration})"
    )
    below = [TreeNode(kind=Player(-side).name, edge=str(m), value=tally(c)) for m, c in children]
    tree = TreeNode(kind=side.name, value=tally(node), children=below)
    stage = 3 if late else 2 if exploration else side == MIN  # one rule more at each stage
    size = 1000 * stage + 100 * len(children) + node.visits
    shown = Picture(tree, "Each node shows total/visits.")
    return Case(node, side, exploration, show=shown, size=size, call=call)


def _close_calls(node: Node, side: Player) -> list[float]:
    """Explorations just either side of the one at which two moves tie. Any slip tips one over."""
    (merit, bonus), (other_merit, other_bonus) = UCB.parts(node, side, 1).values()
    tie = (merit - other_merit) / (other_bonus - bonus) if bonus != other_bonus else 0
    return [round(tie * factor, 3) for factor in (0.99, 1.01)] if tie > 0 else []


def _nodes(rng: Random) -> Iterator[Case]:
    for side, exploration in product((MAX, MIN), (0, 1.4)):
        yield _case(_parent({3: (8, 4), 7: (2, 0)}), side, exploration)  # the lesson's example
        yield _case(_parent({4: (1, -side)}), side, exploration, late=True)
        yield _case(
            _parent({"b": (2, -9 * side), "a": (2, -9 * side)}), side, exploration, late=True
        )
    for width, side, usual in [*product((2, 2, 3, 5), (MAX, MIN), (0, 0.5, 1.4, 3))] * 7:
        counts = {move: rng.choice((1, 2, 3, 5, 8, 20, 60)) for move in rng.sample(range(7), width)}
        node = _parent({move: (n, rng.randint(-2 * n, 2 * n) / 2) for move, n in counts.items()})
        for exploration in [usual, *(_close_calls(node, side) if width == 2 else [])]:
            *_, second, best = sorted(UCB.scores(node, side, exploration).values())
            if best - second > SMALLEST_GAP:
                yield _case(node, side, exploration, late=exploration != usual)


def check_ucb(trial: Trial) -> None:
    """The answer picks a move with the highest upper confidence bound, and changes nothing."""

    def through(function: Function, node: Node, side: Player, exploration: float) -> Any:
        own = replace(node, children={move: replace(c) for move, c in node.children.items()})
        random.seed(node.visits)  # so that an answer that draws lots does the same every time
        move = function(own, side, exploration)
        if own != node:
            tip = "Choosing a move must leave the visits, totals and children as they were."
            trial.fail("Your function changed the tree.", mistake=Mistake("changed-tree", tip))
        return move

    mistakes = [Mistake(id, TIPS[id], model) for id, model in MODELS]
    trial.compare(trial.cases(_nodes), UCB, mistakes=mistakes, why=arithmetic, through=through)
