"""A transposition table: what earlier searches found out about each position."""

from dataclasses import dataclass
from typing import Generic

from gamecore.game import Move, State
from gamecore.search.scoring import WIN

TABLE_SIZE = 100_000


@dataclass(slots=True)
class TableEntry(Generic[Move]):
    """One search of one position. A value that is both floor and ceiling is exact."""

    depth: int
    value: float
    move: Move
    is_floor: bool
    is_ceiling: bool
    is_guess: bool
    """Whether a deeper search could change the value."""


class Table(Generic[State, Move]):
    """At most `TABLE_SIZE` entries. When it is full, those that took least work are dropped."""

    def __init__(self, *, timed_wins: bool) -> None:
        self.timed_wins = timed_wins
        self.entries: dict[State, TableEntry[Move]] = {}
        self.get = self.entries.get

    def put(self, state: State, ply: int, entry: TableEntry[Move]) -> None:
        """Remember a search that began `ply` plies below the root."""
        if len(self.entries) >= TABLE_SIZE:
            by_depth = sorted(self.entries.items(), key=lambda item: item[1].depth)
            for shallow, _ in by_depth[: len(by_depth) // 2]:
                del self.entries[shallow]
        # The position may turn up again at another ply, so count a win's distance from here.
        entry.value = self.value(entry, -ply)
        self.entries[state] = entry

    def value(self, entry: TableEntry[Move], ply: int) -> float:
        """An entry's value, for a position met `ply` plies below the root."""
        if -WIN / 2 < entry.value < WIN / 2 or not self.timed_wins:
            return entry.value
        return entry.value - ply if entry.value > 0 else entry.value + ply
