"""Checks of functions that walk a whole game tree. The library's trace says what is in it."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache
from math import factorial
from random import Random
from typing import Any

from gamecore import IllegalMoveError, TicTacToe, TreeGame, search
from gamecore.game import AnyGame
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial, random_states
from gamecore.search import Trace

TICTACTOE = TicTacToe()
GAMES_FROM_THE_START = 255_168
LARGEST_DRAWN = 12

FROM_THE_START = Mistake(
    "from-the-start", "Begin at the `state` that you are given, not at `game.start()`."
)
REMEMBERS = Mistake(
    "remembers",
    "Something lasts from one call to the next: a global variable, or a default such as "
    "`seen=set()`, which Python makes only once. Each call has to begin afresh.",
)
WRONG_STATE = Mistake(
    "wrong-state",
    "Every move must be played from the same position. If the loop stores the child in `state`, "
    "the next move is played from the child: give the child a name of its own.",
)
ONLY_TICTACTOE = Mistake(
    "only-tictactoe",
    "Not every game has a `board`. Ask `game.moves` and `game.play`, and it works for them all.",
)


@lru_cache(maxsize=256)
def _nodes(game: AnyGame, state: Any) -> list[Trace]:
    tree = search.minimax(game, state, trace=True).tree
    assert tree
    return list(tree.walk())


def _tally(wanted: Callable[[Trace], object]) -> Callable[..., int]:
    return lambda game, state: len(list(filter(wanted, _nodes(game, state))))


def _states(wanted: Callable[[Trace], object]) -> Callable[..., set[Any]]:
    return lambda game, state: {node.state for node in filter(wanted, _nodes(game, state))}


def _first_line(game: AnyGame, state: Any) -> set[Any]:
    nodes = _nodes(game, state)
    end = next(at for at, node in enumerate(nodes) if not node.children)
    return {node.state for node in nodes[: end + 1]}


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
        show = nodes[0] if 1 < len(nodes) <= LARGEST_DRAWN else state
        # A finished game comes after the simplest choices, which say more about a mistake.
        size = len(nodes) if len(nodes) > 2 else 6
        cases.append(Case(TICTACTOE, state, show=show, size=size))
    for width in (2, 3, 11):
        game = TreeGame([[1, [0, -1]], *([0] * rng.randint(1, 3) for _ in range(width))])
        cases.append(Case(game, game.start(), size=1000 + width))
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
        "Only one move's games are counted. Is `return` inside the loop, or does each move's "
        "count replace the total when it should add to it?",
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
        like=lambda game, state: len(_states(lambda node: not node.children)(game, state)),
    ),
]


def check_count(trial: Trial) -> None:
    """The answer counts the leaves below a state."""
    cases, leaves = trial.cases(_cases), _tally(lambda node: not node.children)
    for case in trial.each(cases[:1]):
        first = _call(trial, trial.call, *case.args)
        if first == GAMES_FROM_THE_START:
            problem = "That is the count for the empty board."
            trial.fail(problem, expected=leaves(*case.args), actual=first, mistake=FROM_THE_START)
        if isinstance(first, int) and (again := trial.call(*case.args)) != first:
            trial.fail(f"The same call gave {first}, and then {again}.", mistake=REMEMBERS)

    def why(game: AnyGame, state: Any) -> str:
        parts = [
            f"{leaves(game, child.state)} after move {child.move}"
            for child in _nodes(game, state)[0].children
        ]
        if not parts:
            return "This game is over, so there is exactly one way for it to end: as it has."
        return f"Each leaf is one game: {', '.join(parts)}."

    for case in trial.each(cases):  # a crash is explained by its kind; a wrong count, below
        if _call(trial, trial.call, *case.args) != leaves(*case.args):
            break
    trial.compare(cases, leaves, why=why, mistakes=COUNT_MISTAKES)


REACH_MISTAKES = [
    Mistake(
        "omits-start",
        "The state that you begin at belongs in the set too.",
        like=_states(lambda node: node.move is not None),
    ),
    Mistake(
        "omits-endings",
        "Finished games are missing. Is a state added before you find that it has no moves?",
        like=_states(lambda node: node.children),
    ),
    Mistake(
        "only-endings",
        "The set has only finished games. The positions on the way to them count too.",
        like=_states(lambda node: not node.children),
    ),
    Mistake(
        "one-ply",
        "The set stops after one ply. The children have children of their own.",
        like=lambda game, state: {state, *(n.state for n in _nodes(game, state)[0].children)},
    ),
    Mistake(
        "result-dropped",
        "Only the first state is there. Do you keep what the recursive calls give back? "
        "`a.union(b)` makes a new set and leaves `a` as it was.",
        like=lambda game, state: {state},
    ),
    Mistake(
        "one-branch",
        "Only the first move is followed each time. Is `return` inside the loop?",
        like=_first_line,
    ),
]
NOT_A_SET = Mistake("not-a-set", "Return the set itself. Whoever wants its size can use `len`.")
NOT_STATES = Mistake(
    "not-states",
    "Put whole states in the set. `{state}` is a set that holds one state, but `set(state)` and "
    "`update(state)` take the state apart.",
)
DUPLICATES = Mistake(
    "duplicates", "Different orders of moves can reach one position. A set keeps it only once."
)


def check_reachable(trial: Trial) -> None:
    """The answer gathers the different states at and below a state."""
    cases = trial.cases(_cases)
    for case in trial.each(cases):
        game, state = case.args
        found, wanted = _call(trial, trial.call, game, state), _states(bool)(game, state)
        if isinstance(found, str) or not isinstance(found, Collection):
            mistake = NO_RETURN if found is None else NOT_A_SET
            trial.fail("The answer should be a set of states.", actual=found, mistake=mistake)
        if strangers := [item for item in found if not hasattr(item, "_repr_mimebundle_")]:
            problem = "Your set holds something that is not a state."
            trial.fail(problem, actual=strangers[0], mistake=NOT_STATES)
        problem = f"There are {len(wanted)} different states here, and you gave {len(found)}."
        if extra := [item for item in found if item not in wanted]:
            shown = Picture(min(extra, key=repr), "This cannot be reached.")
            trial.fail(problem, show=[case.show, shown], mistake=_why_extra(trial))
        if missing := wanted - set(found):
            first = next(node.state for node in _nodes(game, state) if node.state in missing)
            known = trial.diagnose(cases, REACH_MISTAKES, lambda f, case: set(f(*case.args)))
            shown = Picture(first, "This is missing.")
            trial.fail(problem, show=[case.show, shown], mistake=known)
        if len(found) > len(wanted):
            shown = Picture(Counter(found).most_common(1)[0][0], "This is there more than once.")
            trial.fail(problem, show=[case.show, shown], mistake=DUPLICATES)


def _why_extra(trial: Trial) -> Mistake | None:
    """Tell the two ways of finding too much apart, by what turns up in a game with two states."""
    game = TreeGame([0])
    leaf = game.play(game.start(), 0)
    try:
        found = set(trial.call(game, leaf))
    except Exception:
        return None
    if found - {leaf, game.start()}:
        return REMEMBERS
    return FROM_THE_START if game.start() in found else None
