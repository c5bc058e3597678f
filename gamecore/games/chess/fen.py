"""Reading FEN, and refusing positions that could never arise."""

import re

from gamecore.errors import PositionError, suggest
from gamecore.game import MAX, MIN
from gamecore.games.chess.moves import with_en_passant
from gamecore.games.chess.state import ChessState
from gamecore.games.chess.variant import Variant
from gamecore.games.text import tidy

COLOURS = {MAX: "white", MIN: "black"}


def parse_fen(text: str, variant: Variant) -> ChessState:
    """The position that a FEN describes. The two counters are read and dropped."""
    fields = re.sub(" ?/ ?", "/", tidy(text, PositionError)).split()
    if not 2 <= len(fields) <= 6 or not all(field.isdecimal() for field in fields[4:]):
        raise PositionError(
            "A FEN gives the pieces, the side to move (w or b), the castling rights, the "
            f"en passant square and, optionally, two counters. This is not one: {text!r}."
        )
    placement, turn, rights, passed = [*fields, "-", "-"][:4]
    board = _parse_board(placement, variant)
    if turn.lower() not in ("w", "b"):
        raise PositionError(f"The side to move must be w or b, not {turn!r}.")
    player = MAX if turn.lower() == "w" else MIN
    _check_pieces(board, variant)
    state = ChessState(board, player, _parse_rights(rights, board, variant), None, variant)
    waiting = variant.sides[player].opponent
    if state.in_check(waiting):
        raise PositionError(
            f"Impossible position: {COLOURS[waiting]} is in check, "
            f"but it is {COLOURS[player]}'s turn to move."
        )
    return state if passed == "-" else with_en_passant(state, _parse_passed(passed, state))


def possible_rights(board: str, variant: Variant) -> str:
    """The castling rights that a board allows, had nothing on it moved."""
    return "".join(
        right
        for side in variant.sides.values()
        for right, corner in variant.rooks.items()
        if variant.rules.castling != "none"
        and corner in side.home
        and board[corner] == side.rook
        and board.find(side.king) in side.home
    )


def _parse_board(placement: str, variant: Variant) -> str:
    rows = placement.split("/")
    if len(rows) != variant.ranks:
        raise PositionError(f"This board has {variant.ranks} ranks, but the FEN has {len(rows)}.")
    board = ""
    for rank, row in zip(range(variant.ranks, 0, -1), rows, strict=True):
        for letter in re.sub("[0-9]", "", row):
            if letter not in variant.values:
                choices = suggest(letter, variant.pieces)
                raise PositionError(f"Unknown piece {letter!r} on rank {rank}. {choices}")
        squares = re.sub("[0-9]{1,2}", lambda run: "." * int(run[0]), row)
        if len(squares) != variant.files:
            raise PositionError(
                f"Rank {rank}, {row!r}, has {len(squares)} squares, "
                f"but this board has {variant.files} files."
            )
        board += squares
    return board


def _check_pieces(board: str, variant: Variant) -> None:
    for player, side in variant.sides.items():
        colour = COLOURS[player]
        if (kings := board.count(side.king)) != 1:
            raise PositionError(
                f"Impossible position with {kings or 'no'} {colour} kings: each side has one king."
            )
        # A piece that turns into a pawn when it captures may do so on its own back rank.
        barred = [*side.last_rank, *(() if side.pawn in side.becomes.values() else side.home)]
        for square in barred:
            if board[square] == side.pawn:
                raise PositionError(
                    f"Impossible position: a {colour} pawn cannot stand on its "
                    f"{'back' if square in side.home else 'last'} rank, at {variant.names[square]}."
                )


def _parse_rights(rights: str, board: str, variant: Variant) -> str:
    possible = possible_rights(board, variant)
    for right in "" if rights == "-" else rights:
        if right not in possible:
            if right not in variant.rooks:
                why = "the letters are K, Q, k and q"
            elif variant.rules.castling == "none":
                why = "these rules have no castling"
            else:
                corner = variant.names[variant.rooks[right]]
                why = f"it needs a rook on {corner} and its king on the same rank"
            valid = "".join(right for right in possible if right in rights) or "-"
            raise PositionError(f"Impossible castling right {right!r}: {why}. Try {valid!r}.")
    return "".join(right for right in possible if right in rights)


def _parse_passed(name: str, state: ChessState) -> int:
    variant = state.variant
    if not variant.rules.en_passant:
        raise PositionError(f"These rules have no en passant, so write - in place of {name!r}.")
    if name.lower() not in variant.names:
        raise PositionError(f"The en passant square {name!r} is not on this board.")
    square = variant.names.index(name.lower())
    mover = variant.sides[variant.sides[state.player].opponent]
    step = mover.forward * variant.files
    crossed = (square - step, square, square + step)
    if square - 2 * step not in mover.home or [state.board[s] for s in crossed] != [
        *"..",
        mover.pawn,
    ]:
        raise PositionError(f"Impossible en passant square {name}: no pawn has just crossed it.")
    return square
