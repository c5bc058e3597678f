import copy
import json
import random

import pytest

from chess_model import Board, IllegalMoveException
from chess_player import ChessPlayer
from gamecore import Chess, IllegalMoveError, bots, perft, play_game
from gamecore.arena.simulator import as_bot, read_log

mini = Chess("mini")


def test_the_mapping():
    board = Board(mini.start())
    assert len(board) == len(list(board)) == len(board.items()) == 24
    assert (board["a1"].name, board["a1"].color, board["e6"].get_notation()) == (
        "ray",
        "white",
        "n",
    )
    assert ("c3" in board, "z9" in board, board.get("c3")) == (False, False, None)
    assert board.all_occupied_positions() == set(board.keys())
    assert board.all_occupied_positions("black") == {f + r for f in "abcdef" for r in "56"}
    board["c3"] = board.pop("f1")
    assert ("c3", "c5") in board.get_all_available_legal_moves("white")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, Board.copy])
def test_copies_are_independent(duplicate):
    board = Board(mini.start(), [])
    twin = duplicate(board)
    twin.make_move("c2", "c4")
    assert (board.moves, twin.moves) == ([], [("c2", "c4")])
    assert ("c2" in board, "c2" in twin) == (True, False)


def test_perft_agrees_with_the_engine():
    def count(board, colors, depth):
        total = 0
        for move in board.get_all_available_legal_moves(colors[0]):
            child = copy.deepcopy(board)
            child.make_move(*move)
            total += count(child, colors[::-1], depth - 1) if depth > 1 else 1
        return total

    assert count(Board(mini.start()), ("white", "black"), 3) == perft(mini, mini.start(), 3)


def test_a_king_may_be_captured_in_a_look_ahead():
    board = Board(mini.parse_state("k4r/6/6/6/1R4/3K2 w"))
    board.make_move("b2", "a2")
    assert board.is_king_in_check("black")
    assert not board.is_king_in_checkmate("black")
    board.make_move("a2", "a6")
    assert board.get_king_location("black") is None
    assert board.is_king_in_checkmate("black")
    assert board.get_all_available_legal_moves("black") == []


@pytest.mark.parametrize("config", ["mini", "standard"])
def test_any_order_of_colours_is_safe(config):
    for seed in range(10):
        rng, board = random.Random(seed), Board(Chess(config).start())
        played = []
        for _ in range(150):
            if moves := board.get_all_available_legal_moves(rng.choice(["white", "black"])):
                assert len(set(moves)) == len(moves)
                played.append(rng.choice(moves))
                board.make_move(*played[-1])
        assert board.moves == played


@pytest.mark.parametrize("move", [("c2", "c5"), ("c3", "c4"), ("x", "y"), (None, 3), ("c", "2c3")])
def test_illegal_moves(move):
    with pytest.raises(IllegalMoveException):
        Board(mini.start()).make_move(*move)


def test_a_player_is_made_once_a_game_and_cannot_touch_the_real_board():
    made = []

    class Vandal(ChessPlayer):
        def __init__(self, board, color):
            super().__init__(board, color)
            self.kept = board
            made.append(color)

        def get_move(self, mine, theirs, prog_stuff):
            move = self.kept.get_all_available_legal_moves(self.color)[0]
            self.board.make_move(*move)
            self.board.clear()
            return move

    bot = as_bot(Vandal)
    for _ in range(2):
        assert not play_game(mini, bot, bot, max_plies=8).faults
    assert made == ["white", "black"] * 2


def test_progress_and_a_bad_answer():
    class Talker(ChessPlayer):
        def get_move(self, mine, theirs, prog_stuff):
            prog_stuff.bar.config(maximum=4)
            prog_stuff.text.set("hmm")
            prog_stuff.bar.value.set(prog_stuff.bar.value.get() + 1)
            prog_stuff.bar.update_idletasks()

    heard = []
    with pytest.raises(IllegalMoveError, match="returned None"):
        as_bot(Talker)(mini, mini.start(), bots.Turn(report=lambda *news: heard.append(news)))
    assert heard[-1] == ("hmm", 0.25)


def test_a_log_replays_as_far_as_it_can(tmp_path):
    position = {"a6": "k", "c5": "r", "d1": "K", "f1": "R"}
    moves = [["d1", "d2"], ["c5", "d5"], ["d2", "d3"]]
    text = json.dumps({"CONFIG": "Mini", "STARTING_POS": position, "MOVES": moves, "TIMES": [1]})
    path = tmp_path / "a_vs_b.log"
    path.write_text(text)
    log = read_log(path)
    assert (log.moves, log.times) == (["d1d2", "c5d5"], [1, None])
    assert "ply 3" in log.problem
    path.write_text(text[: text.index('"d5"')])
    assert (read_log(path).moves, "cut off" in read_log(path).problem) == (["d1d2"], True)
    position["d5"] = position.pop("c5")
    path.write_text(json.dumps({"STARTING_POS": position, "MOVES": [["d1", "f1"]]}))
    assert "castle out of check" in read_log(path).problem
