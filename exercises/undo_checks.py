"""The check of a search that makes and unmakes moves on one Domineering board."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Game, Grid, Player, search
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial

Squares = frozenset[tuple[int, int]]
State = tuple[Squares, Player]

_margins = itertools.count(2)
"""Widths of covered margin that make a board new each time, so that no cache can answer for it."""

NO_UNDO = Mistake("no-undo", "Each domino that you place must be lifted again.")
SHALLOW = Mistake(
    "shallow-copy", "A copy of the outer list shares its rows with the original, so both change."
)
PARTIAL = Mistake("partial-undo", "A domino covers two squares, and you clear only one.")
EARLY = Mistake(
    "early-return", "You lift the domino on some paths only. Does a `return` come before the undo?"
)


class Domineering(Game[State, Squares]):
    """A state is the empty squares and the player. MAX places upright dominoes."""

    def __init__(self, rows: Sequence[str], upright: bool) -> None:
        empty = ((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == ".")
        self._start = frozenset(empty), MAX if upright else MIN

    def start(self) -> State:
        return self._start

    def player(self, state: State) -> Player:
        return state[1]

    def moves(self, state: State) -> list[Squares]:
        empty, player = state
        down = player == MAX
        dominoes = (frozenset({(r, c), (r + down, c + (not down))}) for r, c in sorted(empty))
        return [domino for domino in dominoes if domino <= empty]

    def play(self, state: State, move: Squares) -> State:
        return state[0] - move, Player(-state[1])

    def utility(self, state: State) -> int:
        return -state[1]


class Row(list[str]):
    """A row that notes how full its board gets, and any writing through a copy of that board."""

    def __init__(self, marks: str, board: list["Row"]) -> None:
        super().__init__(marks)
        self.board = board
        self.fewest_empty = inf
        self.shared = False

    def __setitem__(self, index: Any, mark: Any) -> None:
        super().__setitem__(index, mark)
        self.fewest_empty = min(self.fewest_empty, sum(row.count(".") for row in self.board))
        lists = (x for x in sys._getframe(1).f_locals.values() if type(x) is list)
        self.shared |= any(x is not self.board and any(r is self for r in x) for x in lists)

    def __deepcopy__(self, memo: object) -> list[str]:
        return list(self)


class Puzzle(Case):
    def __init__(self, rows: Sequence[str], upright: bool) -> None:
        call = f"board = [list(row) for row in {list(rows)}]\ncan_win(board, {upright})"
        super().__init__(show=_drawn(rows), size="".join(rows).count("."), call=call)
        self.rows, self.upright = rows, upright

    def run(self, trial: Trial) -> tuple[Any, list[Row]]:
        board: list[Row] = []
        board += [Row(row, board) for row in self.rows]
        return trial.call(board, self.upright), board


def puzzles(rng: Random) -> Iterator[Puzzle]:
    boards = [[".", "."], [".."], ["..", ".."], [".#.", ".#."], [".##", ".##", "#.."]]
    for height, width in [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)] * 8:
        boards.append(["".join(rng.choices("...#", k=width)) for _ in range(height)])
    for rows in boards:
        yield from (Puzzle(rows, upright) for upright in (True, False))


def check_can_win(trial: Trial) -> None:
    for case in trial.each(trial.cases(puzzles)):
        answer, board = case.run(trial)
        if (after := ["".join(map(str, row)) for row in board]) != list(case.rows):
            show = [Picture(case.show, "Before the call."), Picture(_drawn(after), "After it.")]
            problem = "Your function does not leave the board as it found it."
            trial.fail(problem, mistake=_diagnose(trial), show=show)
        game = Domineering(case.rows, case.upright)
        best = search.alphabeta(game, game.start())
        wins = best.value == game.player(game.start())
        if answer is None or answer != wins:
            why = "That player has no move." if best.move is None else "Every move loses."
            if wins and best.move:
                why = "Covering {} and {} wins, as (row, column).".format(*sorted(best.move))
            trial.fail(
                f"The player with {'upright' if case.upright else 'flat'} dominoes is to move.",
                expected=wins,
                actual=answer,
                why=why,
                mistake=NO_RETURN if answer is None else _misjudged(trial),
            )
    _check_in_place(trial)
    trial.summary = "Every answer is right, and every board is left as it was found."


def _check_in_place(trial: Trial) -> None:
    """No search of nine empty squares can avoid having two dominoes on the board at once."""
    _, board = Puzzle(["#" * next(_margins) + "..."] * 3, True).run(trial)
    covered = 9 - min(getattr(row, "fewest_empty", inf) for row in board)
    if covered < 4:
        tip = "Here the point is to copy nothing: place each domino on `board`, then lift it."
        what = "no domino is ever placed on the board that you were given"
        if covered > 0:
            what = "only the first move is made on the board that you were given"
            tip = "The replies are made on copies. Which function does your function call?"
        trial.fail(f"Your answers are right, but {what}.", mistake=Mistake("copies", tip))


def _diagnose(trial: Trial) -> Mistake:
    """On this board the first domino loses, so even a search that returns early must lift it."""
    _, board = Puzzle([".##", ".##", "#.."], True).run(trial)
    if any(getattr(row, "shared", False) for row in board):
        return SHALLOW
    if any(mark in (" ", "", None, 0) for row in board for mark in row):
        return Mistake("wrong-mark", 'An empty square is `"."`, and you leave something else.')
    left_behind = [row[0] != "." for row in board[:2]]
    return NO_UNDO if all(left_behind) else PARTIAL if any(left_behind) else EARLY


def _misjudged(trial: Trial) -> Mistake | None:
    def wins(*rows: str) -> bool:
        return bool(Puzzle(rows, True).run(trial)[0])

    if wins("#"):
        return Mistake("no-move-wins", "The player who cannot move loses.")
    if not wins(".", "."):
        return Mistake("no-negation", "A move wins when the opponent can not win after it.")
    if wins(".##", ".##", "#.."):
        return Mistake("same-player", "After a move it is the turn of the other kind of domino.")
    if not wins("#.#", "#.#", "..."):
        return Mistake("first-move-only", "One losing move proves nothing. Try the others.")
    return None


def _drawn(rows: Sequence[str]) -> Grid:
    return Grid(list(rows))
