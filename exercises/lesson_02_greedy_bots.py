"""Lesson 2: greedy bots."""

from gamecore import IllegalMoveError, bots, search
from gamecore.grading.kit import Lesson, Mistake, Picture, Trial

from .backend_checks import check_make_move, check_valid_moves
from .greedy_checks import CHESS, check_greedy_move, check_score_moves
from .heuristic_checks import check_line_score, check_square_score
from .slips import explaining_slips

lesson = Lesson("Greedy bots")
LIBRARY_RULES = ["gamecore.games.tictactoe.TicTacToe"]


@lesson.exercise(
    "valid_moves",
    points=2,
    refuse=LIBRARY_RULES,
    hints=[
        "`range(n)` counts from 0 up to, but not including, `n`. `list(...)` makes it a list.",
        "In `valid_moves`, deal first with a board on which somebody has won.",
        "Otherwise go through `all_moves()`, and keep each move whose square is empty. What is in "
        "a square is `board[move]`.",
    ],
)
def valid_moves(trial: Trial) -> None:
    """All moves, and the valid ones."""
    with explaining_slips(trial):
        check_valid_moves(trial)


@lesson.exercise(
    "make_move",
    points=2,
    refuse=LIBRARY_RULES,
    hints=[
        'Work out the mark first. `board.count("X")` says how many marks X has. When it is X\'s '
        "turn, how does that compare with O's number?",
        "The new board has three parts: all that comes before the square, the mark, and all that "
        "comes after it. `+` joins strings.",
        '`"abcde"[:2]` is `"ab"`, and `"abcde"[3:]` is `"de"`. Which letter did those leave out?',
    ],
)
def make_move(trial: Trial) -> None:
    """Make a move."""
    with explaining_slips(trial):
        check_make_move(trial)


@lesson.exercise(
    "square_score",
    points=2,
    hints=[
        "Keep a running total, and go through the squares' numbers, 0 to 8.",
        "A square's number leads to its mark in `board` and to its worth in `SQUARE_VALUES`. There "
        "are three cases: add, take away, or do nothing.",
    ],
)
def square_score(trial: Trial) -> None:
    """A heuristic that values good squares."""
    with explaining_slips(trial):
        check_square_score(trial)


@lesson.exercise(
    "line_score",
    points=3,
    hints=[
        "Go through `LINES` with a running total. A line holds squares' numbers, so first make a "
        "list of the three marks that are on those squares.",
        "A list has a `count` method. Two numbers tell you all about a line: its Xs and its Os.",
        "A line earns X points only if it has no O, and the other way round. `LINE_POINTS[n]` is "
        "what `n` marks earn.",
    ],
)
def line_score(trial: Trial) -> None:
    """A heuristic that values promising lines."""
    with explaining_slips(trial):
        check_line_score(trial)


@lesson.exercise(
    "score_moves",
    points=2,
    hints=[
        "Start with an empty dictionary, and add an entry for each of `game.moves(state)`.",
        "`game.play` gives the state after a move. Call `evaluate` on that, as you would call any "
        "function, and store the result under the move.",
    ],
)
def score_moves(trial: Trial) -> None:
    """Score every move."""
    with explaining_slips(trial):
        check_score_moves(trial)


@lesson.exercise(
    "greedy_move",
    points=3,
    hints=[
        "Get the scores from `score_moves`. Then there are two cases: `game.player(state) == MAX`, "
        "or not.",
        "`scores.values()` gives the scores alone, so `max` or `min` of that is the best score.",
        "Once you know the best score, go through the moves and return one that has it.",
    ],
)
def greedy_move(trial: Trial) -> None:
    """Pick the best move."""
    with explaining_slips(trial):
        check_greedy_move(trial)


@lesson.value(
    "bait",
    points=1,
    hints=[
        "Follow the black queen's lines, straight and diagonal. Which of those squares can one of "
        "your pawns step on to?",
        "A pawn captures one step diagonally forward. On which of those squares would another pawn "
        "be guarding it?",
    ],
)
def bait(trial: Trial) -> None:
    """Make a greedy bot take the bait."""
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


lesson.written(
    "better_heuristic",
    "Could a better heuristic save the greedy bot?",
    hints=[
        "What would the heuristic have to find out about the board after the queen's capture?",
        "Suppose that it did. Could you then set a trap that takes one move longer to spring?",
    ],
)
