"""Known mistakes in a search, each as a change to one of its habits.

A learner whose search behaves like one of these on every case has probably made that mistake.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from gamecore import MAX, MIN
from gamecore.grading.kit import AnyGame, Mistake, Order

from .search_cases import Run

Window = dict[int, float]
"""What each side can already get elsewhere."""


class Spot(NamedTuple):
    """Where a search is."""

    state: Any
    ply: int
    side: int
    root_side: int


def _further(side: int, one: float, other: float) -> float:
    return one if side * one > side * other else other


def _clamped(value: float, window: Window) -> float:
    return min(max(value, window[MAX]), window[MIN])


@dataclass(frozen=True)
class Habits:
    """How a search takes each of its steps. With no changes, it is sound and prunes."""

    side: Callable[[Spot], int] = lambda at: at.side
    moves: Callable[[Spot, Sequence[Any]], Sequence[Any]] = lambda at, moves: moves
    leaf: Callable[[Spot, float], float] = lambda at, utility: utility
    depth: int | None = None
    opening: Callable[[int], float] = lambda side: -side * inf
    keep: Callable[[int, float, float], float] = _further
    reach: float = inf
    """The first window is this far either side of zero."""
    tightens: Callable[[Spot], int | None] = lambda at: at.side
    tighten: Callable[[int, float, float], float] = _further
    hand_down: Callable[[Spot, Window], Window] = lambda at, window: dict(window)
    hand_up: Callable[[Spot, float, Window], float] = lambda at, value, window: value
    stops: Callable[[int, float, Window], bool] = lambda side, best, w: w[MAX] >= w[MIN]
    stops_when: str = "last"
    """When the stop is tested: `last`, `before window` is tightened, or `before best` is kept."""

    def imitate(self, game: AnyGame, state: Any, order: Order[Any, Any] | None = None) -> Run:
        leaves = []
        root_side = game.player(state)

        def visit(state: Any, ply: int, window: Window) -> float:
            at = Spot(state, ply, game.player(state), root_side)
            if not (moves := game.moves(state)):
                leaves.append(state)
                return self.leaf(at, game.utility(state))
            if ply == self.depth:
                return 0
            at = at._replace(side=self.side(at))
            best, arrival = self.opening(at.side), dict(window)
            for move in self.moves(at, order(state, moves) if order else moves):
                value = visit(game.play(state, move), ply + 1, self.hand_down(at, window))
                kept, before = self.keep(at.side, value, best), dict(window)
                if bound := self.tightens(at):
                    window[bound] = self.tighten(bound, kept, window[bound])
                stop = self.stops(at.side, kept, before if "window" in self.stops_when else window)
                best = best if stop and "best" in self.stops_when else kept
                if stop:
                    break
            return self.hand_up(at, best, arrival)

        return Run(visit(state, 0, {MAX: -self.reach, MIN: self.reach}), None, leaves)


SOUND = Habits()
PLAIN = Habits(stops=lambda side, best, window: False)
HARD = Habits(hand_up=lambda at, value, window: _clamped(value, window))
RELUCTANT = replace(HARD, stops=lambda side, best, window: side * best > side * window[-side])
"""The sound search that prunes least: it returns its bounds, yet does not cut on equality."""

Fault = tuple[Mistake, Habits]
NARROW_WINDOW = Mistake(
    "narrow-window",
    "The first window shuts out real values. Before the search, what is either side sure of?",
)


def _faults(id: str, tip: str, bases: Sequence[Habits], *changes: dict[str, Any]) -> list[Fault]:
    return [(Mistake(id, tip), replace(base, **change)) for change in changes for base in bases]


def _value_faults() -> Iterator[list[Fault]]:
    def plain(id: str, tip: str, *changes: dict[str, Any]) -> list[Fault]:
        return _faults(id, tip, [PLAIN], *changes)

    def pruning(id: str, tip: str, *changes: dict[str, Any]) -> list[Fault]:
        return _faults(id, tip, [SOUND, HARD], *changes)

    yield plain(
        "swapped",
        "Each side picks what is best for its opponent. Which of them wants the value high?",
        {"side": lambda at: -at.side},
    )
    yield plain(
        "root-side",
        "You are right whenever one side moves first, and wrong for the other. Do you ask "
        "`game.player(state)` whose turn it is at the top?",
        {"side": lambda at: at.side * at.root_side},
        {"side": lambda at: -at.side * at.root_side},
        {"side": lambda at: at.side if at.ply else MAX},
        {"side": lambda at: at.side if at.ply else MIN},
    )
    yield plain(
        "one-sided",
        "Every level chooses in the same direction, as if the opponent were helping. Does the "
        "choice change with whose turn it is at that node?",
        {"side": lambda at: MAX},
        {"side": lambda at: MIN},
        {"side": lambda at: at.root_side},
        {"side": lambda at: -at.root_side if at.ply else at.side},
        {"side": lambda at: MAX if at.ply else at.side},
        {"side": lambda at: MIN if at.ply else at.side},
    )
    yield plain(
        "wrong-flag",
        "The top of the tree is right, but below it each level chooses for the wrong side. Whose "
        "turn is it after the first move, and what do you tell the recursive call?",
        {"side": lambda at: -at.side if at.ply else at.side},
    )
    yield plain(
        "movers-view",
        "Your value is seen from the side of the player to move. Here every value is MAX's, even "
        "on MIN's turn. If you use negamax inside, convert back at the top.",
        {"hand_up": lambda at, value, window: value if at.ply else value * at.side},
    )
    yield plain(
        "sign",
        "Signs are flipped in some places and not in others. `game.utility` is always MAX's "
        "view: either flip nothing, or flip at the leaves and at every step up.",
        *(
            {"side": side, "leaf": leaf, "hand_up": hand_up}
            for side in (lambda at: at.side, lambda at: MAX, lambda at: at.root_side)
            for leaf in (
                lambda at, u: u * at.side,
                lambda at, u: u * -at.side,
                lambda at, u: u * at.root_side,
                lambda at, u: -u,
            )
            for hand_up in (
                lambda at, value, window: value,
                lambda at, value, window: value if at.ply else value * at.root_side,
            )
        ),
    )
    yield plain(
        "start-value",
        "The best value so far starts at a number that a real value can fail to beat. What could "
        "it start at that any first move improves on?",
        *({"opening": lambda side, n=n: -side * n} for n in (0, 1, 2, 10, -inf)),
        *({"opening": lambda side, s=s: 0 if side == s else -side * inf} for s in (MAX, MIN)),
        *({"opening": lambda side, n=n: n} for n in (inf, -inf)),
    )
    yield plain(
        "first-move-only",
        "Only the first move is ever tried. Does a `return` or `break` inside the loop run the "
        "first time round? Look at its indentation, and at any test that guards it.",
        {"moves": lambda at, moves: moves[:1]},
        *({"moves": lambda at, m, s=s: m[:1] if at.side == s else m} for s in (MAX, MIN)),
        {"moves": lambda at, moves: moves if at.ply else moves[:1]},
    )
    yield plain(
        "last-move-only",
        "You return the value of the last move tried. Is the best so far replaced, or reset, "
        "each time round the loop?",
        {"keep": lambda side, value, best: value},
    )
    yield plain(
        "skips-a-move",
        "One of the moves is never tried. Check where your loop starts and ends.",
        {"moves": lambda at, moves: moves[1:] or moves},
        {"moves": lambda at, moves: moves[:-1] or moves},
        {"moves": lambda at, moves: moves[1:]},
        {"moves": lambda at, moves: moves[:-1]},
    )
    yield plain(
        "depth-limit",
        "Your search stops at a fixed depth. This one must go on until the game is over.",
        *({"depth": depth} for depth in range(1, 10)),
    )
    yield plain(
        "draw",
        "A value of 0 is mishandled. A draw is worth 0 like any other number, but Python counts "
        "0 as false in an `if`, `not` or `or`.",
        *({"leaf": lambda at, u, n=n: u or n} for n in (1, -1, 0.5, -0.5)),
        *({"leaf": lambda at, u, s=s: u or s * at.side * inf} for s in (1, -1)),
        {"keep": lambda side, value, best: _further(side, value, best) if best else value},
    )
    yield plain(
        "rescaled",
        "Your values are not the game's own. Pass `game.utility` up unchanged.",
        *({"leaf": lambda at, u, n=n: u and (n if u > 0 else -n)} for n in (1, inf)),
        {"leaf": lambda at, utility: int(utility)},
    )
    yield plain(
        "false-win",
        "You stop as soon as a value reaches 1 or -1. That is a win in tic-tac-toe, but other "
        "games have bigger utilities.",
        {"stops": lambda side, best, window: side * best >= 1},
    )
    yield plain(
        "full-board",
        "A win on the very last square is scored as a draw. Let `game.utility` say who won.",
        {"leaf": lambda at, utility: utility if "." in getattr(at.state, "board", ".") else 0},
    )
    yield pruning(
        "window-swapped",
        "Below the top, only one move is tried: the window is empty on arrival. Do the bounds "
        "reach the child in the right order? In negamax they change places as well as sign.",
        {"hand_down": lambda at, w: {MAX: w[MIN], MIN: w[MAX]}},
        {"hand_down": lambda at, w: {MAX: -w[MAX], MIN: -w[MIN]}},
        {"hand_down": lambda at, w: {MAX: -w[MIN], MIN: -w[MAX]}},
    )
    yield plain(
        "first-move-only",
        "Below the top, only the first move is tried. Is a `return` inside the loop, or is a "
        "cut-off test true from the start?",
        {"moves": lambda at, moves: moves[:1] if at.ply else moves},
    )
    yield pruning(
        "shared-bounds",
        "A bound found deep in one branch leaks into its neighbours. Each call needs its own "
        "`alpha` and `beta`: a child's changes must not reach its parent.",
        {"hand_down": lambda at, window: window},
    )
    yield pruning(
        "wrong-bound",
        "A player moves the wrong bound. `alpha` is what MAX is sure of, and `beta` is MIN's.",
        {"tightens": lambda at: -at.side},
        {"tightens": lambda at: MAX},
        {"tightens": lambda at: MIN},
    )
    yield pruning(
        NARROW_WINDOW.id,
        NARROW_WINDOW.tip,
        *({"reach": reach} for reach in (0, 1, 2, 10, -inf)),
    )
    yield pruning(
        "cut-before-best",
        "The value that causes a cut-off is thrown away, so the parent hears that this move is "
        "better than it is. Do you leave the loop before noting the new best?",
        {"stops_when": "before best"},
    )


def _pruning_faults() -> Iterator[list[Fault]]:
    def wasteful(id: str, tip: str, *changes: dict[str, Any]) -> list[Fault]:
        return _faults(id, tip, [SOUND, RELUCTANT], *changes)

    yield wasteful(
        "no-pruning",
        "You look at every leaf, as minimax does. Alpha-beta carries two bounds down the tree, "
        "tightens them as it learns, and leaves a node's loop once they meet.",
        {"tightens": lambda at: None},
    )
    yield wasteful(
        "no-beta-cuts",
        "You cut off at MIN nodes but never at MAX nodes. Does `beta` go down when MIN finds "
        "something better, and does MAX test against it?",
        {"stops": lambda side, best, window: side == MIN and best <= window[MAX]},
    )
    yield wasteful(
        "no-alpha-cuts",
        "You cut off at MAX nodes but never at MIN nodes. Does `alpha` go up when MAX finds "
        "something better, and does MIN test against it?",
        {"stops": lambda side, best, window: side == MAX and best >= window[MIN]},
    )
    yield wasteful(
        "root-bound",
        "Each move at the top is searched as if it were the first. Does the top level update "
        "its bound between moves, as the levels below do?",
        {"tightens": lambda at: at.side if at.ply else None},
        {"tightens": lambda at: at.side if at.ply or at.side == MAX else None},
    )
    yield _faults(
        "shallow-cuts",
        "You use the parent's bound but lose those from higher up. Do both `alpha` and `beta` "
        "travel all the way down?",
        [SOUND],
        {"hand_down": lambda at, w: {at.side: w[at.side], -at.side: at.side * inf}},
    )
    yield _faults(
        "bound-overwritten",
        "A node replaces the bound that it inherited, even with a worse one. `alpha` may only go "
        "up, and `beta` only down.",
        [SOUND],
        {"tighten": lambda side, best, bound: best},
    )
    yield _faults(
        "late-cut",
        "Each cut-off comes one move late. Do you test the bounds before updating them?",
        [SOUND],
        {"stops_when": "before window"},
    )


VALUE_FAULTS = [fault for family in _value_faults() for fault in family]
PRUNING_FAULTS = [fault for family in _pruning_faults() for fault in family]
