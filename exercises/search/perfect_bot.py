"""The check that a tic-tac-toe bot always plays a best move, and finds it quickly."""

from collections.abc import Iterator
from functools import cache
from numbers import Integral
from random import Random

from gamecore import MAX, MIN, TicTacToe
from gamecore.grading.kit import Mistake, OneOf, TicTacToeState, Trial, random_states

from .pictures import reason
from .questions import Question

BOARD, MOVES_A_TURN = TicTacToe(), 30_000
TOO_SLOW = Mistake(
    "too-slow",
    "The same positions are searched again and again. Remember their values: it is the recursive "
    "function that needs the cache, and it must call its own cached self on each child.",
)
MISTAKES = [
    Mistake(
        "the-value",
        "You return the value, not the move.",
        lambda g, s: _position(s).problem.solution.value,
    ),
    Mistake(
        "one-sided",
        "Your bot goes wrong only as O, who wants the value low.",
        when=lambda case: BOARD.player(case.state) == MIN,
    ),
]


class Counting(TicTacToe):
    """Tic-tac-toe that ends the check once a turn has taken too many calls of `play`."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self.plays = trial, 0

    def play(self, state: TicTacToeState, move: int) -> TicTacToeState:
        self.plays += 1
        if self.plays > MOVES_A_TURN:
            problem = f"Your bot called `game.play` over {MOVES_A_TURN:,} times for one move."
            self._trial.fail(problem, mistake=TOO_SLOW)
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
        move = played[case.state] = trial.call(game, case.state)
        is_legal = isinstance(move, Integral) and move in BOARD.moves(case.state)
        if not is_legal or case.problem.worth(int(move)) != case.problem.solution.value:
            problem = "That move is a blunder." if is_legal else "A bot returns just a legal move."
            trial.fail(problem, expected=OneOf(case.best_moves()), actual=move, why=reason(case))

    game = Counting(trial)
    trial.test(trial.cases(late_positions), judge, mistakes=MISTAKES)
    game = Counting(trial)  # a cache that goes by the game is empty again
    for side in (MAX, MIN):
        states = [BOARD.start()]
        while states := [state for state in dict.fromkeys(states) if BOARD.moves(state)]:
            if BOARD.player(states[0]) == side:
                trial.test(map(_position, states), judge)
                states = [BOARD.play(state, int(played[state])) for state in states]
            else:
                states = [BOARD.play(s, move) for s in states for move in BOARD.moves(s)]
    trial.summary = "Your bot met every possible opponent, as X and as O, and never went wrong."
