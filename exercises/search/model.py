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
    is_top: bool
    spent: int
    """How much of the depth has been used up."""
    alpha: float
    beta: float
    side: int = MAX
    """1 if this call looks for the highest value, and -1 if for the lowest."""
    best: float = 0
    chosen: Any = None
    move: Any = None
    child: Any = None
    value: float = 0

    def tightened(self, side: int) -> tuple[float, float]:
        """The window once one side's bound has taken in the best value."""
        if side == MAX:
            return max(self.alpha, self.best), self.beta
        return self.alpha, min(self.beta, self.best)

    def is_refuted(self) -> bool:
        """Whether the child's value is more than the opponent will allow."""
        return self.value >= self.beta if self.side == MAX else self.value <= self.alpha


@dataclass(frozen=True)
class Model:
    """How a search takes each of its steps. With no changes, it is sound and never prunes."""

    moves: Callable[[Call], Sequence[Any]] = lambda at: at.problem.moves(at.state, at.spent)
    leaf: Callable[[Call], float] = lambda at: at.problem.score(at.state)
    leaf_sign: Callable[[Call], int] = lambda at: 1
    side: Callable[[Call], int] = lambda at: at.player
    start: Callable[[Call], float] = lambda at: -at.side * inf
    plies: Callable[[Call], int] = lambda at: 1
    window: Callable[[Call], tuple[float, float]] = lambda at: (at.alpha, at.beta)
    child_sign: Callable[[Call], int] = lambda at: 1
    stops_first: Callable[[Call], bool] = lambda at: False
    is_better: Callable[[Call], bool] = lambda at: at.side * at.value > at.side * at.best
    choose: Callable[[Call], Any] = lambda at: at.move
    tighten: Callable[[Call], tuple[float, float]] = lambda at: at.tightened(at.side)
    stops: Callable[[Call], bool] = lambda at: False
    sign: Callable[[Call], int] = lambda at: 1
    recalls: Callable[[Call], bool] = lambda at: False
    steps_at: Callable[[Call], "Model | None"] = lambda at: None
    """Another model, whose steps this call takes instead."""

    def __call__(self, problem: SearchProblem, leaves: list[Any] | None = None) -> tuple[Any, Any]:
        """The value and the move. The states that it scores are added to `leaves`."""
        game, table = problem.game, dict[Any, Call]()

        def visit(state: Any, spent: int, window: tuple[float, float]) -> Call:
            at = Call(problem, state, game.player(state), not table, spent, *window)
            do = self.steps_at(at) or self
            if table.setdefault(state, at) is not at and do.recalls(at):
                return table[state]
            at.side, moves = do.side(at), do.moves(at)
            at.best = do.start(at) if moves else do.leaf_sign(at) * do.leaf(at)
            if not moves and leaves is not None:
                leaves.append(state)
            for at.move in moves:
                at.child = visit(game.play(state, at.move), spent + do.plies(at), do.window(at))
                at.value = do.child_sign(at) * at.child.best
                if do.stops_first(at):
                    break
                if do.is_better(at):
                    at.best, at.chosen = at.value, do.choose(at)
                at.alpha, at.beta = do.tighten(at)
                if do.stops(at):
                    break
            at.best *= do.sign(at)
            return at

        top = visit(problem.state, 0, problem.window)
        return top.best, top.chosen


PLAIN = Model()
PRUNING = Model(stops=lambda at: at.alpha >= at.beta)
BY_VALUE = Model(stops=Call.is_refuted)
FROM_BOUNDS = replace(PRUNING, start=lambda at: at.alpha if at.side == MAX else at.beta)
NEGAMAX = replace(
    PRUNING,
    leaf_sign=lambda at: at.player,
    side=lambda at: MAX,
    window=lambda at: (-at.beta, -at.alpha),
    child_sign=lambda at: -1,
    sign=lambda at: at.player if at.is_top and not at.problem.movers_view else 1,
)
