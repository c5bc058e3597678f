"""The check of `new_piece`: it can move, it is unlike the others, and it can be dealt."""

from gamecore import Chess, ConfigError, Piece
from gamecore.grading.kit import Trial

from .chess_boards import MINI

CAMEL = Piece("camel", "C", leaps=[(1, 3)])


def check_new_piece(trial: Trial) -> None:
    """The answer is a piece that could join the tournament."""
    piece = trial.answer
    if not isinstance(piece, Piece):
        trial.fail("That is not a piece. Make one with `Piece(...)`.", actual=piece)
    if not _squares(piece):
        trial.fail("It can never move. It needs `directions` or `leaps` that fit a 6×6 board.")
    for old in MINI.pieces.values():
        if piece.letter == old.letter or piece.name.strip().lower() == old.name:
            trial.fail(f"There is already a {old.name}, with the letter {old.letter}.")
    for old in (*MINI.pieces.values(), CAMEL):
        if (_squares(piece), piece.becomes) == (_squares(old), old.becomes):
            trial.fail(f"With its steps turned and mirrored, it moves just as the {old.name} does.")
    try:
        deals = (Chess("mini", crazy=True, seed=seed, pieces=[piece]) for seed in range(50))
        is_dealt = any(piece.letter in deal.start().board for deal in deals)
    except ConfigError as error:
        trial.fail(f"It cannot join the game. {error}")
    if not is_dealt:
        trial.fail("It is never dealt: it leaps so far that it gives check before the game begins.")
    if piece.value <= 0:
        trial.advise("With a `value` of 0 or less, the bots will be glad to lose it.")
    trial.summary = "Your piece is new, and ready to be dealt."


def _squares(piece: Piece) -> set[tuple[int, int, int]]:
    """Where it can go from a corner of the empty board, and in how many steps."""
    return {
        (across * steps, up * steps, steps)
        for (across, up), most in piece.reach(MINI.files).items()
        for steps in range(1, min(most, MINI.files) + 1)
        if 0 <= across * steps < MINI.files and 0 <= up * steps < MINI.ranks
    }
