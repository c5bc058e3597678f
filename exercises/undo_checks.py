"""The check of a search that makes and unmakes moves on one Domineering board."""

import sys
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gamecore import MAX, MIN, Game, Grid, Player, search
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial

Squares = frozenset[tuple[int, int]]
State = tuple[Squares, Player]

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
    """A row that notes what is written in it, and whether through a copy of its board."""

    def __init__(self, marks: str) -> None:
        super().__init__(marks)
        self.written: list[str] = []
        self.board_id = 0
        self.shared = False

    def __setitem__(self, index: Any, mark: Any) -> None:
        self.written.append(mark)
        lists = (x for x in sys._getframe(1).f_locals.values() if type(x) is list)
        self.shared |= any(id(x) != self.board_id and any(r is self for r in x) for x in lists)
        super().__setitem__(index, mark)


class Puzzle(Case):
    def __init__(self, rows: Sequence[str], upright: bool) -> None:
        call = f"board = [list(row) for row in {list(rows)}]\ncan_win(board, {upright})"
        super().__init__(show=_drawn(rows), size="".join(rows).count("."), call=call)
        self.rows, self.upright = rows, upright

    def run(self, trial: Trial) -> tuple[Any, list[Row]]:
        board = [Row(row) for row in self.rows]
        for row in board:
            row.board_id = id(board)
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
        if len(best.line) > 1 and not any(row.written for row in board):
            tip = "Here the point is to copy nothing: place each domino on `board`, then lift it."
            problem = "Your answer is right, but you never placed a domino on the board."
            trial.fail(problem, mistake=Mistake("copies", tip))
    trial.summary = "Every answer is right, and every board is left as it was found."


def _diagnose(trial: Trial) -> Mistake:
    """On this board the first domino loses, so even a search that returns early must lift it."""
    _, board = Puzzle([".##", ".##", "#.."], True).run(trial)
    if any(row.shared for row in board):
        return SHALLOW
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
