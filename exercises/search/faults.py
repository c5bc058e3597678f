"""The faults that the searches share. A tip must be true of every answer that behaves that way."""

from dataclasses import replace
from math import inf
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake

from .model import PLAIN, Call, Model, Step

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
    """Each fault in each sound search, at every call and then at only some."""
    return [
        Mistake(fault.id, tip + words, replace(sound, fault=(scope, replace(sound, **change))))
        for fault, tip in tips.items()
        for words, scope in SCOPES.items()
        for change in fault.changes
        for sound in searches
    ]


def _parents_bound(at: Call) -> tuple[float, float]:
    return (at.best, inf) if at.side == MAX else (-inf, at.best)


def _overwritten(at: Call) -> tuple[float, float]:
    return (at.best, at.beta) if at.side == MAX else (at.alpha, at.best)


STALE = "You give a value from an earlier search, whose game, depth or evaluation was different."
ONLY_FOR_MIN = Mistake(
    "only-for-min",
    "You are right whenever it is MAX's turn in the state given, and wrong only when it is MIN's.",
    when=lambda case: case.game.player(case.state) == MIN,
)
CHOICES = {
    Fault("swapped", "side", lambda at: -at.player): (
        "You pick what is best for the opponent. MAX wants the value high, and MIN wants it low."
    ),
    Fault("one-sided", "side", lambda at: at.problem.game.player(at.problem.state)): (
        "Every level chooses for the player at the top. The turn must change on the way down."
    ),
    Fault("first-move-only", "stops", lambda at: True): (
        "Only the first move ever counts, as if the loop were left the first time round."
    ),
    Fault("false-win", "stops", lambda at: at.side * at.best >= 1): (
        "You stop at a winning value as if nothing could be better. A utility can be any number."
    ),
    Fault("no-move", "choose", lambda at: None): (
        "Your move is `None`, as a leaf's is. A call must return its own move, not its child's."
    ),
}
SIGNS = {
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
}
WINDOWS = {
    Fault("child-window", "window", lambda at: (at.beta, at.alpha), PLAIN.window): (
        "A child is given the wrong window. Where values are all MAX's, `alpha` and `beta` go down "
        "as they are, in that order. In negamax, they change places as well as sign."
    ),
    Fault("wrong-bound", "tighten", lambda at: at.tightened(-at.side)): (
        "A player moves the other's bound. It is MAX who raises `alpha`, and MIN who lowers `beta`."
    ),
    Fault("cut-before-best", "stops_first", Call.is_refuted): (
        "The value that causes a cut-off is lost: you leave the loop before noting it as the best."
    ),
    Fault("bound-as-tie", "is_better", lambda at: at.side * at.value >= at.side * at.best): (
        "An equal value replaces your best move. But a child that was cut off returns only a "
        "bound, so it can look like a tie and really be worse."
    ),
    Fault("bound-as-exact", "recalls", lambda at: True): (
        "You reuse a position's value when it turns up again, but after a cut-off that is a bound."
    ),
}
WASTE = {
    Fault("no-pruning", "stops", lambda at: False): (
        "You never cut off: every move is searched, as in minimax. A cut-off needs the mover's "
        "bound to tighten after each move, and the loop to end once the bounds meet."
    ),
    Fault("bound-stuck", "tighten", lambda at: (at.alpha, at.beta)): (
        "The mover's bound is never tightened to the best value so far."
    ),
    Fault("bounds-not-passed", "window", lambda at: (-inf, inf)): (
        "Each child starts afresh: your `alpha` and `beta` are not passed to it."
    ),
    Fault("shallow-cuts", "window", _parents_bound, lambda at: (-inf, -at.best)): (
        "You use the parent's bound but lose those from higher up. Both must go all the way down."
    ),
    Fault("bound-overwritten", "tighten", _overwritten): (
        "A node replaces the bound that it inherited, even with a worse one. A window only narrows."
    ),
}
DEPTHS = {
    Fault("too-deep", "moves", lambda at: PLAIN.moves(replace(at, left=at.left + 1))): (
        "You search one ply too many. At depth 0 no move is tried, and at 1 only the mover's own."
    ),
    Fault("no-base-case", "leaf", lambda at: -at.player * inf if at.left else PLAIN.leaf(at)): (
        "A game that ends before the limit is not a leaf to you, so you take the best of no moves."
    ),
    Fault("no-depth-limit", "plies", lambda at: 0): (
        "You search on past the limit. `depth` must go down by one at each ply."
    ),
}
