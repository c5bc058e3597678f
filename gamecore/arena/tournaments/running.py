"""Playing matches and tournaments: each game is a job, saved the moment that it ends."""

import os
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from gamecore.arena.entrants.botfile import BotFile, bot_name, find_bots
from gamecore.arena.entrants.seats import MEMORY_MB, Entrant, name_of, resolve
from gamecore.arena.playing.play import DEFAULT_SECONDS
from gamecore.arena.records.record import Record
from gamecore.arena.tournaments.folder import claimed, write_standings
from gamecore.arena.tournaments.live import LiveFolder, broadcast
from gamecore.arena.tournaments.match import Match
from gamecore.arena.tournaments.settings import Settings
from gamecore.arena.tournaments.tournament import Competitor, Tournament
from gamecore.bots import Bot
from gamecore.errors import FileError, GameError, suggest
from gamecore.files import PathLike
from gamecore.game import AnyGame, HasText
from gamecore.jobs.child import ChildError, Died
from gamecore.jobs.executor import Jobs
from gamecore.jobs.progress import progress_bar

Bots = Mapping[str, Bot | BotFile | str]
MOST_ATTEMPTS = 3
"""A game whose referee's process is killed is started again, up to this many times in all."""


def play_match(
    game: AnyGame,
    first_bot: Entrant,
    second_bot: Entrant,
    *,
    games: int = 5,
    seconds: float | None = DEFAULT_SECONDS,
    seed: int = 1,
    max_plies: int | None = None,
    opening_plies: int = 0,
    forfeit: bool = False,
    tiebreak: bool = False,
    names: tuple[str, str] | None = None,
    isolate: bool = False,
    memory_mb: int | None = MEMORY_MB,
    workers: int | None = 1,
    scheduler: str | None = None,
    progress: bool = True,
    on_game: Callable[[int, Record], object] | None = None,
) -> Match:
    """Play `games` games, sides alternating. Bots and most options are as in `play_game`.

    Each pair of games shares a crazy deal and `opening_plies` random moves, which keep two
    predictable bots from playing the same game again and again. With `tiebreak`, a level match
    goes to one more pair, then to fewer faults, then to less time used.

    >>> from gamecore import TicTacToe
    >>> play_match(TicTacToe(), "strong", "strong", games=2, seconds=None)
    strong 0 - 0 strong 2, 2 drawn
    """
    settings = Settings.checked(
        game,
        games=games,
        seconds=seconds,
        seed=seed,
        max_plies=max_plies,
        opening_plies=opening_plies,
        forfeit=forfeit,
        memory_mb=memory_mb,
    )
    pair = resolve(first_bot), resolve(second_bot)
    first, second = _distinct(names or map(name_of, pair))
    match = Match(names=(first, second), games=games, tiebreak=tiebreak)

    def finish(match: Match, number: int, record: Record) -> list[Match]:
        match.played[number] = record
        if on_game:
            on_game(number, record)
        return [match]

    if workers == 1 and scheduler is None:
        with progress_bar(games, "game", show=progress) as bar:
            while due := match.due():
                bar.total = len(match.played) + len(due)
                for number in due:
                    record = settings.play(match.id, number, pair, (first, second), isolate=isolate)
                    finish(match, number, record)
                    bar.update()
        return match
    with Jobs[Any](workers=workers, scheduler=scheduler, progress=progress, unit="game") as jobs:
        _play_all(jobs, settings, {first: pair[0], second: pair[1]}, [match], finish, isolate)
    return match


def play_tournament(
    game: AnyGame,
    bots: PathLike | Mapping[str, Entrant] | Sequence[Entrant],
    *,
    out: PathLike | None = None,
    format: str = "bracket",
    games: int = 5,
    seconds: float | None = DEFAULT_SECONDS,
    seed: int = 1,
    seeding: Sequence[str] = (),
    max_plies: int | None = None,
    opening_plies: int = 0,
    forfeit: bool = False,
    memory_mb: int | None = MEMORY_MB,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    stop: threading.Event | None = None,
    on_match: Callable[[Match], object] | None = None,
) -> Tournament:
    """Play a `"bracket"` or `"round-robin"` among a folder of bot files, or a list or dict of bots.

    Every bot that is not built in gets a process of its own. With `out`, each game is saved there
    as it ends, and the same call resumes a tournament that was cut short. `seeding` names the top
    seeds, best first; the rest are drawn by lot. Setting `stop` ends the run early.
    """
    settings = Settings.checked(
        game,
        games=games,
        seconds=seconds,
        seed=seed,
        max_plies=max_plies,
        opening_plies=opening_plies,
        forfeit=forfeit,
        memory_mb=memory_mb,
    )
    folder = None if out is None else Path(out).absolute()
    if folder and opening_plies and not isinstance(game, HasText):
        raise GameError(
            "Games with random openings can be saved only if the game has text methods."
        )
    field = gather(bots)
    tournament = Tournament(settings, _draw(field, seeding, seed), format=format, folder=folder)
    live = folder and LiveFolder(folder / "live")

    def finish(match: Match, number: int, record: Record) -> list[Match]:
        if live:
            record.save(tournament.game_path(match, number))
            live.end(match.id, number)
        affected = tournament.add(match, number, record)
        if on_match and match.finished:
            with jobs.bar.external_write_mode():
                on_match(match)
        return affected

    with ExitStack() as held:
        if folder and live:
            held.enter_context(claimed(tournament, folder))
            live.clear()
            held.callback(live.clear)
        if not tournament.finished:
            with Jobs[Any](
                workers=workers,
                scheduler=scheduler,
                on_message=live.show if live else None,
                progress=progress,
                unit="game",
                total=_fewest_games_left(tournament),
                stop=stop,
            ) as jobs:
                _play_all(jobs, settings, field, tournament.matches, finish, isolate=True)
        if folder:
            write_standings(tournament, folder)
    return tournament


