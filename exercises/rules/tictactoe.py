"""A tic-tac-toe backend on plain strings. The library's game says what is right."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gamecore import TicTacToe
from gamecore.grading.kit import NO_RETURN, Case, Mistake, TicTacToeState, Trial, random_states

TICTACTOE = TicTacToe()
ONLY_TICTACTOE = Mistake(
    "only-tictactoe",
    "It works for tic-tac-toe, but this is another game, with other states and other moves. Rely "
    "only on the methods of the `game` that you are given.",
    when=lambda case: not isinstance(case.args[0], TicTacToe),
)
PLAYS_ON = Mistake(
    "plays-on",
    "You are right until somebody wins. From then on the list is empty.",
    when=lambda case: winners(case.args[0]),
)


def tictactoe_states(rng: Random) -> list[TicTacToeState]:
    """The lesson's examples, every stage of the game, and a win for each side on each line."""
    states = [TicTacToeState(board) for board in ("XO..X....", "XO..XO..X", "....X....")]
    states += [TicTacToeState("XOXXOOOXX"), TicTacToeState("XOXOXOXOX")]  # a draw, and two lines
    for plies, count in enumerate([1, 9, 12, 12, 10, 10, 10, 10, 10, 8]):
        states += random_states(TICTACTOE, rng, count, plies=[plies], where=bool)
    for line in TICTACTOE.lines:
        for winner, loser, losing_marks in (("X", "O", 2), ("O", "X", 3)):
            others = rng.sample([at for at in range(9) if at not in line], losing_marks)
            marks = dict.fromkeys(line, winner) | dict.fromkeys(others, loser)
            board = "".join(marks.get(at, ".") for at in range(9))
            states += [TicTacToeState(board)] if winners(board) == winner else []
    return list(dict.fromkeys(states))


def winners(board: str) -> str:
    """The marks that fill a line."""
    lines = {"".join(board[at] for at in line) for line in TICTACTOE.lines}
    return "".join(mark for mark in "XO" if mark * 3 in lines)


def check_valid_moves(trial: Trial) -> None:
    """The answer lists the legal moves, in any order."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            # A board with a few marks says more about a mistake than the empty one.
            yield Case(state.board, show=state, size=-min(state.board.count("."), 6))

    def judge(case: Case) -> None:
        actual, wanted = trial.call(*case.args), TICTACTOE.moves(case.show)
        if problem := _wrong_list(case.args[0], wanted, actual):
            trial.fail(problem, expected=wanted, actual=actual)

    trial.test(trial.cases(make), judge, mistakes=[PLAYS_ON])


def _wrong_list(board: str, wanted: list[int], actual: Any) -> str:
    """The first rule that a list of moves breaks, if any."""
    if not isinstance(actual, list | tuple | set | range):
        return "That is not a list. Return a list of all the moves, even if there are none."
    if actual and (won := winners(board)):
        return f'`winner(board)` gives `"{won}"` here, so the game is over, yet you list moves.'
    if strange := [move for move in actual if move not in range(9)]:
        return f"You list `{strange[0]!r}`, but a move is a square's number, from 0 to 8."
    if taken := [move for move in actual if move not in wanted]:
        return f"You list square {taken[0]}, which holds an {board[int(taken[0])]}."
    if len(set(actual)) < len(actual):
        return "You list a square more than once."
    missing = [move for move in wanted if move not in actual]
    return f"You leave out {missing}, though nobody has won." if missing else ""


def check_make_move(trial: Trial) -> None:
    """The answer gives the board after a legal move."""

    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            for move in TICTACTOE.moves(state):
                # The middle comes first: at the ends, different slips look alike.
                size = abs(move - 4) / 10 - state.board.count(".")
                yield Case(state.board, move, show=state, size=size)

    def judge(case: Case) -> None:
        board, move = case.args
        if (actual := trial.call(board, move)) != (wanted := TICTACTOE.play(case.show, move).board):
            mistake = NO_RETURN if actual is None else _wrong_board(board, move, actual)
            problem = f"That is not the board after the move {move}."
            trial.fail(problem, expected=wanted, actual=actual, mistake=mistake)

    trial.test(trial.cases(make), judge)


def _wrong_board(board: str, move: int, actual: Any) -> Mistake:
    """The first rule that the board after a move breaks."""
    if not isinstance(actual, str) or actual.startswith("["):
        return Mistake("not-a-string", 'A board is a string. `"".join(...)` makes one from a list.')
    if actual == board:
        return Mistake("unchanged", "Nothing has changed. Build a new string, and return that.")
    if len(actual) != 9:
        tip = f"Your board has {len(actual)} characters. The mark takes the place of one `.`."
        return Mistake("wrong-length", tip)
    if set(actual) - set("XO."):
        return Mistake("strange-mark", "The marks are the capital letters `X` and `O`.")
    if (changed := [at for at in range(9) if actual[at] != board[at]]) != [move]:
        return Mistake("wrong-square", f"You change {changed}, but only {move} should change.")
    counts = f"X has {board.count('X')} on the board and O has {board.count('O')}"
    return Mistake("wrong-mark", f"{counts}, so it is not {actual[move]}'s turn.")
