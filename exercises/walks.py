"""Check a function that walks a whole game tree. The library's trace says what is in it."""

from collections.abc import Callable
from math import factorial
from random import Random
from typing import Any

from gamecore import MAX, IllegalMoveError, TicTacToe, TreeGame, search
from gamecore.grading.kit import AnyGame, Case, Mistake, Picture, TreeNode, Trial, random_states
from gamecore.search import Trace

TICTACTOE = TicTacToe()
GAMES_FROM_THE_START = 255_168
LARGEST_DRAWN = 12

FROM_THE_START = Mistake(
    "from-the-start", "Begin at the `state` that you are given, not at `game.start()`."
)
REMEMBERS = Mistake(
    "remembers",
    "Something lasts from one call to the next, such as a global counter. Let each call keep a "
    "total of its own, and return it.",
)
WRONG_STATE = Mistake(
    "wrong-state",
    "Every move must be played from the same position. If the loop stores the child in `state`, "
    "the next move is played from the child: give the child a name of its own.",
)
ONLY_TICTACTOE = Mistake(
    "only-tictactoe",
    "It works for tic-tac-toe, but this is another game. Ask the `game` that you are given, not "
    "`tictactoe`, and do not look at `state.board`.",
)


def _nodes(game: AnyGame, state: Any) -> list[Trace]:
    tree = search.minimax(game, state, trace=True).tree
    assert tree
    return list(tree.walk())


def _tally(wanted: Callable[[Trace], object]) -> Callable[..., int]:
    return lambda game, state: len(list(filter(wanted, _nodes(game, state))))


_leaves = _tally(lambda node: not node.children)


def _counted(node: Trace) -> TreeNode:
    """A tree to draw, in which each node bears the number of games below it."""
    return TreeNode(
        kind=("MAX" if node.game.player(node.state) == MAX else "MIN") if node.children else "leaf",
        value=str(sum(not below.children for below in node.walk())),
        edge="" if node.move is None else str(node.move),
        grid=node.state.grid() if node.game is TICTACTOE else None,
        children=list(map(_counted, node.children)),
    )


def _picture(nodes: list[Trace]) -> Picture:
    root = nodes[0]
    if root.game is TICTACTOE and not 1 < len(nodes) <= LARGEST_DRAWN:
        return Picture(root.state)
    return Picture(_counted(root), "Each node shows how many games go through it.")


def _cases(rng: Random) -> list[Case]:
    states = [
        state
        for plies, count in ((4, 4), (5, 6), (6, 8), (7, 5), (8, 2))
        for state in random_states(TICTACTOE, rng, count, plies=[plies])
    ]
    states += random_states(TICTACTOE, rng, 4, plies=[7, 9], where=TICTACTOE.is_over)
    cases = []
    for state in states:
        nodes = _nodes(TICTACTOE, state)
        # A finished game comes after the simplest choices, which say more about a mistake.
        size = len(nodes) if len(nodes) > 2 else 6
        cases.append(Case(TICTACTOE, state, show=_picture(nodes), size=size))
    for width in (2, 3, 11):
        game = TreeGame([[1, [0, -1]], *([0] * rng.randint(1, 3) for _ in range(width))])
        picture = _picture(_nodes(game, game.start()))
        cases.append(Case(game, game.start(), show=picture, size=1000 + width))
    return cases


def _call(trial: Trial, function: Callable[..., Any], game: AnyGame, state: Any) -> Any:
    """Call a function, and say what a crash suggests."""
    try:
        return function(game, state)
    except (IllegalMoveError, AttributeError) as error:
        if isinstance(error, IllegalMoveError):
            trial.suspect = WRONG_STATE
        elif isinstance(game, TreeGame):
            trial.suspect = ONLY_TICTACTOE
        raise


COUNT_MISTAKES = [
    Mistake(
        "base-case",
        "Every count comes to 0. What is the answer for a game that is already over?",
        like=lambda game, state: 0,
    ),
    Mistake(
        "result-dropped",
        "Your base case is right, but its 1 never arrives. Each call has its own variables, so "
        "you must add what the recursive call gives back to your total.",
        like=lambda game, state: int(not game.moves(state)),
    ),
    Mistake(
        "counts-nodes",
        "That counts the positions along the way too. A game is counted only where it ends.",
        like=_tally(lambda node: True),
    ),
    Mistake(
        "counts-nodes",
        "That counts every move along the way. A game is counted only where it ends.",
        like=_tally(lambda node: node.move is not None),
    ),
    Mistake(
        "one-branch",
        "Every count comes to 1. Is `return` inside the loop? Is each move's count added to the "
        "total? Does your base case call `game.is_over(state)`, brackets and all?",
        like=lambda game, state: 1,
    ),
    *(
        Mistake(
            "one-ply",
            "That counts the moves from here. Each of them may lead to many games.",
            like=lambda game, state, least=least: max(len(game.moves(state)), least),
        )
        for least in (0, 1)
    ),
    Mistake(
        "plays-on",
        "A game can end before the board is full, so a formula will not do: play the moves.",
        like=lambda game, state: factorial(len(game.moves(state))),
    ),
    Mistake(
        "counts-endings",
        "That counts different final positions. Two games that end alike are still two games.",
        like=lambda game, state: len({n.state for n in _nodes(game, state) if not n.children}),
    ),
    Mistake(
        "adds-utility",
        "That adds up the results of the games. Won, lost or drawn, a finished game is one game.",
        like=lambda game, state: sum(n.value for n in _nodes(game, state) if not n.children),
    ),
    Mistake(
        "only-wins",
        "Drawn games are left out. Won, lost or drawn, a finished game is one game.",
        like=_tally(lambda node: not node.children and node.value),
    ),
]


def check_count(trial: Trial) -> None:
    """The answer counts the leaves below a state."""
    cases = trial.cases(_cases)
    for case in trial.each(cases[:1]):
        first = _call(trial, trial.call, *case.args)
        if first == GAMES_FROM_THE_START:
            problem = "That is the count for the empty board."
            trial.fail(problem, expected=_leaves(*case.args), actual=first, mistake=FROM_THE_START)
        if isinstance(first, int) and (again := trial.call(*case.args)) != first:
            trial.fail(f"The same call gave {first}, and then {again}.", mistake=REMEMBERS)

    def why(game: AnyGame, state: Any) -> str:
        parts = [
            f"{_leaves(game, child.state)} after move {child.move}"
            for child in _nodes(game, state)[0].children
        ]
        if not parts:
            return "This game is over, so there is exactly one way for it to end: as it has."
        return f"Each leaf is one game: {', '.join(parts)}."

    for case in trial.each(cases):  # a crash is explained by its kind; a wrong count, below
        if _call(trial, trial.call, *case.args) != _leaves(*case.args):
            break
    trial.compare(cases, _leaves, why=why, mistakes=COUNT_MISTAKES)
