"""The simulator's game logs. The moves decide the result, since `WINNER` is often wrong."""

import re
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any

from gamecore.errors import FileError, GameError
from gamecore.files import PathLike, parse_json, read_text
from gamecore.games.chess import Chess
from gamecore.games.chess.config import config_names, lower_keys
from gamecore.games.chess.simulator_config import from_simulator


@dataclass(frozen=True, kw_only=True)
class Log:
    """A logged game, as far as it is legal."""

    game: Chess
    white: str
    black: str
    moves: list[str]
    times: list[float | None]
    """The logged time of each move, where there is one."""
    problem: str
    """Why the replay stops before the game's end; empty if it does not."""


def read_log(path: PathLike) -> Log:
    """Read `<white>_vs_<black>.log`."""
    data, cut_off = _whole_or_salvaged(read_text(path), path)
    try:
        fields = lower_keys(data)
        if not isinstance(fields.get("moves"), list) or "starting_pos" not in fields:
            raise FileError("A simulator log needs a STARTING_POS and a list of MOVES.")
        game = _game(fields)
    except GameError as error:
        raise FileError(f"{path}: {error}") from None
    moves, problem = _legal_part(game, fields["moves"], cut_off=cut_off)
    logged = fields["times"] if isinstance(fields.get("times"), list) else []
    times = [t if isinstance(t, int | float) and isfinite(t) else None for t in logged]
    return Log(
        game=game,
        white=str(fields.get("white", "White")),
        black=str(fields.get("black", "Black")),
        moves=moves,
        times=(times + [None] * len(moves))[: len(moves)],
        problem=problem,
    )


def _whole_or_salvaged(text: str, path: PathLike) -> tuple[dict[str, Any], bool]:
    """A file that ends in mid-air is closed after its last whole move."""
    try:
        return parse_json(text, path), False
    except FileError:
        moves = re.search(r'"MOVES"\s*:\s*\[(\s*,?\s*\[[^][]*\])*', text, re.IGNORECASE)
        if moves and not text.rstrip().endswith("}"):
            with suppress(FileError):
                return parse_json(text[: moves.end()] + "]}", path), True
        raise


def _game(fields: dict[str, Any]) -> Chess:
    name, position = str(fields.get("config", "custom")).strip().lower(), fields["starting_pos"]
    if name in config_names():
        usual = Chess(name)
        files, ranks, pieces = usual.files, usual.ranks, usual.pieces
    else:  # a start has pieces on the last file and the last rank
        squares = re.findall(r"'\s*([a-z])(\d{1,2})\s*':", str(position).lower())
        files = max((ord(file) - ord("a") + 1 for file, _ in squares), default=0)
        ranks, pieces = max((int(rank) for _, rank in squares), default=0), {}
    settings = {"num_cols": files, "num_rows": ranks, "short_name": pieces}
    return Chess(from_simulator(settings | {"start_position": position}) | {"name": name})


def _legal_part(game: Chess, pairs: list[Any], *, cut_off: bool) -> tuple[list[str], str]:
    moves: list[str] = []
    state = game.start()
    for number, pair in enumerate(pairs, 1):
        try:
            move = game.parse_move(state, "".join(map(str, pair)) if type(pair) is list else pair)
        except GameError as error:
            return moves, f"The replay stops before ply {number} of {len(pairs)}. {error}"
        moves.append(move)
        state = game.play(state, move)
    if game.is_over(state):
        return moves, ""
    what = "The file is cut off" if cut_off else "The log stops"
    return moves, f"{what} after {len(moves)} plies, before the game is over."
