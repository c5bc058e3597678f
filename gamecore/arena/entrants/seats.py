"""Where a bot sits during one game: in this process, or in a limited one of its own."""

import os
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from gamecore import bots
from gamecore.arena.entrants import host
from gamecore.arena.entrants.botfile import BotFile, bot_name
from gamecore.arena.entrants.host import Report
from gamecore.arena.referee import AnyReferee, Clocks, legal_move
from gamecore.bots import Bot
from gamecore.errors import GameError, IllegalMoveError, suggest
from gamecore.files import PathLike
from gamecore.game import AnyGame
from gamecore.jobs.child import Child, ChildError, TimedOut, Unsendable
from gamecore.jobs.errors import Failure, failure_of

Entrant = Bot | BotFile | PathLike
"""A function, a `ChessPlayer` class, a built-in bot's name, or a bot file."""

MEMORY_MB = 2000
LOAD_SECONDS = 20.0
"""What importing a bot file may take. It is not on the clock; a constructor is."""

_KINDS = {
    "SystemExit": "exit",
    "Exit": "exit",
    "InputRequested": "input",
    "PrintFlood": "print flood",
    "MemoryError": "memory",
    "_ArrayMemoryError": "memory",
    "Timeout": "timeout",
}
_OUR_OWN = ("Exit", "InputRequested", "PrintFlood", "Timeout", "FileError", "GameError")
"""Exceptions whose message says it all, and whose name would mean nothing to a student."""


class BotFault(Exception):
    """A bot gave no legal move. `kind` is as in `Fault`."""

    def __init__(self, failure: Failure, *, printed: str = "", loading: bool = False) -> None:
        super().__init__(failure)
        self.failure, self.printed = failure, printed
        # A bot's own search may try an illegal move too, but then one of its lines was running.
        illegal = failure.kind == "IllegalMoveError" and not failure.frames
        illegal |= failure.kind == host.ReturnedMoveError.__name__
        kind = "illegal move" if illegal else _KINDS.get(failure.kind, "crash")
        self.kind = "load" if loading else kind
        self.message = failure.message if illegal or failure.kind in _OUR_OWN else failure.summary


class Seat(Protocol):
    """One side of one game. `prepare` and `choose` raise `BotFault`."""

    @property
    def printed(self) -> str:
        """The end of what the bot printed during its last move, if that was captured."""

    def prepare(self) -> None:
        """Get ready, if not ready already. This is off the clock."""

    def choose(self, referee: AnyReferee, clocks: Clocks, report: Report | None = None) -> Any:
        """The bot's move, which is legal."""

    def close(self) -> None:
        """Stop the bot. The next `prepare` starts it afresh."""


def resolve(entrant: Entrant) -> Bot | BotFile | str:
    """Check an entrant, and read it if it is a file. A built-in's name stays a name."""
    if isinstance(entrant, BotFile) or callable(entrant):
        return entrant
    if not isinstance(entrant, str | os.PathLike):
        raise GameError(f"A bot is a function, a name or a file's path, not {entrant!r:.60}.")
    if isinstance(entrant, str) and entrant.strip().lower() in bots.NAMES:
        return entrant.strip().lower()
    if os.path.isfile(entrant):
        return BotFile.read(entrant)
    nearby = [str(path) for path in sorted(Path(entrant).parent.glob("*.py"))]
    raise GameError(
        f"{os.fspath(entrant)!r} is neither a bot file nor a built-in bot. "
        + suggest(entrant, [*bots.NAMES, *nearby])
    )


def name_of(entrant: Bot | BotFile | str) -> str:
    """What to call a bot in records and tables."""
    if isinstance(entrant, BotFile | str):
        return entrant if isinstance(entrant, str) else entrant.name
    function = entrant.func if isinstance(entrant, partial) else entrant
    name = getattr(function, "__name__", type(entrant).__name__)
    return "bot" if name == "<lambda>" else bot_name(name)


class LocalSeat:
    """A bot in this process. It is quick to start, but nothing can interrupt it."""

    printed = ""

    def __init__(self, entrant: Bot | str, seed: int) -> None:
        self._entrant, self._seed = entrant, seed
        self._bot: Bot | None = None

    def prepare(self) -> None:
        if self._bot is None:
            self._bot = host.make_bot(self._entrant)

    def choose(self, referee: AnyReferee, clocks: Clocks, report: Report | None = None) -> Any:
        self.prepare()
        assert self._bot is not None
        try:
            return host.think(self._bot, referee, clocks, self._seed, report)
        except (Exception, SystemExit) as error:
            raise BotFault(failure_of(error)) from None

    def close(self) -> None:
        self._bot = None


class ProcessSeat:
    """A bot in its own process, killed when its clock runs out. Any thread may `close` it.

    `prepare` raises `Unsendable` if the game, or a bot that is a function, cannot be carried over.
    """

    def __init__(
        self,
        entrant: Bot | BotFile | str,
        game: AnyGame,
        seed: int,
        *,
        memory_mb: int | None = MEMORY_MB,
        load_seconds: float = LOAD_SECONDS,
    ) -> None:
        self._entrant, self._game, self._seed = entrant, game, seed
        self._memory_mb, self._load_seconds = memory_mb, load_seconds
        self._child: Child | None = None

    @property
    def printed(self) -> str:
        return self._child.printed if self._child else ""

    def prepare(self) -> None:
        if self._child and self._child.alive:
            return
        self.close()
        child = self._child = Child(memory_mb=self._memory_mb)
        try:
            child.call(host.arrive, self._game, self._seed)
            child.call(host.load, self._entrant, child.scratch, seconds=self._load_seconds)
        except ChildError as error:
            child.kill()
            if isinstance(error, Unsendable):
                raise
            raise BotFault(error.failure, printed=child.printed, loading=True) from None

    def choose(self, referee: AnyReferee, clocks: Clocks, report: Report | None = None) -> Any:
        if self._child is None:
            self.prepare()
        child = self._child
        assert child is not None
        position = referee.start, referee.moves, referee.max_plies
        try:
            move = child.call(
                host.answer,
                *position,
                clocks,
                report is not None,
                seconds=clocks[0],
                on_message=report and (lambda message: report(*message)),
            )
            return legal_move(self._game, referee.state, move)
        except TimedOut as error:
            late = Failure("Timeout", "the clock ran out", error.failure.frames)
            raise BotFault(late, printed=child.printed) from None
        except ChildError as error:
            raise BotFault(error.failure, printed=child.printed) from None
        except IllegalMoveError as error:  # the bot tampered with its own copy of the game
            raise BotFault(Failure("IllegalMoveError", str(error)), printed=child.printed) from None

    def time_out(self) -> None:
        """Run the clock out now, from another thread. The fault says which line the bot was on."""
        if self._child:
            self._child.time_out()

    def close(self) -> None:
        if self._child:
            self._child.kill()
