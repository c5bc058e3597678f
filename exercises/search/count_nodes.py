"""The check of a function that counts the nodes that a search visits."""

from collections.abc import Callable, Iterator
from copy import copy
from random import Random
from typing import Any

from gamecore.grading.kit import Case, Mistake, OneOf, RecordingGame, SearchProblem, Spelled, Trial

from .full_depth import boards, level_trees
from .model import PLAIN, PRUNING

# An answer may not call the library's searches, so it is given models that do just as they do.
MINIMAX = Spelled(lambda *args: PLAIN(SearchProblem(*args)), "search.minimax")
ALPHABETA = Spelled(lambda *args: PRUNING(SearchProblem(*args)), "search.alphabeta")
TWICE = Spelled(
    lambda g, s: (g.play(s, 0), g.play(s, 0)), "lambda g, s: (g.play(s, 0), g.play(s, 0))"
)


def _nodes(solve: Callable[..., Any], game: Any, state: Any) -> int:
    solve(recording := RecordingGame(game), state)
    return recording.counts["play"] + 1


MISTAKES = [
    Mistake("no-root", "You are one short: the root is a node too.", lambda *a: _nodes(*a) - 1),
    Mistake("whole-tree", "You count the whole tree.", lambda _, *a: _nodes(MINIMAX.value, *a)),
    Mistake("never-counts", "No move that `solve` plays is counted.", lambda *_: OneOf([0, 1])),
]


def cases(rng: Random) -> Iterator[Case]:
    for case in level_trees(rng):
        for solve in (MINIMAX, ALPHABETA, TWICE):
            yield Case(solve, *case.args, size=case.size + 100 * (solve is TWICE), game=case.game)
    yield from (Case(ALPHABETA, *case.args, size=1000, game=case.game) for case in boards(rng))


def check_count_nodes(trial: Trial) -> None:
    def on_a_copy(function: Callable[..., Any], solve: Any, game: Any, state: Any) -> Any:
        """An answer may count by replacing the game's own `play`."""
        return function(solve, copy(game), state)

    trial.compare(trial.cases(cases), _nodes, mistakes=MISTAKES, through=on_a_copy)
