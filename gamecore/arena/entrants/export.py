"""Turning a `ChessPlayer` written in a notebook into a file to hand in."""

import inspect
import re
import sys
from pathlib import Path

from gamecore.arena.entrants.notebook_source import source_of
from gamecore.bots.turn import is_player_class
from gamecore.errors import GameError
from gamecore.files import PathLike, read_bytes, unused_path, write_atomically

LONGEST_ID = 60


def export_player(player: type, id: str, *, folder: PathLike = ".") -> Path:
    """Write `<id>_ChessPlayer.py`: the class, and every import, helper and table that it uses.

    These are copied from the cells that have been run, the latest version of each. A different
    file of the same name is first copied to the folder `backups`, and a line printed to say so.
    """
    if not is_player_class(player):
        raise GameError(
            f"Give the ChessPlayer class itself, with no brackets after it, not {player!r:.60}."
        )
    if not (isinstance(id, str) and re.fullmatch(r"[^_]\w*", id) and id.isidentifier()):
        raise GameError(
            f"The id {id!r:.80} cannot name a class. Start it with a letter, and use only "
            "letters, digits and _, as in 'ada_l7'."
        )
    if len(id) > LONGEST_ID:
        raise GameError(f"An id has at most {LONGEST_ID} characters, but this one has {len(id)}.")
    name = id.removesuffix("_ChessPlayer") + "_ChessPlayer"
    parts = ['"""A chess player, exported from a notebook."""\n\n']
    parts.append(source_of(player.__name__, _cells(player)) + "\n")
    if player.__name__ != name:
        parts.append(f'\n\nclass {name}({player.__name__}):\n    """The tournament entry."""\n')
    path, content = Path(folder, f"{name}.py"), "".join(parts).encode()
    if path.exists() and (old := read_bytes(path)) != content:
        # Not named .py, so that a tournament in this folder does not take it for another bot.
        backup = unused_path(lambda number: path.parent / "backups" / f"{path.name}.{number}.txt")
        write_atomically(backup, old)
        print(f"The earlier {path.name} is kept as {backup}.")
    write_atomically(path, content)
    return path


def _cells(player: type) -> list[str]:
    """The cells that the notebook has run or, outside a notebook, the class's whole module."""
    module = sys.modules.get(player.__module__)
    if module is None or vars(module).get(player.__name__) is not player:
        raise GameError(
            f"This is not the class that the name {player.__name__} now stands for. Define it "
            "outside any function, run that cell again, and export it by its own name."
        )
    if history := vars(module).get("_ih"):
        return list(history)
    try:
        return [inspect.getsource(module)]
    except (OSError, TypeError):
        raise GameError(
            f"The source of {player.__name__} cannot be found. Define it in a notebook or a file."
        ) from None
