import random

from gamecore import Checkers, Chess, TicTacToe

GAMES = {
    "tictactoe": TicTacToe(),
    "checkers": Checkers(),
    "standard": Chess("standard"),
    "reg": Chess("reg", crazy=True, seed=1),
    "mini": Chess("mini", crazy=True, seed=2),
    "large": Chess("large"),
}


def random_game(game, seed, plies):
    """The states of a seeded game of random moves."""
    rng, states = random.Random(seed), [game.start()]
    while len(states) <= plies and (moves := game.moves(states[-1])):
        states.append(game.play(states[-1], rng.choice(moves)))
    return states
