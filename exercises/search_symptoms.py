"""Mistakes in a search that show in what it raises or returns, with no need to imitate them."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import Any

from gamecore import GameError, IllegalMoveError, TreeGame, search
from gamecore.grading.kit import NO_RETURN, Mistake, OneOf, TreeState, same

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
NO_SEARCH = Mistake(
    "no-search",
    "You never call `game.utility`. The answer must come from searching the game, not from a "
    "stored table or the insides of a state.",
)
SKIPS_TOO_MUCH = Mistake(
    "skips-too-much",
    "You never looked at a leaf that matters. Check each test that ends a loop early.",
)
NOT_TRACKED = Mistake(
    "move-not-tracked",
    "The move and the value have come apart. Do the best value and the best move change "
    "together, under the same test?",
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
    if run.value in (inf, -inf):
        return Mistake(
            "infinite-value",
            "A starting value of infinity came back untouched. Is each bound or best value "
            "updated in the right direction, and do you return the one that you updated?",
        )
    sizes = [abs(leaf.value or 0) for leaf in trees.leaves_below(case.state)]
    if isinstance(run.value, int | float) and abs(run.value) not in sizes:
        tip = "Your value is not in any leaf. Values are passed up unchanged, never combined."
        return Mistake("rescaled", tip)
    return None if is_settled(case.state, run.leaves) else SKIPS_TOO_MUCH


def of_wrong_move(case: Position, sample: Mapping[Position, Run]) -> Mistake | None:
    """The mistake of an answer whose values are right."""

    def always(pick: Callable[[Position], Any]) -> bool:
        return all(same(seen.move, pick(other)) for other, seen in sample.items())

    def any_move_is(move: Any) -> bool:
        return any(same(seen.move, move) for seen in sample.values())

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
        return NOT_TRACKED
    if move is None and same(0, OneOf(case.best.best_moves)) and not any_move_is(0):
        return Mistake("no-move", "Move 0 gets lost. Python counts 0 as false in `if` and `or`.")
    if case.kind == "board" and always(lambda c: OneOf(_best_places(c))):
        return Mistake("index-for-move", "You return the move's place in the list, not the move.")
    if always(lambda c: OneOf(_deeper_moves(c))):
        return Mistake(
            "deeper-move",
            "Your move comes from further down the line of play. A node returns the move that it "
            "made itself, whatever its child chose.",
        )
    if same(move, OneOf(moves)) and _is_bound_tie(case, sample):
        return Mistake(
            "bound-as-tie",
            "Your move's search was cut off, so what came back was only a bound that happens to "
            "equal the best value. May an equal value replace the best move?",
        )
    return NOT_TRACKED if same(move, OneOf([None, *moves])) else None


def is_settled(root: TreeState, seen: Collection[TreeState]) -> bool:
    """Whether these leaves fix a tree's value, whatever the other leaves hold."""

    def nested(state: TreeState, unknown: float) -> Any:
        if state.children:
            return [nested(child, unknown) for child in state.children]
        return state.value if state in seen else unknown

    if all(leaf in seen for leaf in trees.leaves_below(root)):
        return True
    lowest, highest = (TreeGame(nested(root, value), first=root.player) for value in (-inf, inf))
    return len({search.alphabeta(game, game.start()).value for game in (lowest, highest)}) == 1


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
            return False
        leaves = trees.leaves_below(other.game.play(other.state, run.move))
        return any(leaf not in run.leaves for leaf in leaves)

    wrong = {c: run for c, run in sample.items() if run.move not in c.best.best_moves}
    return was_cut(case, sample[case]) or sum(map(was_cut, wrong, wrong.values())) > len(wrong) / 2
