"""Checks of two evaluations for checkers: what the pieces are, and where they stand."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, bots
from gamecore.games.checkers import CheckersState
from gamecore.grading.kit import Case, Mistake, Spelled, Trial

from .point_of_view import compare_sides

GAME, SQUARES = Checkers(), range(1, 33)
TURNED = dict(zip(SQUARES, reversed(SQUARES), strict=True))
PIECES = [*product(SQUARES[:-4], "b"), *product(SQUARES[4:], "w"), *product(SQUARES, "BW")]
TABLE = Spelled({s: 100 + s for s in SQUARES}, "{s: 100 + s for s in range(1, 33)}")


def _only_with(id: str, what: str, letters: str, squares: Any = SQUARES) -> Mistake:
    def is_there(case: Case) -> bool:
        return any(s in squares and c in letters for s, c in case.args[0].pieces().items())

    return Mistake(id, f"You go wrong only when there is {what}", when=is_there)


ENDS = [*SQUARES[:4], *SQUARES[-4:]]
GUARD = _only_with("king-guards", "a king on an end row. Only a man earns the bonus.", "BW", ENDS)
HOME = _only_with("home-row", "a man on its home row, so the fault is in its bonus.", "bw", ENDS)
KING = _only_with("kings", "a king. Black's kings are `B`, and White's are `W`.", "BW")


def check_basic(trial: Trial) -> None:
    def worth(side: int, state: CheckersState) -> float:
        alone = state._replace(white=0) if side == MAX else state._replace(black=0)
        return side * bots.basic(GAME)(alone)

    compare_sides(trial, trial.cases(_cases), worth, "Black", "White", GUARD, HOME, KING)


def check_square_table(trial: Trial) -> None:
    def bonuses(side: int, state: CheckersState, table: Mapping[int, float]) -> float:
        own = [s for s, letter in state.pieces().items() if (letter in "bB") == (side == MAX)]
        return sum(table[s if side == MAX else TURNED[s]] for s in own)

    def not_turned(state: CheckersState, table: Mapping[int, float]) -> float:
        turned = {TURNED[s]: table[s] for s in SQUARES}
        return bonuses(MAX, state, table) - bonuses(MIN, state, turned)

    def halves(rng: Random) -> Iterator[Case]:
        return _cases(rng, dict(enumerate((n / 2 for n in rng.sample(range(-12, 20), 32)), 1)))

    cases = trial.cases(lambda rng: _cases(rng, TABLE)) + trial.cases(halves)
    tip = "White reads the table as Black does, but it must be turned for White."
    mirror = Mistake("not-mirrored", tip, not_turned)
    compare_sides(trial, cases, bonuses, "Black", "White", mirror, KING)


def _cases(rng: Random, *table: object) -> Iterator[Case]:
    """The lesson's examples, finished games, each piece against one man, and crowds."""
    texts = ["W:W18,21,23,30:B1,3,7,10,12,K24", "B:W30:B5", "W:W:B5", "B:W30:B", "W:W5:B1"]
    crowds = [dict(rng.sample(PIECES, count)) for count in [8, 12, 12, 16] * 4]
    pairs = [{s: c, (s + 5) % 16 + 9: "w" if c in "bB" else "b"} for s, c in PIECES]
    for pieces in pairs + crowds:
        black, white = (
            ",".join(f"{'K' * c.isupper()}{s}" for s, c in pieces.items() if c in letters)
            for letters in ("bB", "wW")
        )
        texts += [f"{mover}:W{white}:B{black}" for mover in "BW" if black and white]
    for state in [GAME.start(), *map(GAME.parse_state, texts)]:
        yield Case(state, *table, game=GAME, size=len(state.pieces()) + 100 * GAME.is_over(state))
