"""The faults that the searches share. A tip must be true of every answer that behaves that way."""

from dataclasses import replace
from itertools import product
from math import inf
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake

from .model import PLAIN, Call, Model, Step

SCOPES: dict[str, Step] = {
    " This happens only on MAX's turn.": lambda at: at.player == MAX,
    " This happens only on MIN's turn.": lambda at: at.player == MIN,
    " This happens only at the top of the tree.": lambda at: at.is_top,
    " This happens only below the top of the tree.": lambda at: not at.is_top,
}
Faults = dict[tuple[Any, ...], str]
"""A row is an id, a step of `Model` and the wrong ways of taking it, and then the tip for them."""


def models(faults: Faults, *searches: Model) -> list[Mistake]:
    """Each fault in each sound search, first at every call and then at only some."""
    return [
        Mistake(id, tip + words, replace(sound, fault=(scope, replace(sound, **{step: way}))))
        for scopes in ({"": lambda at: True}, SCOPES)
        for (id, step, *ways), tip in faults.items()
        for (words, scope), way, sound in product(scopes.items(), ways, searches)
    ]


def _overwritten(at: Call) -> tuple[float, float]:
    return (at.best, at.beta) if at.side == MAX else (at.alpha, at.best)


def _latest_choice(at: Call) -> Any:
    return PLAIN.choose(at) if at.is_better or at.child.chosen is None else at.child.chosen


STALE = "You give a value from an earlier search, whose game, depth or evaluation was different."
ONLY_FOR_MIN = Mistake(
    "only-for-min",
    "You go wrong only when it is MIN's turn in the state given. How do you choose for MIN?",
    when=lambda case: case.game.player(case.state) == MIN,
)
CHOICES: Faults = {
    ("swapped", "side", lambda at: -at.player): (
        "You pick what is best for the opponent. MAX wants the value high, and MIN wants it low."
    ),
    ("one-sided", "side", lambda at: at.problem.game.player(at.problem.state)): (
        "Every level chooses for the player at the top. The turn must change on the way down."
    ),
    ("first-move-only", "stops", lambda at: True): (
        "Only the first move ever counts, as if the loop were left the first time round."
    ),
}
MOVES: Faults = {
    ("no-move", "choose", lambda at: None): (
        "Your move is `None`, as a leaf's is. A call must return its own move, not its child's."
    ),
    ("deeper-move", "choose", _latest_choice): (
        "Your move comes from further down the tree. Each call must keep a best move of its own."
    ),
}
SIGNS: Faults = {
    ("movers-view", "sign", lambda at: at.player if at.is_top else 1): (
        "With MIN to move, your final value has the wrong sign. Whose view of it is asked for?"
    ),
    ("leaf-sign", "leaf_sign", lambda at: 1, lambda at: at.player, lambda at: -at.player): (
        "Some leaves get the wrong sign. The number that you are given for a leaf is MAX's view, "
        "whoever is to move there. Turn it round only if your values are the mover's."
    ),
    ("child-sign", "child_sign", lambda at: 1, lambda at: -1, lambda at: at.player): (
        "A child's value has the wrong sign when you compare it. Negate it if values are seen from "
        "the side to move, and leave it alone if they are all MAX's."
    ),
}
WINDOWS: Faults = {
    ("child-window", "window", lambda at: (at.beta, at.alpha), PLAIN.window): (
        "A child is given the wrong window. Where values are all MAX's, `alpha` and `beta` go down "
        "as they are, in that order. In negamax, they change places as well as sign."
    ),
    ("wrong-bound", "tighten", lambda at: at.tightened(-at.side)): (
        "A player moves the other's bound. It is MAX who raises `alpha`, and MIN who lowers `beta`."
    ),
    ("cut-before-best", "stops_first", Call.is_refuted): (
        "The value that causes a cut-off is lost: you leave the loop before noting it as the best."
    ),
    ("bound-as-tie", "is_better", lambda at: at.side * at.value >= at.side * at.best): (
        "An equal value replaces your best move. But a child that was cut off returns only a "
        "bound, so it can look like a tie and really be worse."
    ),
    ("bound-as-exact", "recalls", lambda at: True): (
        "You reuse a position's value when it turns up again, but after a cut-off that is a bound."
    ),
}
WASTE: Faults = {
    ("no-pruning", "stops", lambda at: False): (
        "You never cut off: every move is searched, as in minimax. A cut-off needs the mover's "
        "bound to tighten after each move, and the loop to end once the bounds meet."
    ),
    ("bound-stuck", "tighten", lambda at: (at.alpha, at.beta)): (
        "The mover's bound is never tightened to the best value so far."
    ),
    ("bounds-not-passed", "window", lambda at: (-inf, inf)): (
        "Each child starts afresh: your `alpha` and `beta` are not passed to it."
    ),
    ("shallow-cuts", "window", lambda at: replace(at, alpha=-inf, beta=inf).tightened(at.side)): (
        "You use the parent's bound but lose those from higher up. Both must go all the way down."
    ),
    ("bound-overwritten", "tighten", _overwritten): (
        "A node replaces the bound that it inherited, even with a worse one. A window only narrows."
    ),
}
DEPTHS: Faults = {
    ("no-base-case", "leaf", lambda at: -at.player * inf if at.left else PLAIN.leaf(at)): (
        "A game that ends before the limit is not a leaf to you, so you take the best of no moves."
    ),
    ("no-depth-limit", "plies", lambda at: 0): (
        "You search on past the limit. `depth` must go down by one at each ply."
    ),
}
