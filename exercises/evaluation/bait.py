"""A move that makes a greedy chess bot give up its queen for a pawn."""

from gamecore import Chess, IllegalMoveError, bots, search
from gamecore.grading.kit import Mistake, Picture, Trial

CHESS = Chess("mini")


def check_bait(trial: Trial) -> None:
    """Play the answer, Black's greedy reply and White's, and see who is ahead."""
    state, material = CHESS.parse_state("2q1k1/p3pp/6/6/P3PP/3K1Q w"), bots.material(CHESS)
    form = Mistake(
        "form", 'Give one move in quotes: the square left, then the one reached, "a2a3".'
    )
    if not isinstance(trial.answer, str):
        trial.fail("The check cannot read this answer.", actual=trial.answer, mistake=form)
    try:
        move = CHESS.parse_move(state, trial.answer)
    except IllegalMoveError as error:
        trial.fail(str(error), mistake=form, show=state)
    offered = CHESS.play(state, move)
    show = [Picture(offered, f"After {move}")]
    grab = search.greedy(CHESS, offered, material)
    taken = CHESS.play(offered, grab.line[0])
    if material(taken) == material(offered):
        tip = "Bait has to be within reach. Put a pawn where the black queen can take it."
        problem = "Black has nothing to capture after that move."
        trial.fail(problem, mistake=Mistake("no-offer", tip), show=show)
    show.append(Picture(taken, f"After Black's {grab.move}"))
    revenge = search.greedy(CHESS, taken, material)
    if revenge.value <= material(state):
        tip = "That is a gift. Bait stands where only the queen can take it, with a guard behind."
        problem = "Black takes it, but you cannot then take the black queen and come out ahead."
        trial.fail(problem, mistake=Mistake("gift", tip), show=show)
    trial.summary = f"Black grabs the bait with {grab.move}, and {revenge.move} takes the queen."
