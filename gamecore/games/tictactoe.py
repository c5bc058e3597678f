"""Tic-tac-toe: small enough to search to the end."""

from functools import cache
from typing import NamedTuple

from gamecore.errors import GameError, IllegalMoveError, PositionError
from gamecore.game import MAX, MIN, Game, Player, illegal_move
from gamecore.games.text import tidy
from gamecore.render.board import board_bundle
from gamecore.render.grid import Grid

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToeState(NamedTuple):
    """Nine characters, row by row: `X`, `O`, or `.` for an empty square."""

    board: str

    def grid(self) -> Grid:
        return Grid(
            [self.board[0:3], self.board[3:6], self.board[6:9]], labels=["012", "345", "678"]
        )

    def __str__(self) -> str:
        return str(self.grid())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return board_bundle(self.grid())


@cache  # there are only a few thousand boards
def winners(board: str) -> frozenset[str]:
    """The marks that have three in a row."""
    return frozenset(board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != ".")


class TicTacToe(Game[TicTacToeState, int]):
    """X is MAX and moves first. A move is a square's number, 0 to 8, row by row."""

    name = "tictactoe"
    sides = ("X", "O")
    lines = LINES

    def start(self) -> TicTacToeState:
        return TicTacToeState("." * 9)

    def player(self, state: TicTacToeState) -> Player:
        return MAX if state.board.count(".") % 2 else MIN

    def moves(self, state: TicTacToeState) -> list[int]:
        if winners(state.board):
            return []
        return [square for square, mark in enumerate(state.board) if mark == "."]

    def play(self, state: TicTacToeState, move: int) -> TicTacToeState:
        board = state.board
        if move not in range(9) or isinstance(move, bool | float):
            raise illegal_move(move, "a move is a whole number from 0 to 8", self.moves(state))
        if board[move] != "." or winners(board):
            raise illegal_move(move, f"that square is taken by {board[move]}", self.moves(state))
        mark = "X" if self.player(state) == MAX else "O"
        return TicTacToeState(board[:move] + mark + board[move + 1 :])

    def utility(self, state: TicTacToeState) -> int:
        won = winners(state.board)
        if not won and "." in state.board:
            raise GameError("Only a finished game has a utility, and this one is not over.")
        return ("X" in won) - ("O" in won)

    def grid(self, state: TicTacToeState) -> Grid:
        return state.grid()

    def parse_state(self, text: str) -> TicTacToeState:
        board = tidy(text, PositionError).replace(" ", "").replace("/", "").upper()
        if strange := sorted(set(board) - set("XO.")):
            raise PositionError(f"Unknown mark {strange[0]!r}: use X, O, or . for an empty square.")
        if len(board) != 9:
            raise PositionError(f"A position has 9 squares, but {board!r} has {len(board)}.")
        xs, os = board.count("X"), board.count("O")
        if xs - os not in (0, 1):
            raise PositionError(
                f"Impossible position with {xs} X and {os} O: X moves first and turns alternate, "
                "so X has as many marks as O, or one more."
            )
        if (mover := "O" if xs > os else "X") in winners(board):
            raise PositionError(f"Impossible position: play went on after {mover} had won.")
        return TicTacToeState(board)

    def format_state(self, state: TicTacToeState) -> str:
        return state.board

    def parse_move(self, state: TicTacToeState, text: str) -> int:
        text = tidy(text, IllegalMoveError)
        if not text.isdecimal():
            raise illegal_move(text, "a move is a whole number from 0 to 8", self.moves(state))
        self.play(state, int(text))
        return int(text)

    def format_move(self, state: TicTacToeState, move: int) -> str:
        return str(move)

    def __repr__(self) -> str:
        return "TicTacToe()"
