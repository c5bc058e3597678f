"""Evaluations for chess, in pawns."""

from collections.abc import Mapping
from operator import getitem

from gamecore.bots.expect import expect
from gamecore.game import MAX, MIN, Evaluate
from gamecore.games.chess import Chess, ChessState, Piece

CHESS_MINIMAX_VALUES = {"P": 10, "N": 20, "B": 30, "R": 30, "Q": 240, "K": 1000}
"""The table of the `chess-minimax` package, to compare with the usual one."""


def material(game: Chess, *, values: Mapping[str, float] | None = None) -> Evaluate[ChessState]:
    """White's pieces less black's.

    `values` maps letters to other values. A piece that it leaves out keeps its worth in pawns.
    """
    expect(game, Chess, "material")
    given = {letter.upper(): value for letter, value in (values or {}).items()}
    worth = [
        (letter, letter.lower(), given.get(letter, piece.value * given.get("P", 1)))
        for letter, piece in game.pieces.items()
    ]

    def evaluate(state: ChessState) -> float:
        count = state.board.count
        return sum([value * (count(white) - count(black)) for white, black, value in worth])

    return evaluate


def mobility(game: Chess, *, weight: float = 0.1) -> Evaluate[ChessState]:
    """Material, plus `weight` for each legal move that white has more than black."""
    expect(game, Chess, "mobility")
    count = material(game)

    def evaluate(state: ChessState) -> float:
        white, black = (len(game.moves(state.with_player(player))) for player in (MAX, MIN))
        return count(state) + weight * (white - black)

    return evaluate


def positional(game: Chess) -> Evaluate[ChessState]:
    """Material, active pieces and advanced pawns; in a won ending, a king driven to the edge."""
    files, ranks = game.files, game.ranks
    places = [divmod(square, files) for square in range(files * ranks)]
    # 1 in the centre, falling to 0 in the corners.
    central = [
        1 - (abs(2 * row - ranks + 1) + abs(2 * file - files + 1)) / (files + ranks - 2)
        for row, file in places
    ]

    def worth(piece: Piece, square: int, advance: int, *, ending: bool) -> int:
        """In hundredths of a pawn. `advance` counts ranks from the piece's own back rank."""
        if piece.letter == "P":
            progress = max(advance - 1, 0) / (ranks - 3)
            bonus = (90 if ending else 45) * progress**2 + 25 * progress * central[square]
            bonus += 0 if ending else 20 * central[square]
        elif piece.letter == "K":
            bonus = 50 * central[square] if ending else -25 * advance - 40 * central[square]
        else:  # the cheap pieces should come out first
            bonus = (50 if piece.value < 4 else 15) * central[square]
        return round(100 * piece.value + bonus)

    def table(*, ending: bool) -> list[dict[str, int]]:
        return [
            {".": 0}
            | {c: worth(p, square, ranks - 1 - row, ending=ending) for c, p in game.pieces.items()}
            | {c.lower(): -worth(p, square, row, ending=ending) for c, p in game.pieces.items()}
            for square, (row, _) in enumerate(places)
        ]

    middle_game, end_game = table(ending=False), table(ending=True)
    without_pawns = str.maketrans("", "", ".KkPp")

    def evaluate(state: ChessState) -> float:
        board = state.board
        officers = len(board.translate(without_pawns))
        if officers > 4:
            return int(sum(map(getitem, middle_game, board))) / 100
        score: float = sum(map(getitem, end_game, board))
        if abs(score) > 350:  # mate needs the loser's king in a corner and the winner's close by
            white, black = board.find("K"), board.find("k")
            apart = abs(white // files - black // files) + abs(white % files - black % files)
            squeeze = 120 * (1 - central[black if score > 0 else white]) + 10 * (
                files + ranks - apart
            )
            score += round(squeeze if score > 0 else -squeeze)
        return score / 100

    return evaluate
