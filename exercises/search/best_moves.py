"""The check of a function that lists all the equally good moves."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import NO_RETURN, OneOf, SearchProblem, Trial, same

from .full_depth import boards
from .judging import CRASHES
from .pictures import reason, solved
from .questions import Question
from .tips import mistake
from .trees import random_plan


def _keeping(keeps: Callable[[list[float], int, int], bool]) -> Callable[[Any, Any], list[Any]]:
    """A model that goes by what the moves are worth to the mover, a move's place, and the side."""

    def model(game: Any, state: Any) -> list[Any]:
        problem, moves, side = SearchProblem(game, state), game.moves(state), game.player(state)
        worths = [side * problem.worth(move) for move in moves]
        return [move for n, move in enumerate(moves) if keeps(worths, n, side)]

    return model


MISTAKES = [
    mistake("empty", lambda game, state: []),
    mistake("swapped", _keeping(lambda w, n, side: w[n] == min(w))),
    mistake(
        "always-highest", _keeping(lambda w, n, side: w[n] == (max if side == MAX else min)(w))
    ),
    mistake("one-way-test", _keeping(lambda w, n, side: side == MIN or w[n] == max(w))),
    mistake("one-way-test", _keeping(lambda w, n, side: side == MAX or w[n] == max(w))),
    mistake("drops-ties", _keeping(lambda w, n, side: n == w.index(max(w)))),
    mistake("keeps-worse", _keeping(lambda w, n, side: w[n] == max(w[: n + 1]))),
    mistake("keeps-worse", _keeping(lambda w, n, side: w[n] == max(w[n:]))),
    *CRASHES,
]


def trees(rng: Random) -> Iterator[Question]:
    yield from Question.for_each_side(0, [-999, -999])
    for depth in [1, 1, 2, 2, 3] * 3:
        for leaves in [(-1, 0, 1), (-3, 0, 2, 5), (-0.5, 0.25, 0.75)]:
            plan = random_plan(rng, depth, widths=(2, 3, 4), leaves=leaves, ends_early=0.3)
            yield from (Question.on(plan, first) for first in (MAX, MIN))


def check_best_moves(trial: Trial) -> None:
    def judge(case: Question) -> None:
        moves, wanted = case.attempt(trial)[0], case.best_moves()
        if not isinstance(moves, list | tuple | set):
            problem = "Your function should return a list of moves."
            known = NO_RETURN if moves is None else mistake("not-a-list")
            trial.fail(problem, expected=wanted, actual=moves, mistake=known)
        if not same(sorted(moves, key=repr), wanted):
            extra = [move for move in moves if not same(move, OneOf(wanted))]
            legal = OneOf(case.game.moves(case.state))
            trial.fail(
                "Your list holds something other than a best move."
                if extra
                else "Your list should hold each best move once.",
                expected=wanted,
                actual=moves,
                why=lambda: reason(case),
                mistake=None if all(same(move, legal) for move in extra) else mistake("not-moves"),
                show=lambda: solved(case, [(move,) for move in extra], "a move that is not best"),
            )

    def observe(function: Callable[..., Any], case: Question) -> list[Any]:
        return sorted(function(*case.args))

    for make in (trees, boards):
        trial.test(trial.cases(make), judge, mistakes=MISTAKES, observe=observe)
