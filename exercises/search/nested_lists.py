"""The checks of `lookahead` and `tree_value`, which are given a tree as a nested list."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import mean
from typing import Any

from gamecore import MAX, MIN, TreeGame
from gamecore.grading.kit import Case, Mistake, OneOf, Raised, Trial

from .judging import best_moves
from .mistakes import LOOPS, SIDES, SIGNS, fault, models
from .model import PLAIN
from .pictures import reason
from .questions import Question
from .trees import Nested, Node, planned, random_plan

LEAVES = [(), (), (-2, 0, 0.5, 0.25), (-(10**10), -(10**11), 10**10, 10**11)]
"""Different numbers, ties and fractions, and numbers beyond any likely starting value."""


def _question(tree: Nested, maximising: bool = True) -> Question:
    game = TreeGame(tree, first=MAX if maximising else MIN)
    return Question(game, game.start())


def _value(tree: Nested, maximising: bool = True) -> float:
    return _question(tree, maximising).problem.solution.value


def _favouring(score: Any) -> Callable[[Nested], OneOf]:
    """A look ahead that takes any move whose list of replies scores highest."""
    return lambda tree: OneOf(
        move for move, replies in enumerate(tree) if score(replies) == max(map(score, tree))
    )


def _best(tree: Nested) -> OneOf:
    return OneOf(best_moves(_question(tree)))


def _starting_at(start: float) -> Callable[[Nested], OneOf]:
    return lambda tree: _best(tree) if _value(tree) > start else OneOf([None, -1, *range(9)])


LOOKAHEAD_MISTAKES = [
    Mistake("value-for-move", "That is the best move's value. Return its index.", _value),
    Mistake(
        "list-for-move",
        "That is the best move's list of replies. Return its index.",
        lambda tree: OneOf(tree[move] for move in _best(tree).choices),
    ),
    Mistake(
        "off-by-one",
        "Your index is one too high. The moves are numbered from 0.",
        lambda tree: OneOf(move + 1 for move in _best(tree).choices),
    ),
    *(
        Mistake(id, tip, _favouring(score))
        for id, tip, score in [
            ("hopeful", "You chase the highest leaf, but it is MIN who replies.", max),
            ("averages", "MIN does not reply at random, but as well as it can.", mean),
            ("averages", "Only one reply gets played: do not add them up.", sum),
            (
                "swapped",
                "You have the players the wrong way round: MAX moves first, and wants it high.",
                lambda replies: -max(replies),
            ),
            (
                "one-sided",
                "You find each move's worst case, but then pick the lowest. Who makes that choice?",
                lambda replies: -min(replies),
            ),
            (
                "first-reply",
                "You judge each move by the first number in its list, as `max` and `>` do when "
                "given whole lists. Which number would MIN pick?",
                lambda replies: replies[0],
            ),
            (
                "last-reply",
                "You judge each move by the last number in its list, not by the lowest.",
                lambda replies: replies[-1],
            ),
        ]
    ),
    Mistake(
        "last-move",
        "You always return the last index, whichever move is best.",
        lambda tree: len(tree) - 1,
    ),
    Mistake("first-move", "You always return 0, whichever move is best.", lambda tree: 0),
    *(
        Mistake(
            "start-value",
            f"You go wrong only when no move is better than {words}. What does your best start at?",
            _starting_at(start),
        )
        for start, words in ((-(10**9), "some very low number"), (-1, "about 0"), (0, "0"))
    ),
]


class Replies(Case):
    """A tree of moves and replies."""

    def __init__(self, tree: Nested) -> None:
        super().__init__(tree, show=TreeGame(tree), size=sum(map(len, tree)))

    def smaller(self) -> Iterator[Case]:
        for plan in planned(self.args[0]).smaller():
            if len(plan.children) > 1 and all(child.children for child in plan.children):
                yield Replies(plan.nested())


def check_lookahead(trial: Trial) -> None:
    def make(rng: Random) -> Iterator[Case]:
        yield from map(Replies, ([[3, 5], [2, 9]], [[-8, 20], [-1], [4, -3]], [[4, 2]]))
        for leaves in LEAVES * 25:
            yield Replies(random_plan(rng, 2, widths=(2, 2, 3, 4), leaves=leaves).nested())

    def why(tree: Nested) -> str:
        return reason(_question(tree))

    trial.compare(trial.cases(make), _best, why=why, mistakes=LOOKAHEAD_MISTAKES)


class RoseTree(Case):
    """A tree of any shape, and whether MAX chooses at the top."""

    def __init__(self, plan: Node, maximising: bool) -> None:
        game = TreeGame(plan.nested(), first=MAX if maximising else MIN)
        super().__init__(game.tree, maximising, show=game, size=len(list(plan.walk())))
        self.plan = plan

    def smaller(self) -> Iterator[Case]:
        maximising = self.args[1]
        yield from (RoseTree(child, not maximising) for child in self.plan.children)
        yield from (RoseTree(plan, maximising) for plan in self.plan.smaller())


def _flipping_in_loop(last_chooses: bool) -> Callable[[Nested, bool], Any]:
    def value(tree: Nested, maximising: bool) -> Any:
        if not isinstance(tree, list):
            return tree
        turns = [maximising == bool(place % 2) for place in range(len(tree))]
        return sorted(map(value, tree, turns))[-(turns[-1] if last_chooses else maximising)]

    return value


def _on_lists(mistake: Mistake) -> Mistake:
    return Mistake(mistake.id, mistake.tip, lambda *args: mistake.like(_question(*args).problem)[0])


ADDS_UP = fault(
    "adds-up",
    "You add the children's values together. A player picks just one of them.",
    start=lambda at: 0,
    child_value=lambda at: at.best + at.child.best,
    is_better=lambda at: True,
)
VALUE_MISTAKES = [
    Mistake(
        "leaf-or-list",
        "A number and a list have been mixed up. Any child may be either, at any depth, and a "
        "number need not be a whole one.",
        Raised(TypeError, r"'list'|not iterable|has no len"),
    ),
    *(
        Mistake(
            "flips-in-loop",
            "`maximising` changes each time round your loop, but all of a node's children have "
            "the same player. Leave the variable as it is.",
            _flipping_in_loop(last_chooses),
        )
        for last_chooses in (False, True)
    ),
    *map(_on_lists, models([*SIDES, *LOOPS, *SIGNS, ADDS_UP], PLAIN)),
]


def check_tree_value(trial: Trial) -> None:
    def make(rng: Random) -> Iterator[Case]:
        plans = [planned(tree) for tree in (7, 0, -0.5, [[3, 5], [2, 9]], [5, 1, 0, 2, 7])]
        for depth in (1, 1, 2, 2, 3, 3, 4):
            plans += [random_plan(rng, depth, leaves=leaves, ends_early=0.2) for leaves in LEAVES]
        plans += [random_plan(rng, 8, widths=(1, 1, 2)) for _ in range(3)]
        return (RoseTree(plan, maximising) for plan in plans for maximising in (True, False))

    def why(tree: Nested, maximising: bool) -> str:
        if not isinstance(tree, list):
            return "A leaf is worth its own number, whoever is to move."
        return reason(_question(tree, maximising))

    trial.compare(trial.cases(make), _value, why=why, mistakes=VALUE_MISTAKES)
