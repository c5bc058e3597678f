"""Othello as patterns of text along rays, with switches that break it in known ways."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gamecore import MAX, MIN, Game, Grid, Player
from gamecore.grading.kit import Square

Board = tuple[str, ...]
PASS = "pass"
COLOUR = {MAX: "B", MIN: "W"}
NAME = {"B": "Black", "W": "White"}
COMPASS = tuple((down, on) for down, on in product((-1, 0, 1), repeat=2) if down or on)
_SEEN_BY = {"B": str.maketrans("BW", "ot"), "W": str.maketrans("WB", "ot")}


class OthelloState(NamedTuple):
    board: Board
    player: Player


def draw(board: Board) -> Grid:
    """A board with each square's row and column written in it."""
    places = range(len(board))
    return Grid(board, labels=[[f"{row},{column}" for column in places] for row in places])


@cache
def squares(size: int) -> list[Square]:
    """Every square, row by row."""
    return [divmod(place, size) for place in range(size * size)]


def empty_squares(board: Board) -> list[Square]:
    """The squares with no disc."""
    return [(row, column) for row, column in squares(len(board)) if board[row][column] == "."]


def clutter(board: Board) -> int:
    """A measure by which small boards with few discs come first as counter-examples."""
    return 2 * len(board) ** 2 - len(empty_squares(board))


@cache
def _rays(size: int, square: Square, ways: tuple[Square, ...], least: float) -> list[list[Square]]:
    row, column = square
    lines = ([(row + n * down, column + n * on) for n in range(1, size)] for down, on in ways)
    return [[at for at in line if least <= min(at) and max(at) < size] for line in lines]


@dataclass(frozen=True)
class Flips:
    """Finds the discs that a move turns over. Along a ray, `o` is ours and `t` is theirs."""

    pattern: str = "t+(?=o)"
    ways: tuple[Square, ...] = COMPASS
    takes: str = "t"
    """The kinds of square, within a match, that are listed."""
    lands_on: str = "."
    least: float = 0
    """The lowest row and column that a ray may reach."""

    def runs(self, board: Board, square: Square, colour: str) -> Iterator[list[Square]]:
        """The discs in each direction that has some."""
        if board[square[0]][square[1]] in self.lands_on:
            for ray in _rays(len(board), square, self.ways, self.least):
                text = "".join([board[row][column] for row, column in ray])
                if places := _matched(self.pattern, self.takes, text, colour):
                    yield [ray[place] for place in places]

    def __call__(self, board: Board, square: Square, colour: str) -> list[Square]:
        return [disc for run in self.runs(board, square, colour) for disc in run]


@lru_cache(maxsize=50_000)
def _matched(pattern: str, takes: str, text: str, colour: str) -> list[int]:
    found = re.match(pattern, text.translate(_SEEN_BY[colour]))
    return [place for place, kind in enumerate(found[0] if found else "") if kind in takes]


FLIPS = Flips()


@lru_cache(maxsize=4096)
def placements(board: Board, colour: str) -> list[Square]:
    """The squares where a colour may put a disc."""
    return [at for at in squares(len(board)) if any(FLIPS.runs(board, at, colour))]


def painted(board: Board, discs: list[Square], colour: str) -> Board:
    """The board with these squares in one colour."""
    rows = [list(row) for row in board]
    for row, column in discs:
        rows[row][column] = colour
    return tuple(map("".join, rows))


def lead(board: Board) -> int:
    """How many more discs Black has than White."""
    return sum({"B": 1, "W": -1}.get(cell, 0) for row in board for cell in row)


class Reference(Game[OthelloState, Any]):
    """The game, built from the parts above."""

    def __init__(self, size: int) -> None:
        self.size = size

    def start(self) -> OthelloState:
        margin = ["." * self.size] * (self.size // 2 - 1)
        middle = [pair.center(self.size, ".") for pair in ("WB", "BW")]
        return OthelloState((*margin, *middle, *margin), MAX)

    def player(self, state: OthelloState) -> Player:
        return state[-1]

    def moves(self, state: OthelloState) -> list[Any]:
        options = (placements(state.board, COLOUR[side]) for side in self._in_turn(state))
        return list(next(options)) or [PASS for _ in next(options)[:1]]

    def play(self, state: OthelloState, move: Any) -> OthelloState:
        mover, waiting = self._in_turn(state)
        discs = [] if move == PASS else [move, *FLIPS(state.board, move, COLOUR[mover])]
        return OthelloState(painted(state.board, discs, COLOUR[mover]), waiting)

    def utility(self, state: OthelloState) -> int:
        return sorted([-1, lead(state.board), 1])[1]

    def _in_turn(self, state: OthelloState) -> tuple[Player, ...]:
        return (MAX, MIN)[:: state.player]


def random_game(size: int, rng: Random) -> list[OthelloState]:
    """Every position of a game of random moves."""
    game = Reference(size)
    states = [game.start()]
    while moves := game.moves(states[-1]):
        states.append(game.play(states[-1], rng.choice(moves)))
    return states
