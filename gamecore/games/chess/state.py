"""A chess position."""

from typing import NamedTuple

from gamecore.game import MAX, Player
from gamecore.games.board_state import BoardState
from gamecore.games.chess.pieces import BUILT_IN
from gamecore.games.chess.variant import Variant
from gamecore.render.grid import Grid, Token


class _Fields(NamedTuple):
    board: str
    """A letter for each square, top row first: capitals are white, and `.` is empty."""
    player: Player
    castling: str
    """The rights that remain, from `KQkq`."""
    en_passant: int | None
    """The square behind a pawn that has just stepped twice, if it can legally be captured."""
    variant: Variant


class ChessState(BoardState, _Fields):
    """The position only: the referee keeps the history."""

    playable: frozenset[str] = frozenset()
    """`known_moves` as a set, made when a move is first played from here."""

    def in_check(self, player: Player | None = None) -> bool:
        """Whether a side's king is attacked; by default the side to move."""
        side = self.variant.sides[player or self.player]
        king = self.board.find(side.king)
        return king >= 0 and side.threats[king].attacked(self.board, side.enemies(self.board))

    def with_player(self, player: Player) -> "ChessState":
        """The same board with that side to move, as if the other had passed."""
        if player == self.player:
            return self
        return ChessState(self.board, player, self.castling, None, self.variant)

    def fen(self) -> str:
        """The position as FEN, without the two counters."""
        rows = "/".join(self._rows())
        for run in range(self.variant.files, 0, -1):
            rows = rows.replace("." * run, str(run))
        passing = "-" if self.en_passant is None else self.variant.names[self.en_passant]
        return f"{rows} {'w' if self.player == MAX else 'b'} {self.castling or '-'} {passing}"

    def grid(self) -> Grid:
        king = self.board.find(self.variant.sides[self.player].king)
        return Grid(
            [[self._token(letter) for letter in row] for row in self._rows()],
            chequered=True,
            coordinates=True,
            alerts=[divmod(king, self.variant.files)] if self.in_check() else [],
        )

    def _rows(self) -> list[str]:
        files = self.variant.files
        return [self.board[start : start + files] for start in self.variant.squares[::files]]

    def _token(self, letter: str) -> Token | None:
        if letter == ".":
            return None
        piece, white = self.variant.pieces[letter.upper()], letter.isupper()
        has_artwork = piece.letter in BUILT_IN and BUILT_IN[piece.letter].name == piece.name
        name = f"{'white' if white else 'black'} {piece.name}"
        return Token(letter, shape=piece.name if has_artwork else "", light=white, name=name)

    def __repr__(self) -> str:
        return f"<chess {self.fen()}>"
