"""The check that a tic-tac-toe bot always plays a best move, and finds it quickly."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import Any

from gamecore import MAX, MIN, TicTacToe
from gamecore.grading.kit import (
    NO_RETURN,
    OneOf,
    TicTacToeState,
    Trial,
    line_of_play,
    random_states,
    same,
)

from .faults import LOOPS, MOVES, ON_BOARDS, SIDES, SIGNS, models
from .model import LAST_OF_EQUALS, PLAIN
from .questions import Question
from .tips import mistake

BOARD = TicTacToe()
MOVES_A_TURN = 30_000
VALUE_FOR_MOVE = mistake("value-for-move", lambda problem: (None, problem.solution.value))
MISTAKES = [
    VALUE_FOR_MOVE,
    *models(SIDES | MOVES | ON_BOARDS | SIGNS | LOOPS, PLAIN, LAST_OF_EQUALS),
]


class Counting(TicTacToe):
    """Tic-tac-toe that ends the check once a turn has taken too many calls of `play`."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self.plays = trial, 0

    def play(self, state: TicTacToeState, move: int) -> TicTacToeState:
        self.plays += 1
        if self.plays > MOVES_A_TURN:
            problem = f"Your bot called `game.play` over {MOVES_A_TURN:,} times for one move."
            self._trial.fail(problem, mistake=mistake("too-slow"))
        return super().play(state, move)


@cache
def _position(state: TicTacToeState) -> Question:
    return Question(BOARD, state)


def late_positions(rng: Random) -> Iterator[Question]:
    for plies, count in ((8, 4), (7, 16), (6, 30), (5, 30), (4, 30), (3, 10)):
        yield from (Question(BOARD, s) for s in random_states(BOARD, rng, count, plies=[plies]))


def check_perfect_bot(trial: Trial) -> None:
    """Try some late positions, which are easy to read, and then every line of opposition."""
    played: dict[TicTacToeState, int] = {}

    def judge(case: Question) -> None:
        game.plays = 0
        move = trial.call(game, case.state)
        if not same(move, OneOf(BOARD.moves(case.state))) or isinstance(move, float):
            known = mistake("pair-for-move") if isinstance(move, tuple) else None
            known = NO_RETURN if move is None else known
            trial.fail("That is not a legal move.", actual=move, mistake=known)
        if case.problem.worth(int(move)) != case.problem.solution.value:
            _fail_blunder(trial, case, int(move))
        played[case.state] = int(move)

    def observe(function: Callable[..., Any], case: Question) -> Any:
        return (
            trial.call(BOARD, case.state) if function == trial.call else function(case.problem)[1]
        )

    game = Counting(trial)
    trial.test(trial.cases(late_positions), judge, mistakes=MISTAKES, observe=observe)
    game = Counting(trial)  # a cache that goes by the game is empty again
    for side in (MAX, MIN):
        states = [BOARD.start()]
        while states := [state for state in dict.fromkeys(states) if BOARD.moves(state)]:
            if BOARD.player(states[0]) == side:
                trial.test(map(_position, states), judge)
                states = [BOARD.play(state, played[state]) for state in states]
            else:
                states = [BOARD.play(s, move) for s in states for move in BOARD.moves(s)]
    trial.summary = "Your bot met every possible opponent, as X and as O, and never went wrong."


def _fail_blunder(trial: Trial, case: Question, move: int) -> None:
    side, after = BOARD.player(case.state), _position(BOARD.play(case.state, move))
    values = (position.problem.solution.value for position in (case, after))
    could, gets = (("loss", "draw", "win")[int(side * value) + 1] for value in values)
    line = [move, *after.problem.solution.line]
    trial.fail(
        f"Here your bot can force a {could}, but its move allows a {gets}.",
        expected=OneOf(case.best_moves()),
        actual=move,
        why=lambda: f"With best play after it: {line_of_play(BOARD, case.state, line)}.",
    )
