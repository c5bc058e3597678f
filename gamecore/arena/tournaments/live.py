"""The games in play, as small files that a big screen in another process can watch."""

import json
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamecore.arena.records.fields import Fields
from gamecore.arena.records.record import Record
from gamecore.files import read_json
from gamecore.game import MAX, MIN, AnyGame, HasText, Player, move_text
from gamecore.jobs.child_main import notify

FORMAT, VERSION = "gamecore live game", 1
TICK, HEARTBEAT, STALE = 0.25, 2.0, 20.0
"""A file is rewritten within a tick of a move, and a heartbeat of the last writing."""


@dataclass(frozen=True, kw_only=True)
class LiveGame:
    """A game in play, as it stood at the time `written`."""

    match: str
    number: int
    names: tuple[str, str]
    """MAX's name, then MIN's."""
    game: AnyGame
    state: Any
    last_move: str | None
    plies: int
    clocks: tuple[float, float]
    written: float

    @property
    def player(self) -> Player:
        """Whose clock is running."""
        return self.game.player(self.state)


@contextmanager
def broadcast(match: str, number: int) -> Iterator[Callable[[Any, Record], None]]:
    """In a job: an `on_move` for `play_game` that keeps the parent told, a few times a second."""
    latest: list[tuple[Any, Any, Record, float]] = []
    over = threading.Event()

    def on_move(state: Any, record: Record) -> None:
        latest[:] = [(latest[0][1] if latest else None, state, record, time.monotonic())]

    def tell() -> None:
        told, told_at = None, -math.inf
        while not over.wait(TICK):
            for news in list(latest):
                if news is not told or time.monotonic() - told_at > HEARTBEAT:
                    told, told_at = news, time.monotonic()
                    notify({"match": match, "number": number, **_describe(*news)})

    threading.Thread(target=tell, daemon=True).start()
    try:
        yield on_move
    finally:
        over.set()


def _describe(before: Any, state: Any, record: Record, since: float) -> dict[str, Any]:
    game = record.game
    used = dict(zip((MAX, MIN), record.time_used, strict=True))
    used[game.player(state)] += time.monotonic() - since
    allowed = record.seconds
    return {
        "names": record.names,
        "state": game.format_state(state) if isinstance(game, HasText) else None,
        "last_move": move_text(game, before, record.moves[-1]) if record.moves else None,
        "plies": len(record.moves),
        "clocks": allowed and [round(max(allowed - spent, 0), 2) for spent in used.values()],
    }


class LiveFolder:
    """Writes what the jobs broadcast. A failure here costs a picture, never a game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ended: set[Path] = set()
        self._lock = threading.Lock()

    def show(self, news: dict[str, Any]) -> None:
        path = self._path(news["match"], news["number"])
        text = json.dumps({"format": FORMAT, "version": VERSION, **news, "written": time.time()})
        with self._lock, suppress(OSError):
            if path not in self._ended:  # a cluster's news can arrive after its result
                self._folder.mkdir(exist_ok=True)
                path.with_suffix(".tmp").write_text(text, encoding="utf-8")
                os.replace(path.with_suffix(".tmp"), path)

    def end(self, match: str, number: int) -> None:
        with self._lock, suppress(OSError):
            self._ended.add(self._path(match, number))
            self._path(match, number).unlink()

    def clear(self) -> None:
        with self._lock, suppress(OSError):
            for path in self._folder.glob("r*-m*-g*.*"):
                path.unlink()
            self._folder.rmdir()

    def _path(self, match: str, number: int) -> Path:
        return self._folder / f"{match}-g{number}.json"


def read_live(folder: Path, game: AnyGame) -> list[LiveGame]:
    """The games in play. Files left by a run that was killed are ignored."""
    found = []
    for path in sorted(folder.glob("*.json")):
        with suppress(ValueError):  # the game has just ended, or has no text form
            fields = Fields(read_json(path), path).of_format(FORMAT, VERSION)
            if isinstance(game, HasText) and time.time() - fields.get("written", float) < STALE:
                timed = fields.get("clocks", list, None)
                live = LiveGame(
                    match=fields.get("match", str),
                    number=fields.get("number", int),
                    names=fields.pair("names", str),
                    game=game,
                    state=game.parse_state(fields.get("state", str)),
                    last_move=fields.get("last_move", str, None),
                    plies=fields.get("plies", int),
                    clocks=fields.pair("clocks", float) if timed else (math.inf, math.inf),
                    written=fields.get("written", float),
                )
                found.append(live)
    return found
