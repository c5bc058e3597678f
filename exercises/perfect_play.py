"""The check that a tic-tac-toe bot always plays a best move, and finds it quickly."""

from functools import cache

from gamecore import MAX, MIN, TicTacToe, search
from gamecore.grading.kit import (
    NO_RETURN,
    Mistake,
    OneOf,
    OverBudget,
    RecordingGame,
    TicTacToeState,
    Trial,
    line_of_play,
    random_states,
    same,
)

from .search_cases import Position
from .search_checks import solved

TICTACTOE = TicTacToe()
MOVES_A_TURN = 30_000
TOO_SLOW = Mistake(
    "too-slow",
    "The same positions are searched again and again. Remember their values. If you have a cache "
    "already, the recursion goes round it: the function that remembers must call itself on each "
    "child, not an earlier `minimax` that has no cache.",
)


@cache
def worth(state: TicTacToeState) -> float:
    """What a position is worth to X."""
    return search.alphabeta(TICTACTOE, state).value


def check_perfect_play(trial: Trial) -> None:
    """Try some late positions, which are easy to read, and then every line of opposition."""
    game = RecordingGame(TICTACTOE, budget=3 * MOVES_A_TURN)

    def move_in(state: TicTacToeState) -> int:
        trial.case = case = Position("board", TICTACTOE, state, 0)
        game.calls.clear()
        game.counts.clear()
        try:
            move = trial.call(game, state)
        except OverBudget:
            game.counts["play"] = game.budget
        if game.counts["play"] > MOVES_A_TURN:
            problem = f"Your bot called `game.play` over {MOVES_A_TURN:,} times for one move."
            trial.fail(problem, mistake=TOO_SLOW)
        if not same(move, OneOf(TICTACTOE.moves(state))) or isinstance(move, float):
            tip = "A bot returns just the move: not the value, and not the pair."
            mistake = NO_RETURN if move is None else Mistake("not-a-move", tip)
            trial.fail("That is not a legal move.", actual=move, mistake=mistake)
        if worth(TICTACTOE.play(state, move)) != worth(state):
            _fail_blunder(trial, case, move)
        return int(move)

    def meet_every_opponent(state: TicTacToeState, side: int) -> None:
        if state not in met and not TICTACTOE.is_over(state):
            met.add(state)
            mine = TICTACTOE.player(state) == side
            for move in [move_in(state)] if mine else TICTACTOE.moves(state):
                meet_every_opponent(TICTACTOE.play(state, move), side)

    for rng in trial.randoms():
        for plies in (7, 6, 5, 4, 3):
            for state in random_states(TICTACTOE, rng, 12, plies=[plies]):
                move_in(state)
    for side in (MAX, MIN):
        met: set[TicTacToeState] = set()
        meet_every_opponent(TICTACTOE.start(), side)
    trial.summary = "Your bot met every possible opponent, as X and as O, and never went wrong."


def _fail_blunder(trial: Trial, case: Position, move: int) -> None:
    after = TICTACTOE.play(case.state, move)
    reply = line_of_play(TICTACTOE, after, search.alphabeta(TICTACTOE, after).line)
    side = TICTACTOE.player(case.state)
    could, gets = (("loss", "draw", "win")[int(side * worth(s)) + 1] for s in (case.state, after))
    trial.fail(
        f"Here your bot can force a {could}, but its move allows a {gets}.",
        expected=OneOf(case.best.best_moves),
        actual=move,
        why=f"After {move}: {reply}.",
        mistake=Mistake("blunder", "Does it search to the end, choosing for the side to move?"),
        show=solved(case, wrong=[move]),
    )
