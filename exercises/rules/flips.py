"""Which discs an Othello move turns over."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product
from math import inf
from numbers import Integral
from random import Random
from typing import Any
from unittest.mock import ANY

from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Raised, Square, Trial

from .othello_board import (
    COMPASS,
    FLIPS,
    NAME,
    SMALL_BOARD,
    Board,
    Flips,
    draw,
    holding,
    painted,
    ray,
)
from .symptoms import only_when

PUZZLE = ("B.W...", ".WW...", ".W.WWB", "..BW..", "..W...", "..B..B"), (2, 2), "B"


def _one_run(which: int) -> Callable[..., list[Square]]:
    return lambda *move: (list(FLIPS.runs(*move)) or [[]])[which]


def _stale_run(board: Board, square: Square, colour: str) -> list[Square]:
    """A line that ends at the mover's disc brings with it the runs of all earlier directions."""
    ends = [Flips("t*o", (way,), takes="o")(board, square, colour) for way in COMPASS]
    last = max((place for place, end in enumerate(ends) if end), default=-1)
    return Flips("t+", COMPASS[: last + 1])(board, square, colour)


def _accepting(id: str, which: str, like: Flips) -> Mistake:
    return Mistake(id, f"You wrongly accept a run {which}.", like)


def _only(which: str, like: Callable[..., list[Square]]) -> Mistake:
    return Mistake("leaves-out", f"Every run turns over, but you find only {which}.", like)


def _inside(edge: int) -> Callable[..., list[Square]]:
    """Flips that stop short of the first (0) or the last (-1) row and column."""

    def flips(board: Board, square: Square, colour: str) -> list[Square]:
        rim = [at for at in holding(board, "BW") if edge % len(board) in at and at != square]
        return FLIPS(painted(board, rim, "."), square, colour)

    return flips


MISTAKES = [
    Mistake(
        "off-the-board",
        "A line has walked off the board. Test a square before you look at it, the one that ends "
        "a run included. The rows and columns go from 0 to one less than `len(board)`.",
        Raised(IndexError, "(string|tuple) index out of range"),
    ),
    Mistake(
        "wraps",
        "A line runs off the top or the left and comes back on the far side. In Python an index "
        "of -1 is no error: it means the last item.",
        Flips(least=-inf),
    ),
    Mistake(
        "stale-run",
        "Discs from one direction are carried over into the next. Start a fresh run for each "
        "direction, inside the loop.",
        _stale_run,
    ),
    _accepting("unclosed", "that ends at an empty square or at the edge", Flips("t+")),
    _accepting("unclosed", "that ends at the edge", Flips("t+(?=o|$)")),
    _accepting("unclosed", "that ends at an empty square", Flips("t+(?=[o.])")),
    _accepting("gap", "that has gaps in it", Flips("[t.]*(?=o)")),
    _accepting("gap", "of anything but the mover's discs", Flips("[t.]*(?=o)", takes="t.")),
    _accepting("past-own-disc", "that goes past the mover's first disc", Flips("[to]*o")),
    _only("runs along a row or column", Flips(ways=tuple(way for way in COMPASS if 0 in way))),
    _only("runs of one disc", Flips("t(?=o)")),
    _only("runs that keep clear of row 0 and column 0", _inside(0)),
    _only("runs that keep clear of the last row and column", _inside(-1)),
    _only("the first run, and then stop", _one_run(0)),
    _only("the last run, which replaces the others", _one_run(-1)),
    _only("the run in the first direction, and then stop", Flips(ways=COMPASS[:1])),
    _only("the run in the last direction", Flips(ways=COMPASS[-1:])),
    Mistake(
        "row-and-column",
        "A square is `(row, column)`, in that order, and its disc is `board[row][column]`.",
        lambda *move: [disc[::-1] for disc in FLIPS(*move)],
    ),
    only_when(
        lambda board, square, colour: colour == "W",
        FLIPS,
        "one-colour",
        "You are right for Black only. Which discs are the opponent's depends on `colour`.",
    ),
    only_when(
        lambda board, square, colour: square not in holding(board, "."),
        FLIPS,
        "occupied",
        "You are right except when the square is taken. Then the list is empty.",
    ),
]
TWICE = Mistake("listed-twice", "A disc is listed twice. Add each run once, and then start afresh.")
NOT_SQUARES = Mistake(
    "not-squares",
    "Give one flat list of `(row, column)` tuples. To add a whole run to a list, use `extend` or "
    "`+=`, and to add one square, use `append`.",
)


class Placing(Case):
    """A disc put on a square."""

    def __init__(self, board: Board, square: Square, colour: str) -> None:
        shown = Picture(draw(board), f"{NAME[colour]} plays {square}", marks={square: "last"})
        super().__init__(board, square, colour, show=shown, size=max(len(board), 4))

    @cached_property
    def wanted(self) -> list[Square]:
        return sorted(FLIPS(*self.args))

    def smaller(self) -> Iterator[Case]:
        board, square, colour = self.args
        return (Placing(painted(board, [at], "."), square, colour) for at in holding(board, "BW"))


