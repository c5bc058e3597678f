"""A tournament's folder: starting one, resuming one, and keeping two runs out of one."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from gamecore.arena.records.fields import versioned_text
from gamecore.arena.tournaments.tournament import FORMAT, PLAN_FILE, VERSION, Tournament, read_plan
from gamecore.errors import FileError
from gamecore.files import write_atomically, write_sheet

STANDINGS_FILE = "standings.csv"


@contextmanager
def claimed(tournament: Tournament, folder: Path) -> Iterator[None]:
    """Hold the folder for one run: save the plan, or check it and take up the games saved."""
    with _locked(folder):
        if (folder / PLAN_FILE).exists():
            _check_same(tournament, folder)
            tournament.refresh()
        else:
            for name in ("games", "live", STANDINGS_FILE, "report.html"):
                if (folder / name).exists():
                    raise FileError(
                        f"{folder} already holds {name}, which a tournament would write over. "
                        "Choose another folder."
                    )
            write_atomically(folder / PLAN_FILE, versioned_text(FORMAT, VERSION, tournament.plan()))
        yield


def write_standings(tournament: Tournament, folder: Path) -> None:
    """The standings, for a spreadsheet."""
    rows = tournament.rows()
    write_sheet(folder / STANDINGS_FILE, [list(rows[0]), *(list(row.values()) for row in rows)])


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system's own lock, which is released however this process ends."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(folder / ".lock", timeout=0))
        except Timeout:
            raise FileError(f"Another run is playing the tournament in {folder}.") from None
        except (OSError, NotImplementedError):
            pass  # some network drives have no locks; any other trouble shows at the first write
        yield


def _check_same(tournament: Tournament, folder: Path) -> None:
    """Refuse to mix games played under different conditions."""
    fields = read_plan(folder)
    new = json.loads(json.dumps(tournament.plan()))
    old = {key: fields.raw(key) for key in new}
    changes = _entrant_changes(fields.each("entrants", dict), new.pop("entrants"))
    if old["seed"] != new["seed"]:  # the draw and the sample deal follow from the seed
        changes = [change for change in changes if "seeding" not in change]
    for key, value in new.items():
        if (
            key == "game"
            and old[key] != value
            and not (new["crazy"] and old["seed"] != new["seed"])
        ):
            changes.append("the game is different")
        elif key not in ("game", "memory_mb") and old[key] != value:
            changes.append(f"{key} was {old[key]} and is now {value}")
    if changes:
        raise FileError(
            f"{folder} holds a different tournament: {'; '.join(changes)}. To resume it, use the "
            "same bots and settings; to start a new one, choose another folder."
        )


def _entrant_changes(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> list[str]:
    before, now = (
        {entry.get("name"): entry.get("digest") for entry in side} for side in (old, new)
    )
    changes = [f"{name} is missing" for name in before if name not in now]
    changes += [f"{name} is new" for name in now if name not in before]
    if not changes and list(before) != list(now):
        changes.append("the seeding is different")
    return changes + [f"{n}'s file has changed" for n in now if before.get(n, now[n]) != now[n]]
