import random
import threading
import time
from functools import partial

import pytest

from gamecore import MAX, MIN, Chess, GameError, TicTacToe, TreeGame
from gamecore.arena import play_game
from gamecore.arena.entrants.seats import BotFault, ProcessSeat, resolve
from tests.arena.sample_bots import Nim, first_move, write_function, write_player


def test_a_seed_repeats_a_game_and_leaves_the_callers_dice_alone():
    def dice(game, state):
        return random.choice(game.moves(state))

    before = random.getstate()
    games = [play_game(Chess("mini"), dice, "random", seed=s, max_plies=20) for s in (1, 1, 2)]
    assert games[0].moves == games[1].moves != games[2].moves
    assert random.getstate() == before


def test_a_game_with_five_methods_plays_here_and_in_processes():
    for isolate in (False, True):
        record = play_game(Nim(), first_move, first_move, isolate=isolate)
        assert (record.moves, record.utility, record.faults) == ([("take", 1)] * 5, 1, ())


def test_turns_need_not_alternate():
    game = TreeGame([{MAX: [[7, 1], 2]}])
    record = play_game(game, first_move, lambda game, state: 1)
    assert (record.moves, record.utility) == ([0, 0, 1], 1)


def test_only_a_parameter_named_turn_gets_the_turn():
    turns = []

    def curious(game, state, turn):
        turns.append(turn)
        return first_move(game, state)

    def deep(game, state, depth=3):
        assert depth == 3
        return first_move(game, state)

    record = play_game(TicTacToe(), curious, deep, seconds=100)
    assert not record.faults
    assert list(turns[1].history) == record.states()[:2] and list(turns[1].moves) == [0, 1]
    assert 100 == turns[0].seconds_left > turns[1].seconds_left


def test_after_three_faults_a_bot_is_not_asked_again():
    calls = []

    def broken(game, state):
        calls.append(state)
        raise KeyError("oops")

    record = play_game(Chess("mini"), "random", broken, seed=1, max_plies=12)
    assert len(record.moves) == 12 and len(calls) == 3
    assert [(f.player, f.ply, f.kind) for f in record.faults] == [
        (MIN, ply, "crash") for ply in (1, 3, 5)
    ]
    assert 'in broken: raise KeyError("oops")' in repr(record)


def test_an_illegal_move_tried_in_a_bots_own_search_is_a_crash():
    record = play_game(TicTacToe(), lambda game, state: game.play(state, 99), lambda g, s: 99)
    assert [fault.kind for fault in record.faults[:2]] == ["crash", "illegal move"]


def test_out_of_time_means_random_moves_or_a_forfeit():
    calls = []

    def slow(game, state):
        calls.append(time.sleep(0.6))
        return first_move(game, state)

    record = play_game(TicTacToe(), slow, lambda g, s: first_move(g, s), seconds=0.5)
    assert [fault.kind for fault in record.faults] == ["timeout"] and len(calls) == 1
    assert len(record.moves) >= 5 and record.time_used[0] == 0.5
    record = play_game(TicTacToe(), slow, "random", seconds=0.5, forfeit=True)
    assert (record.utility, record.reason, record.moves) == (-1, "forfeit (timeout)", [])


def test_a_player_is_built_once_and_again_after_a_fault(tmp_path):
    move = "self.calls += 1\nassert self.calls < 3"
    path = write_player(tmp_path, "tiring", setup="self.calls = 0", move=move)
    record = play_game(Chess("mini"), path, "random", seed=1, max_plies=12)
    assert [fault.ply for fault in record.faults] == [4, 10]


def test_chatter_and_meddling_do_not_reach_the_real_game(tmp_path, capfd):
    move = (
        "print('thinking ' * 100_000)\n"
        "pair = self.board.get_all_available_legal_moves(self.color)[0]\n"
        "self.board.make_move(*pair)\n"
        "return pair"
    )
    record = play_game(Chess("mini"), write_player(tmp_path, "a", move=move), "random", max_plies=6)
    assert not record.faults and len(record.states()) == 7
    assert capfd.readouterr() == ("", "")


def test_a_process_seeds_random_and_numpy(tmp_path):
    body = (
        "moves = game.moves(state)\nreturn moves[(random.randrange(9) + np.random.randint(9)) % 5]"
    )
    path = write_function(tmp_path / "dice.py", body, top="import numpy as np")
    first, second = (play_game(Chess(), path, "random", seed=4, max_plies=10) for _ in range(2))
    assert first.moves == second.moves and not first.faults


def test_an_import_that_hangs_is_a_load_fault_with_its_line(tmp_path):
    path = write_function(tmp_path / "stuck.py", top="while True: random.random()")
    with pytest.raises(BotFault) as caught:
        ProcessSeat(resolve(path), TicTacToe(), 1, load_seconds=2).prepare()
    assert caught.value.kind == "load"
    assert caught.value.failure.line == "stuck.py, line 2: while True: random.random()"


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        ("rnadom", {}, "Did you mean 'random'"),
        (None, {}, "A bot is a function"),
        ("random", {"seconds": 0}, "positive number of seconds"),
        ("random", {"seconds": float("nan")}, "positive number of seconds"),
        ("random", {"seed": "x"}, "whole number"),
        (partial(print, threading.Lock()), {"isolate": True}, "cannot be sent"),
    ],
)
def test_bad_arguments_name_their_cause(bot, options, message):
    with pytest.raises(GameError, match=message):
        play_game(TicTacToe(), bot, "random", **options)
