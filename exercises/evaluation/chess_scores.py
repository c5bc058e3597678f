"""Checks of two evaluations for chess: material and mobility."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from gamecore import MAX, MIN, Chess, bots
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, Raised, Trial, random_states

from .point_of_view import compare_sides

STANDARD, MINI, LARGE = Chess("standard"), Chess("mini"), Chess("large")
USUAL = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 0}
SPARSE = [
    "1n2k3/7p/8/8/8/8/8/R3K3 w",  # the lesson's example
    "1n2k3/8/8/8/8/8/PP6/4K3 b",
    "r2qk2b/8/8/8/8/8/8/N3K2B w",
    "4k3/P7/8/8/8/8/8/r3K3 w",  # a check, and a promotion
    "k7/1Q6/2K5/8/8/8/8/8 b",  # checkmate
]
EMPTY = Mistake("empty-square", "An empty square, `.`, has no value.", Raised(KeyError, r"'\.'"))
OTHER_VALUES = Mistake(
    "fixed-values",
    "You go wrong only with other pieces or values than the usual ones. Take both from `values`.",
    when=lambda case: case.args[1] != USUAL,
)
TURN_ASSUMED = Mistake(
    "turn-assumed",
    "You go wrong only when Black is to move. `game.moves` lists the moves of the mover alone.",
    when=lambda case: case.args[1].player == MIN,
)


def check_material(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for later, game in enumerate([STANDARD, STANDARD, MINI, LARGE]):
            values = {letter: rng.randint(-9, 40) / 2 for letter in game.pieces} if later else USUAL
            for state in _positions(game, rng, 6 if later else 20):
                yield Case(state, values, game=game, size=100 * later - state.board.count("."))

    def worth(side: int, state: ChessState, values: Mapping[str, float]) -> float:
        game = next(g for g in (STANDARD, MINI, LARGE) if g.start().variant is state.variant)
        own = "".join(filter(str.isupper if side == MAX else str.islower, state.board))
        return side * bots.material(game, values=values)(state._replace(board=own))

    compare_sides(trial, trial.cases(cases), worth, "White", "Black", EMPTY, OTHER_VALUES)


def check_mobility(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for game in (STANDARD, MINI):
            yield from (Case(game, state) for state in _positions(game, rng, 12))

    def count(side: Any, game: Chess, state: ChessState) -> int:
        return len(game.moves(state.with_player(side)))

    compare_sides(trial, trial.cases(cases), count, "White", "Black", TURN_ASSUMED)


def _positions(game: Chess, rng: Random, count: int) -> list[ChessState]:
    """A few that can be counted at a glance, and others from random games."""
    sparse = [game.parse_state(text) for text in SPARSE if game is STANDARD]
    played = random_states(game, rng, count, plies=range(10, 50))
    return [*sparse, game.start(), *(state for state in played if state.en_passant is None)]
