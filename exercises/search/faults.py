"""The table of wrong models that all the searches share. `tips.py` has the words for each.

A fault is any one of some changes to a model's steps. Each is tried in several sound searches,
at every call and at only some.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake

from .model import Call, Model, Steps, reaches_a_bound, tightened, with_bound
from .tips import mistake

Step = Callable[[Call], Any]
Faults = dict[str, list[dict[str, Any]]]

SCOPES: dict[str, Step] = {
    "": lambda at: True,
    "on MAX's turn": lambda at: at.player == MAX,
    "on MIN's turn": lambda at: at.player == MIN,
    "at the top of the tree": lambda at: not at.ply,
    "below the top of the tree": lambda at: at.ply,
}


def models(faults: Faults, *searches: Steps) -> list[Mistake]:
    """Each fault in each search, with those that affect every call first."""
    return [
        mistake(id, Model(sound, replace(sound, **change), is_faulty), scope)
        for scope, is_faulty in SCOPES.items()
        for id, changes in faults.items()
        for change in changes
        for sound in searches
    ]


def step(name: str, *ways: Step) -> list[dict[str, Any]]:
    """The changes that take one step in each of some ways."""
    return [{name: way} for way in ways]


def _either(move: Any, other: Any) -> Any:
    return other if move is None else move


def _loosened(at: Call) -> tuple[float, float]:
    return with_bound(at, min(at.alpha, at.best) if at.side == MAX else max(at.beta, at.best))


def _unless(stops: Step) -> Step:
    """The moves that are tried if the search has this test for its depth limit."""
    return lambda at: () if stops(at) else at.problem.game.moves(at.state)


SIDES: Faults = {
    "swapped": step("side", lambda at: -at.player),
    "always-highest": step("side", lambda at: MAX),
    "always-lowest": step("side", lambda at: MIN),
    "one-sided": step("side", lambda at: at.first),
    "root-side": step(
        "side",
        lambda at: at.first * at.player,
        lambda at: -at.first * at.player,
        lambda at: at.player if at.ply else MAX,
        lambda at: at.player if at.ply else MIN,
    ),
    "wrong-flag": step(
        "side",
        lambda at: -at.player if at.ply else at.player,
        lambda at: -at.first if at.ply else at.player,
        lambda at: MAX if at.ply else at.player,
        lambda at: MIN if at.ply else at.player,
    ),
}
SIGNS: Faults = {
    "movers-view": step("sign", lambda at: 1 if at.ply else at.player, lambda at: 1),
    "leaf-sign": step(
        "leaf_sign",
        lambda at: 1,
        lambda at: -1,
        lambda at: at.player,
        lambda at: -at.player,
        lambda at: at.first,
        lambda at: at.player if at.problem.game.moves(at.state) else 1,
        lambda at: 1 if at.problem.game.moves(at.state) else at.player,
    ),
    "child-sign": [
        *({"child_value": lambda at, s=s: s * at.child.best} for s in (1, -1)),
        *({"child_value": lambda at, s=s: s * at.player * at.child.best} for s in (1, -1)),
        {"child_value": lambda at: -at.child.best, "side": lambda at: MAX},
    ],
    "result-sign": step("result", lambda at: at.player * at.best, lambda at: -at.best),
}
LOOPS: Faults = {
    "no-base-case": step("leaf", lambda at: at.score if at.left == 0 else -at.player * inf),
    "never-better": [{"is_better": lambda at: False}, {"start": lambda at: at.side * inf}],
    "starts-at-zero": step("start", lambda at: 0),
    "start-value": [{"start": lambda at, n=n: -at.side * n} for n in (1, 2, 10, 99, 100, 999)],
    "first-move-only": [{"tried": slice(1)}],
    "last-move-only": [{"is_better": lambda at: True}, {"result": lambda at: at.value}],
    "skips-first": [{"tried": slice(1, None)}],
    "skips-last": [{"tried": slice(-1)}],
    "zero-value": step("is_better", lambda at: not at.best or at.improves),
    "zero-move": [
        {"is_better": lambda at: not at.chosen or at.improves},
        {"choose": lambda at: (at.move or None) if at.is_better else at.chosen},
    ],
    "false-win": [
        *step("stops_early", lambda at: at.side * at.best >= 1, lambda at: at.side * at.best > 0),
        {
            "stops_early": lambda at: at.value == at.side,
            "result": lambda at: at.value if at.value == at.side else at.best,
        },
    ],
    "draw": step("leaf", lambda at: at.score or 1, lambda at: at.score or -1),
    "rescaled": step("leaf", lambda at: int(at.score), lambda at: (at.score > 0) - (at.score < 0)),
    "leaf-value": step("leaf", lambda at: 0, lambda at: 1),
}
MOVES: Faults = {
    "no-move": step("choose", lambda at: None),
    "last-move": step("choose", lambda at: at.move),
    "first-move": step("choose", lambda at: at.chosen if at.index else at.move),
    "deeper-move": step(
        "choose",
        lambda at: _either(at.child.chosen, at.move) if at.is_better else at.chosen,
        lambda at: at.move if at.is_better else _either(at.child.chosen, at.chosen),
    ),
    "state-for-move": step("choose", lambda at: at.child.state if at.is_better else at.chosen),
}
ON_BOARDS: Faults = {
    "index-for-move": step("choose", lambda at: at.index if at.is_better else at.chosen),
}
WINDOWS: Faults = {
    "child-window": [
        *({"child_window": lambda at, s=s: (s * at.alpha, s * at.beta)} for s in (1, -1)),
        *({"child_window": lambda at, s=s: (s * at.beta, s * at.alpha)} for s in (1, -1)),
    ],
    "wrong-bound": step("tighten", lambda at: tightened(at, -at.side)),
    "shared-bounds": step(
        "tighten", lambda at: tightened(replace(at.child, best=at.best), at.side)
    ),
    "narrow-window": [{"first_window": (-n, n)} for n in (1, 2, 10, 100)],
    "cut-before-best": step("stops_first", reaches_a_bound),
    "bound-as-tie": step("is_better", lambda at: at.improves or at.value == at.best),
    "bound-as-exact": [{"has_table": True}],
}
WASTE: Faults = {
    "no-pruning": step("stops", lambda at: False),
    "bounds-not-passed": step("child_window", lambda at: (-inf, inf)),
    "bound-stuck": step("tighten", lambda at: (at.alpha, at.beta), _loosened),
    "shallow-cuts": step(
        "child_window",
        lambda at: (at.best, inf) if at.side == MAX else (-inf, at.best),
        lambda at: (-inf, -at.best),
    ),
    "bound-overwritten": step(
        "tighten", lambda at: with_bound(at, at.best), lambda at: with_bound(at, at.value)
    ),
    "late-cut": [{"stops_early": lambda at: at.alpha >= at.beta, "stops": lambda at: False}],
}
DEPTHS: Faults = {
    "too-deep": step("moves", _unless(lambda at: at.left < 0)),
    "too-shallow": step(
        "moves", _unless(lambda at: at.left <= 1), _unless(lambda at: at.left == 1)
    ),
    "no-depth-limit": [{"plies": lambda at: 0}, {"moves": _unless(lambda at: False)}],
    "depth-shared": [
        {"plies": lambda at: at.index + 1},
        {"plies": lambda at: at.index + 1, "moves": _unless(lambda at: at.left == 0)},
    ],
    "no-recursion": step("plies", lambda at: 99),
    "same-state": step("play", lambda at: at.state),
}
