"""The check of a leaf's score. Any formula that ranks wins, draws and guesses rightly passes."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf
from random import Random
from typing import Any, SupportsFloat

from gamecore import Checkers, Chess, TicTacToe, TreeGame
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Spelled, Trial, same

LARGEST_GUESS, DEEPEST_PLY = 10_000, 100
INFINITE = Mistake("infinite-win", "Arithmetic cannot tell infinities apart. Use a large number.")
GUESSED = Mistake("end-evaluated", "You use `evaluate` for a finished game, whose result is known.")
PLIES = Mistake("plies", "Each ply must bring a win's score nearer to 0, whichever side has won.")


def check_leaf_score(trial: Trial) -> None:
    trial.test(trial.cases(_leaves), partial(_judge, trial))
    trial.summary = "Wins outrank every guess, sooner is better for the winner, and draws are 0."


def _judge(trial: Trial, case: Case) -> None:
    game, state, ply, guess = case.args

    def score(ply: int, guess: float) -> Any:
        def evaluate(asked: Any) -> float:
            if asked != state:
                trial.fail(f"You call `evaluate({asked!r})`, but it takes the state.")
            return guess

        if not isinstance(found := trial.call(game, state, ply, evaluate), SupportsFloat):
            mistake = NO_RETURN if found is None else None
            trial.fail("The score should be a number.", actual=found, mistake=mistake)
        if not -inf < float(found) < inf:
            trial.fail("A score must be finite.", actual=found, mistake=INFINITE)
        return found

    actual = score(ply, guess)
    if not game.is_over(state):
        if not same(actual, guess):
            trial.fail("An unfinished game scores `evaluate(state)`, unchanged.", actual=actual)
        return
    winner = game.utility(state)
    cause = GUESSED if actual != score(ply, 13) else None
    if not winner and not same(actual, 0):
        trial.fail("This game is a draw.", expected=0, actual=actual, mistake=cause)
    won = "MAX has won" if winner > 0 else "MIN has won"
    if winner and winner * actual <= LARGEST_GUESS:
        problem = f"{won}, so the score must be beyond {winner * LARGEST_GUESS:+,} at any ply."
        trial.fail(problem, actual=actual, mistake=cause)
    if winner and ply < DEEPEST_PLY:
        later = score(ply + 1, winner * LARGEST_GUESS)  # though that position looks better
        if winner * actual <= winner * later:
            problem = f"{won}, and should prefer doing so at ply {ply} to ply {ply + 1}."
            trial.fail(f"{problem} You score those {actual} and {later}.", mistake=cause or PLIES)


def _leaves(rng: Random) -> Iterator[Case]:
    """The last argument is a number: the guess that `evaluate` is to give."""
    board, chess, tree = TicTacToe(), Chess("mini"), TreeGame([-1, [1, 0]])
    texts: dict[Any, list[str]] = {
        board: ["XO..X....", "XO.......", "XXXOO....", "OOOXX.X..", "XOXXOOOXX", "XOXOXOOXX"],
        chess: ["k5/2K3/1Q4/6/6/6 b", "k5/1Q4/2K3/6/6/6 b", "6/6/6/2k3/1q4/K5 w"],
        Checkers(): ["W:W5:B1", "B:W32:B28", "B:W30:B5"],
    }
    places = [(game, game.parse_state(text)) for game in texts for text in texts[game]]
    places += [(tree, tree.play(tree.start(), 0))]  # here the winner is to move
    guesses = {2: 7, 3: -2.5, DEEPEST_PLY: -LARGEST_GUESS, 9: 0, 1: LARGEST_GUESS, 0: 7}
    guesses[rng.randrange(10, DEEPEST_PLY)] = rng.randint(-LARGEST_GUESS, LARGEST_GUESS)
    wins = product(enumerate([7] * DEEPEST_PLY), places[2:4])
    for (ply, guess), (game, state) in [*product(guesses.items(), places), *wins]:
        yield Case(game, state, ply, Spelled(guess, f"lambda state: {guess}"))
