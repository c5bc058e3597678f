"""Greedy, minimax and alpha-beta, as the textbook has them."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic

from gamecore.errors import GameError
from gamecore.game import MAX, Evaluate, Game, Move, State, check_depth, over_test
from gamecore.search.scoring import Result, leaf_scorer
from gamecore.search.trace import Tracer

Order = Callable[[State, Sequence[Move]], Sequence[Move]]
"""Given a state and its moves, the same moves in the order to try them."""


def greedy(
    game: Game[State, Move], state: State, evaluate: Evaluate[State], *, trace: bool = False
) -> Result[Move]:
    """The move that looks best at once, with no thought for the reply."""
    return minimax(game, state, 1, evaluate, trace=trace)


def minimax(
    game: Game[State, Move],
    state: State,
    depth: int | None = None,
    evaluate: Evaluate[State] | None = None,
    *,
    trace: bool = False,
) -> Result[Move]:
    """Look at every line of play, `depth` plies ahead or to the end of the game.

    >>> from gamecore import TreeGame
    >>> game = TreeGame([[3, 5], [2, 9], [4, 3]])
    >>> result = minimax(game, game.start())
    >>> result.value, result.best_moves
    (3, (0, 2))
    """
    return _Minimax(game, depth, evaluate).run(state, trace=trace)


def alphabeta(
    game: Game[State, Move],
    state: State,
    depth: int | None = None,
    evaluate: Evaluate[State] | None = None,
    *,
    order: Order[State, Move] | None = None,
    trace: bool = False,
) -> Result[Move]:
    """Minimax's value, found without looking at moves that cannot matter."""
    return _AlphaBeta(game, depth, evaluate, order).run(state, -inf, inf, trace=trace)


def best_first(game: Game[State, Move], evaluate: Evaluate[State]) -> Order[State, Move]:
    """An `order` for `alphabeta` that tries first the moves that look best to the mover."""
    score = leaf_scorer(game, evaluate)

    def order(state: State, moves: Sequence[Move]) -> list[Move]:
        highest_first = game.player(state) == MAX
        return sorted(moves, key=lambda m: score(game.play(state, m), 1), reverse=highest_first)

    return order


class _Search(Generic[State, Move]):
    """One run of a search. A subclass's `visit` returns a state's value and the line to it."""

    visit: Callable[..., tuple[float, tuple[Move, ...]]]

    def __init__(
        self,
        game: Game[State, Move],
        depth: int | None,
        evaluate: Evaluate[State] | None,
        order: Order[State, Move] | None = None,
    ) -> None:
        if depth is not None:
            check_depth(depth)
        self.game, self.depth, self.order = game, depth, order
        self.play: Callable[[State, Move], State] = game.play
        self.score = leaf_scorer(game, evaluate)
        self.nodes = 0
        self.ties: list[Move] = []

    def run(self, state: State, *window: float, trace: bool) -> Result[Move]:
        # A game needs draw rules only if it can go on for ever.
        endless = hasattr(self.game, "repetition_limit")
        if self.depth is None and endless and not over_test(self.game)(state):
            raise GameError(
                f"{self.game!r} cannot be searched to the end. "
                "Give a depth and an evaluation, such as depth=3, evaluate=..."
            )
        tracer = Tracer(self.game)
        if trace:  # wrap the search's steps, so that an untraced search pays nothing
            self.play, self.visit = tracer.watch(self.visit)
        try:
            value, line = self.visit(state, 0, *window)
        except RecursionError:
            if self.depth is not None:
                raise
            raise GameError("This game never seems to end. Give the search a depth.") from None
        return Result(
            value=value,
            move=line[0] if line else None,
            best_moves=tuple(self.ties) or line[:1],
            line=line,
            nodes=self.nodes,
            depth=self.depth,
            tree=tracer.root,
        )


class _Minimax(_Search[State, Move]):
    def visit(self, state: State, ply: int) -> tuple[float, tuple[Move, ...]]:
        self.nodes += 1
        moves = () if ply == self.depth else self.game.moves(state)
        if not moves:
            return self.score(state, ply), ()
        outcomes = [(move, *self.visit(self.play(state, move), ply + 1)) for move in moves]
        choose = max if self.game.player(state) == MAX else min
        best_move, best, line = choose(outcomes, key=lambda outcome: outcome[1])
        if ply == 0:
            self.ties = [move for move, value, _ in outcomes if value == best]
        return best, (best_move, *line)


class _AlphaBeta(_Search[State, Move]):
    def visit(
        self, state: State, ply: int, alpha: float, beta: float
    ) -> tuple[float, tuple[Move, ...]]:
        """MAX can already get `alpha` elsewhere, and MIN can already get `beta`."""
        self.nodes += 1
        moves = () if ply == self.depth else self.game.moves(state)
        if not moves:
            return self.score(state, ply), ()
        maximising = self.game.player(state) == MAX
        best = -inf if maximising else inf
        best_line: tuple[Move, ...] = ()
        for move in self.order(state, moves) if self.order else moves:
            value, line = self.visit(self.play(state, move), ply + 1, alpha, beta)
            # Only a strictly better value counts: an equal one may be a pruned child's bound.
            if not best_line or (value > best if maximising else value < best):
                best, best_line = value, (move, *line)
                if maximising:
                    alpha = max(alpha, best)
                else:
                    beta = min(beta, best)
                if alpha >= beta:
                    break
        return best, best_line
