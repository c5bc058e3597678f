"""The check of minimax with a depth limit."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, TicTacToe, bots
from gamecore.grading.kit import (
    AnyGame,
    Mistake,
    Raised,
    SearchProblem,
    Spelled,
    Trial,
    random_states,
)
from gamecore.search import WIN

from .judging import advise_on_repeats, check_results
from .mistakes import DEPTHS, INDEX_FOR_MOVE, LOOPS, MOVES, SIDES, SIGNS, fault, models
from .model import LAST_OF_EQUALS, PLAIN, Call
from .questions import ScoredQuestion
from .trees import Node, planned, random_plan

STALEMATE = "k5/2K3/1Q4/6/6/6 b - -"
GUESS_AT_THE_END = 7
"""What the evaluation of a tree says of a finished game, which is no result that it can have."""


class Limited(ScoredQuestion):
    template = "{name}(game, state, {depth}, evaluate)"
    score_name = "evaluate"

    @cached_property
    def score(self) -> Spelled:
        if self.evaluation:
            return super().score
        code = super().score.code.replace("s.value", str(GUESS_AT_THE_END))
        return Spelled(lambda s: s.node.number if s.children else GUESS_AT_THE_END, code)

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(self.game, self.state, self.depth, self.score.value, win=WIN)

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        return trial.call(game, self.state, self.depth, score)


class AskedAgain(Limited):
    """A question about a position that was just searched less deeply, and with other guesses."""

    template = (
        "{name}(game, state, {depth}, lambda s: 0)\n{name}(game, state, 0, evaluate)\n"
        + Limited.template
    )
    stands_for = Mistake(
        "stale-table",
        "You gave a value from an earlier search. If you remember values, they hold only for the "
        "depth and the evaluation that produced them.",
    )

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        trial.call(game, self.state, self.depth, lambda state: 0)
        trial.call(game, self.state, 0, score)
        return trial.call(game, self.state, self.depth, score)


def _guess(at: Call) -> float:
    assert at.problem.evaluate
    return at.problem.evaluate(at.state)


def _ending(worth: Callable[[Call, float], float]) -> dict[str, Any]:
    """The change that gives a finished game another worth, from its utility."""
    return {"leaf": lambda at: _guess(at) if at.state.children else worth(at, at.state.value)}


OWN_FAULTS = [
    fault(
        "end-evaluated",
        "A finished game is given to `evaluate`, which only guesses. Use the real result.",
        leaf=_guess,
    ),
    fault(
        "limit-before-end",
        "A game that ends exactly at the depth limit is given to `evaluate`. Which of your two "
        "tests comes first?",
        _ending(lambda at, utility: _guess(at) if at.spent == at.problem.depth else WIN * utility),
    ),
    fault(
        "win-unscaled",
        "A finished game must be worth `WIN` times its utility, so that a win outranks any guess. "
        "You scale it by something else, or not at all.",
        *(_ending(lambda at, u, n=n: u and u * n) for n in (1, 100, 1000, 10**4, 10**6, inf)),  # type: ignore[misc]
    ),
    fault(
        "draw",
        "A draw does not get the value 0 from you. It is `WIN` times its utility like any other.",
        _ending(lambda at, utility: WIN * utility or _guess(at)),
        _ending(lambda at, utility: WIN * (utility or 1)),
        _ending(lambda at, utility: WIN * (utility or -1)),
    ),
    fault(
        "result-ignored",
        "You do not ask who won. A finished game's value depends on `game.utility(state)`.",
        _ending(lambda at, utility: WIN),
        _ending(lambda at, utility: WIN * at.player),
        _ending(lambda at, utility: -WIN * at.player),
    ),
    fault(
        "guess-scaled",
        "You multiply the evaluation by `WIN`. That is only for a real result.",
        leaf=lambda at: WIN * at.state.node.number,
    ),
    fault(
        "no-move-when-lost",
        "When every move loses you return no move, but a bot must still play one. A lost value "
        "does not beat the value that your best so far starts at.",
        start=lambda at: -at.side * WIN,
    ),
    fault(
        "no-recursion",
        "You evaluate each child at once. It needs its own search, with one ply less to go.",
        child_value=lambda at: _guess(at.child),
    ),
    fault(
        "may-pass",
        "A move has to beat the evaluation of the position itself, as if the player could pass. "
        "What could your best so far start at, that any first move improves on?",
        start=_guess,
    ),
]
MISTAKES = [
    Mistake(
        "utility-too-soon",
        "Only a finished game has a utility. At the depth limit the game is usually unfinished, "
        "and needs `evaluate`.",
        Raised(Exception, "has a utility"),
    ),
    *models([*OWN_FAULTS, *DEPTHS, *SIDES, *SIGNS, *LOOPS, *MOVES], PLAIN, LAST_OF_EQUALS),
]


def trees(rng: Random) -> Iterator[Limited]:
    for depth in (0, 1, 2):
        yield from Limited.for_each_side(-1, 0, 1, [-1, -1], [0, 1, 0], depth=depth)
    yield Limited.on(Node(0.25, (planned([0]),)), depth=0)
    for first in (MAX, MIN):
        for depth in [0, 1, 1, 2, 2, 3] * 4:
            for ends_early in (0, 0.3):
                plan = random_plan(rng, depth + 1, leaves=(-1, 0, 1), ends_early=ends_early)
                yield Limited.on(plan, first, depth=depth)
        for depth in (1, 2, 4):
            yield Limited.on(
                random_plan(rng, depth + 2, widths=[2], leaves=[0]), first, depth=depth
            )
            yield Limited.on(random_plan(rng, 2, leaves=(-1, 0, 1)), first, depth=depth + 1)


def repeats(rng: Random) -> Iterator[Limited]:
    return (AskedAgain.on(random_plan(rng, d + 1, leaves=[0]), depth=d) for d in (1, 1, 2, 2))


def boards(rng: Random) -> Iterator[Limited]:
    board, checkers, mini = TicTacToe(), Checkers(), Chess("mini")
    yield Limited(board, board.start(), 1, evaluation=bots.open_lines)
    for depth in (0, 1, 2, 3):
        for state in random_states(board, rng, 6, plies=range(3, 9)):
            yield Limited(board, state, depth, evaluation=bots.open_lines)
        for position in random_states(checkers, rng, 2, plies=range(8, 30)):
            yield Limited(checkers, position, depth, evaluation=bots.piece_table)
    yield Limited(mini, mini.parse_state(STALEMATE), 1, evaluation=bots.material)
    yield Limited(mini, mini.start(), 2, evaluation=bots.material)


def check_depth_limited(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(repeats))
    check_results(trial, trial.cases(boards), models([INDEX_FOR_MOVE], PLAIN, LAST_OF_EQUALS))
    advise_on_repeats(trial, Limited.on(planned([0, -1]), depth=1))
    trial.summary = "The value and the move are right on trees, and in three real games."
