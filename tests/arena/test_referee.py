import random

import chess
import numpy as np
import pytest

from gamecore import Checkers, Chess, GameError, IllegalMoveError, PositionError, TicTacToe
from gamecore.arena.referee import Referee
from tests.arena.sample_bots import Nim, first_move

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def after(game, moves, **options):
    referee = Referee(game, **options)
    for move in moves:
        referee.push(move)
    return referee


def test_the_third_occurrence_draws_and_undo_takes_it_back():
    referee = after(Chess(), SHUFFLE * 2)
    assert referee.outcome == (0, "repetition")
    with pytest.raises(IllegalMoveError, match="repetition"):
        referee.push("e2e4")
    assert referee.undo() == "f6g8" and referee.outcome is None
    referee.push("f6g8")
    assert referee.outcome == (0, "repetition")


def test_house_rules_draw_only_at_the_cap():
    referee = after(Chess("reg"), (SHUFFLE * 125)[:499])
    assert referee.outcome is None
    referee.push("f6g8")
    assert referee.outcome == (0, "move limit")


def test_mate_on_the_last_allowed_ply_is_a_win():
    referee = after(Chess(), ["f2f3", "e7e5", "g2g4", "d8h4"], max_plies=4)
    assert referee.outcome == (-1, "checkmate")


def test_fide_games_end_exactly_when_python_chess_says():
    reasons = set()
    for seed in range(25):
        rng, referee, board = random.Random(seed), Referee(Chess()), chess.Board()
        while True:
            endings = {
                "checkmate": board.is_checkmate(),
                "stalemate": board.is_stalemate(),
                "insufficient material": board.is_insufficient_material(),
                "repetition": board.is_repetition(3),
                "50 moves without progress": board.halfmove_clock >= 100,
            }
            expected = next((reason for reason, ended in endings.items() if ended), None)
            assert (referee.outcome and referee.outcome.reason) == expected
            if expected:
                break
            referee.push(rng.choice(referee.game.moves(referee.state)))
            board.push_uci(referee.moves[-1])
        reasons.add(expected)
    assert reasons >= {"checkmate", "insufficient material", "50 moves without progress"}


def test_checkers_kings_draw_after_eighty_quiet_plies():
    game = Checkers()
    referee = Referee(game, start="B:WK29,K32:BK1,K4")

    def wander():
        """Find a way to the end of the game with no capture and no position seen twice."""
        for move in game.moves(referee.state):
            referee.push(move)
            fresh = "x" not in move and referee.state not in referee.history
            if fresh and game.moves(referee.state) and (referee.outcome or wander()):
                return True
            referee.undo()
        return False

    assert wander()
    assert (len(referee.moves), referee.outcome) == (80, (0, "40 moves without progress"))


def test_an_endless_game_with_five_methods_is_capped():
    class Endless(Nim):
        def play(self, state, move):
            return (5, -state[1])

    referee = Referee(Endless())
    while not referee.outcome:
        referee.push(first_move(referee.game, referee.state))
    assert (len(referee.moves), referee.outcome.reason) == (500, "move limit")


@pytest.mark.parametrize("move", [None, True, 9, "4", (1, 4), [4], np.arange(3)])
def test_an_illegal_move_changes_nothing(move):
    referee = Referee(TicTacToe())
    with pytest.raises(IllegalMoveError):
        referee.push(move)
    assert referee.moves == referee.history == []


def test_a_numpy_move_is_recorded_as_the_games_own():
    assert type(after(TicTacToe(), [np.int64(4)]).moves[0]) is int


def test_bad_arguments_name_their_cause():
    with pytest.raises(GameError, match=r"to make a game: TicTacToe\(\)"):
        Referee(TicTacToe)
    with pytest.raises(GameError, match="max_plies"):
        Referee(TicTacToe(), max_plies=-1)
    with pytest.raises(PositionError, match="state of TicTacToe"):
        Referee(TicTacToe(), start=Checkers().start())
    with pytest.raises(GameError, match="no move to take back"):
        Referee(TicTacToe()).undo()
