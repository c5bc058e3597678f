"""Bot files: finding them in a folder, and reading one with the helpers that it needs.

Nothing here runs a bot's code except `load_bot`.
"""

import hashlib
import importlib.util
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamecore.arena.entrants.imports import mentions, neighbours
from gamecore.errors import FileError, suggest
from gamecore.files import MEGABYTE, PathLike, as_text, read_bytes, unpack

LARGEST_BOT = 50 * MEGABYTE
"""For a bot file with its helpers and data."""
LARGEST_SOURCE = 5 * MEGABYTE
DEEPEST_FOLDER = 2
FORBIDDEN = ("gamecore.bots", "gamecore.search")

_PLAYER_FILE = re.compile(r"(.+)_ChessPlayer", re.IGNORECASE)
_DEFINES_BOT = re.compile(r"^(def +bot\b|bot *[:=]|from +\S+ +import +.*\bbot\b)", re.MULTILINE)


@dataclass(frozen=True)
class BotFile:
    """A bot's source, which can travel to a computer that does not have the file."""

    name: str
    filename: str
    files: Mapping[str, bytes] = field(repr=False)
    """The bot's file and those beside it that it uses, by relative path."""
    flags: tuple[str, ...] = ()
    """What an instructor should know, such as an import that the assignment forbids."""
    problem: str = ""
    """Why the file could not be read, for a bot that takes part all the same."""

    @classmethod
    def read(cls, path: PathLike) -> "BotFile":
        """Read a bot file, and the modules and data files beside it that its source names."""
        path = Path(path)
        files: dict[str, bytes] = {}
        flags = []
        waiting = [path]
        while waiting:
            file = waiting.pop()
            relative = file.relative_to(path.parent).as_posix()
            if relative in files:
                continue
            is_source = file == path or file.suffix == ".py"
            room = LARGEST_BOT - sum(map(len, files.values()))
            files[relative] = _read(file, min(room, LARGEST_SOURCE) if is_source else room)
            if is_source:
                source = _python_source(files[relative])
                files[relative] = source.encode()
                modules, strings = mentions(source)
                flags += [f"{relative} imports {name}" for name in FORBIDDEN if name in modules]
                waiting += neighbours(path.parent, modules, strings)
        return cls(bot_name(path), path.name, files, tuple(flags))

    @property
    def digest(self) -> str:
        """Changes whenever the bot or a helper does."""
        digest = hashlib.sha256()
        for name, data in sorted(self.files.items()):
            digest.update(f"{name}\0{len(data)}\0".encode() + data)
        return digest.hexdigest()

    def unpack(self, folder: Path) -> Path:
        """Write the files into an empty folder, and return the path of the bot's own."""
        if self.problem:
            raise FileError(self.problem)
        unpack(self.files, folder)
        return folder / self.filename


def bot_name(path: PathLike) -> str:
    """`ada` for `ada_ChessPlayer.py` and for `ada.py`."""
    stem = Path(path).stem
    return found[1] if (found := _PLAYER_FILE.match(stem)) else stem


def find_bots(folder: PathLike) -> dict[str, Path]:
    """The bot files in a folder, or in a folder per student inside it, by name."""
    folder = Path(folder)
    if not folder.is_dir():
        raise FileError(f"{folder} is not a folder.")
    paths = [path for path in python_files(folder) if _is_bot(path)]
    uses = Counter(bot_name(path).casefold() for path in paths)
    found: dict[str, Path] = {}
    for path in paths:
        name, relative = bot_name(path), path.relative_to(folder)
        if uses[name.casefold()] > 1:
            alone = sum(other.parent == path.parent for other in paths) == 1
            whole = relative.parent if alone and path.parent != folder else relative.with_suffix("")
            name = whole.as_posix()
        found[relative.as_posix() if name in found else name] = path
    return dict(sorted(found.items()))


def python_files(folder: Path, depth: int = DEEPEST_FOLDER) -> Iterator[Path]:
    """The Python files in a folder and just below it, without editors' and archives' litter."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return
    for path in entries:
        if path.name.startswith((".", "__")):
            continue
        if os.path.isdir(path):
            if depth and not os.path.exists(path / "pyvenv.cfg"):
                yield from python_files(path, depth - 1)
        elif path.suffix.lower() == ".py" and os.path.isfile(path):
            yield path


def load_bot(path: PathLike) -> Callable[..., Any]:
    """Run a bot file **in this process**, and return a bot that is good for one game."""
    from gamecore.arena import simulator

    path = Path(path).absolute()
    source = _python_source(_read(path, LARGEST_SOURCE))
    simulator.install_modules()
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))  # as for any script: its neighbours can be imported
    name = path.stem if _PLAYER_FILE.match(path.stem) else f"gamecore_bot_{path.stem}"
    spec = importlib.util.spec_from_loader(name, None)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    exec(compile(source, str(path), "exec"), vars(module))
    bot: Callable[..., Any] | None = vars(module).get("bot")
    mentions_player = "ChessPlayer" in source
    if callable(bot) and not (mentions_player and _PLAYER_FILE.match(path.stem)):
        return bot
    if mentions_player or _PLAYER_FILE.match(path.stem):
        return simulator.as_bot(simulator.player_class(module, path))
    functions = [name for name, value in vars(module).items() if callable(value)]
    raise FileError(
        f"{path.name} defines neither a function bot(game, state) nor a ChessPlayer class. "
        + suggest("bot", functions)
    )


def _read(path: Path, limit: int) -> bytes:
    if len(data := read_bytes(path, limit + 1)) > limit:
        raise FileError(
            f"{path.name} is too big: the limits are {LARGEST_SOURCE // MEGABYTE} MB for a source "
            f"file, and {LARGEST_BOT // MEGABYTE} MB for a bot with its helpers and data."
        )
    return data


def _python_source(data: bytes) -> str:
    """Source in any editor's encoding. It is UTF-8 from here on, whatever it declared."""
    return re.sub(r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+", r"\1utf-8", as_text(data))


def _is_bot(path: Path) -> bool:
    if _PLAYER_FILE.match(path.stem):
        return True
    try:
        return bool(_DEFINES_BOT.search(as_text(read_bytes(path, LARGEST_SOURCE))))
    except FileError:
        return False
