"""The table of wrong models that all the searches share.

A fault is a change to some of a model's steps. Each is tried on several sound searches, at every
call and at only some, so a tip must describe what the search does rather than how it is written.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import Mistake, Raised

from .model import Call, Model, Steps, reaches_a_bound, tightened

Change = dict[str, Any]
Fault = tuple[str, str, list[Change]]

SCOPES: dict[str, Callable[[Call], bool]] = {
    "": lambda at: True,
    " This happens only on MAX's turn.": lambda at: at.player == MAX,
    " This happens only on MIN's turn.": lambda at: at.player == MIN,
    " This happens only at the top of the tree.": lambda at: not at.ply,
    " This happens only below the top of the tree.": lambda at: at.ply > 0,
}


def models(faults: Sequence[Fault], *searches: Steps) -> list[Mistake]:
    """Each fault in each search, with those that affect every call first."""
    return [
        Mistake(id, tip + where, Model(sound, replace(sound, **change), scope))
        for where, scope in SCOPES.items()
        for id, tip, changes in faults
        for change in changes
        for sound in searches
    ]


def fault(id: str, tip: str, *changes: Change, **change: Any) -> Fault:
    """A fault that is any one of the changes. A single change can be given as keywords."""
    return id, tip, list(changes) or [change]


def each(step: str, *ways: Any) -> list[Change]:
    """The changes that take one step in each of several ways."""
    return [{step: way} for way in ways]


SIDES = [
    fault(
        "swapped",
        "Each side picks what is best for its opponent. Which of them wants the value high?",
        side=lambda at: -at.player,
    ),
    *(
        fault(
            "one-sided",
            f"You take the {end} value at every level, even when it is {other}'s turn. Does your "
            "test of whose turn it is ever come out the other way?",
            side=lambda at, side=side: side,
        )
        for side, end, other in ((MAX, "highest", MIN), (MIN, "lowest", MAX))
    ),
    fault(
        "one-sided",
        "Every level chooses for the player who moves at the top, as if the opponent were helping. "
        "Whose turn it is must change on the way down.",
        side=lambda at: at.first,
    ),
    *(
        fault(
            "root-side",
            f"You search as if {side} always moved first, so you go wrong when {other} does. At "
            "the top, whose turn is it really?",
            side=lambda at, side=side: side * at.first * at.player,
        )
        for side, other in ((MAX, MIN), (MIN, MAX))
    ),
    fault(
        "wrong-flag",
        "The top chooses for the right player, but below it the turns do not alternate as they "
        "should. What do you tell the recursive call about whose turn it is?",
        *each(
            "side",
            lambda at: -at.player if at.ply else at.player,
            lambda at: -at.first if at.ply else at.player,
            lambda at: MAX if at.ply else at.player,
            lambda at: MIN if at.ply else at.player,
        ),
    ),
    fault(
        "root-side",
        "The top of the tree chooses in the same direction whoever is to move there.",
        *({"side": lambda at, s=side: at.player if at.ply else s} for side in (MAX, MIN)),
    ),
]
SIGNS = [
    fault(
        "movers-view",
        "Your value is seen from the side of the player to move. Here every value is MAX's, even "
        "on MIN's turn, so it needs no change of sign.",
        *each("sign", lambda at: 1 if at.ply else at.player, lambda at: 1),
    ),
    fault(
        "leaf-sign",
        "Some leaves get the wrong sign. The number that you are given for a leaf is always MAX's "
        "view, whoever is to move there.",
        *each(
            "leaf_sign",
            lambda at: 1,
            lambda at: -1,
            lambda at: at.player,
            lambda at: -at.player,
            lambda at: at.first,
            lambda at: at.player if at.problem.game.moves(at.state) else 1,
            lambda at: 1 if at.problem.game.moves(at.state) else at.player,
        ),
    ),
    fault(
        "child-sign",
        "A child's value has the wrong sign when you compare it. Negate it if values are seen from "
        "the side to move, and leave it alone if they are all MAX's.",
        *each(
            "child_value",
            lambda at: at.child.best,
            lambda at: -at.child.best,
            lambda at: at.player * at.child.best,
            lambda at: -at.player * at.child.best,
        ),
        {"child_value": lambda at: -at.child.best, "side": lambda at: MAX},
    ),
    fault(
        "result-sign",
        "You find the best value, but change its sign as you return it.",
        *each("result", lambda at: at.player * at.best, lambda at: -at.best),
    ),
]
LOOPS = [
    fault(
        "no-base-case",
        "A finished game is not treated as a leaf. It has no moves, so your loop does nothing and "
        "your starting value comes back.",
        leaf=lambda at: (
            at.problem.score(at.state)
            if at.spent == at.problem.depth
            else -at.side * inf * (at.player if at.problem.movers_view else 1)
        ),
    ),
    fault(
        "never-better",
        "Your starting value comes back untouched: no child's value ever replaces it.",
        {"is_better": lambda at: False},
        *each("start", lambda at: at.side * inf),
    ),
    *(
        fault(
            "start-value",
            f"The best value so far starts at {words}, which real values can fail to beat. What "
            "could it start at that any first move improves on?",
            *({"start": lambda at, n=n: -at.side * n} for n in numbers),
            *({"start": lambda at, n=n: -n} for n in numbers),
        )
        for words, numbers in (("0", [0]), ("an ordinary number", [1, 2, 10, 99, 100, 999]))
    ),
    fault(
        "first-move-only",
        "Only the first move is ever tried: your loop is left the first time round.",
        tried=slice(1),
    ),
    fault(
        "last-move-only",
        "You return the value of the last move that you tried, whether or not it was the best.",
        {"is_better": lambda at: True},
        {"result": lambda at: at.value},
    ),
    *(
        fault(
            "skips-a-move",
            f"The {which} move is never tried. Check where your loop starts and ends.",
            {"tried": part},
            {"moves": lambda at, p=part: (m := at.problem.moves(at.state, at.spent))[p] or m},
        )
        for which, part in (("first", slice(1, None)), ("last", slice(-1)))
    ),
    fault(
        "first-improvement",
        "You stop at the first move that improves on an earlier one. A later move may be better.",
        stops_early=lambda at: at.is_better and at.index > 0,
    ),
    fault(
        "zero-is-false",
        "A best value of 0 is taken to mean that there is none yet, so the next move replaces it. "
        "Python counts 0 as false in `if`, `not` and `or`.",
        is_better=lambda at: not at.best or at.side * at.value > at.side * at.best,
    ),
    fault(
        "zero-is-false",
        "Move 0 is taken to mean that there is no move yet, so the next move always replaces it. "
        "Python counts 0 as false in `if`, `not` and `or`.",
        is_better=lambda at: not at.chosen or at.side * at.value > at.side * at.best,
    ),
    fault(
        "false-win",
        "You stop at a value of 1 or -1, or at any winning value, as if nothing could be better. "
        "That is so in tic-tac-toe, but a utility can be any number.",
        *each("stops_early", lambda at: at.side * at.best >= 1, lambda at: at.side * at.best > 0),
        {
            "stops_early": lambda at: at.value == at.side,
            "result": lambda at: at.value if at.value == at.side else at.best,
        },
    ),
    fault(
        "draw",
        "A leaf that is worth 0 is given some other value. A draw is worth 0 to both players.",
        *({"leaf": lambda at, n=n: at.problem.score(at.state) or n} for n in (1, -1, 0.5)),
    ),
    fault(
        "rescaled",
        "You change a leaf's value. It can be any number, and must be passed up just as it is.",
        *(
            {"leaf": lambda at, change=change: change(at.problem.score(at.state))}
            for change in (int, abs, lambda u: (u > 0) - (u < 0), lambda u: u and u * inf)
        ),
    ),
    fault(
        "leaf-value",
        "Every leaf gets the same value from you, whatever it is really worth.",
        *each("leaf", lambda at: 0, lambda at: 1),
    ),
]
MOVES = [
    fault(
        "no-move",
        "Your move is always `None`, as a finished game's is. A node must note the move that it "
        "made itself, not take the one that its child returns.",
        choose=lambda at: None,
    ),
    fault(
        "move-not-tracked",
        "You return the last move that you tried, whichever was best. The move must be noted only "
        "when the best value changes, and that is the one to return.",
        choose=lambda at: at.move,
    ),
    fault(
        "move-not-tracked",
        "You always return the first move. When the best value changes, the move must change too.",
        choose=lambda at: at.chosen if at.index else at.move,
    ),
    fault(
        "deeper-move",
        "Your move comes from further down the tree. Each call must keep a best move of its own, "
        "which neither a child's result nor a shared variable overwrites.",
        *each(
            "choose",
            lambda at: _either(at.child.chosen, at.move) if at.is_better else at.chosen,
            lambda at: at.move if at.is_better else _either(at.child.chosen, at.chosen),
        ),
    ),
    fault(
        "zero-is-false",
        "Move 0 gets lost. Python counts 0 as false in `if`, `not` and `or`.",
        choose=lambda at: (at.move or None) if at.is_better else at.chosen,
    ),
    fault(
        "state-for-move",
        "You return the next state, not the move that leads to it.",
        choose=lambda at: at.child.state if at.is_better else at.chosen,
    ),
]
INDEX_FOR_MOVE = fault(
    "index-for-move",
    "You return the move's place in the list of moves, not the move itself.",
    choose=lambda at: at.index if at.is_better else at.chosen,
)
WINDOWS = [
    fault(
        "child-window",
        "A child is given the wrong window. Where values are all MAX's, `alpha` and `beta` go down "
        "as they are and in that order. In negamax, they change places as well as sign.",
        *each(
            "child_window",
            lambda at: (at.alpha, at.beta),
            lambda at: (at.beta, at.alpha),
            lambda at: (-at.alpha, -at.beta),
            lambda at: (-at.beta, -at.alpha),
        ),
    ),
    fault(
        "wrong-bound",
        "A player moves the other player's bound. Whoever wants the value high raises `alpha`, and "
        "whoever wants it low lowers `beta`.",
        tighten=lambda at: tightened(at, -at.side),
    ),
    fault(
        "shared-bounds",
        "A bound found deep in one branch leaks into its neighbours. Each call needs its own "
        "`alpha` and `beta`: a child's changes must not reach its parent.",
        tighten=lambda at: tightened(replace(at.child, best=at.best), at.side),
    ),
    fault(
        "narrow-window",
        "The first window shuts out real values. Before the search, what is either side sure of?",
        *(
            {"window": lambda at, n=n: (at.alpha, at.beta) if at.ply else (-n, n)}
            for n in (0, 1, 2, 10, 100)
        ),
    ),
    fault(
        "cut-before-best",
        "The value that causes a cut-off is thrown away, so the parent hears that this move is "
        "better for it than it is. You leave the loop before noting the new best.",
        stops_first=reaches_a_bound,
    ),
    fault(
        "returns-a-bound",
        "You return the opponent's bound, not the best value that you found.",
        result=lambda at: at.beta if at.side == MAX else at.alpha,
    ),
    fault(
        "bound-as-tie",
        "An equal value replaces your best move. But a child that was cut off returns only a "
        "bound, so it can look like a tie and really be worse.",
        is_better=lambda at: at.side * at.value >= at.side * at.best,
    ),
    fault(
        "bound-as-exact",
        "You remember a position's value and use it when the position turns up again. After a "
        "cut-off that value is only a bound, and holds only for that window.",
        has_table=True,
    ),
]
WASTE = [
    fault(
        "no-pruning",
        "You never cut off: every move is searched, as in minimax.",
        stops=lambda at: False,
    ),
    fault(
        "bounds-not-passed",
        "Each child starts with a fresh window: your `alpha` and `beta` do not reach it.",
        child_window=lambda at: (-inf, inf),
    ),
    fault(
        "bound-stuck",
        "A better move does not tighten the mover's bound, so later moves learn nothing from it.",
        tighten=lambda at: (at.alpha, at.beta),
    ),
    fault(
        "root-bound",
        "Each move at the top is searched as if it were the first: the bound from the earlier "
        "moves does not reach it.",
        tighten=lambda at: tightened(at, at.side) if at.ply else (at.alpha, at.beta),
    ),
    fault(
        "shallow-cuts",
        "You use the parent's bound but lose those from higher up. Both `alpha` and `beta` must "
        "travel all the way down.",
        *each(
            "child_window",
            lambda at: (at.best, inf) if at.side == MAX else (-inf, at.best),
            lambda at: (-inf, -at.best),
        ),
    ),
    fault(
        "bound-overwritten",
        "A node replaces the bound that it inherited, even with a worse one. `alpha` may only go "
        "up, and `beta` only down.",
        *each(
            "tighten",
            lambda at: (at.best, at.beta) if at.side == MAX else (at.alpha, at.best),
            lambda at: (at.value, at.beta) if at.side == MAX else (at.alpha, at.value),
        ),
    ),
    fault(
        "late-cut",
        "Each cut-off comes one move late: you test the bounds before you update them.",
        stops_early=lambda at: at.alpha >= at.beta,
        stops=lambda at: False,
    ),
]
DEPTHS = [
    *(
        fault(
            "depth-off-by-one",
            f"You search one ply too {words}. At depth 0 no move is tried, and at depth 1 only "
            "the moves of the player whose turn it is.",
            *({"moves": lambda at, s=stop: _moves_unless(at, s(_left(at)))} for stop in stops),
        )
        for words, stops in (
            ("many", [lambda left: left < 0]),
            ("few", [lambda left: left <= 1, lambda left: left == 1]),
        )
    ),
    fault(
        "no-depth-limit",
        "You search on past the limit. `depth` must go down by one at each ply, and stop the "
        "search when it is 0.",
        *each("plies", lambda at: 0, lambda at: -1),
        {"moves": lambda at: at.problem.game.moves(at.state)},
    ),
    fault(
        "depth-shared",
        "Each move is searched less deeply than the one before, because `depth` itself goes down "
        "inside your loop. Every child should get the same depth.",
        {"plies": lambda at: at.index + 1},
        {"plies": lambda at: at.index + 1, "moves": lambda at: _moves_unless(at, not _left(at))},
    ),
    fault(
        "depth-in-twos",
        "Your depth goes down by two at each ply, not by one.",
        {"plies": lambda at: 2},
        {"plies": lambda at: 2, "moves": lambda at: _moves_unless(at, not _left(at))},
    ),
    fault(
        "no-recursion",
        "You look only one ply ahead. Each child needs its own search, with one ply less to go.",
        plies=lambda at: 99,
    ),
    fault(
        "wrong-state",
        "No move changes your value: you search the same position again, not the child.",
        play=lambda at: at.state,
    ),
]

CRASHES = [
    Mistake(
        "one-game",
        "Your search must work for any game, so it cannot look inside a state or use one "
        "particular game. Ask the `game` that it is given.",
        Raised(Exception, r"has no attribute '(board|children)'|non-iterable OwnState"),
    ),
    Mistake(
        "no-base-case",
        "There is nothing to choose from. A position with no moves to try must be dealt with "
        "before you look for the best one.",
        Raised(ValueError, "empty"),
    ),
]


def _either(move: Any, other: Any) -> Any:
    return other if move is None else move


def _left(at: Call) -> int:
    return (at.problem.depth or 0) - at.spent


def _moves_unless(at: Call, stops: bool) -> Sequence[Any]:
    return () if stops else at.problem.game.moves(at.state)
