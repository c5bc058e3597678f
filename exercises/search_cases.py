"""The positions that a search to the end of the game is tried on, and what it did with each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Literal

from gamecore import MAX, MIN, TicTacToe, search
from gamecore.grading.kit import AnyGame, Case, RecordingGame, TicTacToeState, random_states

from . import trees
from .trees import Nested, Tree

Kind = Literal["level", "ragged", "ties", "finished", "midway", "transposing", "board", "reversed"]
"""Only `level` trees, with no ties and all leaves equally deep, are fair tests of pruning."""


class Misere(TicTacToe):
    """Tic-tac-toe in which three in a row loses: the same states, with other values."""

    name = "misere"

    def utility(self, state: TicTacToeState) -> int:
        return -super().utility(state)


# These two last as long as the kernel, like the one `game` that a learner's cache would see.
BOARD, REVERSED = RecordingGame(TicTacToe()), RecordingGame(Misere())


class Position(Case):
    """A game and a state in it."""

    def __init__(self, kind: Kind, game: AnyGame, state: Any, size: float, call: str = "") -> None:
        super().__init__(game, state, size=size, call=call)
        self.kind, self.game, self.state = kind, game, state

    @cached_property
    def best(self) -> search.Result[Any]:
        """The library's answer."""
        return search.minimax(self.game, self.state)

    def recorder(self) -> RecordingGame[Any, Any]:
        """The game to hand to an answer, with a budget that no sound search comes near."""
        game = {"board": BOARD, "reversed": REVERSED}.get(self.kind) or RecordingGame(self.game)
        game.calls.clear()
        game.counts.clear()
        game.budget = 5_000 + 40 * self.best.nodes
        return game

    def code(self, name: str) -> str:
        if self.kind == "midway":
            [move] = self.state.path
            return f"game = {self.game!r}\n{name}(game, game.play(game.start(), {move}))"
        if self.kind == "transposing":
            return f"{name}(game, state)  # nodes with the same letter are one position"
        if self.kind == "reversed":
            return f"{name}(game, state)  # in this game, three in a row LOSES"
        return super().code(name)


@dataclass(frozen=True)
class Run:
    """What a search returned, and the leaves that it scored, in order and with any repeats."""

    value: Any
    move: Any
    leaves: list[Any]


def positions(rng: Random) -> Iterator[Position]:
    """Trees of every shape with either side to move, then tic-tac-toe."""
    yield from tree_positions(rng)
    yield from board_positions(rng)


def tree_positions(rng: Random) -> Iterator[Position]:
    def from_start(kind: Kind, tree: Nested, later: float = 0) -> Iterator[Position]:
        for first, sign in ((MAX, 1), (MIN, -1)):
            leaves = trees.leaves_of(tree)
            mirrored = trees.filled(tree, (sign * leaf for leaf in leaves))
            game = Tree(tree if kind == "transposing" else mirrored, first=first)
            yield Position(kind, game, game.start(), later + len(leaves) + (first == MIN) / 2)

    shapes = [(2,), (3,), (2, 2), (2, 2), (2, 3), (3, 2), (2, 2, 2), (2, 2, 2), (2, 2, 2, 2)]
    for widths in [*shapes * 4, (3, 3, 3), (3, 3, 3), (2,) * 5, (2,) * 6, (3,) * 4]:
        yield from from_start("level", trees.without_ties(rng, trees.even_shape(*widths)))
    for depth in [2, 3, 3, 4, 4, 4] * 4:
        shape = [trees.level_shape(rng, depth - 1), trees.level_shape(rng, depth - 1)]
        yield from from_start("level", trees.without_ties(rng, shape))
    for depth in [2, 2, 3, 4] * 3:
        yield from from_start("ragged", trees.without_ties(rng, trees.ragged_shape(rng, depth)))
    for values in [(-1, 0, 1), (-3, 0, 2, 5), (-0.5, 0.25, 0.75)] * 3:
        for widths in ((2, 2), (3, 2), (2, 2, 2), (3, 2, 2)):
            yield from from_start("ties", trees.with_ties(rng, trees.even_shape(*widths), values))
    # Random trees seldom show these in so few leaves: a bound that looks like a tie, before and
    # after the best move; a cut-off whose reason is three plies up; a game that lasts ten plies.
    low, middle, high = sorted(rng.sample(range(2, 10), 3))
    for tree in ([[middle, high], [middle, low]], [[middle, low], [middle, high]]):
        yield from from_start("ties", tree)
    yield from from_start("level", [[[[middle]]], [[[low, high], [10]]]])
    for depth in (6, 8, 10):
        long_game = trees.filled(trees.even_shape(*[1] * (depth - 1)), iter([high]))
        yield from from_start("ragged", [low, long_game], later=100)
    for leaf in (middle, 0):
        yield from from_start("finished", leaf, later=200)
    for _ in range(4):
        game = Tree(trees.without_ties(rng, trees.even_shape(2, 2, 2)))
        yield Position("midway", game, game.play(game.start(), rng.randrange(2)), 300)
    for depth in [3, 4, 4, 5] * 6:
        yield from from_start("transposing", trees.with_transpositions(rng, depth), later=400)


def board_positions(rng: Random) -> Iterator[Position]:
    game = BOARD.game
    states = random_states(game, rng, 6, plies=range(5, 10), where=game.is_over)
    for plies, count in ((8, 6), (7, 8), (6, 12), (5, 12), (4, 12), (3, 6), (2, 1)):
        states += random_states(game, rng, count, plies=[plies])
    for state in states:
        yield Position("board", game, state, 1_000 + state.board.count("."))
    for state in states[12:44:2]:
        yield Position("reversed", REVERSED.game, state, 2_000 + state.board.count("."))
