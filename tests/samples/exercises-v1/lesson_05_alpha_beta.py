"""Lesson 5: alpha-beta."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from gamecore import MAX, Checkers, TicTacToe, TreeGame, bots
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Evaluate,
    Lesson,
    Mistake,
    Trial,
    random_states,
    same,
    side_name,
)

lesson = Lesson("Alpha-beta")

lesson.by_hand(
    "prune_by_hand",
    TreeGame([[[5, 3], [8, 1]], [[[2, 9], [4, 12]], [7, 6]], [[6, 0], [10, -2]]]),
    points=2,
    prune=True,
    hints=[
        "Beside each node, jot down the `alpha` and `beta` that it gets from its parent. After "
        "every child, update the node's own bound and see whether the two have met.",
        "F is a MAX node whose parent, B, can already hold MAX to 5. What does F's first leaf say?",
        "When you reach K, MAX can already get 5 by playing to B. That is three levels up, but "
        "`alpha` has come down with you. There are five cuts in all.",
    ],
)


@lesson.exercise(
    "order_moves",
    points=3,
    hints=[
        "A move's promise is the evaluation of the state that it leads to.",
        "`sorted` takes a `key`, a function that gives each item's score, and `reverse=True` to "
        "put the highest first.",
        "Evaluations are always MAX's view. The best move comes first, so the direction of the "
        "sort depends on `game.player(state)`.",
    ],
)
def order_moves(trial: Trial) -> None:
    """Try the most promising moves first."""

    def make(rng: Random) -> Iterator[Case]:
        games: list[tuple[AnyGame, str, Sequence[int]]] = [
            (TicTacToe(), "open_lines", range(7)),
            (Checkers(), "piece_table", range(30)),
        ]
        for level, (game, name, plies) in enumerate(games):
            for state in random_states(game, rng, 30, plies=plies, where=partial(_goes_on, game)):
                size = 100 * level + len(game.moves(state))
                case = Case(game, state, getattr(bots, name)(game), size=size)
                case.call = case.code(trial.name).rpartition(", ")[0] + f", bots.{name}(game))"
                yield case

    cases = trial.cases(make)
    for case in trial.each(cases):
        game, state, _ = case.args
        moves, scores = trial.call(*case.args), _scores(*case.args)
        side = game.player(state)
        if not isinstance(moves, list | tuple) or sorted(moves, key=repr) != sorted(
            scores, key=repr
        ):
            problem = "Your function should return a list that holds each legal move once."
            trial.fail(problem, actual=moves, mistake=_not_the_moves(moves, list(scores)))
        for earlier, later in pairwise(moves):
            if side * scores[earlier] < side * scores[later]:
                mistake = trial.diagnose(cases, ORDER_MISTAKES, _scores_in_order)
                trial.fail(
                    f"You try {earlier} before {later}, which looks better for the side to move.",
                    actual=moves,
                    why=f"It is {side_name(game, side)}'s turn, and {side} wants a "
                    f"{'high' if side == MAX else 'low'} value. The position after {earlier} "
                    f"scores {scores[earlier]:g}, and after {later} it scores {scores[later]:g}.",
                    mistake=mistake or (UNSORTED if _ignores_scores(trial, case) else None),
                )


def _goes_on(game: AnyGame, state: Any) -> bool:
    """Whether no move ends the game, so that it is no matter how an answer ranks a win."""
    children = [game.play(state, move) for move in game.moves(state)]
    return bool(children) and not any(map(game.is_over, children))


def _scores(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> dict[Any, float]:
    return {move: evaluate(game.play(state, move)) for move in game.moves(state)}


def _scores_in_order(function: Callable[..., Any], case: Case) -> list[float]:
    return list(map(_scores(*case.args).__getitem__, function(*case.args)))


def _ignores_scores(trial: Trial, case: Case) -> bool:
    """Whether the answer gives the same order when every score is turned upside down."""
    game, state, evaluate = case.args
    return same(trial.call(game, state, lambda child: -evaluate(child)), trial.call(*case.args))


def _not_the_moves(given: Any, legal: list[Any]) -> Mistake:
    if given is None:
        return Mistake(NO_RETURN.id, f"{NO_RETURN.tip} Note that `list.sort` returns `None`.")
    if not isinstance(given, list | tuple):
        return Mistake("not-a-list", "Return every move, since the search may need them all.")
    if len(given) < len(legal) and all(move in legal for move in given):
        return Mistake("drops-moves", "Some moves are lost. Two moves can have the same score.")
    return Mistake("not-moves", "The list should hold just moves: not scores, states or pairs.")


def _misordered(direction: Callable[[int], int]) -> Callable[..., list[Any]]:
    def order(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> list[Any]:
        scores = _scores(game, state, evaluate)
        return sorted(scores, key=lambda move: direction(game.player(state)) * scores[move])

    return order


ORDER_MISTAKES = [
    Mistake(
        "worst-first",
        "Your order is exactly backwards, which makes alpha-beta prune least.",
        _misordered(lambda side: side),
    ),
    *(
        Mistake(
            "one-sided",
            "You sort the same way for both players. What is best for MIN?",
            _misordered(direction),
        )
        for direction in (lambda side: 1, lambda side: -1)
    ),
]
UNSORTED = Mistake(
    "unsorted",
    "The scores make no difference to your order. Do you score the state after each move, rather "
    "than the one before? And `sorted` changes nothing: do you keep the list that it returns?",
)
