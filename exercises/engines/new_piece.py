"""The check of `new_piece`: it can move, it is unlike the others, and it can be dealt."""

from gamecore import Chess, ConfigError, Piece
from gamecore.grading.kit import Mistake, Trial

from .chess_boards import MINI

CAMEL = Piece("camel", "C", leaps=[(1, 3)])


def check_new_piece(trial: Trial) -> None:
    """The answer is a piece that could join the tournament."""
    piece = trial.answer
    if not isinstance(piece, Piece):
        tip = "Make it with `Piece(...)`, as the camel was made."
        trial.fail("That is not a piece.", actual=piece, mistake=Mistake("not-a-piece", tip))
    if not _squares(piece):
        tip = "Give it `directions` or `leaps`, with no step longer than 5 squares."
        trial.fail("It can never move on a 6×6 board.", mistake=Mistake("cannot-move", tip))
    for old in MINI.pieces.values():
        if piece.letter == old.letter or piece.name.strip().lower() == old.name:
            tip = "Choose a name and a letter of its own."
            problem = f"There is already a {old.name}, with the letter {old.letter}."
            trial.fail(problem, mistake=Mistake("name-taken", tip))
    for old in (*MINI.pieces.values(), CAMEL):
        if (_squares(piece), piece.becomes) == (_squares(old), old.becomes):
            tip = (
                "A step stands for all its turns and mirror images, and a `range` of 5 crosses "
                "the whole board. Change more than that."
            )
            problem = f"On a 6×6 board it moves exactly as the {old.name} does."
            trial.fail(problem, mistake=Mistake("not-new", tip))
    try:
        deals = (Chess("mini", crazy=True, seed=seed, pieces=[piece]) for seed in range(50))
        is_dealt = any(piece.letter in deal.start().board for deal in deals)
    except ConfigError as error:
        trial.fail(f"It cannot join the game. {error}", mistake=Mistake("cannot-play", ""))
    if not is_dealt:
        tip = "It reaches the far rank in one leap. Give it shorter leaps."
        problem = "It is never dealt, because it would give check before the game begins."
        trial.fail(problem, mistake=Mistake("never-dealt", tip))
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
