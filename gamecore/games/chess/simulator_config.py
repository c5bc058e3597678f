"""The CPSC 415 simulator's `.config` files, translated to ours."""

import re
from collections.abc import Mapping
from typing import Any

from gamecore.errors import ConfigError

HOUSE_RULES = {"en_passant": False, "castling": "house", "promotion": "Q", "draws": "house"}


def from_simulator(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Our settings for theirs, whose keys have been put in lower case."""
    try:
        files, ranks = int(settings["num_cols"]), int(settings["num_rows"])
    except (KeyError, TypeError, ValueError, OverflowError):
        raise ConfigError("NUM_COLS and NUM_ROWS must both be given, as whole numbers.") from None
    if not (4 <= files <= 12 and 4 <= ranks <= 12):
        raise ConfigError(f"A board is from 4x4 to 12x12, not {files}x{ranks}.")
    piece_set = settings.get("short_name", {})
    if not isinstance(piece_set, Mapping):
        raise ConfigError("SHORT_NAME must map each piece's letter to its name.")
    return HOUSE_RULES | {
        "files": files,
        "ranks": ranks,
        "start": start_fen(settings["start_position"], files, ranks),
        "crazy_pieces": [c for c in piece_set if c.strip().upper() not in ("K", "P")],
    }


def start_fen(position: object, files: int, ranks: int) -> str:
    """The FEN of a `{square: letter}` mapping in which nothing has moved yet."""
    if not isinstance(position, Mapping):
        raise ConfigError("The starting position must map squares to piece letters.")
    rows = [["."] * files for _ in range(ranks)]
    for square, letter in position.items():
        match = re.fullmatch(r"([a-z])([0-9]{1,2})", str(square).strip().lower())
        file, rank = (ord(match[1]) - ord("a"), int(match[2])) if match else (0, 0)
        if not (file < files and 1 <= rank <= ranks):
            raise ConfigError(f"{square!r:.20} is not a square of a {files}x{ranks} board.")
        if not isinstance(letter, str) or not re.fullmatch("[A-Za-z]", letter.strip()):
            raise ConfigError(f"The piece on {square} must be one letter, not {letter!r:.20}.")
        if rows[-rank][file] != ".":
            raise ConfigError(f"The square {square} is given twice.")
        rows[-rank][file] = letter.strip()
    corners = zip("KQkq", "RRrr", "KKkk", (-1, -1, 0, 0), (-1, 0, -1, 0), strict=True)
    rights = [c for c, rook, king, y, x in corners if rows[y][x] == rook and king in rows[y]]
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(map("".join, rows)))
    return f"{placement} w {''.join(rights) or '-'} -"
