"""Positions to try an answer on, and play from them in words."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from gamecore.game import Game, Move, State, move_text, side_name


def random_states(
    game: Game[State, Move],
    rng: Random,
    count: int,
    *,
    plies: Sequence[int],
    where: Callable[[State], bool] | None = None,
) -> list[State]:
    """Up to `count` different states, each reached by a number of random moves from `plies`.

    They are unfinished, unless `where` is given to say which states will do.
    """
    wanted = where or (lambda state: bool(game.moves(state)))
    found: dict[State, None] = {}
    for _ in range(200 * count):
        state = game.start()
        for _ in range(rng.choice(plies)):
            if moves := game.moves(state):
                state = game.play(state, rng.choice(moves))
        if wanted(state):
            found[state] = None
        if len(found) == count:
            break
    return list(found)


def line_of_play(game: Game[State, Move], state: State, moves: Iterable[Move]) -> str:
    """Moves in words, to show why an answer is right.

    >>> from gamecore import TicTacToe
    >>> line_of_play(TicTacToe(), TicTacToe().start(), [4, 0])
    'X plays 4, O plays 0'
    """
    steps = []
    for move in moves:
        steps.append(f"{side_name(game, game.player(state))} plays {move_text(game, state, move)}")
        state = game.play(state, move)
    return ", ".join(steps)
