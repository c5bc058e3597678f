"""What a record holds: who played, every move, the clocks, the faults and the result."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Self

from gamecore.arena.referee import Outcome, Referee
from gamecore.game import MAX, MIN, AnyGame, Player, side_name

MOST_FAULTS_SHOWN = 3


@dataclass(frozen=True, kw_only=True)
class Fault:
    """Something that a bot did wrong."""

    player: Player
    ply: int
    """The number of moves that had been played."""
    kind: str
    """One of: crash, illegal move, timeout, exit, input, print flood, memory, load."""
    message: str
    traceback: str = ""
    """The bot's own lines, outermost first."""
    printed: str = ""
    """The end of what the bot printed during that move."""

    def __str__(self) -> str:
        line = self.traceback.rpartition("\n")[2]
        return f"{self.kind}: {self.message}" + (f" ({line})" if line else "")


@dataclass(frozen=True, kw_only=True, repr=False)
class RecordData:
    """A `Record` without its methods for files, so that a file format can read and write one."""

    game: AnyGame = field(compare=False)
    start: Any
    moves: list[Any]
    names: tuple[str, str] = ("first", "second")
    """MAX's name, then MIN's."""
    utility: float | None = None
    reason: str = "unfinished"
    times: tuple[float | None, ...] = ()
    """The seconds that each move took, where known."""
    faults: tuple[Fault, ...] = ()
    seconds: float | None = None
    """Each side's clock at the start."""
    time_used: tuple[float, float] = (0.0, 0.0)
    seed: int | None = None

    @classmethod
    def of(cls, referee: Referee[Any, Any], *, outcome: Outcome | None = None, **more: Any) -> Self:
        """A referee's game so far. Give `outcome` for a resignation or the like."""
        if outcome := outcome or referee.outcome:
            more.update(utility=outcome.utility, reason=outcome.reason)
        return cls(game=referee.game, start=referee.start, moves=list(referee.moves), **more)

    @property
    def winner(self) -> str | None:
        """The winner's name; None for a drawn or unfinished game."""
        return self.names[self.utility < 0] if self.utility else None

    @property
    def result(self) -> str:
        """The result in words, such as `weak (White) won: checkmate`."""
        if self.utility is None:
            return self.reason
        if self.utility == 0:
            return f"draw: {self.reason}"
        side = side_name(self.game, MAX if self.utility > 0 else MIN)
        return f"{self.winner} ({side}) won: {self.reason}"

    def states(self) -> list[Any]:
        """Every position, from the start to the last: one more than there are moves."""
        return list(accumulate(self.moves, self.game.play, initial=self.start))

    def __repr__(self) -> str:
        first, second = self.names
        lines = [f"{first} vs {second}, {len(self.moves)} plies, {self.result}"]
        for fault in self.faults[:MOST_FAULTS_SHOWN]:
            lines.append(f"  {self.names[fault.player == MIN]}, ply {fault.ply + 1}, {fault}")
        if len(self.faults) > MOST_FAULTS_SHOWN:
            lines.append("  The other faults are in .faults.")
        return "\n".join(lines)
