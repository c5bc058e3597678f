"""Lesson 7: the chess tournament."""

from gamecore.grading.kit import BEATS_RANDOM, BEATS_WEAK, Lesson, Trial

from .engines.board_reading import check_material_lead, check_mating_moves
from .engines.chess_boards import BOARD_CRASHES
from .engines.chess_seat import OUT_OF_TIME
from .engines.chess_tiers import play_chess_tier
from .engines.new_piece import check_new_piece

lesson = Lesson("The chess tournament")

HOUSE_BOTS = ["gamecore.bots.ladder", "gamecore.bots.chess"]


@lesson.value(
    "new_piece",
    points=1,
    hints=[
        "Start from a piece that you know, and change one thing: how far it goes, where it leaps, "
        "or what a capture turns it into.",
        "A piece may have both `directions` and `leaps`. The letters K, Q, R, B, N, P, S, F and Y "
        "are taken.",
    ],
)
def new_piece(trial: Trial) -> None:
    """Invent a piece."""
    check_new_piece(trial)


lesson.written(
    "piece_description",
    "Describe your piece",
    hints=[
        "Compare it with the two pieces nearest to it on the plot. What can it do that they cannot?"
    ],
)


@lesson.exercise(
    "material_lead",
    points=2,
    refuse=HOUSE_BOTS,
    mistakes=BOARD_CRASHES,
    hints=[
        "A board is a mapping from squares to pieces, so you can loop over it as over a dict.",
        "Each piece has a `name`, which is a key of `values`, and a `color`.",
        "Keep a running total. A piece of your colour raises it, and any other lowers it.",
    ],
)
def material_lead(trial: Trial) -> None:
    """Count material on a `Board`."""
    check_material_lead(trial)


@lesson.exercise(
    "mating_moves",
    points=2,
    refuse=HOUSE_BOTS,
    mistakes=BOARD_CRASHES,
    hints=[
        "Try each of your legal moves, and look at the board that it leaves.",
        "`make_move` changes a board for good, so each try needs its own `copy()`.",
        "After the move, ask the copy whether the other colour's king is checkmated.",
    ],
)
def mating_moves(trial: Trial) -> None:
    """Find every mate in one."""
    check_mating_moves(trial)


@lesson.exercise(
    "beats_random",
    name="FirstPlayer",
    points=3,
    refuse=HOUSE_BOTS,
    seconds=10,
    mistakes=[*BOARD_CRASHES, OUT_OF_TIME],
    hints=[
        "`random` leaves its pieces lying about. A bot that takes them will soon be far ahead.",
        "Being ahead is not winning. Play a checkmate when there is one, and beware of leaving "
        "the opponent with no move while not in check.",
        "Score the board after each move: highest for checkmate, 0 for stalemate, and otherwise "
        "the material. Choose at random among the best, so that you do not go round in circles.",
    ],
)
def beats_random(trial: Trial) -> None:
    """Consistently beat `random`."""
    play_chess_tier(trial, BEATS_RANDOM)


@lesson.exercise(
    "beats_weak",
    name="TournamentPlayer",
    points=5,
    refuse=HOUSE_BOTS,
    seconds=10,
    mistakes=[*BOARD_CRASHES, OUT_OF_TIME],
    hints=[
        "`weak` sees two plies and knows only material. The experiment shows the way past it: "
        "see one ply further, and know a little more.",
        "`value_to` has three cases: no legal moves, no plies left, and the rest. In the last, "
        "`me` wants the highest value and raises `alpha`; the other colour lowers `beta`.",
        "With pruning, a move that was cut off can come back level with your best while really "
        "being worse. Change your best move only for a strictly higher value.",
        "Too many draws? Score a quicker mate higher, keep the shuffle, "
        "and give a pawn a little extra for each rank it has advanced. Too slow? Try captures "
        "first, so that more is pruned.",
    ],
)
def beats_weak(trial: Trial) -> None:
    """Consistently beat `weak`."""
    play_chess_tier(trial, BEATS_WEAK)
