"""Reading a chess config: the size, the start, the piece set and the rule switches."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from gamecore.errors import ConfigError, GameError, suggest
from gamecore.files import PathLike, find_upward, packaged, read_json
from gamecore.games.chess.geometry import Rules
from gamecore.games.chess.pieces import BUILT_IN, Piece
from gamecore.games.chess.simulator_config import from_simulator
from gamecore.games.text import tidy

VERSION = 1
SIZES = range(4, 13)
SWITCHES = {"castling": ("fide", "house", "none"), "draws": ("fide", "house")}
DEFAULTS: dict[str, Any] = {
    "version": VERSION,
    "name": "custom",
    "files": None,
    "ranks": None,
    "back_rank": "",
    "start": "",
    "crazy_pieces": "",
    "double_step": True,
    "en_passant": True,
    "castling": "fide",
    "promotion": "QRBN",
    "draws": "fide",
    "pieces": [],
}


@dataclass(frozen=True, kw_only=True)
class Config:
    """A config that has been checked."""

    name: str
    rules: Rules
    back_rank: str
    start: str
    """A FEN, for a start that a back rank cannot describe."""
    crazy_pieces: str

    def as_dict(self) -> dict[str, Any]:
        """The config as it would stand in a file."""
        settings = asdict(self)
        rules = settings.pop("rules")
        return {"version": VERSION, **settings, **rules}


def config_names() -> list[str]:
    """The configs that ship."""
    return sorted(path.stem for path in packaged("chess_configs").glob("*.json"))


def load_config(
    source: PathLike | Mapping[str, Any], pieces: Sequence[Piece], back_rank: str | None
) -> Config:
    """Read and check a config, with more pieces or another back rank if they are given."""
    path = None if isinstance(source, Mapping) else _find(source)
    data = read_json(path) if path else source
    assert isinstance(data, Mapping)
    try:
        given = lower_keys(data)
        if "start_position" in given:
            given = from_simulator(given)
        _refuse_unknown(given, DEFAULTS, "setting")
        settings = DEFAULTS | ({"name": path.stem} if path else {}) | given
        if back_rank is not None:
            settings |= {"back_rank": back_rank, "start": ""}
        return _check(settings, [pieces] if isinstance(pieces, Piece) else pieces)
    except GameError as error:
        raise ConfigError(f"{path.name}: {error}" if path else str(error)) from None


def _find(source: object) -> Path:
    """A shipped config always wins over a file of the same name, so that marks agree anywhere."""
    if not isinstance(source, str | os.PathLike):
        raise ConfigError(f"A chess config is a name, a path or a dict, not {source!r:.60}.")
    name = tidy(os.fspath(source), ConfigError)
    if name.lower() in config_names():
        return packaged("chess_configs") / f"{name.lower()}.json"
    if os.path.isfile(source):
        return Path(source)
    if path := find_upward(f"chess_configs/{name}.json"):
        return path
    raise ConfigError(
        f"Unknown chess config {name!r}: no config or file has that name. "
        + suggest(name, config_names())
    )


def _check(settings: dict[str, Any], extra_pieces: Sequence[Piece]) -> Config:
    if settings["version"] not in (VERSION, str(VERSION)):
        raise ConfigError(
            f"This config has format version {settings['version']!r}, and this gamecore reads "
            f"version {VERSION}. A newer gamecore may read it."
        )
    if not isinstance(settings["pieces"], list | tuple):
        raise ConfigError('"pieces" must be a list, with one {...} for each piece.')
    invented = [_piece(piece) for piece in extra_pieces]
    defined = _by_letter(map(_piece, settings["pieces"])) | _by_letter(invented)
    known = BUILT_IN | defined
    back_rank, crazy, promotion = (
        _letters(settings, key, known) for key in ("back_rank", "crazy_pieces", "promotion")
    )
    start = tidy(settings["start"], ConfigError)
    placed = back_rank + "".join(c for c in start.partition(" ")[0].upper() if c in known)
    crazy = crazy or "".join(c for c in placed + "".join(defined) if c not in "KP")
    crazy += "".join(piece.letter for piece in invented)
    files, ranks = _size(settings, "files"), _size(settings, "ranks")
    if not start and (len(back_rank) != files or back_rank.count("K") != 1):
        raise ConfigError(
            f"back_rank needs {files} pieces, one for each file, and exactly one king, K. "
            f"It is {back_rank!r}."
        )
    if not promotion or set(promotion + crazy) & set("KP"):
        raise ConfigError("promotion and crazy_pieces each need a piece, and no king or pawn.")
    rules = Rules(
        files=files,
        ranks=ranks,
        pieces=_piece_set("KP" + placed + crazy + promotion + "".join(defined), known),
        double_step=_flag(settings, "double_step"),
        en_passant=_flag(settings, "en_passant"),
        castling=_switch(settings, "castling"),
        promotion="".join(dict.fromkeys(promotion)),
        draws=_switch(settings, "draws"),
    )
    name, crazy = str(settings["name"]), "".join(dict.fromkeys(crazy))
    return Config(name=name, rules=rules, back_rank=back_rank, start=start, crazy_pieces=crazy)


def lower_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """Settings under the names we use, however they were typed. A null counts as left out."""
    lowered = {"_".join(str(k).lower().replace("-", " ").split()): v for k, v in data.items()}
    if len(lowered) < len(data):
        raise ConfigError(f"A setting is given twice, in two spellings, among {list(data)}.")
    return {key: value for key, value in lowered.items() if value is not None}


def _refuse_unknown(given: Iterable[str], known: Iterable[str], what: str) -> None:
    for key in given:
        if key not in known:
            raise ConfigError(f"Unknown {what} {key!r}. {suggest(key, known)}")


def _piece(given: object) -> Piece:
    if isinstance(given, Mapping):
        settings = lower_keys(given)
        _refuse_unknown(settings, [field.name for field in fields(Piece)], "piece setting")
        if settings.keys() >= {"name", "letter"}:
            given = Piece(**settings)
    if not isinstance(given, Piece):
        raise ConfigError(f"A piece needs a name and a letter; this is not one: {given!r:.80}.")
    if given.letter in "KP":
        if given != BUILT_IN[given.letter]:
            raise ConfigError(
                f"The king and pawn cannot be redefined: give the {given.name} another letter."
            )
    elif not (given.directions or given.leaps):
        raise ConfigError(f"The {given.name} cannot move: give it directions or leaps.")
    if given.becomes == "K":
        raise ConfigError(f"The {given.name} cannot become a king: each side has exactly one.")
    return given


def _by_letter(pieces: Iterable[Piece]) -> dict[str, Piece]:
    found: dict[str, Piece] = {}
    for piece in pieces:
        if (other := found.setdefault(piece.letter, piece)) != piece:
            raise ConfigError(
                f"The {other.name} and the {piece.name} share a letter, {piece.letter}."
            )
    return found


def _piece_set(letters: str, known: dict[str, Piece]) -> tuple[Piece, ...]:
    """The pieces named, and all that they can turn into."""
    needed = list(letters)
    for letter in needed:
        if (becomes := known[letter].becomes) and becomes not in needed:
            _refuse_unknown(becomes, known, "piece")
            needed.append(becomes)
    return tuple(known[letter] for letter in sorted(set(needed)))


def _letters(settings: dict[str, Any], key: str, known: dict[str, Piece]) -> str:
    given = settings[key]
    text = "".join(map(str, given)) if isinstance(given, list | tuple) else given
    if not isinstance(text, str):
        raise ConfigError(f'{key} must be piece letters, such as "RNBQ", not {given!r:.60}.')
    letters = tidy(text, ConfigError).upper().replace(" ", "").replace(",", "")
    _refuse_unknown(letters, known, f"piece in {key}:")
    return letters


def _size(settings: dict[str, Any], key: str) -> int:
    for size in SIZES:
        if settings[key] == size or str(settings[key]).strip() == str(size):
            return size
    given = "is missing" if settings[key] is None else f"is {settings[key]!r:.60}"
    raise ConfigError(f"{key} must be a whole number from {SIZES[0]} to {SIZES[-1]}, but {given}.")


def _flag(settings: dict[str, Any], key: str) -> bool:
    word = str(settings[key]).strip().lower()
    if word not in ("true", "false"):
        raise ConfigError(f"{key} must be true or false, not {settings[key]!r:.60}.")
    return word == "true"


def _switch(settings: dict[str, Any], key: str) -> str:
    word = str(settings[key]).strip().lower()
    _refuse_unknown([word], SWITCHES[key], f"{key} rule")
    return word
