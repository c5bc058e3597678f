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
    with_a_disc_fewer,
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


def _short_of_the_edge(board: Board, square: Square, colour: str) -> list[Square]:
    edge = [at for at in holding(board, "BW") if max(at) == len(board) - 1 and at != square]
    return FLIPS(painted(board, edge, "."), square, colour)


UNCLOSED = "A run turns over only if it ends at one of the mover's discs, not at "
GAP = "A run has no gaps: an empty square ends it, and then nothing turns over."
PAST = "A run stops at the first of the mover's discs. What lies beyond that is safe."
RULE_MISTAKES = [
    Mistake("unclosed", UNCLOSED + "an empty square or the edge.", Flips("t+")),
    Mistake("unclosed", UNCLOSED + "the edge of the board.", Flips("t+(?=o|$)")),
    Mistake("unclosed", UNCLOSED + "an empty square.", Flips("t+(?=[o.])")),
    *(
        Mistake("gap", GAP, Flips(pattern, takes=takes))
        for pattern, takes in product(("[t.]*(?=o)", "t[t.]*(?=o)"), ("t", "t."))
    ),
    *(Mistake("past-own-disc", PAST, Flips(pattern)) for pattern in ("[to]*o", "t[to]*o")),
    Mistake(
        "directions",
        "The four diagonals count too.",
        Flips(ways=tuple(way for way in COMPASS if 0 in way)),
    ),
    Mistake("one-disc", "A run can be longer than one disc.", Flips("t(?=o)")),
    Mistake(
        "lists-own-disc",
        "The mover's disc at the end of a run does not change, so it is not listed.",
        Flips("t+o", takes="to"),
    ),
    Mistake(
        "lists-own-disc",
        "The new disc is put down, not turned over, so it is not listed.",
        lambda board, square, colour: (discs := FLIPS(board, square, colour)) and [square, *discs],
    ),
]
ONE_RUN = "Only the {} comes back. Every direction's run must be added to the same list."
FLIP_MISTAKES = [
    *RULE_MISTAKES,
    Mistake(
        "wraps",
        "A line runs off the top or the left and comes back on the far side. In Python an index "
        "of -1 is no error: it means the last item. Test both ends of the range.",
        Flips(least=-inf),
    ),
    Mistake(
        "stale-run",
        "Discs from one direction are carried over into the next. Start a fresh run for each "
        "direction, inside the loop.",
        _stale_run,
    ),
    Mistake("first-row", "Row 0 and column 0 are on the board too.", Flips(least=1)),
    Mistake("last-row", "The last row and column are on the board too.", _short_of_the_edge),
    Mistake("occupied", "Nobody can play on a square that is taken.", Flips(lands_on=".BW")),
    Mistake("one-direction", ONE_RUN.format("first run that you find"), _one_run(0)),
    Mistake("one-direction", ONE_RUN.format("last run that you find"), _one_run(-1)),
    Mistake("one-direction", ONE_RUN.format("first direction"), Flips(ways=COMPASS[:1])),
    Mistake("one-direction", ONE_RUN.format("last direction"), Flips(ways=COMPASS[-1:])),
    Mistake(
        "row-and-column",
        "A square is `(row, column)`, in that order, and its disc is `board[row][column]`.",
        lambda *move: [disc[::-1] for disc in FLIPS(*move)],
    ),
]
SYMPTOMS = [
    Mistake(
        "off-the-board",
        "A line has walked off the board. Test a square before you look at it, the one that ends "
        "a run included. The rows and columns go from 0 to one less than `len(board)`.",
        Raised(IndexError, "(string|tuple) index out of range"),
    ),
    Mistake("no-flips", "You never find a disc to turn over, on any board.", lambda *move: []),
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
        "It goes wrong only when the square is taken, by either colour. Then the list is empty.",
    ),
    only_when(
        lambda board, square, colour: len(board) > 8,
        FLIPS,
        "fixed-size",
        "It goes wrong only on boards bigger than 8 by 8. Take the size from `len(board)`.",
    ),
]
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
        return (Placing(fewer, square, colour) for fewer in with_a_disc_fewer(board))


def check_puzzle(trial: Trial) -> None:
    """The answer lists the discs that turn over in the notebook's first picture."""
    found = sorted(set(_listed(trial, trial.answer)))
    if found != sorted(FLIPS(*PUZZLE)):
        known = (m for m in RULE_MISTAKES if sorted(m.like(*PUZZLE)) == found)
        caption = "Black plays (2, 2). Your answer is in yellow."
        shown = Picture(draw(PUZZLE[0]), caption, marks=dict.fromkeys(found, "last"))
        objections = [_objection(*PUZZLE, disc) for disc in found if disc not in FLIPS(*PUZZLE)]
        problem = objections[0] if objections else "More discs than that turn over."
        trial.fail(problem, mistake=next(known, None), show=shown)


def check_flips(trial: Trial) -> None:
    """The answer lists the discs that a move turns over."""

    def judge(case: Placing) -> None:
        if (found := _listed(trial, trial.call(*case.args))) != case.wanted:
            board, square, _ = case.args
            marks = dict.fromkeys(found, "bad") | dict.fromkeys(case.wanted, "good")
            caption = "Yellow: the move. Green: turns over. Red: in your list, but stays."
            trial.fail(
                _broken_rule(case, found),
                expected=case.wanted,
                actual=found,
                show=lambda: Picture(draw(board), caption, marks=marks | {square: "last"}),
            )

    def observe(function: Callable[..., Any], case: Placing) -> Any:
        discs = function(*case.args)
        return discs if discs is ANY else set(map(tuple, discs))

    trial.test(trial.cases(_placings), judge, mistakes=FLIP_MISTAKES + SYMPTOMS, observe=observe)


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


def _broken_rule(case: Placing, found: list[Square]) -> str:
    board, square, colour = case.args
    for disc in found:
        if disc not in case.wanted:
            return _objection(board, square, colour, disc)
    for way in COMPASS:
        run = Flips(ways=(way,))(board, square, colour)
        if missing := [disc for disc in run if disc not in found]:
            part = "the run" if missing == run else f"{missing[0]}, which is part of the run"
            return f"You leave out {part} {run}, in the direction {way}."
    return f"You list {max(found, key=found.count)} more than once."


def _objection(board: Board, square: Square, colour: str, disc: Square) -> str:
    """Why a disc does not turn over."""
    theirs = holding(board, "BW".replace(colour, ""))
    lines = (ray(len(board), square, way) for way in COMPASS)
    line = next((line for line in lines if disc in line), [])
    end = next((at for at in line if at not in theirs), None)
    if square not in holding(board, "."):
        reason = f"{square} is already taken, so nobody can play there"
    elif disc not in holding(board, "BW."):
        reason = "that is off the board"
    elif disc not in theirs:
        reason = "that square does not hold one of the opponent's discs"
    elif not line:
        reason = f"that is not in a straight line from {square}"
    elif end is None:
        reason = "its run reaches the edge without meeting one of the mover's discs"
    elif end in holding(board, colour):
        reason = f"the run in that direction has already ended, at the mover's disc on {end}"
    else:
        reason = f"the run in that direction is broken by the empty square {end}"
    return f"You list {disc}, but {reason}."
