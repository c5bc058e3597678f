"""A variant's rules, and the tables that are worked out from them once so that play is quick.

Squares are numbered from 0 at the top left, row by row, as FEN lists them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from sys import intern
from typing import NamedTuple

from gamecore.game import MAX, MIN, Player
from gamecore.games.chess.pieces import Piece, Vector

Step = tuple[int, str]
"""A square to go to, and the move that goes there."""
PawnStep = tuple[int, tuple[str, ...]]
"""A square for a pawn to go to, and the moves that go there: one for each promotion."""
Threat = tuple[int, str]
"""A square, and the letters of the enemy pieces that would attack from it."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that decides which moves are legal and when a game is drawn."""

    files: int
    ranks: int
    pieces: tuple[Piece, ...]
    double_step: bool
    en_passant: bool
    castling: str
    promotion: str
    draws: str


class Castle(NamedTuple):
    """One way to castle, for a king on one square."""

    right: str
    move: str
    rook: int
    crossed: int
    target: int
    between: slice


class Variant:
    """The tables for one set of rules. Get it from `variant_for`, so that it is shared."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.files, self.ranks = rules, rules.files, rules.ranks
        self.squares = range(self.files * self.ranks)
        self.names = [
            f"{chr(ord('a') + file)}{rank}"
            for rank in range(self.ranks, 0, -1)
            for file in range(self.files)
        ]
        self.pieces = {piece.letter: piece for piece in rules.pieces}
        self.values = {c: p.value for p in rules.pieces for c in (p.letter, p.letter.lower())}
        self.decoded: dict[str, tuple[int, int, str]] = {}
        """Each move's origin, target and chosen promotion."""
        self.overlapping = False
        """Whether some piece has two ways to the same square."""
        last = self.squares[-1]
        self.rooks = {"K": last, "Q": last + 1 - self.files, "k": self.files - 1, "q": 0}
        """The corner that each castling right belongs to."""
        self.corners = frozenset(self.rooks.values())
        self.sides = {player: Side(self, player) for player in (MAX, MIN)}

    def ray(self, origin: int, vector: Vector, longest: int) -> Iterator[int]:
        """The squares reached by repeating a step, up to the edge of the board."""
        row, file = divmod(origin, self.files)
        for _ in range(longest):
            row, file = row + vector[0], file + vector[1]
            if not (0 <= row < self.ranks and 0 <= file < self.files):
                return
            yield row * self.files + file

    def move(self, origin: int, target: int, promotion: str = "") -> str:
        """A move's text, noted in `decoded`."""
        move = intern(self.names[origin] + self.names[target] + promotion.lower())
        self.decoded[move] = (origin, target, promotion)
        return move

    def __reduce__(self) -> tuple[Callable[[Rules], "Variant"], tuple[Rules]]:
        return variant_for, (self.rules,)  # a pickled or copied state shares the tables too

    def __repr__(self) -> str:
        return f"<{self.files}x{self.ranks} chess>"


@cache
def variant_for(rules: Rules) -> Variant:
    """The one `Variant` for these rules."""
    return Variant(rules)


class Side:
    """One colour's tables. Most are lists with an entry for each square."""

    def __init__(self, variant: Variant, player: Player) -> None:
        self.variant = variant
        self.opponent = Player(-player)
        self.case: Callable[[str], str] = str.upper if player == MAX else str.lower
        self.letters = self.case("".join(variant.pieces))
        self.king, self.pawn, self.rook = map(self.case, "KPR")
        self.is_mine = bytes(chr(code) in self.letters for code in range(256))
        """A table for `bytes.translate`, which finds our pieces faster than a loop can."""
        self.forward = -1 if player == MAX else 1
        top, bottom = variant.squares[: variant.files], variant.squares[-variant.files :]
        self.home, self.last_rank = (bottom, top) if player == MAX else (top, bottom)
        self.becomes = {
            self.case(p.letter): self.case(p.becomes) for p in variant.rules.pieces if p.becomes
        }
        longest = max(variant.files, variant.ranks)
        reaches = {letter: piece.reach(longest) for letter, piece in variant.pieces.items()}
        self.steps = {
            self.case(letter): [self._steps(square, reach) for square in variant.squares]
            for letter, reach in reaches.items()
        }
        self.pawn_steps = [self._pawn_steps(square) for square in variant.squares]
        # Looking out from our square, an enemy pawn attacks from one step diagonally ahead.
        reaches["P"] = {(self.forward, -1): 1, (self.forward, 1): 1}
        self.threats = [self._threats(square, reaches) for square in variant.squares]
        self.castles = [list(self._castles(square)) for square in variant.squares]

    def _steps(self, origin: int, reach: dict[Vector, int]) -> tuple[list[Step], list[list[Step]]]:
        """A piece's single steps, which nothing can block, and its longer rays."""
        variant = self.variant
        rays = [
            [(target, variant.move(origin, target)) for target in variant.ray(origin, *way)]
            for way in reach.items()
        ]
        steps = [step for ray in rays for step in ray]
        variant.overlapping |= len(set(steps)) < len(steps)
        return [ray[0] for ray in rays if len(ray) == 1], [ray for ray in rays if len(ray) > 1]

    def _pawn_steps(self, origin: int) -> tuple[list[PawnStep], list[PawnStep]]:
        """A pawn's ray straight ahead, and its captures."""
        variant, promotion = self.variant, self.variant.rules.promotion

        def steps(sideways: int, longest: int) -> Iterator[PawnStep]:
            for target in variant.ray(origin, (self.forward, sideways), longest):
                choices = promotion if target in self.last_rank and len(promotion) > 1 else [""]
                yield target, tuple(variant.move(origin, target, choice) for choice in choices)

        on_second_rank = origin - self.forward * variant.files in self.home
        longest = 2 if on_second_rank and variant.rules.double_step else 1
        return [*steps(0, longest)], [*steps(-1, 1), *steps(1, 1)]

    def _threats(
        self, square: int, reaches: dict[str, dict[Vector, int]]
    ) -> tuple[list[Threat], list[list[Threat]]]:
        """Where an attack on a square can come from: single squares, and rays outward."""
        rays = []
        for vector in sorted({vector for reach in reaches.values() for vector in reach}):
            ranges = {self.case(c).swapcase(): reach.get(vector, 0) for c, reach in reaches.items()}
            sources = self.variant.ray(square, vector, max(ranges.values()))
            rays.append(
                [
                    (source, "".join(c for c, longest in ranges.items() if longest >= distance))
                    for distance, source in enumerate(sources, 1)
                ]
            )
        return [ray[0] for ray in rays if len(ray) == 1], [ray for ray in rays if len(ray) > 1]

    def _castles(self, king: int) -> Iterator[Castle]:
        for right, rook in self.variant.rooks.items():
            if king in self.home and rook in self.home and abs(rook - king) >= 2:
                way = 1 if rook > king else -1
                crossed, target = king + way, king + 2 * way
                move = self.variant.move(king, target)
                yield Castle(right, move, rook, crossed, target, slice(crossed, rook, way))
