"""Which discs an Othello move turns over."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from numbers import Integral
from random import Random
from typing import Any

from gamecore.grading.kit import Case, Mistake, Picture, Square, Trial

from .othello_board import Board, draw, holding, painted, rays, turned

PUZZLE = ("B.W...", ".WW...", ".W.WWB", "..BW..", "..W...", "..B..B"), (2, 2), "B"
WRAPS = "A line runs off the top or the left. In Python an index of -1 means the last item."
UNCLOSED = "A run turns over only if one of the mover's own discs closes it."
MISTAKES = [
    Mistake("wraps", WRAPS, partial(turned, least=-13)),
    Mistake("first-row", "Your lines never reach row 0 or column 0.", partial(turned, least=1)),
    Mistake("unclosed", UNCLOSED, partial(turned, pattern="t+")),
    Mistake("gap", "An empty square breaks a run.", partial(turned, pattern="[t.]*(?=o)")),
    Mistake("one-disc", "A run may be longer than one disc.", partial(turned, pattern="t(?=o)")),
    Mistake("one-colour", "You are right for Black only.", when=lambda case: case.args[2] == "W"),
    Mistake(
        "occupied",
        "You are right except when the square is taken. Then the list is empty.",
        when=lambda case: case.args[1] in holding(case.args[0], "BW"),
    ),
]


class Placing(Case):
    """A disc put on a square."""

    def __init__(self, board: Board, square: Square, colour: str) -> None:
        shown = Picture(draw(board), f"{colour} plays {square}", marks={square: "last"})
        super().__init__(board, square, colour, show=shown, size=max(len(board), 4))
        self.wanted = sorted(turned(board, square, colour))

    def smaller(self) -> Iterator[Case]:
        board, square, colour = self.args
        return (Placing(painted(board, [at], "."), square, colour) for at in holding(board, "BW"))


def check_puzzle(trial: Trial) -> None:
    """The answer lists the discs that turn over in the notebook's first picture."""
    found, case = set(_squares(trial, trial.answer)), Placing(*PUZZLE)
    mistake = Mistake("leaves-out", "More discs turn over. Try all eight directions.")
    if extra := sorted(found.difference(case.wanted)):
        mistake = Mistake("too-many", f"You list {extra[0]}, but {_objection(extra[0], *PUZZLE)}.")
    if found != set(case.wanted):
        trial.fail("Those are not the discs that turn over.", mistake=mistake, show=case.show)


def check_flips(trial: Trial) -> None:
    """The answer lists the discs that a move turns over."""

    def judge(case: Placing) -> None:
        if (found := _squares(trial, trial.call(*case.args))) == case.wanted:
            return
        problem = "Those are the right discs, but one is listed twice."
        if extra := [disc for disc in found if disc not in case.wanted]:
            problem = f"You list {extra[0]}, but {_objection(extra[0], *case.args)}."
        elif missing := [disc for disc in case.wanted if disc not in found]:
            problem = f"You leave out {missing}, which the move would turn over."
        trial.fail(problem, expected=case.wanted, actual=found)

    cases = trial.cases(_placings)
    trial.test(cases, judge, mistakes=MISTAKES, observe=lambda f, case: sorted(f(*case.args)))


def _placings(rng: Random) -> Iterator[Placing]:
    """The lesson's examples, scattered discs with many gaps and edges, and the longest runs."""
    yield from (Placing(("....", ".WB.", ".BW.", "...."), (0, 1), colour) for colour in "BW")
    yield from (Placing(*PUZZLE), Placing((".WB", "WW.", "B.B"), (0, 0), "B"))
    for size in [4] * 120 + [1, 2, 3] * 4 + [5] * 160 + [6] * 60 + [8, 10, 13] * 14:
        colour, other = rng.sample("BW", 2)
        cells = colour * 2 + other * 3 + "."
        board = tuple("".join(rng.choices(cells, k=size)) for _ in range(size))
        square = rng.randrange(size), rng.randrange(size)
        yield Placing(painted(board, [square] if rng.random() < 0.9 else [], "."), square, colour)
    for corner, colour in product(product((0, 12), (0, 12)), "BW"):
        for line in filter(None, rays(13, corner)):
            run = painted(("." * 13,) * 13, line, "BW".replace(colour, ""))
            yield Placing(painted(run, line[-1:], colour), corner, colour)


def _squares(trial: Trial, found: Any) -> list[Square]:
    """An answer's squares in order, if that is what they are."""

    def is_square(item: Any) -> bool:
        is_pair = isinstance(item, tuple | list) and len(item) == 2
        return is_pair and all(isinstance(part, Integral) for part in item)

    if not isinstance(found, list | tuple | set) or not all(map(is_square, found)):
        trial.fail("That is not one flat list of `(row, column)` tuples.", actual=found)
    return sorted(tuple(square) for square in found)


def _objection(disc: Square, board: Board, square: Square, colour: str) -> str:
    """Why a disc does not turn over."""
    theirs = holding(board, "BW".replace(colour, ""))
    line = next((line for line in rays(len(board), square) if disc in line), [])
    end = next((at for at in line if at not in theirs), None)
    if square not in holding(board, "."):
        return f"{square} is already taken, so nobody can play there"
    if disc not in holding(board, "BW."):
        return "that is off the board"
    if disc not in holding(board, "BW") and disc != square:
        return "that square is empty, and a run cannot cross an empty square"
    if disc not in theirs:
        return "only the opponent's discs turn over"
    if not line:
        return f"that is not in a straight line from {square}"
    if end is None:
        return "its run reaches the edge without meeting one of the mover's discs"
    if end in holding(board, colour):
        return f"the run has already ended, at the mover's disc on {end}"
    return f"the run meets the empty square {end} before a disc of the mover's"
