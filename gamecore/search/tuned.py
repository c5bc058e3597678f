"""Alpha-beta with a memory: a transposition table, killer and history moves, and quiescence.

Inside this module values are negamax's, seen by the player to move. Turns need not alternate,
so a child's value changes sign only if the player does.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf, nextafter
from typing import Generic

from gamecore.game import Evaluate, Game, Move, State, has_exact_utility
from gamecore.search.scoring import leaf_scorer
from gamecore.search.table import Table, TableEntry

QUIESCENCE_PLIES = 6


class OutOfTime(Exception):
    """Unwinds a search whose deadline has passed."""


class TunedSearch(Generic[State, Move]):
    """Searches one position to greater and greater depths, keeping what each pass learns."""

    def __init__(
        self,
        game: Game[State, Move],
        evaluate: Evaluate[State],
        history: Iterable[State],
        *,
        quiescence: bool,
    ) -> None:
        self.moves, self.play, self.player = game.moves, game.play, game.player
        self.score = leaf_scorer(game, evaluate)
        self.noisy_moves = getattr(game, "noisy_moves", lambda state: ())
        self.quiescence = quiescence and hasattr(game, "noisy_moves")
        self.seen = set(history)
        self.exact = not (quiescence or self.seen)
        """Whether to give plain alpha-beta's very value, which rules out some shortcuts."""
        self.table: Table[State, Move] = Table(timed_wins=not has_exact_utility(game))
        self.killers: dict[int, Move] = {}
        """For each ply, the move that last caused a cut-off there."""
        self.merit: defaultdict[Move, int] = defaultdict(int)
        """The history heuristic: how much each move has saved by causing cut-offs anywhere."""
        self.deadline = inf
        self.nodes = 0
        self.guesses = 0
        """How often a value has rested on the depth limit, rather than on the end of a game."""

    def run(self, state: State, depth: int) -> tuple[float, tuple[Move, ...]]:
        """One pass: the value to MAX, and the line of play."""
        player = self.player(state)
        value = player * self.visit(state, player, depth, 0, -inf, inf)
        line: list[Move] = []
        while len(line) < depth and (entry := self.table.get(state)):
            line.append(entry.move)
            state = self.play(state, entry.move)
        return value + 0, tuple(line)  # adding 0 turns -0.0 into 0.0

    def visit(
        self, state: State, parent: int, depth: int, ply: int, alpha: float, beta: float
    ) -> float:
        """The value to `parent`, the player who asks. Outside the window it is only a bound."""
        self.nodes += 1
        if ply and not self.exact and state in self.seen:
            return 0  # whatever can be repeated once can be repeated for ever
        if depth <= 0:
            self.guesses += 1
            if not self.quiescence:
                return parent * self.score(state, ply)
        if time.perf_counter() > self.deadline:
            raise OutOfTime
        search = self.expand if depth > 0 else self.settle
        if (player := self.player(state)) == parent:
            return search(state, player, depth, ply, alpha, beta)
        return -search(state, player, depth, ply, -beta, -alpha)

    def expand(
        self, state: State, player: int, depth: int, ply: int, alpha: float, beta: float
    ) -> float:
        """The value to the player to move: from the table if possible, else from the children."""
        entry = self.table.get(state)
        if entry and ply and (entry.depth == depth if self.exact else entry.depth >= depth):
            value = self.table.value(entry, ply)
            if (entry.is_floor or value <= alpha) and (entry.is_ceiling or value >= beta):
                self.guesses += entry.is_guess
                return value
        moves = self.moves(state)
        if not moves:
            return player * self.score(state, ply)

        guesses, first_alpha = self.guesses, alpha
        on_path = not self.exact and state not in self.seen
        if on_path:
            self.seen.add(state)
        best, best_move = -inf, moves[0]
        for number, move in enumerate(self.ordered(state, moves, entry, ply)):
            child = self.play(state, move)
            if number and depth > 1:
                # The first move is usually best, so only ask whether this one beats it.
                value = self.visit(child, player, depth - 1, ply + 1, alpha, nextafter(alpha, inf))
                if alpha < value < beta:
                    value = self.visit(child, player, depth - 1, ply + 1, alpha, beta)
            else:
                value = self.visit(child, player, depth - 1, ply + 1, alpha, beta)
            if value > best:
                best, best_move = value, move
                if value >= beta:
                    self.killers[ply] = move
                    self.merit[move] += depth * depth
                    break
                if value > alpha:
                    alpha = value
        if on_path:
            self.seen.remove(state)
        bounds = best > first_alpha, best < beta
        self.table.put(
            state, ply, TableEntry(depth, best, best_move, *bounds, self.guesses > guesses)
        )
        return best

    def settle(
        self, state: State, player: int, depth: int, ply: int, alpha: float, beta: float
    ) -> float:
        """Quiescence: past the depth limit, play on through captures until the position is calm."""
        noisy = self.noisy_moves(state) if depth > -QUIESCENCE_PLIES else ()
        forced = noisy and len(noisy) == len(self.moves(state))
        best = -inf if forced else player * self.score(state, ply)
        for move in noisy:
            if best >= beta:
                break
            child = self.play(state, move)
            best = max(best, self.visit(child, player, depth - 1, ply + 1, max(alpha, best), beta))
        return best

    def ordered(
        self, state: State, moves: Sequence[Move], entry: TableEntry[Move] | None, ply: int
    ) -> Iterator[Move]:
        """The table's move, the noisy moves, the killer, then the rest by merit."""
        if entry:
            yield entry.move  # often a cut-off follows, and the rest need never be sorted
        early = [*self.noisy_moves(state)]
        if (killer := self.killers.get(ply)) in moves:
            early.append(killer)
        for move in dict.fromkeys(early + sorted(moves, key=self.merit.__getitem__, reverse=True)):
            if not entry or move != entry.move:
                yield move
