"""The check of a function that sorts moves by their promise."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, TicTacToe, bots
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Evaluate,
    Mistake,
    RecordingGame,
    Spelled,
    Trial,
    random_states,
    side_name,
)

from .tips import mistake


def _scores(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> dict[Any, float]:
    return {move: evaluate(game.play(state, move)) for move in game.moves(state)}


def _sorted_by(key: Callable[[Any, float, int], Any], reversed_for: int = 0) -> Callable[..., Any]:
    """A model that sorts by some mix of a move, its score and the side to move."""

    def order(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> list[Any]:
        scores, side = _scores(game, state, evaluate), game.player(state)
        moves = sorted(scores, key=lambda move: key(move, scores[move], side))
        return moves[::-1] if side == reversed_for else moves

    return order


MISTAKES = [
    mistake("worst-first", _sorted_by(lambda move, score, side: side * score)),
    mistake("highest-first", _sorted_by(lambda move, score, side: -score)),
    mistake("lowest-first", _sorted_by(lambda move, score, side: score)),
    *(mistake("unsorted", _sorted_by(lambda *_: 0, side)) for side in (0, MAX)),
    *(mistake("sorted-by-move", _sorted_by(lambda move, *_: move, side)) for side in (MAX, MIN)),
]


def _goes_on(game: AnyGame, state: Any) -> bool:
    """Whether no move ends the game, so that it is no matter how an answer ranks a win."""
    return not any(game.is_over(game.play(state, move)) for move in game.moves(state))


def cases(rng: Random) -> Iterator[Case]:
    board, checkers = TicTacToe(), Checkers()
    lines = bots.open_lines(board)
    table = Spelled(bots.piece_table(checkers), "bots.piece_table(game)")
    tenths = Spelled(lambda state: lines(state) / 10, "lambda s: bots.open_lines(game)(s) / 10")
    kinds: list[tuple[AnyGame, Spelled, Sequence[int]]] = [
        (board, Spelled(lines, "bots.open_lines(game)"), range(8)),
        (checkers, table, range(30)),
        (board, tenths, range(5)),
    ]
    for level, (game, evaluate, plies) in enumerate(kinds):
        for state in random_states(game, rng, 20, plies=plies, where=partial(_goes_on, game)):
            yield Case(game, state, evaluate, size=100 * level + (len(game.moves(state)) or 50))
    yield Case(checkers, checkers.start(), table, size=150)


def check_order_moves(trial: Trial) -> None:
    def judge(case: Case) -> None:
        game, state, evaluate = case.args
        recorder = RecordingGame(game)
        moves = trial.call(game, state, recorder.watch(evaluate))
        scores, side = _scores(*case.args), game.player(state)
        is_list = isinstance(moves, list | tuple)
        if not is_list or sorted(moves, key=repr) != sorted(scores, key=repr):
            problem = "Your function should return a list that holds each legal move once."
            trial.fail(problem, actual=moves, mistake=_not_the_moves(moves, scores))
        for earlier, later in pairwise(moves):
            if side * scores[earlier] < side * scores[later]:
                mover = side_name(game, side)
                trial.fail(
                    f"You try {earlier} before {later}, which looks better for the side to move.",
                    actual=moves,
                    mistake=mistake("scores-the-parent") if recorder.leaves() == [state] else None,
                    why=f"It is {mover}'s turn, and {mover} wants a "
                    f"{'high' if side == MAX else 'low'} value. The position after {earlier} "
                    f"scores {scores[earlier]:g}, and after {later} it scores {scores[later]:g}.",
                )

    def observe(function: Callable[..., Any], case: Case) -> list[float]:
        return list(map(_scores(*case.args).__getitem__, function(*case.args)))

    trial.test(trial.cases(cases), judge, mistakes=MISTAKES, observe=observe)


def _not_the_moves(given: Any, scores: dict[Any, float]) -> Mistake | None:
    if given is None:
        return Mistake(NO_RETURN.id, f"{NO_RETURN.tip} Note that `list.sort` returns `None`.")
    if not isinstance(given, list | tuple):
        return mistake("not-a-list")
    if not all(move in list(scores) for move in given):
        return mistake("not-moves")
    has_one_of_each = sorted(scores[move] for move in given) == sorted(set(scores.values()))
    return mistake("drops-ties") if has_one_of_each else None
