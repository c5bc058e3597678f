"""Lesson 2: greedy bots."""

from gamecore.grading.kit import Lesson, Trial

from .evaluation.bait import check_bait
from .evaluation.greedy import check_greedy_move, check_score_moves
from .evaluation.tictactoe_scores import check_line_score, check_square_score
from .rules.tictactoe import check_make_move, check_valid_moves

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
    check_bait(trial)


lesson.written(
    "better_heuristic",
    "Could a better heuristic save the greedy bot?",
    hints=[
        "What would the heuristic have to find out about the board after the queen's capture?",
        "Suppose that it did. Could you then set a trap that takes one move longer to spring?",
    ],
)
