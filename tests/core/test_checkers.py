import json

import pytest

from gamecore import Checkers, IllegalMoveError, PositionError, perft

game = Checkers()


def after(fen, move):
    state = game.parse_state(fen)
    return game.format_state(game.play(state, game.parse_move(state, move)))


def test_perft_from_the_start():
    counts = [perft(game, game.start(), depth) for depth in range(1, 9)]
    assert counts == [7, 49, 302, 1469, 7361, 36768, 179740, 845931]


def test_reference_positions(shared_data):
    for case in json.loads((shared_data / "checkers.json").read_text())["positions"]:
        state = game.parse_state(case["fen"])
        assert sorted(game.moves(state)) == sorted(case["moves"]), case["fen"]
        assert [perft(game, state, depth) for depth in range(1, 5)] == case["perft"], case["fen"]


def test_crowning_ends_a_jump():
    assert game.moves(game.parse_state("B:W26,27:B22")) == ["22x31"]
    assert after("B:W26,27:B22", "22x31") == "W:W27:BK31"


def test_a_king_may_jump_in_a_circle_either_way():
    fen = "B:W14,15,22,23:BK10"
    assert sorted(game.moves(game.parse_state(fen))) == ["10x17x26x19x10", "10x19x26x17x10"]
    assert after(fen, "10x17x26x19x10") == "W:W:BK10"
    with pytest.raises(IllegalMoveError, match="10x17x26x19x10 or 10x19x26x17x10"):
        after(fen, "10x10")


def test_a_captured_king_leaves_no_crown_behind():
    assert game.play(game.parse_state("B:WK18,30:B15"), "15x22").kings == 0


def test_untidy_text():
    state = game.parse_state("\ufeff b : b1-4, k9 : w21,22,K30.\r\n")
    assert game.format_state(state) == "B:W21,22,K30:B1,2,3,4,K9"
    assert after("B:W18,26:B15", " 15 X 31") == "W:W:BK31"


def test_no_move_loses():
    assert game.utility(game.parse_state("W:W:B1")) == 1
    assert game.utility(game.parse_state("B:W32:B28")) == -1


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("B:W21:B30", "crowning row"),
        ("B:W2:B10", "Write K2"),
        ("B:W10:B10", "twice"),
        ("B:W33:B1", "1 to 32"),
        ("B:W32:B1-13", "13 pieces"),
        ("B:W21", "side to move"),
        ("B:Wx:B1", "not a square"),
        ("B:W:B1", "no pieces"),
        ("B:W21:B1" + " " * 2000, "limit"),
    ],
)
def test_bad_positions(fen, cause):
    with pytest.raises(PositionError, match=cause):
        game.parse_state(fen)


@pytest.mark.parametrize(
    ("move", "cause"),
    [("1-5", "mandatory"), ("15x22", "finished.*15x22x31"), ("18-14", "no piece"), ("e2", "text")],
)
def test_illegal_moves(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        after("B:W18,26:B1,15", move)
