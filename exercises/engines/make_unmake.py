"""The check of a search that makes and unmakes moves on one Domineering board."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any

from gamecore import Grid
from gamecore.grading.kit import Case, Mistake, Square, Trial, same

SAME_PLAYER = "After a move, it is always the turn of the other kind of domino."
NOT_LIFTED = Mistake("no-undo", 'Put `"."` back in both squares of a domino before any `return`.')
COPIES = Mistake("copies", "Copy nothing: place each domino on `board` itself, and lift it again.")
_margins = itertools.count(2)
"""Widths of covered margin that make a board new each time, so that no cache can answer for it."""


def _empty(board: Sequence[Sequence[str]]) -> frozenset[Square]:
    return frozenset((r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x == ".")


@cache
def _wins(empty: frozenset[Square], upright: bool, take_turns: bool = True) -> bool:
    pairs = ({(r, c), (r + 1, c) if upright else (r, c + 1)} for r, c in empty)
    return not all(_wins(empty - p, upright != take_turns, take_turns) for p in pairs if p <= empty)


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


def check_can_win(trial: Trial) -> None:
    same_player = Mistake("same-player", SAME_PLAYER, lambda b, up: _wins(_empty(b), up, False))
    trial.test(trial.cases(_puzzles), partial(_judge, trial), mistakes=[same_player])
    trial.test([_puzzle(["..."] * 3, True)], partial(_judge_in_place, trial))
    trial.summary = "Every answer is right, and every board is left as it was found."


def _puzzle(rows: list[str], upright: bool) -> Case:
    call = f"board = [list(row) for row in {rows}]\ncan_win(board, {upright})"
    return Case(list(map(list, rows)), upright, show=Grid(rows), size=len(_empty(rows)), call=call)


def _puzzles(rng: Random) -> Iterator[Case]:
    boards = [[".", "."], [".."], ["..", ".."], [".#.", ".#."], [".##", ".##", "#.."], ["##"]]
    for height, width in [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)] * 8:
        boards.append(["".join(rng.choices("...#", k=width)) for _ in range(height)])
    return itertools.starmap(_puzzle, itertools.product(boards, [True, False]))


def _judge(trial: Trial, case: Case) -> None:
    rows, upright = case.args
    answer = trial.call(board := [list(row) for row in rows], upright)
    if board != rows:
        why = "A change to a row reaches the caller, even through a copy such as `board[:]`."
        trial.fail(f"You leave the board changed, as `{board}`.", why=why, mistake=NOT_LIFTED)
    if not same(answer, wins := _wins(_empty(rows), upright)):
        problem = f"The player with {'upright' if upright else 'flat'} dominoes is to move."
        why = f"{'Some' if wins else 'No'} move leaves the opponent unable to win."
        trial.fail(problem, expected=wins, actual=answer, why=why)


def _judge_in_place(trial: Trial, case: Case) -> None:
    """No search of nine empty squares can avoid having two dominoes on the board at once."""
    board: list[Row] = []
    margin = "#" * next(_margins)
    board += (rows := [Row(margin + "".join(row), board) for row in case.args[0]])
    trial.call(board, True)
    is_swapped = any(map(operator.is_not, rows, board))
    if is_swapped or any(row.is_copied for row in rows) or min(r.fewest_empty for r in rows) > 5:
        trial.fail("Your answers are right, but the search copies the board.", mistake=COPIES)
