"""Counting the leaves of a game tree. The library's trace says what is in the tree."""

from collections.abc import Callable, Iterator
from math import factorial
from random import Random
from typing import Any

from gamecore import MAX, MIN, IllegalMoveError, TicTacToe, TreeGame, search
from gamecore.grading.kit import (
    AnyGame,
    Case,
    Mistake,
    Picture,
    Raised,
    RecordingGame,
    TreeNode,
    Trial,
    random_states,
)
from gamecore.search import Trace

from .symptoms import ONLY_TICTACTOE, only_tictactoe, only_when

TICTACTOE = TicTacToe()
LARGEST_DRAWN = 12
Count = Callable[[AnyGame, Any], float]


def _nodes(game: AnyGame, state: Any) -> list[Trace]:
    tree = search.minimax(game, state, trace=True).tree
    assert tree
    return list(tree.walk())


def _tally(*, leaf: Callable[[float], float] = lambda utility: 1, inner: int = 0) -> Count:
    """A count in which each leaf and each inner node adds so much."""

    def count(game: AnyGame, state: Any) -> float:
        nodes = _nodes(game, state)
        return sum(inner if node.children else leaf(game.utility(node.state)) for node in nodes)

    return count


_leaves, _all_nodes = _tally(), _tally(inner=1)


ONE_PLY = "That counts the moves from here. Each of them may lead to many games."
ONE_EACH = "Won, lost or drawn, a finished game is one game."
ON_THE_WAY = "A game is counted only where it ends."
STOPS_EARLY = Mistake(
    "one-branch", "You stop after the first move. Return only when the loop has tried them all."
)
SKIPS_MOVES = Mistake("skips-moves", "Every move leads to games of its own, so count them all.")
CRASHES = [
    ONLY_TICTACTOE,
    Mistake(
        "wrong-state",
        "That move does not belong to that state. Every move of a position must be played from "
        "that same position, so each child needs a name of its own.",
        Raised(IllegalMoveError),
    ),
]
MISTAKES = [
    Mistake(
        "base-case",
        "Every count comes to 0, even for a game that is over, which is one game.",
        lambda game, state: 0,
    ),
    Mistake(
        "result-dropped",
        "Your base case is right, but its 1 never arrives in the total that you return. Each call "
        "has its own variables, so you must add up what the recursive calls give back.",
        lambda game, state: int(game.is_over(state)),
    ),
    Mistake(
        "one-branch",
        "Every count comes to 1, so the counts of all the moves are never added up.",
        lambda game, state: 1,
    ),
    Mistake(
        "counts-nodes", f"That counts the positions along the way too. {ON_THE_WAY}", _all_nodes
    ),
    Mistake(
        "counts-nodes",
        f"That counts every move along the way. {ON_THE_WAY}",
        lambda game, state: _all_nodes(game, state) - 1,
    ),
    Mistake("one-ply", ONE_PLY, lambda game, state: len(game.moves(state))),
    Mistake("one-ply", ONE_PLY, lambda game, state: len(game.moves(state)) or 1),
    Mistake(
        "plays-on",
        "A game can end before the board is full, so a formula will not do.",
        lambda game, state: factorial(len(game.moves(state))),
    ),
    Mistake(
        "counts-endings",
        "That counts final positions. Two games that end alike are still two.",
        lambda game, state: len({node.state for node in _nodes(game, state) if not node.children}),
    ),
    Mistake(
        "adds-utility", f"That adds up the utilities of the games. {ONE_EACH}", _tally(leaf=float)
    ),
    Mistake("only-wins", f"Drawn games are left out. {ONE_EACH}", _tally(leaf=abs)),
    only_when(
        lambda game, state: game.is_over(state),
        _leaves,
        "base-case",
        "You are right except for a game that is already over, which counts as one game.",
    ),
    only_tictactoe(_leaves),
]


def check_count(trial: Trial) -> None:
    """The answer counts the leaves below a state."""

    def tries_every_move(case: Case) -> None:
        game, state = case.args
        actual, wanted = trial.call(recorder := RecordingGame(game), state), _leaves(game, state)
        played = {c.move for c in recorder.calls if c.method == "play" and c.state == state}
        if actual != wanted and played and (left := set(game.moves(state)) - played):
            problem = f"From here you play {sorted(played)}, but never {sorted(left)}."
            mistake = STOPS_EARLY if played == {game.moves(state)[0]} else SKIPS_MOVES
            trial.fail(problem, expected=wanted, actual=actual, mistake=mistake)

    cases = trial.cases(_cases)
    trial.test(cases[:8], tries_every_move, mistakes=CRASHES)
    trial.compare(cases, _leaves, why=_why, mistakes=[*CRASHES, *MISTAKES])


def _cases(rng: Random) -> Iterator[Case]:
    states = [TICTACTOE.parse_state("XOXOO..X.")]
    for plies, count in ((4, 4), (5, 6), (6, 8), (7, 5), (8, 2)):
        states += random_states(TICTACTOE, rng, count, plies=[plies])
    states += random_states(TICTACTOE, rng, 6, plies=[6, 7, 9], where=TICTACTOE.is_over)
    for state in states:
        nodes = _nodes(TICTACTOE, state)
        # A finished game comes after the simplest choices, which say more about a mistake.
        yield Case(TICTACTOE, state, show=_picture(nodes), size=len(nodes) if nodes[2:] else 6)
    deep: Any = [1, -1]
    for _ in range(11):
        deep = [0, deep]
    wide = [[0] * rng.randint(1, 3) for _ in range(11)]
    for tree in ([[1, [0, -1]], [0, 0]], [{MAX: [1, 0]}, {MIN: [{MIN: [0, -1]}]}], wide, deep):
        game = TreeGame(tree)
        yield Case(game, game.start(), show=_picture(_nodes(game, game.start())), size=1000)


def _picture(nodes: list[Trace]) -> Picture:
    root = nodes[0]
    if root.game is TICTACTOE and not 1 < len(nodes) <= LARGEST_DRAWN:
        return Picture(root.state)
    return Picture(_counted(root), "Each node shows how many games go through it.")


def _counted(node: Trace) -> TreeNode:
    """A tree to draw, in which each node bears the number of games below it."""
    return TreeNode(
        kind=("MAX" if node.game.player(node.state) == MAX else "MIN") if node.children else "leaf",
        value=str(sum(not below.children for below in node.walk())),
        edge="" if node.move is None else str(node.move),
        grid=node.state.grid() if node.game is TICTACTOE else None,
        children=list(map(_counted, node.children)),
    )


def _why(game: AnyGame, state: Any) -> str:
    children = _nodes(game, state)[0].children
    if not children:
        return "This game is over, so there is exactly one way for it to end: as it has."
    parts = (f"{_leaves(game, child.state)} after move {child.move}" for child in children)
    return f"Each leaf is one game: {', '.join(parts)}."
