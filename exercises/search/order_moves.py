"""The check of a function that sorts moves by their promise."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from gamecore import MIN, Checkers, TicTacToe, bots
from gamecore.grading.kit import Case, Mistake, Spelled, Trial, random_states, side_name

from ..evaluation.greedy import scores_after


def _sorted(for_max: int, for_min: int, game: Any, state: Any, evaluate: Any) -> list[Any]:
    """The moves in order of their scores, times a number that depends on the side to move."""
    scores = scores_after(game, state, evaluate)
    sign = for_min if game.player(state) == MIN else for_max
    return sorted(scores, key=lambda move: sign * scores[move])


def _by_move(game: Any, state: Any, evaluate: Any) -> list[Any]:
    return sorted(game.moves(state), reverse=game.player(state) != MIN)


LAST_MOVES = ["OOX.X....", ".X..OXOX.", "XOXXOOOX."]
"""A move ends the game here, and it scores best, so an answer that tries wins first is safe."""
MISTAKES = [
    Mistake("worst-first", "Your order is exactly backwards.", partial(_sorted, 1, -1)),
    Mistake("high-first", "You put high scores first even for MIN.", partial(_sorted, -1, -1)),
    Mistake("low-first", "You put low scores first even for MAX.", partial(_sorted, 1, 1)),
    Mistake("unsorted", "The children's scores do not affect your order.", partial(_sorted, 0, 0)),
    Mistake("by-move", "Your order follows the moves' names, not the children's scores.", _by_move),
]


def _goes_on(game: Any, state: Any) -> bool:
    """Whether no move ends the game, so that it is no matter how an answer ranks a win."""
    return not any(game.is_over(game.play(state, move)) for move in game.moves(state))


def cases(rng: Random) -> Iterator[Case]:
    board, checkers = TicTacToe(), Checkers()
    lines = Spelled(bots.open_lines(board), "bots.open_lines(game)")
    table = Spelled(bots.piece_table(checkers), "bots.piece_table(game)")
    tenths = Spelled(lambda s: lines.value(s) / 10, "lambda s: bots.open_lines(game)(s) / 10")
    kinds: list[Any] = [(board, lines, 8), (checkers, table, 30), (board, tenths, 5)]
    for level, (game, evaluate, end) in enumerate(kinds):
        for state in random_states(game, rng, 20, plies=range(end), where=partial(_goes_on, game)):
            yield Case(game, state, evaluate, size=100 * level + (len(game.moves(state)) or 50))
    for text in LAST_MOVES:
        yield Case(board, board.parse_state(text), lines, size=60)
    yield Case(checkers, checkers.start(), table, size=150)


def check_order_moves(trial: Trial) -> None:
    def judge(case: Case) -> None:
        game, state, _ = case.args
        moves, scores, side = trial.call(*case.args), scores_after(*case.args), game.player(state)
        why = f"It is {side_name(game, side)}'s turn. The moves lead to these scores: {scores}."
        is_list = isinstance(moves, list | tuple)
        if not is_list or sorted(moves, key=repr) != sorted(scores, key=repr):
            problem = "Your function should return a list that holds each legal move once."
            trial.fail(problem, actual=moves, why=why)
        for earlier, later in pairwise(moves):
            if side * scores[earlier] < side * scores[later]:
                problem = f"You try {earlier} before {later}, which looks better for the mover."
                trial.fail(problem, actual=moves, why=why)

    def observe(function: Callable[..., Any], case: Case) -> list[float]:
        return list(map(scores_after(*case.args).__getitem__, function(*case.args)))

    trial.test(trial.cases(cases), judge, mistakes=MISTAKES, observe=observe)