def check_puzzle(trial: Trial) -> None:
    """The answer lists the discs that turn over in the notebook's first picture."""
    found = sorted(set(_listed(trial, trial.answer)))
    if found != sorted(FLIPS(*PUZZLE)):
        caption = "Black plays (2, 2). Your answer is in yellow."
        shown = Picture(draw(PUZZLE[0]), caption, marks=dict.fromkeys(found, "last"))
        missed = Mistake("leaves-out", "More discs turn over. Try all eight directions.")
        extra = [disc for disc in found if disc not in FLIPS(*PUZZLE)]
        mistake = _objection(*PUZZLE, extra[0]) if extra else missed
        trial.fail("Those are not the discs that turn.", mistake=mistake, show=shown)


def check_flips(trial: Trial) -> None:
    """The answer lists the discs that a move turns over."""

    def judge(case: Placing) -> None:
        if (found := _listed(trial, trial.call(*case.args))) != case.wanted:
            board, square, _ = case.args
            marks = dict.fromkeys(found, "bad") | dict.fromkeys(case.wanted, "good")
            caption = "Yellow: the move. Green: turns over. Red: in your list, but stays."
            trial.fail(
                _problem(case, found),
                expected=case.wanted,
                actual=found,
                mistake=TWICE if len(set(found)) < len(found) else None,
                show=lambda: Picture(draw(board), caption, marks=marks | {square: "last"}),
            )

    def observe(function: Callable[..., Any], case: Placing) -> Any:
        discs = function(*case.args)
        return discs if discs is ANY else set(map(tuple, discs))

    trial.test(trial.cases(_placings), judge, mistakes=MISTAKES, observe=observe)


def _placings(rng: Random) -> Iterator[Placing]:
    """Scattered discs, which have the gaps and edges that real games lack, and long runs."""
    yield from (Placing(SMALL_BOARD, (0, 1), colour) for colour in "BW")
    yield Placing(*PUZZLE)
    for size, count in ((4, 120), (5, 160), (6, 60), (8, 20), (10, 20)):
        for _ in range(count):
            colour, other = rng.sample("BW", 2)
            cells = colour * 2 + other * 3 + "."
            board = tuple("".join(rng.choices(cells, k=size)) for _ in range(size))
            square = rng.randrange(size), rng.randrange(size)
            cleared = [square] if rng.random() < 0.9 else []
            yield Placing(painted(board, cleared, "."), square, colour)
    for size, way in product((8, 10), COMPASS):
        square = (0 if way[0] > 0 else size - 1, 0 if way[1] > 0 else size - 1)
        line = ray(size, square, way)
        board = painted(painted(("." * size,) * size, line, "W"), line[-1:], "B")
        yield Placing(board, square, "B")
    yield Placing((".WB", "WW.", "B.B"), (0, 0), "B")


def _listed(trial: Trial, found: Any) -> list[Square]:
    """An answer's squares in order, if that is what they are."""
    if found is None:
        trial.fail("Your function gave back nothing.", mistake=NO_RETURN)
    if not isinstance(found, list | tuple | set) or not all(map(_is_square, found)):
        trial.fail("That is not a list of squares.", actual=found, mistake=NOT_SQUARES)
    return sorted(tuple(square) for square in found)


def _is_square(item: Any) -> bool:
    is_pair = isinstance(item, tuple | list) and len(item) == 2
    return is_pair and all(isinstance(part, Integral) for part in item)


def _problem(case: Placing, found: list[Square]) -> str:
    if extra := [disc for disc in found if disc not in case.wanted]:
        return _objection(case.args[0], case.args[1], case.args[2], extra[0]).tip
    for way in COMPASS:
        if not set(run := Flips(ways=(way,))(*case.args)) <= set(found):
            return f"In the direction {way}, all of {run} should turn over."
    return "Those are the right discs, but each should be listed once."


def _objection(board: Board, square: Square, colour: str, disc: Square) -> Mistake:
    """Why a disc does not turn over."""
    theirs = holding(board, "BW".replace(colour, ""))
    lines = (ray(len(board), square, way) for way in COMPASS)
    line = next((line for line in lines if disc in line), [])
    end = next((at for at in line if at not in theirs), None)
    if square not in holding(board, "."):
        id, reason = "occupied", f"{square} is already taken, so nobody can play there"
    elif disc not in holding(board, "BW."):
        id, reason = "wraps", "that is off the board"
    elif disc not in theirs:
        id, reason = "not-theirs", "that square does not hold one of the opponent's discs"
    elif not line:
        id, reason = "out-of-line", f"that is not in a straight line from {square}"
    elif end is None:
        id, reason = "unclosed", "its run reaches the edge without meeting one of the mover's discs"
    elif end in holding(board, colour):
        id, reason = "past-own-disc", f"the run has already ended, at the mover's disc on {end}"
    else:
        id, reason = "gap", f"the run meets the empty square {end} before a disc of the mover's"
    return Mistake(id, f"You list {disc}, but {reason}.")
