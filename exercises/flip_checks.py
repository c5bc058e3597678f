"""Checks of which discs an Othello move turns over."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random
from typing import Any

from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Square, Trial

from .othello_rules import (
    COMPASS,
    FLIPS,
    NAME,
    Board,
    Flips,
    clutter,
    draw,
    random_game,
    squares,
)

PUZZLE = ("B.W...", ".WW...", ".W.WWB", "..BW..", "..W...", "..B..B"), (2, 2), "B"


def _one_run(which: int) -> Callable[..., list[Square]]:
    return lambda *move: (list(FLIPS.runs(*move)) or [[]])[which]


def _stale_run(board: Board, square: Square, colour: str) -> list[Square]:
    """A line that ends at the mover's disc brings with it the runs of all earlier directions."""
    ends = [Flips("t*o", (way,), takes="o")(board, square, colour) for way in COMPASS]
    last = max((place for place, end in enumerate(ends) if end), default=-1)
    return Flips("t+", COMPASS[: last + 1])(board, square, colour)


UNCLOSED = "A run turns over only if it ends at one of the mover's discs, not at "
RULE_MISTAKES = [
    Mistake("unclosed", UNCLOSED + "an empty square or the edge.", Flips("t+")),
    Mistake("unclosed", UNCLOSED + "the edge of the board.", Flips("t+(?=o|$)")),
    Mistake("unclosed", UNCLOSED + "an empty square.", Flips("t+(?=[o.])")),
    Mistake("gap", "A run has no gaps: an empty square ends it.", Flips("[t.]*(?=o)")),
    Mistake(
        "gap",
        "A run has no gaps. An empty square is not the mover's, but nor is it the opponent's.",
        Flips("[t.]*(?=o)", takes="t."),
    ),
    Mistake(
        "past-own-disc",
        "A run stops at the first of the mover's discs. What lies beyond that is safe.",
        Flips("[to]*o"),
    ),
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
    Mistake("occupied", "Nobody can play on a square that is taken.", Flips(lands_on=".BW")),
    *(
        Mistake(
            "one-direction",
            "Only one direction's discs come back. Is `return` inside the loop, or does each "
            "run replace the one before?",
            like,
        )
        for like in (_one_run(0), _one_run(-1), Flips(ways=COMPASS[:1]), Flips(ways=COMPASS[-1:]))
    ),
    Mistake(
        "one-colour",
        "You are right for Black only. Which discs are the opponent's depends on `colour`.",
        lambda board, square, colour: FLIPS(board, square, "B"),
    ),
    Mistake(
        "row-and-column",
        "A square is `(row, column)`, in that order, and its disc is `board[row][column]`.",
        lambda *move: [disc[::-1] for disc in FLIPS(*move)],
    ),
]
OFF_THE_BOARD = Mistake(
    "off-the-board",
    "A line has walked off the board. Test a square before you look at it, the one that ends a "
    "run included, and take the size from `len(board)`.",
)
NOT_SQUARES = Mistake(
    "not-squares",
    "Give one flat list of `(row, column)` tuples. To add a whole run to a list, use `extend` or "
    "`+=`: `append` adds it as a single item.",
)
TWICE = Mistake("listed-twice", "A disc is listed twice. Does each direction start a fresh run?")


def _listed(trial: Trial, found: Any) -> list[Square]:
    """An answer's squares in order, if that is what they are."""
    if found is None:
        trial.fail("Your function gave back nothing.", mistake=NO_RETURN)
    if not isinstance(found, list | tuple | set) or not all(map(_is_square, found)):
        trial.fail("That is not a list of squares.", actual=found, mistake=NOT_SQUARES)
    return sorted(tuple(square) for square in found)


def _is_square(item: Any) -> bool:
    return isinstance(item, tuple | list) and [type(part) for part in item] == [int, int]


def check_puzzle(trial: Trial) -> None:
    """The answer lists the discs that turn over in the notebook's first picture."""
    found = sorted(set(_listed(trial, trial.answer)))
    if found != sorted(FLIPS(*PUZZLE)):
        known = (m for m in RULE_MISTAKES if sorted(m.like(*PUZZLE)) == found)
        marks = dict.fromkeys(found, "last")
        shown = Picture(
            draw(PUZZLE[0]), "Black plays (2, 2). Your answer is in yellow.", marks=marks
        )
        trial.fail("Those are not the discs that turn.", mistake=next(known, None), show=shown)


def _placings(rng: Random) -> Iterator[Case]:
    """Real positions, and scattered discs, which have the gaps and edges that real ones lack."""
    boards = [state.board for size in (4, 4, 6) for state in random_game(size, rng)[::2]]
    boards += [state.board for state in random_game(8, rng)[15::15]]
    for size, cells in ((4, "BW.."), (4, "BBWW."), (6, "BBWW.")) * 5:
        boards.append(tuple("".join(rng.choices(cells, k=size)) for _ in range(size)))
    for board in boards:
        for square in squares(len(board)):
            colour = rng.choice("BW")
            shown = Picture(draw(board), f"{NAME[colour]} plays {square}", marks={square: "last"})
            yield Case(board, square, colour, show=shown, size=clutter(board))


def check_flips(trial: Trial) -> None:
    """The answer lists the discs that a move turns over."""
    cases = trial.cases(_placings)
    for case in trial.each(cases):
        try:
            found, wanted = _listed(trial, trial.call(*case.args)), sorted(FLIPS(*case.args))
        except IndexError:
            trial.suspect = OFF_THE_BOARD
            raise
        if found != wanted:
            legal = [other for other in cases if FLIPS(*other.args)]  # the rest say little
            mistake = trial.diagnose(legal, FLIP_MISTAKES, lambda f, case: _set(f(*case.args)))
            board, square, _ = case.args
            marks = dict.fromkeys(set(found) - set(wanted), "bad")
            marks |= {**dict.fromkeys(wanted, "good"), square: "last"}
            caption = "Yellow: the move. Green: turns over. Red: in your list, but stays."
            trial.fail(
                "Here is the smallest case that it gets wrong.",
                expected=wanted,
                actual=found,
                mistake=TWICE if len(set(found)) < len(found) else mistake,
                show=Picture(draw(board), caption, marks=marks),
            )


def _set(discs: Any) -> set[Any]:
    return set(map(tuple, discs))
