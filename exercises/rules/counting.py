"""Counting the leaves of a game tree. The library's trace says what is in the tree."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, TreeGame, search
from gamecore.grading.kit import AnyGame, Case, Mistake, Trial, random_states

from .tictactoe import ONLY_TICTACTOE, TICTACTOE

LONGEST_GAME = 20
"""No case lasts so many plies, but checkers can be searched only with a limit."""


def _nodes(game: AnyGame, state: Any) -> list[search.Trace]:
    tree = search.minimax(game, state, LONGEST_GAME, lambda state: 0, trace=True).tree
    assert tree
    return list(tree.walk())


def _endings(game: AnyGame, state: Any) -> list[Any]:
    return [node.state for node in _nodes(game, state) if not node.children]


MISTAKES = [
    Mistake("base-case", "Every count comes to 0, but a finished game is one game.", lambda *_: 0),
    Mistake(
        "counts-nodes",
        "That counts the positions along the way too. A game is counted only where it ends.",
        lambda game, state: len(_nodes(game, state)),
    ),
    Mistake(
        "one-ply",
        "That counts the moves from here. Each of them may lead to many games.",
        lambda game, state: len(game.moves(state)) or 1,
    ),
    Mistake(
        "counts-endings",
        "That counts final positions. Two games that end alike are still two.",
        lambda game, state: len(set(_endings(game, state))),
    ),
    Mistake(
        "adds-utility",
        "That adds up the utilities. Won, lost or drawn, a finished game is one game.",
        lambda game, state: sum(map(game.utility, _endings(game, state))),
    ),
    ONLY_TICTACTOE,
]


def check_count(trial: Trial) -> None:
    """The answer counts the leaves below a state."""
    cases = trial.cases(_cases)
    trial.compare(cases, lambda *root: len(_endings(*root)), why=_why, mistakes=MISTAKES)


def _cases(rng: Random) -> Iterator[Case]:
    states = [TICTACTOE.parse_state("XOXOO..X.")]
    for plies, count in ((4, 4), (5, 6), (6, 8), (7, 5), (8, 2)):
        states += random_states(TICTACTOE, rng, count, plies=[plies])
    states += random_states(TICTACTOE, rng, 6, plies=[6, 7, 9], where=TICTACTOE.is_over)
    for state in states:
        yield Case(TICTACTOE, state, size=len(TICTACTOE.moves(state)))
    deep: Any = [1, -1]
    for _ in range(11):
        deep = [0, deep]
    wide = [[0] * rng.randint(1, 3) for _ in range(11)]
    for tree in ([[1, [0, -1]], [0, 0]], [{MAX: [1, 0]}, {MIN: [{MIN: [0, -1]}]}], wide, deep):
        yield Case(game := TreeGame(tree), game.start(), size=10)
    yield Case(checkers := Checkers(), checkers.parse_state("W:W18:B9,10,11"), size=10)


def _why(game: AnyGame, state: Any) -> str:
    children = _nodes(game, state)[0].children
    parts = [f"{len(_endings(game, child.state))} after move {child.move}" for child in children]
    return f"The games are: {', '.join(parts)}." if parts else "A finished game is one game."
