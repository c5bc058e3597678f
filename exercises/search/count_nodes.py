"""The check of a function that counts the nodes that a search visits."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from random import Random
from typing import Any

from gamecore import TicTacToe, TreeGame
from gamecore.grading.kit import (
    AnyGame,
    Case,
    OneOf,
    Raised,
    RecordingGame,
    SearchProblem,
    Spelled,
    Trial,
    random_states,
)

from .model import PLAIN, PRUNING, Model
from .tips import mistake
from .trees import random_plan

Solve = Callable[[AnyGame, Any], Any]

# An answer may not call the library's searches, so it is given models that do just as they do.
MINIMAX = Spelled(lambda *args: Model(PLAIN)(SearchProblem(*args)), "search.minimax")
ALPHABETA = Spelled(lambda *args: Model(PRUNING)(SearchProblem(*args)), "search.alphabeta")
TWICE = Spelled(
    lambda game, state: (game.play(state, 0), game.play(state, 0)),
    "lambda game, state: (game.play(state, 0), game.play(state, 0))",
)


def _counted(method: str, more: int, solve: Solve, game: AnyGame, state: Any) -> int:
    solve(recording := RecordingGame(game), state)
    return recording.counts[method] + more


_nodes = partial(_counted, "play", 1)
MISTAKES = [
    mistake("no-root", partial(_counted, "play", 0)),
    mistake("whole-tree", lambda solve, game, state: _nodes(MINIMAX.value, game, state)),
    mistake("never-counts", lambda *args: OneOf([0, 1])),
    *(
        mistake("wrong-method", partial(_counted, m, n))
        for m in ("utility", "moves")
        for n in (0, 1)
    ),
    mistake("wrapper-loop", Raised(RecursionError)),
    mistake("play-returns-nothing", Raised(AttributeError, "'NoneType'.*(player|children|board)")),
]


def cases(rng: Random) -> Iterator[Case]:
    plans = [random_plan(rng, depth, widths=(2, 2, 3)) for depth in [1, 2, 2, 3] * 3]
    for tree in [[[3, 5], [2, 9]], *(plan.nested() for plan in plans)]:
        game = TreeGame(tree)
        for solve in (MINIMAX, ALPHABETA):
            yield Case(solve, game, game.start(), size=len(repr(game)), game=game)
    yield Case(TWICE, game, game.start(), size=500, game=game)
    board = TicTacToe()
    for state in random_states(board, rng, 8, plies=range(4, 10), where=lambda state: True):
        yield Case(ALPHABETA, board, state, size=1000, game=board)
    yield Case(MINIMAX, board, board.parse_state("XXXOO...."), size=1000, game=board)


def check_count_nodes(trial: Trial) -> None:
    def why(*args: Any) -> str:
        return f"The search starts at the root and calls `game.play` {_nodes(*args) - 1} times."

    def on_a_copy(function: Callable[..., Any], solve: Solve, game: AnyGame, state: Any) -> Any:
        """An answer may count by replacing the game's own `play`."""
        return function(solve, copy(game), state)

    trial.compare(trial.cases(cases), _nodes, mistakes=MISTAKES, why=why, through=on_a_copy)
