"""The check of a search that makes and unmakes moves on one Domineering board."""

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any, NamedTuple

from gamecore import Grid
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Raised, Square, Trial, same

Squares = frozenset[Square]
_margins = itertools.count(2)
"""Widths of covered margin that make a board new each time, so that no cache can answer for it."""


class Rules(NamedTuple):
    """Domineering on a set of empty squares, with switches that break it in known ways."""

    decide: Callable[[list[bool]], bool] = lambda replies: not all(replies)
    """Whether a player wins, given whether the opponent does after each move."""
    next_kind: Callable[[bool], bool] = operator.not_
    covered: tuple[int, ...] = (0, 1)

    def __call__(self, board: Sequence[Sequence[str]], upright: bool) -> bool:
        return _wins(self, _empty(board), upright)


def _empty(board: Sequence[Sequence[str]]) -> Squares:
    return frozenset((r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x == ".")


def _dominoes(empty: Squares, upright: bool) -> list[tuple[Square, Square]]:
    pairs = (((r, c), (r + 1, c) if upright else (r, c + 1)) for r, c in sorted(empty))
    return [pair for pair in pairs if pair[1] in empty]


@cache
def _wins(rules: Rules, empty: Squares, upright: bool) -> bool:
    children = (empty - {pair[n] for n in rules.covered} for pair in _dominoes(empty, upright))
    return rules.decide([_wins(rules, child, rules.next_kind(upright)) for child in children])


RIGHT = Rules()
TIPS = {
    "no-negation": "You take the opponent's win for your own. A move wins if they then cannot.",
    "first-move-only": "You decide after the first placement. If that loses, try the others.",
    "last-move-only": "Only the last placement decides, so an earlier win is forgotten.",
    "always-wins": "You say that every board is a win. With no winning move, it is a loss.",
    "same-player": "After a move, it is always the turn of the other kind of domino.",
    "half-placed": "You cover only one of a domino's two squares while you search the replies.",
    "not-placed": "The board is no fuller when you ask about the opponent. Cover the domino's "
    "squares before that call, and clear them only after it.",
    "wrong-mark": 'An empty square is `"."`, and you put back something else.',
    "no-undo": "You place a domino on the rows of `board`, and never lift it from them. (A copy "
    "such as `board[:]` holds those very rows.)",
    "partial-undo": "A domino covers two squares, and you clear only one of them.",
    "early-return": "When you find a winning move, you return with its domino still on the board.",
    "copies": "Copy nothing here: place each domino on `board` itself, and lift it again.",
}
MODELS = [
    ("no-negation", Rules(any)),
    ("first-move-only", Rules(lambda replies: not all(replies[:1]))),
    ("last-move-only", Rules(lambda replies: not all(replies[-1:]))),
    ("always-wins", lambda board, upright: True),
    *(("same-player", Rules(next_kind=kind)) for kind in (bool, lambda _: False, lambda _: True)),
    *(("half-placed", Rules(covered=(square,))) for square in (0, 1)),
    ("not-placed", Raised(RecursionError)),
]


class Row(list[str]):
    """A row that notes how full its board gets, and any sign that it has been copied."""

    def __init__(self, marks: str, board: list["Row"]) -> None:
        super().__init__(marks)
        self.board, self.fewest_empty, self.is_copied = board, inf, False

    def __setitem__(self, index: Any, mark: Any) -> None:
        super().__setitem__(index, mark)
        self.fewest_empty = min(self.fewest_empty, len(_empty(self.board)))
        self.is_copied |= isinstance(index, slice) and len(mark) == len(self)

    def __deepcopy__(self, memo: object) -> list[str]:
        self.is_copied = True
        return list(self)


class Puzzle(Case):
    def __init__(self, rows: Sequence[str], upright: bool) -> None:
        self.board = [list(row) for row in rows]
        call = f"board = [list(row) for row in {list(rows)}]\ncan_win(board, {upright})"
        super().__init__(self.board, upright, show=Grid(rows), size=len(_empty(rows)), call=call)
        self.rows, self.upright = rows, upright

    def why(self) -> str:
        empty = _empty(self.rows)
        for domino in (dominoes := _dominoes(empty, self.upright)):
            if not _wins(RIGHT, empty - set(domino), not self.upright):
                return "Covering {} and {} wins, as (row, column).".format(*domino)
        return "Every move loses." if dominoes else "That player has no move."


def check_can_win(trial: Trial) -> None:
    mistakes = [Mistake(id, TIPS[id], like) for id, like in MODELS]
    trial.test(trial.cases(_puzzles), partial(_judge, trial), mistakes=mistakes, observe=_verdict)
    trial.test([Puzzle(["..."] * 3, True)], partial(_judge_in_place, trial))
    trial.summary = "Every answer is right, and every board is left as it was found."


def _puzzles(rng: Random) -> Iterator[Puzzle]:
    boards = [[".", "."], [".."], ["..", ".."], [".#.", ".#."], [".##", ".##", "#.."], ["##"]]
    for height, width in [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)] * 8:
        boards.append(["".join(rng.choices("...#", k=width)) for _ in range(height)])
    return itertools.starmap(Puzzle, itertools.product(boards, [True, False]))


def _verdict(function: Callable[..., Any], case: Puzzle) -> bool:
    return bool(function([list(row) for row in case.rows], case.upright))


def _judge(trial: Trial, case: Puzzle) -> None:
    board = [list(row) for row in case.rows]
    answer = trial.call(board, case.upright)
    if board != case.board:
        after = Picture(Grid([[str(mark) for mark in row] for row in board]), "After it.")
        problem = "Your function does not leave the board as it found it."
        show = [Picture(case.show, "Before the call."), after]
        trial.fail(problem, mistake=_undo_mistake(trial), show=show)
    if not same(answer, wins := RIGHT(case.rows, case.upright)):
        problem = f"The player with {'upright' if case.upright else 'flat'} dominoes is to move."
        mistake = NO_RETURN if answer is None else None
        trial.fail(problem, expected=wins, actual=answer, why=case.why, mistake=mistake)


def _judge_in_place(trial: Trial, case: Puzzle) -> None:
    """No search of nine empty squares can avoid having two dominoes on the board at once."""
    board: list[Row] = []
    margin = "#" * next(_margins)
    board += (rows := [Row(margin + row, board) for row in case.rows])
    trial.call(board, case.upright)
    is_swapped = any(map(operator.is_not, rows, board))
    if is_swapped or any(row.is_copied for row in rows) or min(r.fewest_empty for r in rows) > 5:
        problem = "Your answers are right, but some of the search uses a copy of the board."
        trial.fail(problem, mistake=Mistake("copies", TIPS["copies"]))


def _undo_mistake(trial: Trial) -> Mistake | None:
    """Judging by what is left of a domino that loses, and of one that wins."""

    def left_behind(*rows: str) -> list[str]:
        trial.call(board := [list(row) for row in rows], True)
        return [row[0] for row in board[:2] if row[0] != "."]

    losing, winning = left_behind(".##", ".##", "#.."), left_behind(".", ".")
    faults = {
        "wrong-mark": any(mark in (" ", "", None, 0) for mark in losing),
        "no-undo": len(losing) == len(winning) == 2,
        "partial-undo": len(losing) == 1,
        "early-return": not losing and len(winning) == 2,
    }
    return next((Mistake(id, TIPS[id]) for id in faults if faults[id]), None)
