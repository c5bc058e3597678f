"""Where one piece can go from one square, remembered for each way it has been blocked.

A *view* is the board as one big integer, a byte a square, that says only whose piece stands
where. A piece's moves depend on just a few of those bytes, which seldom change from one position
of a search to the next, so walking its rays once saves walking them many times.
"""

from typing import NamedTuple

EMPTY, ENEMY, FRIEND = 0, 1, 2
MOST_REMEMBERED = 256


class Ray(NamedTuple):
    """Squares in a row, each with the moves that go there: several, for a choice of promotion."""

    steps: list[tuple[int, tuple[str, ...]]]
    may_stop_on: tuple[int, ...] = (EMPTY, ENEMY)


class Reach(dict[int, tuple[str, ...]]):
    """`reach[view & reach.mask]` is the piece's moves, leaving checks and pins aside."""

    __slots__ = ("mask", "rays")

    def __init__(self, rays: list[Ray]) -> None:
        self.rays = rays
        self.mask = sum({0xFF << 8 * square for ray in rays for square, _ in ray.steps})

    def __missing__(self, view: int) -> tuple[str, ...]:
        occupants = view.to_bytes(self.mask.bit_length() // 8, "little")
        moves: list[str] = []
        for steps, may_stop_on in self.rays:
            for square, choices in steps:
                if occupants[square] in may_stop_on:
                    moves += choices
                if occupants[square] != EMPTY:
                    break
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        self[view] = found = tuple(dict.fromkeys(moves))  # a leap may land where a ray does
        return found
