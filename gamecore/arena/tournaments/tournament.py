"""A tournament as it stands. All of it follows from its settings and its finished games."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamecore.arena.records.fields import Fields
from gamecore.arena.records.json_format import game_as_data, game_from_fields
from gamecore.arena.records.record import Record
from gamecore.arena.tournaments.live import LiveGame, read_live
from gamecore.arena.tournaments.match import Match
from gamecore.arena.tournaments.pairings import all_play_all, first_round
from gamecore.arena.tournaments.ratings import fit_ratings
from gamecore.arena.tournaments.settings import Settings
from gamecore.errors import FileError, GameError, suggest
from gamecore.files import MEGABYTE, PathLike, read_json
from gamecore.game import AnyGame

if TYPE_CHECKING:
    import pandas

FORMAT, VERSION = "gamecore tournament", 1
PLAN_FILE = "tournament.json"
FORMATS = ("bracket", "round-robin")


@dataclass(frozen=True, kw_only=True)
class Competitor:
    """One entrant of a tournament."""

    name: str
    seed: int
    """Its place in the draw; 1 is the top seed."""
    file: str | None = None
    digest: str | None = None
    flags: tuple[str, ...] = ()


def read_plan(folder: Path) -> Fields:
    """What was fixed before the first game of the tournament in a folder."""
    if not os.path.isfile(path := folder / PLAN_FILE):
        raise FileError(f"{folder} is not a tournament's folder: it has no {PLAN_FILE}.")
    return Fields(read_json(path, limit=10 * MEGABYTE), path).of_format(FORMAT, VERSION)


class Tournament:
    """A bracket or a round robin, finished or not.

    `rounds` holds every match from the start. In a bracket, match `i` of one round feeds match
    `i // 2` of the next.
    """

    def __init__(
        self,
        settings: Settings,
        entrants: Sequence[Competitor],
        *,
        format: str = "bracket",
        folder: Path | None = None,
    ) -> None:
        if format not in FORMATS:
            raise GameError(f"Unknown tournament format {format!r}. {suggest(format, FORMATS)}")
        names = [entrant.name for entrant in entrants]
        if len(set(names)) < max(len(names), 2):
            raise GameError(
                "A tournament needs at least two bots, each with its own name, "
                f"and this one has {', '.join(names) or 'none'}."
            )
        self.settings, self.entrants = settings, list(entrants)
        self.format, self.folder = format, folder
        knockout = format == "bracket"
        pairs: list[Sequence[tuple[str | None, str | None]]] = []
        pairs += [first_round(names)] if knockout else all_play_all(names)
        while knockout and len(pairs[-1]) > 1:
            pairs.append([(None, None)] * (len(pairs[-1]) // 2))
        self.rounds = [
            [
                Match(
                    id=f"r{stage}-m{place}",
                    names=pair,
                    games=settings.games,
                    tiebreak=knockout,
                    stop_early=knockout,
                    bye=stage == 1 and pair[1] is None,
                )
                for place, pair in enumerate(matches, start=1)
            ]
            for stage, matches in enumerate(pairs, start=1)
        ]
        self._feeds = {
            match.id: (later[place // 2], place % 2)
            for earlier, later in zip(self.rounds, self.rounds[1:], strict=False)
            for place, match in enumerate(earlier)
            if knockout
        }
        for match in self.rounds[0]:
            self._advance(match)

    @classmethod
    def load(cls, folder: PathLike, *, game: AnyGame | None = None) -> "Tournament":
        """Read a tournament's folder, even while another process is playing it.

        A game of your own must be given as `game`.
        """
        folder = Path(folder)
        folder = folder.parent if folder.name == PLAN_FILE else folder
        fields = read_plan(folder)
        settings = Settings(
            game=game_from_fields(fields) if game is None else game,
            crazy=fields.get("crazy", bool),
            games=fields.get("games", int),
            seconds=fields.get("seconds", float, None),
            seed=fields.get("seed", int),
            max_plies=fields.get("max_plies", int, None),
            opening_plies=fields.get("opening_plies", int),
            forfeit=fields.get("forfeit", bool),
            memory_mb=fields.get("memory_mb", int, None),
        )
        entrants = [
            Competitor(
                name=entry.get("name", str),
                seed=seed,
                file=entry.get("file", str, None),
                digest=entry.get("digest", str, None),
                flags=tuple(entry.each("flags", str, [])),
            )
            for seed, entry in enumerate(fields.each("entrants", Fields), start=1)
        ]
        tournament = cls(settings, entrants, format=fields.get("pairing", str), folder=folder)
        tournament.refresh()
        return tournament

    def plan(self) -> dict[str, Any]:
        """What is fixed before the first game, as it is saved."""
        return {
            "pairing": self.format,
            **vars(self.settings),
            "game": game_as_data(self.settings.game),
            "entrants": [asdict(entrant) for entrant in self.entrants],
        }

    def refresh(self) -> bool:
        """Read the games saved since the last look, and say whether there were any."""
        found = False
        for match in self.matches if self.folder else ():
            while saved := [n for n in match.due() if os.path.isfile(self.game_path(match, n))]:
                for number in saved:
                    self.add(match, number, self._read_game(match, number))
                found = True
        return found

    def add(self, match: Match, number: int, record: Record) -> list[Match]:
        """Enter a finished game, and return the matches that may now have games due."""
        match.played[number] = record
        return [match, *self._advance(match)]

    def game_path(self, match: Match, number: int) -> Path:
        """Where a game's record is saved."""
        if self.folder is None:
            raise GameError("This tournament has no folder: it was played without `out`.")
        return self.folder / "games" / f"{match.id}-g{number}.json"

    def live(self) -> list[LiveGame]:
        """The games being played at this moment."""
        return read_live(self.folder / "live", self.settings.game) if self.folder else []

    @property
    def matches(self) -> list[Match]:
        return [match for matches in self.rounds for match in matches]

    @property
    def finished(self) -> bool:
        return all(match.finished for match in self.matches)

    @property
    def champion(self) -> str | None:
        """The winner; None until the end, and when a round robin ends level at the top."""
        if not self.finished:
            return None
        if self.format == "bracket":
            return self.rounds[-1][0].winner
        first, second = self.rows()[:2]
        return first["bot"] if second["rank"] > 1 else None

    def rows(self) -> list[dict[str, Any]]:
        """The standings, best first: by the round reached in a bracket, and else by points."""
        totals: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
        for stage, matches in enumerate(self.rounds, start=1):
            for match in matches:
                for side, name in enumerate(match.names):
                    wins, losses = match.wins[side], match.wins[1 - side]
                    totals[name].update(games=len(match.played), wins=wins, draws=match.draws)
                    totals[name].update(losses=losses, faults=match.faults[side])
                    totals[name]["progress"] = 2 * stage + (match.winner in (name, None))
        rows = []
        for entrant in self.entrants:
            total = totals[entrant.name]
            row: dict[str, Any] = {"rank": 0, "bot": entrant.name}
            row["points"] = total["wins"] + total["draws"] / 2
            row |= {key: total[key] for key in ("games", "wins", "draws", "losses", "faults")}
            rows.append(row)
        if self.format == "round-robin":
            self._add_ratings(rows)

        def merit(row: dict[str, Any]) -> float:
            return totals[row["bot"]]["progress"] if self.format == "bracket" else row["points"]

        rows.sort(key=lambda row: (-merit(row), -row["points"], row["faults"]))
        ranks: dict[float, int] = {}
        for place, row in enumerate(rows, start=1):
            row["rank"] = ranks.setdefault(merit(row), place)
        return rows

    def standings(self) -> "pandas.DataFrame":
        """`rows` as a table. A round robin's has Elo ratings, from `low` to `high` at 95%."""
        import pandas

        return pandas.DataFrame(self.rows()).set_index("bot")

    def __repr__(self) -> str:
        games = sum(len(match.played) for match in self.matches)
        end = f"won by {self.champion}" if self.champion else "level at the top"
        state = end if self.finished else "unfinished"
        return f"<{self.format} of {len(self.entrants)} bots, {games} games played, {state}>"

    def _advance(self, match: Match) -> list[Match]:
        if match.id not in self._feeds or match.winner is None:
            return []
        later, side = self._feeds[match.id]
        later.names = (later.names[0], match.winner) if side else (match.winner, later.names[1])
        return [later]

    def _read_game(self, match: Match, number: int) -> Record:
        path, game = self.game_path(match, number), self.settings.game
        try:
            record = Record.load(
                path, game=None if game_as_data(game)["kind"] != "custom" else game
            )
            if record.names != match.names[:: 1 if number % 2 else -1] or record.utility is None:
                first, second = match.names
                raise FileError(
                    f"{path} is not the finished game between {first} and {second} that "
                    f"{PLAN_FILE} calls for, so one of the two files has been changed."
                )
        except FileError as error:
            raise FileError(f"{error} Remove {path.name} to play that game again.") from None
        return record

    def _add_ratings(self, rows: list[dict[str, Any]]) -> None:
        results = [
            (first, second, match.wins[0] + match.draws / 2, len(match.played))
            for match in self.matches
            if (first := match.names[0]) and (second := match.names[1])
        ]
        ratings = fit_ratings([row["bot"] for row in rows], results)
        for row in rows:
            row |= {key: round(value) for key, value in ratings[row["bot"]]._asdict().items()}
