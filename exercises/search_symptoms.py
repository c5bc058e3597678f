"""Mistakes in a search that show in what it raises or returns, with no need to imitate them."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import Any

from gamecore import GameError, IllegalMoveError, TreeGame, search
from gamecore.games.tree import TreeState
from gamecore.grading.kit import NO_RETURN, Mistake, OneOf, same

from . import trees
from .search_cases import Position, Run

NOT_A_PAIR = Mistake(
    "not-a-pair",
    "Every `return` needs both: the value, so that the parent can compare, and the move that "
    "earns it (`None` when the game is over).",
)
MIXED_RETURNS = Mistake(
    "mixed-returns",
    "A bare number and a `(value, move)` pair have been mixed up. Does every `return`, the one "
    "for a finished game included, give the same shape, and does every caller take it apart?",
)
WRONG_STATE = Mistake(
    "wrong-state",
    "A move was played in a state that it does not belong to. Does your loop overwrite `state`, "
    "or take its moves from another one?",
)
NO_BASE_CASE = Mistake(
    "no-base-case",
    "A finished game has no moves to choose from. Do you test for that first, and return its "
    "utility with no move?",
)
REMEMBERS = Mistake(
    "remembers",
    "A case that you got right a moment ago now goes wrong, so something is kept from one search "
    "to the next. Is a bound or a best value in a global variable or a default argument?",
)
ONE_GAME = Mistake(
    "one-game",
    "Your search must work for any game, so it cannot look inside a state. Ask the game: "
    "`player`, `moves`, `play`, `utility` and `is_over`.",
)


def of_crash(error: Exception) -> Mistake | None:
    """The mistake behind an exception."""
    text = str(error)
    if isinstance(error, IllegalMoveError):
        return WRONG_STATE
    if isinstance(error, GameError) and "utility" in text:
        tip = "Only a finished game has a utility. Any other child gets its value from a search."
        return Mistake("utility-too-soon", tip)
    if isinstance(error, AttributeError) and isinstance(error.obj, tuple | TreeState | TreeGame):
        return ONE_GAME
    if isinstance(error, TypeError) and "NoneType" in text:
        return NO_RETURN if "unpack" in text or "subscript" in text else None
    if isinstance(error, TypeError) and any(w in text for w in ("tuple", "unpack", "subscript")):
        return MIXED_RETURNS
    if isinstance(error, ValueError) and "empty" in text:
        return NO_BASE_CASE
    return None


def of_special_case(case: Position, run: Run) -> Mistake | None:
    """The mistake of an answer that passed all the ordinary cases before this one."""
    if case.kind == "finished" and (run.move is not None or run.value in (None, inf, -inf)):
        return NO_BASE_CASE
    if case.kind == "midway" and same(
        run.value, search.minimax(case.game, case.game.start()).value
    ):
        return Mistake("from-start", "You search from `game.start()`, not from the state given.")
    if case.kind == "transposing":
        return Mistake(
            "bound-as-exact",
            "This goes wrong only where one position is reached twice, so look at your table. "
            "After a cut-off, a value is only a bound, and holds only for that window.",
        )
    if case.kind == "reversed":
        return Mistake(
            "stale-table",
            "You gave the answer for ordinary tic-tac-toe. Does a table outlive the search that "
            "filled it, or do you judge the board yourself rather than ask `game.utility`?",
        )
    return None


def of_wrong_value(case: Position, sample: Mapping[Position, Run]) -> Mistake | None:
    """The mistake behind wrong values that no known fault reproduces."""
    run = sample[case]
    if all(same(seen.move, other.best.value) for other, seen in sample.items()):
        return Mistake("pair-order", "The pair is the wrong way round: the value comes first.")
    if isinstance(run.value, tuple | list):
        return MIXED_RETURNS
    if not isinstance(case.state, TreeState):
        return None
    if not any(seen.leaves for seen in sample.values()):
        return Mistake("no-search", "You never call `game.utility`, where all values come from.")
    if run.value in (inf, -inf):
        return Mistake(
            "infinite-value",
            "A starting value of infinity came back untouched. Is each bound or best value "
            "updated in the right direction, and do you return the one that you updated?",
        )
    if isinstance(run.value, int | float) and abs(run.value) not in map(abs, _utilities(case)):
        tip = "Your value is not in any leaf. Values are passed up unchanged, never combined."
        return Mistake("rescaled", tip)
    if value_with(case, run.leaves, -inf) != value_with(case, run.leaves, inf):
        tip = "You never looked at a leaf that matters. Check each test that ends a loop early."
        return Mistake("skips-too-much", tip)
    return None


def of_wrong_move(case: Position, sample: Mapping[Position, Run]) -> Mistake | None:
    """The mistake of an answer whose values are right."""

    def always(pick: Callable[[Position], Any]) -> bool:
        return all(same(seen.move, pick(other)) for other, seen in sample.items())

    move, moves = sample[case].move, case.game.moves(case.state)
    if isinstance(move, type(case.state)):
        return Mistake("state-for-move", "You return the next state, not the move that makes it.")
    if always(lambda c: None):
        return Mistake(
            "no-move",
            "Your move is always `None`. Is it never noted, or does the `None` from a finished "
            "game travel up? A node returns its own move, not its child's.",
        )
    if always(lambda c: c.game.moves(c.state)[-1]) or always(lambda c: c.game.moves(c.state)[0]):
        return Mistake(
            "move-not-tracked",
            "Your move does not depend on the values. Do the best value and the best move change "
            "together, under the same test?",
        )
    if move is None:
        tip = "Your move is `None` only sometimes. Does each side note it, and does move 0 count?"
        return Mistake("no-move", tip)
    if case.kind == "board" and always(lambda c: OneOf(_best_places(c))):
        return Mistake("index-for-move", "You return the move's place in the list, not the move.")
    if always(lambda c: OneOf(_deeper_moves(c))):
        return Mistake(
            "deeper-move",
            "Your move comes from further down the line of play. A node returns the move that it "
            "made itself, whatever its child chose.",
        )
    if _is_bound_tie(case, sample):
        return Mistake(
            "bound-as-tie",
            "Your move's search was cut off, so what came back was only a bound that happens to "
            "equal the best value. May an equal value replace the best move?",
        )
    if move not in moves:
        return None
    tip = "Do the best value and the best move change together, under the same test?"
    return Mistake("move-not-tracked", tip)


def value_with(case: Position, seen: Collection[Any], unknown: float) -> float:
    """What a tree would be worth if every leaf not `seen` held the `unknown` value."""
    leaves = (n for n in trees.nodes_below(case.game.start()) if not n.children)
    values = (leaf.value if leaf in seen else unknown for leaf in leaves)
    assert isinstance(case.game, TreeGame)
    game = TreeGame(trees.filled(case.game.tree, values), first=case.game.start().player)
    return search.minimax(game, game.start()).value


def _utilities(case: Position) -> list[float]:
    return [node.value for node in trees.nodes_below(case.state) if node.value is not None]


def _best_places(case: Position) -> list[int]:
    return [case.game.moves(case.state).index(move) for move in case.best.best_moves]


def _deeper_moves(case: Position) -> list[Any]:
    """Any move that a sound search could hand up from below, or its own where it has no other."""
    if case.kind == "ties" or len(case.best.line) < 2:
        return [None, *range(9)]
    return [case.best.line[1], case.best.line[-1]]


def _is_bound_tie(case: Position, sample: Mapping[Position, Run]) -> bool:
    """Whether every wrong move is one whose search was cut short."""

    def was_cut(other: Position, run: Run) -> bool:
        if not isinstance(other.state, TreeState) or run.move not in other.game.moves(other.state):
            return True
        below = trees.nodes_below(other.game.play(other.state, run.move))
        leaves = [node for node in below if not node.children]
        return any(leaf not in run.leaves for leaf in leaves)

    wrong = {c: run for c, run in sample.items() if run.move not in c.best.best_moves}
    return was_cut(case, sample[case]) or sum(map(was_cut, wrong, wrong.values())) > len(wrong) / 2
