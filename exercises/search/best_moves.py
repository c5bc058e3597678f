"""The check of a function that lists all the equally good moves."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import NO_RETURN, Mistake, OneOf, Trial, same

from .full_depth import boards
from .judging import best_moves
from .mistakes import CRASHES
from .pictures import reason, solved
from .questions import Question
from .trees import random_plan

NOT_A_LIST = Mistake("not-a-list", "Return a list, even when it holds one move or none.")
NOT_MOVES = Mistake(
    "not-moves",
    "The list should hold this position's own moves: not their places in a list, values, states "
    "or the opponent's replies.",
)
Scores = list[float]
"""What each move is worth to the player who makes it."""
KEEPING: list[tuple[str, str, Callable[[Scores, int, int], bool]]] = [
    (
        "empty",
        "Your list is always empty: no move passes your test. `minimax` returns a pair, and it is "
        "only the values that must be equal.",
        lambda scores, n, side: False,
    ),
    ("keeps-all", "You keep every move, good or bad.", lambda scores, n, side: True),
    (
        "wrong-side",
        "You keep the moves that are worst for the player to move.",
        lambda scores, n, side: scores[n] == min(scores),
    ),
    (
        "wrong-side",
        "You keep the moves with the highest value even on MIN's turn, and MIN wants it low.",
        lambda scores, n, side: scores[n] == (max if side == MAX else min)(scores),
    ),
    (
        "one-way-test",
        "On one player's turn you keep every move. `>=` and `<=` each suit only one player: a best "
        "move's value is equal to the state's.",
        lambda scores, n, side: side == MIN or scores[n] == max(scores),
    ),
    (
        "one-way-test",
        "On MAX's turn you keep every move. A best move's value is equal to the state's.",
        lambda scores, n, side: side == MAX or scores[n] == max(scores),
    ),
    (
        "drops-ties",
        "You keep only the first of the best moves. Any that equals it belongs there too.",
        lambda scores, n, side: n == scores.index(max(scores)),
    ),
    (
        "drops-ties",
        "You keep only the last of the best moves. Any that equals it belongs there too.",
        lambda scores, n, side: scores[n] == max(scores) and scores[n] not in scores[n + 1 :],
    ),
    *(
        ("keeps-worse", "When a better move turns up, the worse ones stay in your list.", keeps)
        for keeps in (
            lambda scores, n, side: scores[n] == max(scores[: n + 1]),
            lambda scores, n, side: scores[n] == max(scores[n:]),
        )
    ),
    (
        "only-wins",
        "You keep only the moves that win. Where none does, the best of the rest are wanted.",
        lambda scores, n, side: scores[n] == 1,
    ),
]


def _keeping(keeps: Callable[[Scores, int, int], bool]) -> Callable[[Any, Any], list[Any]]:
    def model(game: Any, state: Any) -> list[Any]:
        problem, moves, side = Question(game, state).problem, game.moves(state), game.player(state)
        scores = [side * problem.worth(move) for move in moves]
        return [move for n, move in enumerate(moves) if keeps(scores, n, side)]

    return model


MISTAKES = [Mistake(id, tip, _keeping(keeps)) for id, tip, keeps in KEEPING]


def trees(rng: Random) -> Iterator[Question]:
    yield from Question.for_each_side(0, [-999, -999])
    for depth in [1, 1, 2, 2, 3] * 3:
        for leaves in [(-1, 0, 1), (-3, 0, 2, 5), (-0.5, 0.25, 0.75)]:
            plan = random_plan(rng, depth, widths=(2, 3, 4), leaves=leaves, ends_early=0.3)
            yield from (Question.on(plan, first) for first in (MAX, MIN))


def check_best_moves(trial: Trial) -> None:
    def judge(case: Question) -> None:
        moves, wanted = case.attempt(trial)[0], best_moves(case)
        if not isinstance(moves, list | tuple | set):
            problem = "Your function should return a list of moves."
            mistake = NO_RETURN if moves is None else NOT_A_LIST
            trial.fail(problem, expected=wanted, actual=moves, mistake=mistake)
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
                mistake=None if all(same(move, legal) for move in extra) else NOT_MOVES,
                show=lambda: solved(case, [(move,) for move in extra], "a move that is not best"),
            )

    def observe(function: Callable[..., Any], case: Question) -> list[Any]:
        return sorted(function(*case.args))

    for make in (trees, boards):
        trial.test(trial.cases(make), judge, mistakes=[*MISTAKES, *CRASHES], observe=observe)
