"""An evaluation for tic-tac-toe."""

from gamecore.bots.expect import expect
from gamecore.game import Evaluate
from gamecore.games.tictactoe import LINES, TicTacToe, TicTacToeState


def open_lines(game: TicTacToe) -> Evaluate[TicTacToeState]:
    """The lines that X could still complete, less those that O could."""
    expect(game, TicTacToe, "open_lines")

    def evaluate(state: TicTacToeState) -> int:
        lines = [[state.board[square] for square in line] for line in LINES]
        return sum(("O" not in line) - ("X" not in line) for line in lines)

    return evaluate
