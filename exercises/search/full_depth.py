"""The checks of `minimax` and `alphabeta`, which search to the end of the game."""

from collections.abc import Iterable, Iterator
from copy import copy
from random import Random
from typing import Any

from gamecore import MAX, MIN, TicTacToe, TreeGame
from gamecore.grading.kit import AnyGame, Trial, random_states

from .faults import LOOPS, MOVES, ON_BOARDS, SIDES, SIGNS, WASTE, WINDOWS, models
from .judging import advise_on_repeats, check_effort, check_results, tried
from .model import BY_VALUE, FAIL_HARD, FROM_BOUNDS, LAST_OF_EQUALS, NEGAMAX, PLAIN, PRUNING
from .questions import Question
from .trees import Tree, forced, planned, random_plan, transposing_plans

BOARD = TicTacToe()
EXAMPLES = [[[3, 5], [2, 9]], [[3, 5], [3, 0]]]
RARITIES = [
    [[3, 0], [3, 5]],  # a tie, then the best move
    [[[[5]]], [[[2, 7], [9]]]],  # a cut-off whose reason is three plies up
    [[4], [4, 2], [3]],  # a bound that looks like a tie
    [[2], [4], [6, 4, 0]],
    [0, [0, -2], -3],
    [5, 1],  # a "win" after something better
    [[-5, -1], -3],
    [-999, -999.5],  # beyond most starting values
    [[999.5, 999], 0],
    [2, 3, 4, 0, 5, 6, 7, 8, 9, 10, 12, 11],
    0,
    7,
    *([2, forced(plies, 8)] for plies in (5, 7, 10)),  # long games
]
MISTAKES = [
    *models(SIDES | LOOPS, PLAIN, LAST_OF_EQUALS, PRUNING, FROM_BOUNDS),
    *models(SIGNS, PLAIN, PRUNING, NEGAMAX),
    *models(WINDOWS, PRUNING, BY_VALUE, FROM_BOUNDS, FAIL_HARD, NEGAMAX),
    *models(MOVES, PLAIN, LAST_OF_EQUALS, PRUNING),
]
BOARD_MISTAKES = models(ON_BOARDS, PLAIN, LAST_OF_EQUALS)
PRUNING_MISTAKES = sorted(
    models(WASTE, PRUNING, BY_VALUE, NEGAMAX),
    key=lambda known: known.id == "bound-stuck",  # it claims most, so any other that fits wins
)


class Midway(Question):
    """A question about a state below the top of a tree."""

    stands_for = "from-start"


class AfterAnotherGame(Question):
    """A question about states that were just searched in a game with the opposite utilities."""

    template = (
        "other = TreeGame(game.tree, first=state.player)\nother.utility = lambda s: -s.value\n"
        "{name}(other, state)\n{name}(game, state)"
    )
    stands_for = "stale-table"

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        other = copy(self.game)
        other.utility = lambda state: -state.value
        trial.call(other, self.state)
        return trial.call(game, self.state)


def trees(rng: Random) -> Iterator[Question]:
    """Trees of every shape, with either side to move."""
    yield from Question.for_each_side(*EXAMPLES, *RARITIES)
    for first in (MAX, MIN):
        for depth in [1, 2, 2, 3, 3, 4] * 4:
            yield Question.on(random_plan(rng, depth), first)
            yield Question.on(random_plan(rng, depth, ends_early=0.3), first)
        for depth in [1, 2, 2, 3] * 3:
            for leaves in [(-1, 0, 1), (-3, 0, 2, 5), (-0.5, 0.25, 0.75)]:
                yield Question.on(random_plan(rng, depth, leaves=leaves), first)
        yield from (Question.on(plan, first) for plan in transposing_plans(rng, first))


def level_trees(rng: Random) -> Iterator[Question]:
    """Trees whose leaves are all equally deep, which are a fair test of pruning."""
    yield from Question.for_each_side(EXAMPLES[0], RARITIES[1])
    for depth in [2, 2, 3, 3, 4, 4] * 4 + [5, 5]:
        for first in (MAX, MIN):
            yield Question.on(random_plan(rng, depth, widths=(2, 2, 2, 3)), first)


def special_trees(rng: Random) -> Iterator[Question]:
    for first in (MAX, MIN, MAX, MIN):
        tree = Tree(random_plan(rng, 3, widths=[2]), first)
        yield Midway(tree, rng.choice(tree.start().children))
        yield AfterAnotherGame.on(random_plan(rng, 2, widths=[2]), first)


def boards(rng: Random) -> Iterator[Question]:
    states = random_states(BOARD, rng, 8, plies=range(5, 10), where=BOARD.is_over)
    for plies, count in ((8, 8), (7, 8), (6, 12), (5, 12), (4, 8), (3, 2)):
        states += random_states(BOARD, rng, count, plies=[plies])
    return (Question(BOARD, state) for state in [*states, BOARD.parse_state("X...O...X")])


def check_search(trial: Trial, *, prunes: bool) -> None:
    """One that assumes that turns alternate passes with advice, since the textbook's does."""
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(special_trees))
    check_results(trial, trial.cases(boards), BOARD_MISTAKES)
    check_effort(trial, trial.cases(level_trees), PRUNING_MISTAKES if prunes else ())
    _advise(trial)
    trial.summary = "The value and the move are right on every tree and tic-tac-toe position tried."
    if prunes:
        _advise_on_pruning(trial)
        trial.summary += " You look at no leaf that alpha-beta skips."


def _advise(trial: Trial) -> None:
    def gets_wrong(cases: Iterable[Question]) -> bool:
        return not all(case.is_right(tried(trial, case)) for case in cases)

    twice = map(TreeGame, ([{MAX: [2, 7]}, [4, {MIN: [3, 9]}]], [[5, {MIN: [3, 9]}], 4]))
    if gets_wrong(Question(game, game.start()) for game in twice):
        trial.advise(
            "Your search assumes that the players take turns, as they do in every game checked "
            "here. To handle one in which a side can move twice running, ask `game.player` at "
            "every node."
        )
    if gets_wrong(Question.for_each_side([-(10**12), -(10**11)])):
        trial.advise("Huge utilities beat your starting values. Nothing beats `math.inf`.")
    if gets_wrong(Question.for_each_side([1, 5])):
        trial.advise("You stop at 1 or -1 as at a win, but a `TreeGame` can hold bigger leaves.")
    advise_on_repeats(trial, Question.on(planned(EXAMPLES[0])))


def _advise_on_pruning(trial: Trial) -> None:
    if tried(trial, Question.on(planned([5, [[2, 3], [8, 9]]]))).avoidable:
        trial.advise(
            "You return the bound itself when a child falls short, yet cut only when a value is "
            "strictly beyond it. That is sound, but misses cut-offs: try cutting on equality."
        )
    elif tried(trial, Question.on(planned([[4, 4], [4, 4]]))).avoidable:
        trial.advise(
            "You cut off only when a value is strictly beyond the bound, which is sound. Cutting "
            "on equality too saves far more in a game with many ties, such as tic-tac-toe."
        )
