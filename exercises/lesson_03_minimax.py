"""Lesson 3: minimax."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from statistics import mean
from typing import Any

from gamecore import MAX, MIN, TreeGame, search
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Lesson,
    Mistake,
    OneOf,
    Trial,
    same,
)

from . import trees
from .perfect_play import TICTACTOE, check_perfect_play, worth
from .search_cases import Position, positions
from .search_checks import check_search, explanation, solved
from .search_faults import PLAIN, VALUE_FAULTS, Habits
from .slips import explaining_slips
from .trees import Nested, Tree

lesson = Lesson("Minimax")

lesson.by_hand(
    "minimax_by_hand",
    TreeGame([[[-2, 4], [15, 0]], [[3, 11], [-7, -9]]]),
    points=1,
    hints=[
        "Start at the bottom. D has two leaves, and it is MAX's turn there: which does MAX take?",
        "Once D and E have values, treat them as leaves. At B it is MIN who chooses.",
    ],
)


@lesson.exercise(
    "lookahead",
    points=2,
    hints=[
        "Ask of each move: if I play it, what is the worst that MIN can do to me?",
        "The worst that can happen after a move is the smallest number in its list.",
        "Make a list of those worst cases, one for each move. You want the place of the largest.",
    ],
)
def lookahead(trial: Trial) -> None:
    """Look one reply ahead."""

    def make(rng: Random) -> Iterator[Case]:
        for widths in [(2, 2)] * 12 + [(3, 2), (2, 3), (3, 3), (4, 2), (1, 2), (3, 1)] * 5:
            shape = [[0] * rng.randint(widths[1] - (widths[1] > 2), widths[1])] * widths[0]
            for tree in (trees.without_ties(rng, shape), trees.with_ties(rng, shape, (-4, 0, 3))):
                yield Case(tree, show=TreeGame(tree), size=len(trees.leaves_of(tree)))

    def expected(tree: Nested) -> OneOf:
        return OneOf(_solve(tree).best_moves)

    def why(tree: Nested) -> str:
        ends = (f"{_solve(part, False).value} after move {n}" for n, part in enumerate(tree))
        return f"MIN's best reply leads to {', and '.join(ends)}. MAX takes the highest of these."

    def favouring(score: Callable[[Any], float]) -> Callable[[Nested], OneOf]:
        return lambda tree: OneOf(
            move for move, part in enumerate(tree) if score(part) == max(map(score, tree))
        )

    def unless_all_bad(tree: Nested) -> OneOf:
        return expected(tree) if _solve(tree).value > 0 else OneOf([None, 0, -1])

    mistakes = [
        Mistake("value-for-move", "That is the best move's value. Return its index.", _value),
        Mistake(
            "hopeful", "You chase the highest leaf, but it is MIN who replies.", favouring(max)
        ),
        Mistake(
            "averages", "MIN does not reply at random, but as well as it can.", favouring(mean)
        ),
        Mistake("averages", "Only one reply gets played: do not add them up.", favouring(sum)),
        Mistake(
            "swapped",
            "You have the players the wrong way round: MAX moves first, and wants a high number.",
            favouring(lambda part: -max(part)),
        ),
        Mistake(
            "one-sided",
            "You find each move's worst case, but then pick the lowest. Who makes that choice?",
            favouring(lambda part: -min(part)),
        ),
        Mistake(
            "first-reply",
            "You judge each move by the first number in its list, as `max` and `>` do when given "
            "whole lists. Which number would MIN pick?",
            favouring(lambda part: part[0]),
        ),
        Mistake(
            "last-move",
            "You always return the last index. When a move is better, do you note both its value "
            "and its index? And do you return that index, not the loop's own variable?",
            lambda tree: len(tree) - 1,
        ),
        Mistake(
            "first-move",
            "You always return 0. Is `return` inside the loop, or is the best index never updated?",
            lambda tree: 0,
        ),
        Mistake(
            "start-value",
            "You go wrong only when no move is better than 0. What does your best start at?",
            unless_all_bad,
        ),
        Mistake(
            "list-for-move",
            "That is the best move's list of replies. Return its index.",
            lambda tree: OneOf(tree[move] for move in expected(tree).choices),
        ),
    ]
    with explaining_slips(trial):
        trial.compare(trial.cases(make), expected, why=why, mistakes=mistakes)


@lesson.exercise(
    "tree_value",
    points=2,
    hints=[
        "There are two kinds of tree. `isinstance(tree, list)` tells them apart. Leaves first.",
        "Trust the recursion: suppose that `tree_value` already works on each child. Whose turn "
        "is it in a child?",
        "Collect the children's values, each with the opposite `maximising`, then take the "
        "largest or the smallest.",
    ],
)
def tree_value(trial: Trial) -> None:
    """The value of a tree of any depth."""

    def make(rng: Random) -> Iterator[Case]:
        shapes = [trees.even_shape(*widths) for widths in [(), (2,), (3,), (2, 2), (2, 2, 2)] * 3]
        shapes += [trees.ragged_shape(rng, depth) for depth in [2, 3, 4, 6] * 4]
        for shape in shapes:
            for tree in (trees.without_ties(rng, shape), trees.with_ties(rng, shape, (-2, 0, 0.5))):
                for maximising in (True, False):
                    size = len(trees.leaves_of(tree))
                    yield Case(tree, maximising, show=_game(tree, maximising), size=size)

    def why(tree: Nested, maximising: bool) -> str:
        if not isinstance(tree, list):
            return "A leaf is worth its own number, whoever is to move."
        game = _game(tree, maximising)
        return explanation(Position("ragged", game, game.start(), 0))

    def like(habits: Habits) -> Callable[[Nested, bool], Any]:
        return lambda tree, maximising: (
            habits.imitate(game := _game(tree, maximising), game.start()).value
        )

    tips = {
        "swapped": "Each side picks what is best for its opponent. Which wants the value high?",
        "root-side": "You are right for one value of `maximising` only. Do you use it at the top?",
        "one-sided": "Every level chooses in the same direction. Does `maximising` keep flipping?",
    }
    general = ("start-value", "first-move-only", "last-move-only", "skips-a-move")
    mistakes = [
        Mistake(mistake.id, tips.get(mistake.id, mistake.tip), like(habits))
        for mistake, habits in VALUE_FAULTS
        if mistake.id in (*tips, *general)
    ]
    mistakes += [
        Mistake(
            "leaf-value",
            "Every leaf gets the same value. A leaf is a number, and that number is its value.",
            like(replace(PLAIN, leaf=_always(value))),
        )
        for value in (0, 1)
    ]
    mistakes += [
        Mistake(
            "flips-in-loop",
            "`maximising` changes each time round your loop. All of a node's children have the "
            "same player: hand each of them `not maximising`, and leave the variable as it is.",
            _flipping_in_loop,
        )
    ]
    tip = "Any child may be a number or a list, at any depth. Does each child get that test?"
    leaf_or_list = Mistake("leaf-or-list", tip)

    def numeric(function: Callable[..., Any], *args: Any) -> Any:
        if isinstance(value := function(*args), list):
            trial.fail("Your function should return a number.", actual=value, mistake=leaf_or_list)
        return value

    try:
        with explaining_slips(trial):
            trial.compare(trial.cases(make), _value, why=why, mistakes=mistakes, through=numeric)
    except TypeError as error:
        if any(word in str(error) for word in ("list", "iterable", "len()")):
            trial.suspect = leaf_or_list
        raise


@lesson.exercise(
    "minimax",
    points=4,
    hints=[
        "It is `tree_value` again. A leaf is a state where `game.is_over`, the children are "
        "`game.play(state, move)` for each move, and `game.player(state)` replaces `maximising`.",
        "The recursive call returns a pair. You need the child's value, but not the child's "
        "move: the move that you return is the one that you played to reach that child.",
        "Keep the best value and the best move so far, and replace both together whenever a "
        "child is better for the player to move. Start from a value that anything beats.",
    ],
)
def minimax(trial: Trial) -> None:
    """Minimax for any game."""
    check_search(trial)


@lesson.exercise(
    "best_moves",
    points=2,
    hints=[
        "Your `minimax` gives the value of any state, a child included.",
        "A move is among the best exactly when its child has the same value as the state itself.",
    ],
)
def best_moves(trial: Trial) -> None:
    """All the equally good moves."""
    cases = [
        case
        for case in trial.cases(positions)
        if case.kind in ("ties", "finished", "board") and case.best.nodes < 400
    ]
    for case in trial.each(cases):
        moves = trial.call(case.recorder(), case.state)
        wanted = list(case.best.best_moves)
        if not isinstance(moves, list | tuple | set):
            mistake = Mistake("not-a-list", "Return a list, even when it holds only one move.")
            problem = "Your function should return a list of moves."
            mistake = NO_RETURN if moves is None else mistake
            trial.fail(problem, expected=wanted, actual=moves, mistake=mistake)
        if not same(sorted(moves, key=repr), wanted):
            extra = [move for move in moves if move not in wanted]
            trial.fail(
                "Your list holds something other than a best move."
                if extra
                else "Your list should hold each best move once.",
                expected=wanted,
                actual=moves,
                why=explanation(case),
                mistake=trial.diagnose(cases, LIST_MISTAKES, _listed)
                or _wrong_list(case, list(moves)),
                show=solved(case, wrong=extra),
            )


def _listed(function: Callable[..., Any], case: Position) -> list[Any]:
    return list(function(case.recorder(), case.state))


def _at_least(side: int) -> Callable[[AnyGame, Any], list[Any]]:
    """The moves that leave one side no worse off, whoever makes them."""

    def moves(game: AnyGame, state: Any) -> list[Any]:
        children = {move: game.play(state, move) for move in game.moves(state)}
        worth = {move: side * search.minimax(game, at).value for move, at in children.items()}
        floor = side * search.minimax(game, state).value
        return [move for move in worth if worth[move] >= floor]

    return moves


def _replies(game: AnyGame, state: Any) -> list[OneOf]:
    children = [game.play(state, move) for move in search.minimax(game, state).best_moves]
    return [OneOf(search.minimax(game, child).best_moves or [None]) for child in children]


LIST_MISTAKES = [
    *(
        Mistake(
            "one-way-test",
            f"On {other}'s turn you keep every move. `{test}` suits only one player: a best move's "
            "value is equal to the state's.",
            _at_least(side),
        )
        for side, other, test in ((MAX, MIN, ">="), (MIN, MAX, "<="))
    ),
    Mistake(
        "replies",
        "Your list holds the opponent's replies. The move that `minimax` returns for a child is "
        "the next player's: does it overwrite the name of your own move?",
        _replies,
    ),
]


def _wrong_list(case: Position, moves: list[Any]) -> Mistake | None:
    game, state, best = case.game, case.state, case.best
    values = {m: search.minimax(game, game.play(state, m)).value for m in game.moves(state)}
    if not all(same(move, OneOf(values)) for move in moves):
        return Mistake("not-moves", "The list should hold moves: not values, states or `None`.")
    if moves and set(moves) < set(best.best_moves):
        return Mistake("drops-ties", "A move that only equals the best so far belongs there too.")
    if set(moves) > set(best.best_moves):
        tip = "You keep moves that are worse. When a better one turns up, do you start a new list?"
        return Mistake("keeps-worse", tip)
    if moves and set(moves) != set(best.best_moves):
        tip = "These are not the best for the player to move. Does MIN get to choose low values?"
        return Mistake("wrong-side", tip)
    tip = (
        "No move matched. `minimax` returns a pair, `(value, move)`: do you take the value out, "
        "on both sides of your comparison?"
    )
    return None if moves else Mistake("empty", tip)


@lesson.exercise(
    "perfect_bot",
    points=2,
    hints=[
        "Many move orders lead to the same position, and its value is the same every time.",
        "`functools.cache`, written as `@cache` above a function, remembers what it returned for "
        "each set of arguments. A dictionary keyed by `(game, state)` does the same.",
        "Caching the bot itself saves nothing on the first move. It is the recursive function "
        "that must remember, and it must call its cached self.",
    ],
)
def perfect_bot(trial: Trial) -> None:
    """An unbeatable tic-tac-toe bot."""
    check_perfect_play(trial)


@lesson.value(
    "log_reading",
    points=1,
    hints=[
        "The lines that start at the left margin with `+--` are O's four moves. Which two have "
        "the value 1, a win for X?",
        "Under such a move, look one level further in, at X's replies. Which one has the value 1?",
    ],
)
def log_reading(trial: Trial) -> None:
    """Read the tree log."""
    state, answer = TICTACTOE.parse_state("OXO..XX.."), trial.answer
    if not isinstance(answer, dict) or not all(type(n) is int for n in (*answer, *answer.values())):
        form = Mistake("form", "Use square numbers, in the form `{O's move: X's reply, ...}`.")
        trial.fail("The check cannot read this answer.", actual=answer, mistake=form)
    losing = [m for m in TICTACTOE.moves(state) if worth(TICTACTOE.play(state, m)) > 0]
    if set(answer) != set(losing):
        tip = "Values are MAX's even on O's turn: 1 is a win for X, and 0 is a draw."
        problem = "Those are not the moves that lose for O."
        trial.fail(problem, actual=answer, mistake=Mistake("wrong-moves", tip), show=state)
    for move, reply in answer.items():
        after = TICTACTOE.play(state, move)
        if reply not in search.minimax(TICTACTOE, after).best_moves:
            tip = f"Among the lines one level below `{move}: MAX`, find the one with the value 1."
            problem = f"O's move {move} does lose, but {reply} is not the reply that wins."
            trial.fail(problem, mistake=Mistake("wrong-reply", tip), show=after)


lesson.written("perfect_opponent", "Is the minimax move always the wisest?")


def _always(value: float) -> Callable[..., float]:
    return lambda *args: value


def _flipping_in_loop(tree: Nested, maximising: bool) -> float:
    """The value if the turn passes from child to child, and the last child's player chooses."""
    if not isinstance(tree, list):
        return float(tree)
    turns = [maximising == bool(place % 2) for place in range(len(tree))]
    return sorted(map(_flipping_in_loop, tree, turns))[-turns[-1]]


def _game(tree: Nested, maximising: bool) -> TreeGame:
    return Tree(tree, first=MAX if maximising else MIN)


def _solve(tree: Nested, maximising: bool = True) -> search.Result[int]:
    game = _game(tree, maximising)
    return search.minimax(game, game.start())


def _value(tree: Nested, maximising: bool = True) -> float:
    return _solve(tree, maximising).value
