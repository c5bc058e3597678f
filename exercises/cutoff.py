"""A game that ends at a depth limit, so that any search to the end is a depth-limited one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamecore import Game, Player
from gamecore.grading.kit import AnyGame


class Reached(NamedTuple):
    """A position, and the plies that led to it."""

    position: Any
    ply: int


@dataclass
class Cutoff(Game[Reached, Any]):
    """`game` from `root`, stopped after `depth` plies and scored there by `score`."""

    game: AnyGame
    root: Any
    depth: int
    score: Callable[[Any], float]
    exact_utility = True

    def start(self) -> Reached:
        return Reached(self.root, 0)

    def player(self, state: Reached) -> Player:
        return self.game.player(state.position)

    def moves(self, state: Reached) -> Sequence[Any]:
        return self.game.moves(state.position) if state.ply < self.depth else ()

    def play(self, state: Reached, move: Any) -> Reached:
        return Reached(self.game.play(state.position, move), state.ply + 1)

    def utility(self, state: Reached) -> float:
        return self.score(state.position)
