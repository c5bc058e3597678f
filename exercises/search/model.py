"""A search whose every step is an option, from which the wrong models are made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from gamecore import MAX
from gamecore.grading.kit import SearchProblem


@dataclass
class Call:
    """The variables of one call of a search."""

    problem: SearchProblem
    state: Any
    player: int
    first: int
    """The player to move at the top."""
    ply: int
    spent: int
    """How much of the depth has been used up."""
    alpha: float
    beta: float
    side: int = MAX
    """1 if this call looks for the highest value, and -1 if for the lowest."""
    best: float = 0
    chosen: Any = None
    # These are about the move in hand.
    index: int = 0
    move: Any = None
    child: Any = None
    value: float = 0
    is_better: bool = False

    @property
    def score(self) -> float:
        return self.problem.score(self.state)

    @property
    def left(self) -> float:
        """The plies to go."""
        return inf if self.problem.depth is None else self.problem.depth - self.spent

    @property
    def improves(self) -> bool:
        return self.side * self.value > self.side * self.best


def with_bound(at: Call, bound: float) -> tuple[float, float]:
    """The window, with the mover's own bound replaced."""
    return (bound, at.beta) if at.side == MAX else (at.alpha, bound)


def tightened(at: Call, side: int) -> tuple[float, float]:
    """The window once one side's bound has taken in the best value."""
    return (max(at.alpha, at.best), at.beta) if side == MAX else (at.alpha, min(at.beta, at.best))


def reaches_a_bound(at: Call) -> bool:
    """Whether the child's value is more than the opponent will allow."""
    return at.value >= at.beta if at.side == MAX else at.value <= at.alpha


def _clamped(at: Call) -> float:
    return min(at.best, at.beta) if at.side == MAX else max(at.best, at.alpha)


@dataclass(frozen=True)
class Steps:
    """How a search takes each of its steps. With no changes, it is sound and never prunes."""

    first_window: tuple[float, float] | None = None
    moves: Callable[[Call], Sequence[Any]] = lambda at: at.problem.moves(at.state, at.spent)
    leaf: Callable[[Call], float] = lambda at: at.score
    leaf_sign: Callable[[Call], int] = lambda at: 1
    side: Callable[[Call], int] = lambda at: at.player
    start: Callable[[Call], float] = lambda at: -at.side * inf
    tried: slice | None = None
    play: Callable[[Call], Any] = lambda at: at.problem.game.play(at.state, at.move)
    plies: Callable[[Call], int] = lambda at: 1
    child_window: Callable[[Call], tuple[float, float]] = lambda at: (at.alpha, at.beta)
    child_value: Callable[[Call], float] = lambda at: at.child.best
    stops_first: Callable[[Call], bool] = lambda at: False
    is_better: Callable[[Call], bool] = lambda at: at.improves
    choose: Callable[[Call], Any] = lambda at: at.move if at.is_better else at.chosen
    stops_early: Callable[[Call], bool] = lambda at: False
    tighten: Callable[[Call], tuple[float, float]] = lambda at: tightened(at, at.side)
    stops: Callable[[Call], bool] = lambda at: False
    result: Callable[[Call], float] = lambda at: at.best
    sign: Callable[[Call], int] = lambda at: 1
    has_table: bool = False


PLAIN = Steps()
LAST_OF_EQUALS = Steps(is_better=lambda at: at.improves or at.value == at.best)
PRUNING = Steps(stops=lambda at: at.alpha >= at.beta)
BY_VALUE = Steps(stops=reaches_a_bound)
FROM_BOUNDS = replace(PRUNING, start=lambda at: at.alpha if at.side == MAX else at.beta)
FAIL_HARD = replace(FROM_BOUNDS, result=_clamped)
NEGAMAX = replace(
    PRUNING,
    leaf_sign=lambda at: at.player,
    side=lambda at: MAX,
    child_window=lambda at: (-at.beta, -at.alpha),
    child_value=lambda at: -at.child.best,
    sign=lambda at: 1 if at.ply or at.problem.movers_view else at.player,
)


@dataclass(frozen=True)
class Model:
    """A search that takes the `faulty` steps at the calls in its `scope`, and no others."""

    sound: Steps
    faulty: Steps = PLAIN
    scope: Callable[[Call], object] = lambda at: False

    def __call__(self, problem: SearchProblem, leaves: list[Any] | None = None) -> tuple[Any, Any]:
        """The value and the move. The states that it scores are added to `leaves`."""
        game, first = problem.game, problem.game.player(problem.state)
        table: dict[Any, Call] = {}

        def visit(state: Any, ply: int, spent: int, window: tuple[float, float]) -> Call:
            at = Call(problem, state, game.player(state), first, ply, spent, *window)
            do = self.faulty if self.scope(at) else self.sound
            if do.has_table and state in table:
                return table[state]
            table[state] = at
            at.side = do.side(at)
            if moves := do.moves(at):
                search_children(at, do, moves[do.tried or slice(None)])
                at.best = do.result(at)
            else:
                at.best = do.leaf_sign(at) * do.leaf(at)
                if leaves is not None:
                    leaves.append(state)
            at.best *= do.sign(at)
            return at

        def search_children(at: Call, do: Steps, moves: Sequence[Any]) -> None:
            at.best = do.start(at)
            for at.index, at.move in enumerate(moves):
                spent = at.spent + do.plies(at)
                at.child = visit(do.play(at), at.ply + 1, spent, do.child_window(at))
                at.value = do.child_value(at)
                if do.stops_first(at):
                    return
                at.is_better = do.is_better(at)
                at.best, at.chosen = at.value if at.is_better else at.best, do.choose(at)
                if do.stops_early(at):
                    return
                at.alpha, at.beta = do.tighten(at)
                if do.stops(at):
                    return

        top = visit(problem.state, 0, 0, self.faulty.first_window or problem.window)
        return top.best, top.chosen
