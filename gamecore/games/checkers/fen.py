"""Reading PDN FEN, and refusing positions that could never arise."""

import re

from gamecore.errors import PositionError
from gamecore.game import MAX, MIN
from gamecore.games.checkers.board import BIT, CROWNING_ROW, squares_in
from gamecore.games.checkers.state import CheckersState
from gamecore.games.text import tidy

MOST_PIECES = 12


def parse_fen(text: str) -> CheckersState:
    """The position in a text such as `B:W21,22,K30:B1-4,K9`."""
    squeezed = tidy(text, PositionError).upper().replace(" ", "")
    turn, *lists = squeezed.removeprefix('[FEN"').removesuffix('"]').removesuffix(".").split(":")
    if turn not in ("B", "W") or sorted(part[:1] for part in lists) != ["B", "W"]:
        raise PositionError(
            "A checkers position gives the side to move, B or W, then each colour's squares, "
            f"such as 'B:W21,22,K30:B1-4,K9'. This is not one: {text!r}."
        )
    pieces, kings = {"B": 0, "W": 0}, 0
    for part in lists:
        for item in filter(None, part[1:].split(",")):
            for square in _squares(item):
                if (pieces["B"] | pieces["W"]) & BIT[square]:
                    raise PositionError(f"Impossible position: square {square} is given twice.")
                pieces[part[0]] |= BIT[square]
                kings |= BIT[square] if item.startswith("K") else 0
    for colour, player, own in (("black", MAX, pieces["B"]), ("white", MIN, pieces["W"])):
        if own.bit_count() > MOST_PIECES:
            raise PositionError(
                f"Impossible position: {colour} has {own.bit_count()} pieces, "
                f"but starts with {MOST_PIECES}."
            )
        for square in squares_in(own & ~kings & CROWNING_ROW[player]):
            raise PositionError(
                f"Impossible position: the {colour} man on {square} is on its crowning row, "
                f"so it would be a king. Write K{square}."
            )
    waiting, colour = (pieces["W"], "white") if turn == "B" else (pieces["B"], "black")
    if not waiting:
        raise PositionError(f"Impossible position: {colour} has just moved, but has no pieces.")
    return CheckersState(pieces["B"], pieces["W"], kings, MAX if turn == "B" else MIN)


def _squares(item: str) -> range:
    match = re.fullmatch(r"K?(\d+)(?:-K?(\d+))?", item)
    if not match:
        raise PositionError(f"{item!r} is not a square (9), a king (K9) or a range (1-4).")
    first, last = int(match[1]), int(match[2] or match[1])
    if not 1 <= first <= last <= 32:
        raise PositionError(f"Squares run upward from 1 to 32, so {item!r} is not on the board.")
    return range(first, last + 1)
