"""The checks of `lookahead` and `tree_value`, which are given a tree as a nested list."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import mean
from typing import Any

from gamecore import MAX, MIN, TreeGame
from gamecore.grading.kit import AnyGame, Case, OneOf, Raised, SearchProblem, Trial

from .faults import LOOPS, SIDES, SIGNS, models
from .judging import check_results
from .model import PLAIN
from .pictures import reason
from .questions import Question
from .tips import mistake
from .trees import Nested, planned, random_plan

LEAVES = [(), (), (-2, 0, 0.5, 0.25), (-500, -400, 400, 500)]
"""Different numbers, ties and fractions, and numbers beyond a modest starting value."""


class Replies(Case):
    """A list of moves, each a list of replies."""

    def __init__(self, tree: Nested) -> None:
        super().__init__(tree, show=TreeGame(tree), size=sum(map(len, tree)))

    def smaller(self) -> Iterator[Case]:
        for plan in planned(self.args[0]).smaller():
            if len(plan.children) > 1 and all(child.children for child in plan.children):
                yield Replies(plan.nested())


def _best(tree: Nested) -> OneOf:
    return OneOf(Question.on(planned(tree)).best_moves())


def _value(tree: Nested) -> float:
    return Question.on(planned(tree)).problem.solution.value


def _favouring(score: Callable[[Any], Any]) -> Callable[[Nested], OneOf]:
    """A look ahead that takes any move whose list of replies scores highest."""
    return lambda tree: OneOf(
        n for n, part in enumerate(tree) if score(part) == max(map(score, tree))
    )


def _starting_at(start: float) -> Callable[[Nested], OneOf]:
    return lambda tree: (
        _best(tree) if _value(tree) > start else OneOf([None, *range(-1, len(tree))])
    )


LOOKAHEAD_MISTAKES = [
    mistake("value-for-move", _value),
    mistake("list-for-move", lambda tree: OneOf(tree[move] for move in _best(tree).choices)),
    mistake("always-highest", _favouring(max)),
    mistake("always-lowest", _favouring(lambda replies: -min(replies))),
    mistake("swapped", _favouring(lambda replies: -max(replies))),
    mistake("averages", _favouring(mean)),
    mistake("averages", _favouring(sum)),
    mistake("first-reply", _favouring(lambda replies: replies[0])),
    mistake("last-move", lambda tree: len(tree) - 1),
    mistake("first-move", lambda tree: 0),
    *(mistake("start-value", _starting_at(start)) for start in (-100, -1, 0)),
]


def check_lookahead(trial: Trial) -> None:
    def make(rng: Random) -> Iterator[Case]:
        yield from map(Replies, ([[3, 5], [2, 9]], [[-8, 20], [-1], [4, -3]], [[4, 2]]))
        for leaves in LEAVES * 25:
            yield Replies(random_plan(rng, 2, widths=(2, 2, 3, 4), leaves=leaves).nested())

    def why(tree: Nested) -> str:
        return reason(Question.on(planned(tree)))

    trial.compare(trial.cases(make), _best, why=why, mistakes=LOOKAHEAD_MISTAKES)


class RoseTree(Question):
    wants_move = False

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        return trial.call(self.game.plan.nested(), self.state.player == MAX)

    def code(self, name: str) -> str:
        return f"{name}({self.game.tree}, {self.state.player == MAX})"

    def departure(self, trial: Trial, judgement: Any) -> str:
        return ""  # the answer never asks the game anything, so there are no calls to go by


def _flipping_in_loop(problem: SearchProblem, *, last_chooses: bool) -> float:
    def value(state: Any, maximising: bool) -> Any:
        if not state.children:
            return state.value
        turns = [maximising == bool(place % 2) for place in range(len(state.children))]
        choose = max if (turns[-1] if last_chooses else maximising) else min
        return choose(map(value, state.children, turns))

    return float(value(problem.state, problem.state.player == MAX))


VALUE_MISTAKES = [
    mistake("leaf-or-list", Raised(TypeError, "'list'|not iterable|has no len")),
    mistake("flips-in-loop", partial(_flipping_in_loop, last_chooses=False)),
    mistake("flips-in-loop", partial(_flipping_in_loop, last_chooses=True)),
    *models(SIDES | LOOPS | SIGNS, PLAIN),
]


def check_tree_value(trial: Trial) -> None:
    def make(rng: Random) -> Iterator[RoseTree]:
        plans = [planned(tree) for tree in (7, 0, -0.5, [[3, 5], [2, 9]], [5, 1, 0, 2, 7])]
        for depth in (1, 1, 2, 2, 3, 3, 4):
            plans += [random_plan(rng, depth, leaves=leaves, ends_early=0.2) for leaves in LEAVES]
        plans += [random_plan(rng, 8, widths=(1, 1, 2)) for _ in range(3)]
        return (RoseTree.on(plan, first) for plan in plans for first in (MAX, MIN))

    check_results(trial, trial.cases(make), VALUE_MISTAKES)
