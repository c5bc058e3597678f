"""The check of a leaf's score. Any formula that ranks wins, draws and guesses rightly passes."""

from collections.abc import Iterator
from itertools import pairwise
from math import isfinite
from random import Random
from typing import Any, SupportsFloat

from gamecore import MAX, MIN, Checkers, Chess, TicTacToe
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Mistake,
    Trial,
    random_states,
    same,
    side_name,
)

from .limit_checks import STALEMATE

LARGEST_GUESS, DEEPEST_PLY = 10_000, 100


def leaves(rng: Random) -> Iterator[Case]:
    board, checkers, chess = TicTacToe(), Checkers(), Chess("mini")
    states = random_states(board, rng, 3, plies=range(1, 7))
    states += random_states(board, rng, 8, plies=range(5, 9), where=board.is_over)
    states += map(board.parse_state, ["XXXOO....", "OOOXX.X..", "XOXXOOOXX", "XOXOXOOXX"])
    for state in states:
        yield Case(board, state, size=board.is_over(state) + ("." not in state.board))
    for text in (STALEMATE, "k5/1Q4/2K3/6/6/6 b - -", "6/6/6/2k3/1q4/K5 w - -"):
        yield Case(chess, chess.parse_state(text), size=3)
    yield Case(chess, chess.start(), size=3)
    for text in ("W:W5:B1", "B:W32:B28"):  # the side to move is blocked
        yield Case(checkers, checkers.parse_state(text), size=4)


def check_leaf_score(trial: Trial) -> None:
    for case in trial.each(trial.cases(leaves)):
        game, state = case.args
        if not game.is_over(state):
            _check_guess(trial, game, state)
        elif game.utility(state):
            _check_win(trial, game, state)
        else:
            _check_draw(trial, game, state)
    trial.summary = "Wins outrank every guess, sooner is better for the winner, and draws are 0."


def _score(trial: Trial, game: AnyGame, state: Any, ply: int, guess: float = 7) -> float:
    """The answer's score, with an evaluation that always gives `guess`."""
    assert trial.case
    start = Case(game, state).code(trial.name).removesuffix(")")
    trial.case.call = f"{start}, {ply}, lambda state: {guess})"
    try:
        score = trial.call(game, state, ply, lambda state: guess)
    except ZeroDivisionError:
        trial.suspect = Mistake("ply-zero", "`ply` is 0 when the root itself is a finished game.")
        raise
    if not isinstance(score, SupportsFloat):
        mistake = NO_RETURN if score is None else None
        trial.fail("The score should be a number.", actual=score, mistake=mistake)
    return score if isinstance(score, int) else float(score)


def _check_guess(trial: Trial, game: AnyGame, state: Any) -> None:
    for ply, guess in ((0, 7), (3, 7), (4, -2.5), (9, 0), (2, LARGEST_GUESS)):
        if not same(score := _score(trial, game, state, ply, guess), guess):
            tip = "Only a finished game depends on `ply` or on who won. Pass a guess on unchanged."
            problem = "This game is not over, so its score is whatever `evaluate` says."
            trial.fail(problem, expected=guess, actual=score, mistake=Mistake("guess-changed", tip))


def _check_draw(trial: Trial, game: AnyGame, state: Any) -> None:
    for ply in (0, 3):
        if not same(score := _score(trial, game, state, ply), 0):
            if isinstance(game, Chess) and abs(score) > LARGEST_GUESS:
                tip = "Having no move is not always a loss. Let `game.utility` say who won."
                mistake = Mistake("stalemate-as-mate", tip)
            else:
                mistake = Mistake("draw", "A draw is worth 0, whoever is ahead and however late.")
            trial.fail("This game is a draw.", expected=0, actual=score, mistake=mistake)


def _check_win(trial: Trial, game: AnyGame, state: Any) -> None:
    winner = MAX if game.utility(state) > 0 else MIN
    name, way = side_name(game, winner), "above" if winner == MAX else "below"
    scores = []
    for ply in [*range(1, DEEPEST_PLY + 1), 0]:
        scores.append((ply, score := _score(trial, game, state, ply)))
        if not isfinite(score):
            tip = "Infinity less the plies is still infinity, so all wins tie. Use a large number."
            mistake = Mistake("infinite-win", tip)
            trial.fail("A score must be finite.", actual=score, mistake=mistake)
        if winner * score <= LARGEST_GUESS:
            trial.fail(
                f"{name} has won, so the score must be {way} every possible evaluation: "
                f"{way} {winner * LARGEST_GUESS:,}.",
                actual=score,
                mistake=_outranked(state, winner * score),
            )
    for first, second in pairwise(sorted(scores)):
        _check_order(trial, game, state, first, second)


def _check_order(
    trial: Trial, game: AnyGame, state: Any, first: tuple[int, float], second: tuple[int, float]
) -> None:
    (early, sooner), (late, later) = first, second
    winner = int(game.utility(state))
    if winner * sooner > winner * later:
        return
    _score(trial, game, state, late)  # so that feedback shows this call
    name, loser = side_name(game, winner), side_name(game, -winner)
    if sooner == later:
        mistake = Mistake("wins-alike", "With all wins alike, a bot may put off winning for ever.")
    else:
        tip = (
            f"The plies count the wrong way: {name} would dawdle, and {loser} would stop blocking."
        )
        mistake = Mistake("ply-sign", tip)
    trial.fail(
        f"{name} has won, and should prefer doing so at ply {early} to ply {late}. You score "
        f"those {sooner:,.12g} and {later:,.12g}.",
        why=f"{name} is {'MAX, who wants high' if winner == MAX else 'MIN, who wants low'} scores.",
        mistake=mistake,
    )


def _outranked(state: Any, for_winner: float) -> Mistake:
    if for_winner < -LARGEST_GUESS:
        return Mistake("wrong-winner", "The sign is the loser's. `game.utility` is MAX's view.")
    if abs(for_winner) == 7:
        return Mistake("end-evaluated", "`evaluate` only guesses. Ask first if the game is over.")
    if for_winner == 0 and "." not in getattr(state, "board", "."):
        tip = "A full board can hold a win. Let `game.utility` say how the game ended."
        return Mistake("full-board", tip)
    return Mistake("win-outranked", "A bot with this score would take material and not the win.")
