"""A search whose every step is an option, from which the wrong models are made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from gamecore import MAX
from gamecore.grading.kit import SearchProblem

Step = Callable[["Call"], Any]


@dataclass
class Call:
    """The variables of one call of a search."""

    problem: SearchProblem
    state: Any
    player: int
    is_top: bool
    left: float
    """The plies to go."""
    alpha: float
    beta: float
    side: int = MAX
    """1 if this call looks for the highest value, and -1 if for the lowest."""
    best: float = 0
    chosen: Any = None
    move: Any = None
    child: Any = None
    value: float = 0
    is_better: bool = False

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

    moves: Step = lambda at: at.problem.game.moves(at.state) if at.left else ()
    leaf: Step = lambda at: at.problem.score(at.state)
    leaf_sign: Step = lambda at: 1
    side: Step = lambda at: at.player
    start: Step = lambda at: -at.side * inf
    plies: Step = lambda at: 1
    window: Step = lambda at: (at.alpha, at.beta)
    child_sign: Step = lambda at: 1
    stops_first: Step = lambda at: False
    is_better: Step = lambda at: at.side * at.value > at.side * at.best
    choose: Step = lambda at: at.move if at.is_better else at.chosen
    tighten: Step = lambda at: at.tightened(at.side)
    stops: Step = lambda at: False
    sign: Step = lambda at: 1
    recalls: Step = lambda at: False
    fault: "tuple[Step, Model] | None" = None
    """A test of a call, and the model whose steps are taken instead wherever it holds."""

    def __call__(self, problem: SearchProblem) -> tuple[Any, Any]:
        game, table = problem.game, dict[Any, Call]()

        def visit(state: Any, left: float, window: tuple[float, float]) -> Call:
            at = Call(problem, state, game.player(state), not table, left, *window)
            do = self.fault[1] if self.fault and self.fault[0](at) else self
            if table.setdefault(state, at) is not at and do.recalls(at):
                return table[state]
            at.side, moves = do.side(at), do.moves(at)
            at.best = do.start(at) if moves else do.leaf_sign(at) * do.leaf(at)
            for at.move in moves:
                at.child = visit(game.play(state, at.move), left - do.plies(at), do.window(at))
                at.value = do.child_sign(at) * at.child.best
                if do.stops_first(at):
                    break
                at.is_better = do.is_better(at)
                at.best, at.chosen = at.value if at.is_better else at.best, do.choose(at)
                at.alpha, at.beta = do.tighten(at)
                if do.stops(at):
                    break
            at.best *= do.sign(at)
            return at

        top = visit(problem.state, inf if problem.depth is None else problem.depth, problem.window)
        return top.best, top.chosen


PLAIN = Model()
PRUNING = Model(stops=lambda at: at.alpha >= at.beta)
BY_VALUE = Model(stops=Call.is_refuted)
NEGAMAX = replace(
    PRUNING,
    leaf_sign=lambda at: at.player,
    side=lambda at: MAX,
    window=lambda at: (-at.beta, -at.alpha),
    child_sign=lambda at: -1,
    sign=lambda at: at.player if at.is_top and not at.problem.movers_view else 1,
)
