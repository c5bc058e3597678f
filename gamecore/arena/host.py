"""Asking a bot for a move. `arrive`, `load` and `answer` run in the bot's own process."""

import os
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from gamecore import bots
from gamecore.arena.botfile import BotFile, load_bot
from gamecore.arena.referee import Referee, legal_move
from gamecore.bots.turn import Bot, ask
from gamecore.game import AnyGame
from gamecore.jobs.inside import notify

Report = Callable[[str, float | None], object]

REPORT_GAP = 0.05
"""The least time between two progress reports. Some bots report at every node."""

_hosted = SimpleNamespace()


def make_bot(entrant: Bot | str) -> Bot:
    """A bot for one game, from a function, a built-in's name or a `ChessPlayer` class."""
    if isinstance(entrant, str):
        return bots.named(entrant)
    if isinstance(entrant, type) and hasattr(entrant, "get_move"):
        from gamecore.arena.simulator import as_bot

        return as_bot(entrant)
    return entrant


def think(
    bot: Bot,
    referee: Referee[Any, Any],
    clocks: tuple[float, float],
    seed: int,
    report: Report | None,
) -> Any:
    """Ask a bot for its move, and check it."""

    def pass_on(text: object = "", fraction: float | None = None) -> None:
        if report:
            report(str(text)[:200], None if fraction is None else float(fraction))

    turn = bots.Turn(
        seconds_left=clocks[0],
        opponent_seconds_left=clocks[1],
        history=tuple(referee.history),
        moves=tuple(referee.moves),
        rng=random.Random(f"{seed} {len(referee.moves)}"),
        report=pass_on,
    )
    move = ask(bot, referee.game, referee.state, turn)
    return legal_move(referee.game, referee.state, move)


def arrive(game: AnyGame, seed: int) -> None:
    """Take a copy of the game. Nothing that the bot does to it reaches the real one."""
    _hosted.game, _hosted.seed, _hosted.referee = game, seed, None


def load(entrant: Bot | BotFile | str, scratch: Path) -> None:
    """Seed the random numbers and import the bot, in a working folder of its own."""
    sources = entrant.files.values() if isinstance(entrant, BotFile) else ()
    random.seed(_hosted.seed)
    if "numpy" in sys.modules or any(b"numpy" in source for source in sources):
        import numpy

        numpy.random.seed(_hosted.seed % 2**32)
    if isinstance(entrant, BotFile):
        path = entrant.unpack(scratch)
        os.chdir(scratch)
        _hosted.bot = load_bot(path)
    else:
        _hosted.bot = make_bot(entrant)


def answer(
    start: Any, moves: list[Any], max_plies: int | None, clocks: tuple[float, float], reports: bool
) -> Any:
    """Catch up with the real game, and ask the bot for a move."""
    referee = _hosted.referee
    if referee is None or referee.start != start or referee.moves != moves[: len(referee.moves)]:
        referee = _hosted.referee = Referee(_hosted.game, start=start, max_plies=max_plies)
    for move in moves[len(referee.moves) :]:
        referee.push(move)
    last_report = -REPORT_GAP

    def report(text: str, fraction: float | None) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= REPORT_GAP:
            last_report = time.monotonic()
            notify((text, fraction))

    return think(_hosted.bot, referee, clocks, _hosted.seed, report if reports else None)
