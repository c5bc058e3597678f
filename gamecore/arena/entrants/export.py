"""Turning a `ChessPlayer` written in a notebook into a file to hand in."""

import inspect
import re
import sys
from itertools import count
from pathlib import Path

from gamecore.arena.entrants.notebook_source import source_of
from gamecore.errors import FileError, GameError
from gamecore.files import PathLike, write_atomically

LONGEST_ID = 60


def export_player(player: type, id: str, *, folder: PathLike = ".") -> Path:
    """Write `<id>_ChessPlayer.py`: the class, and every import, helper and table that it uses.

    These are copied from the cells that have been run, the latest version of each. A different
    file of the same name is first copied to the folder `backups`, and a line printed to say so.
    """
    if not isinstance(player, type) or not hasattr(player, "get_move"):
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
    if path.exists():
        _keep_if_different(path, content)
    write_atomically(path, content)
    return path


def _cells(player: type) -> list[str]:
    """The cells that the notebook has run or, outside a notebook, the class's whole module."""
    module = sys.modules.get(player.__module__)
    if getattr(module, player.__name__, None) is not player:
        raise GameError(
            f"This is not the class that the name {player.__name__} now stands for. Define it "
            "outside any function, run that cell again, and export it by its own name."
        )
    if history := getattr(module, "_ih", None):
        return list(history)
    try:
        return [inspect.getsource(module or player)]
    except (OSError, TypeError):
        raise GameError(
            f"The source of {player.__name__} cannot be found. Define it in a notebook or a file."
        ) from None


def _keep_if_different(path: Path, content: bytes) -> None:
    try:
        old = path.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {path} to keep a copy of it: {error.strerror}.") from None
    if old != content:
        # Not named .py, so that a tournament in this folder does not take it for another bot.
        backups = (path.parent / "backups" / f"{path.name}.{number}.txt" for number in count(1))
        backup = next(backup for backup in backups if not backup.exists())
        write_atomically(backup, old)
        print(f"The earlier {path.name} is kept as {backup}.")
