"""What a search is asked, and the true answer."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from gamecore import search
from gamecore.game import MAX, AnyGame, Evaluate, Game, Player, over_test
from gamecore.search import WIN, Result


@dataclass(frozen=True, eq=False)
class SearchProblem:
    """A state to search, `depth` plies ahead or to the end of the game.

    The true answer is worked out when it is first needed, by alpha-beta, and then kept.

    >>> from gamecore import TreeGame
    >>> game = TreeGame([[3, 5], [2, 9]])
    >>> problem = SearchProblem(game, game.start())
    >>> problem.solution.value, problem.worth(1)
    (3, 2)
    """

    game: AnyGame
    state: Any
    depth: int | None = None
    evaluate: Evaluate[Any] | None = None
    window: tuple[float, float] = (-inf, inf)
    """The first `alpha` and `beta`. Outside them, a true bound will do for the value."""
    _: KW_ONLY
    movers_view: bool = False
    """The window and the answer are seen from the side to move, as in negamax, not from MAX's."""
    win: float | None = None
    """What a utility is multiplied by. By default, `WIN` beside an evaluation and otherwise 1."""
    _worths: dict[Any, float] = field(default_factory=dict, init=False, repr=False)

    def score(self, state: Any) -> float:
        """What a leaf is worth to MAX. A subclass may score its leaves in another way."""
        if self.evaluate and not over_test(self.game)(state):
            return self.evaluate(state)
        utility = self.game.utility(state)
        return utility and utility * self._scale

    def moves(self, state: Any, ply: int) -> Sequence[Any]:
        """The moves to be searched from a state `ply` plies below the root: none, at a leaf."""
        return () if self.depth is not None and ply >= self.depth else self.game.moves(state)

    def solve(self, algorithm: Callable[..., Result[Any]] = search.alphabeta) -> Result[Any]:
        """What one of the library's searches finds, from MAX's side and with no window."""
        return algorithm(_Tree(self), (self.state, 0))

    @cached_property
    def solution(self) -> Result[Any]:
        """The true value for MAX, and a line of best play."""
        return self.solve()

    def worth(self, move: Any) -> float:
        """The true value for MAX of one of the root's moves."""
        if move not in self._worths:
            child = self.game.play(self.state, move), 1
            self._worths[move] = search.alphabeta(_Tree(self), child).value
        return self._worths[move]

    @property
    def view(self) -> int:
        """What turns MAX's value into the answer's, and back: 1 or -1."""
        return int(self.game.player(self.state) if self.movers_view else MAX)

    @property
    def bounds(self) -> tuple[float, float]:
        """The window from MAX's side."""
        alpha, beta = self.window
        return (alpha, beta) if self.view == MAX else (-beta, -alpha)

    @property
    def ceiling(self) -> float:
        """The most that any leaf can be worth, so that a search may stop once it has that."""
        return inf if getattr(self.game, "exact_utility", False) else self._scale

    @property
    def _scale(self) -> float:
        if self.win is not None:
            return self.win
        return WIN if self.evaluate and not getattr(self.game, "exact_utility", False) else 1


@dataclass
class _Tree(Game[tuple[Any, int], Any]):
    """A problem as a game that ends at its leaves. A state is a position and its ply."""

    problem: SearchProblem

    def start(self) -> tuple[Any, int]:
        return self.problem.state, 0

    def player(self, state: tuple[Any, int]) -> Player:
        return self.problem.game.player(state[0])

    def moves(self, state: tuple[Any, int]) -> Sequence[Any]:
        return self.problem.moves(*state)

    def play(self, state: tuple[Any, int], move: Any) -> tuple[Any, int]:
        position, ply = state
        return self.problem.game.play(position, move), ply + 1

    def utility(self, state: tuple[Any, int]) -> float:
        return self.problem.score(state[0])
