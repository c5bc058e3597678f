"""The faults that the searches share, each with its tip.

A tip must be true of every answer that behaves like its model, so it tells what the search does
rather than how it is written.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake

from .model import Call, Model

Step = Callable[[Call], Any]
SCOPES: dict[str, Step] = {
    "": lambda at: True,
    " This happens only on MAX's turn.": lambda at: at.player == MAX,
    " This happens only on MIN's turn.": lambda at: at.player == MIN,
    " This happens only at the top of the tree.": lambda at: at.is_top,
    " This happens only below the top of the tree.": lambda at: not at.is_top,
}


class Fault:
    """One step of a model, and the wrong ways of taking it that deserve the same tip."""

    def __init__(self, id: str, step: str, *ways: Step) -> None:
        self.id = id
        self.changes: list[dict[str, Any]] = [{step: way} for way in ways]


def models(tips: dict[Fault, str], *searches: Model) -> list[Mistake]:
    """Each fault in each sound search, with those that affect every call first."""

    def faulty(sound: Model, changed: Model, is_in_scope: Step) -> Model:
        return replace(sound, steps_at=lambda at: changed if is_in_scope(at) else None)

    return [
        Mistake(fault.id, tip + words, faulty(sound, replace(sound, **change), scope))
        for words, scope in SCOPES.items()
        for fault, tip in tips.items()
        for change in fault.changes
        for sound in searches
    ]


def _overwritten(at: Call) -> tuple[float, float]:
    return (at.best, at.beta) if at.side == MAX else (at.alpha, at.best)


def _shallow(at: Call) -> tuple[float, float]:
    return (at.best, inf) if at.side == MAX else (-inf, at.best)


def _cut_off_at(left: int) -> Step:
    return lambda at: () if at.spent + left == at.problem.depth else at.problem.game.moves(at.state)


VALUES = {
    Fault("swapped", "side", lambda at: -at.player): (
        "You pick what is best for the opponent. MAX wants the value high, and MIN wants it low."
    ),
    Fault("one-sided", "side", lambda at: at.problem.game.player(at.problem.state)): (
        "Every level chooses for the player who moves at the top, as if the opponent were helping. "
        "Whose turn it is must change on the way down."
    ),
    Fault("movers-view", "sign", lambda at: at.player if at.is_top else 1): (
        "Your value is seen from the side of the player to move. It must always be MAX's."
    ),
    Fault("leaf-sign", "leaf_sign", lambda at: 1, lambda at: at.player, lambda at: -at.player): (
        "Some leaves get the wrong sign. The number that you are given for a leaf is MAX's view, "
        "whoever is to move there. Turn it round only if your values are the mover's."
    ),
    Fault("child-sign", "child_sign", lambda at: 1, lambda at: -1, lambda at: at.player): (
        "A child's value has the wrong sign when you compare it. Negate it if values are seen from "
        "the side to move, and leave it alone if they are all MAX's."
    ),
    Fault("no-base-case", "leaf_sign", lambda at: at.problem.depth == at.spent or inf): (
        "A finished game is not treated as a leaf, so you look for the best of no moves."
    ),
    Fault("first-move-only", "stops", lambda at: True): (
        "Only the first move ever counts, as if the loop were left the first time round."
    ),
    Fault("false-win", "stops", lambda at: at.side * at.best >= 1): (
        "You stop at a winning value as if nothing could be better. A utility can be any number."
    ),
}
MOVES = {
    Fault("no-move", "choose", lambda at: None): (
        "Your move is `None`, as a finished game's is. A call must note the move that it made "
        "itself, not take the one that its child returns."
    ),
}
WINDOWS = {
    Fault("window-order", "window", lambda at: (at.beta, at.alpha)): (
        "A child is given `beta` and `alpha` in each other's places. Where values are all MAX's, "
        "the bounds go down as they are. In negamax, they change sign as well as place."
    ),
    Fault(
        "window-view", "window", lambda at: (at.alpha, at.beta), lambda at: (-at.alpha, -at.beta)
    ): (
        "In negamax a child sees the window from the other side: the least that you will accept "
        "is the most that it can hope for. So the bounds change both place and sign."
    ),
    Fault("wrong-bound", "tighten", lambda at: at.tightened(-at.side)): (
        "A player moves the other player's bound. Whoever wants the value high raises `alpha`, and "
        "whoever wants it low lowers `beta`."
    ),
    Fault(
        "shared-bounds", "tighten", lambda at: replace(at.child, best=at.best).tightened(at.side)
    ): ("A bound found deep in one branch leaks into its neighbours. Each call needs its own."),
    Fault("cut-before-best", "stops_first", Call.is_refuted): (
        "The value that causes a cut-off is lost: you leave the loop before noting it as the best."
    ),
    Fault("bound-as-tie", "is_better", lambda at: at.side * at.value >= at.side * at.best): (
        "An equal value replaces your best move. But a child that was cut off returns only a "
        "bound, so it can look like a tie and really be worse."
    ),
    Fault("bound-as-exact", "recalls", lambda at: True): (
        "You remember a position's value and use it when the position turns up again. After a "
        "cut-off that value is only a bound, and holds only for that window."
    ),
}
WASTE = {
    Fault("no-pruning", "stops", lambda at: False): (
        "You never cut off: every move is searched, as in minimax. A cut-off needs the mover's "
        "bound to tighten after each move, and the loop to end once the bounds meet."
    ),
    Fault("bounds-not-passed", "window", lambda at: (-inf, inf)): (
        "Each child starts afresh: your `alpha` and `beta` are not passed to it."
    ),
    Fault("shallow-cuts", "window", _shallow, lambda at: (-inf, -at.best)): (
        "You use the parent's bound but lose those from higher up. Both must go all the way down."
    ),
    Fault("bound-overwritten", "tighten", _overwritten): (
        "A node replaces the bound that it inherited, even with a worse one. A window only narrows."
    ),
    Fault("bound-stuck", "tighten", lambda at: (at.alpha, at.beta)): (
        "The mover's bound is never tightened to the best value so far."
    ),
}
DEPTHS = {
    Fault("wrong-depth", "moves", _cut_off_at(-1), _cut_off_at(1)): (
        "Your search is one ply out. At depth 0 no move is tried, and at 1 only the mover's own."
    ),
    Fault("no-depth-limit", "plies", lambda at: 0): (
        "You search on past the limit. `depth` must go down by one at each ply."
    ),
}