def gather(bots: PathLike | Mapping[str, Entrant] | Sequence[Entrant]) -> Bots:
    """The entrants by name. A file that cannot be read still enters, and faults in each game."""

    def entered(bot: Entrant) -> Bot | BotFile | str:
        try:
            return resolve(bot)
        except FileError as error:
            path = Path(str(bot))
            return BotFile(bot_name(path), path.name, {}, flags=(str(error),), problem=str(error))

    if isinstance(bots, str | os.PathLike):
        bots = find_bots(bots)
    if isinstance(bots, Mapping):
        return dict(zip(_distinct(map(str, bots)), map(entered, bots.values()), strict=True))
    listed = [entered(bot) for bot in bots]
    return dict(zip(_distinct(map(name_of, listed)), listed, strict=True))


def _distinct(names: Iterable[str]) -> list[str]:
    """The names as a file can hold them, with a number after each repeat."""
    taken: list[str] = []
    for given in names:
        name = given.encode(errors="replace").decode()  # a file's name need not be Unicode
        choices = (name, *(f"{name} {copy}" for copy in range(2, len(taken) + 2)))
        taken.append(next(choice for choice in choices if choice not in taken))
    return taken


def _draw(field: Bots, seeding: Sequence[str], seed: int) -> list[Competitor]:
    for name in seeding:
        if name not in field:
            raise GameError(f"The seeding names {name!r}, who has no bot. {suggest(name, field)}")
    by_lot = random.Random(f"{seed} draw").sample(sorted(field), len(field))
    entrants = []
    for place, name in enumerate(dict.fromkeys([*seeding, *by_lot]), start=1):
        if isinstance(bot := field[name], BotFile):
            details = {"file": bot.filename, "digest": bot.digest}
            entrants.append(Competitor(name=name, seed=place, flags=bot.flags, **details))
        else:
            entrants.append(Competitor(name=name, seed=place))
    return entrants


def _fewest_games_left(tournament: Tournament) -> int:
    shortest = tournament.settings.games // 2 + 1
    waiting = (match for match in tournament.matches if not match.finished)
    return sum(len(match.due()) or shortest for match in waiting)


def _play_all(
    jobs: Jobs[tuple[Match, int]],
    settings: Settings,
    bots: Bots,
    matches: list[Match],
    finish: Callable[[Match, int, Record], list[Match]],
    isolate: bool,
) -> None:
    """Play every game that is due, and those that become due as `finish` enters results."""
    attempts: Counter[tuple[Match, int]] = Counter()

    def start(match: Match, number: int) -> None:
        attempts[match, number] += 1
        pair = tuple(bots[name] for name in match.names if name is not None)
        jobs.submit((match, number), _game, settings, match.id, number, pair, match.names, isolate)

    def start_due(matches: list[Match]) -> None:
        for match in matches:
            for number in match.due():
                if not attempts[match, number]:
                    start(match, number)

    start_due(matches)
    for (match, number), future in jobs:
        try:
            record = future.result()
        except ChildError as error:
            if isinstance(error, Died) and attempts[match, number] < MOST_ATTEMPTS:
                start(match, number)
                continue
            first, second = match.names
            raise GameError(
                f"Game {number} of {first} against {second} could not be refereed. {error}"
            ) from None
        start_due(finish(match, number, record))


def _game(
    settings: Settings,
    match: str,
    number: int,
    bots: tuple[Entrant, Entrant],
    names: tuple[str, str],
    isolate: bool,
) -> Record:
    with broadcast(match, number) as on_move:
        return settings.play(match, number, bots, names, isolate=isolate, on_move=on_move)
