"""Which students' bots came first and second in a tournament."""

from collections.abc import Sequence
from pathlib import Path

from gamecore.arena.tournaments.tournament import Competitor, Tournament
from gamecore.classroom.bots import BotJob
from gamecore.classroom.names import plain
from gamecore.classroom.uploads import BOT, Member
from gamecore.errors import GameError

PLACES = {1: "bot_winner", 2: "bot_runner_up"}


def podium(folder: Path, members: Sequence[Member]) -> dict[str, str]:
    """The place of each student who earned one, by their label. Bots that tie share a place."""
    tournament = Tournament.load(folder)
    if not tournament.finished:
        raise GameError(f"The tournament in {folder} is not finished.")
    files = {entrant.name: entrant for entrant in tournament.entrants if entrant.file}
    return {
        _owner(files[row["bot"]], members): PLACES[row["rank"]]
        for row in reversed(tournament.rows())
        if row["rank"] in PLACES and row["bot"] in files
    }


def _owner(entrant: Competitor, members: Sequence[Member]) -> str:
    """Who handed in this very file or, if it has been edited since, one of its name."""
    same_file, same_name = set(), set()
    for member in members:
        for upload in (upload for upload in member.uploads if upload.part == BOT):
            job = upload.make_job() if upload.make_job else None
            if isinstance(job, BotJob) and job.bot.digest == entrant.digest:
                same_file.add(member.label)
            if entrant.file in (upload.name, upload.entry.path.name):
                same_name.add(member.label)
    owners = same_file or same_name
    if len(owners) > 1:  # in a folder for each student, the arena names a bot after its folder
        owners = {owner for owner in owners if plain(owner) in plain(entrant.name)} or owners
    if len(owners) != 1:
        found = f"it could be {' or '.join(sorted(owners))}" if owners else "nobody handed it in"
        raise GameError(f"Cannot tell who owns the tournament's {entrant.name}: {found}.")
    return owners.pop()
