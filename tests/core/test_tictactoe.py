from collections import Counter
from functools import cache
from itertools import product

import pytest

from gamecore import GameError, IllegalMoveError, PositionError, TicTacToe, perft, search

game = TicTacToe()


@cache
def reachable():
    states = frontier = {game.start()}
    while frontier := {game.play(s, m) for s in frontier for m in game.moves(s)}:
        states = states | frontier
    return states


@cache
def tally(state):
    below = [tally(game.play(state, move)) for move in game.moves(state)]
    return sum(below, Counter(["nodes"] if below else ["nodes", game.utility(state)]))


def test_known_counts():
    assert len(reachable()) == 5478
    assert sum(map(game.is_over, reachable())) == 958
    assert tally(game.start()) == {"nodes": 549946, 1: 131184, -1: 77904, 0: 46080}
    assert [perft(game, game.start(), depth) for depth in range(4)] == [1, 9, 72, 504]
    assert search.alphabeta(game, game.start()).nodes == 18297


def test_exactly_the_reachable_positions_are_read():
    read = set()
    for marks in product("XO.", repeat=9):
        try:
            read.add(game.parse_state("".join(marks)))
        except PositionError:
            continue
    assert read == reachable()


def test_untidy_text_and_printing():
    state = game.parse_state("\ufeffx o .\r\n. x .\r\n. . .\r\n")
    assert game.format_state(state) == "XO..X...."
    assert str(state) == "X O .\n. X .\n. . ."


@pytest.mark.parametrize(
    ("text", "cause"),
    [("XXX......", "3 X and 0 O"), ("XO", "9 squares"), ("XQ.......", "'Q'"), (7, "text")],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        game.parse_state(text)


@pytest.mark.parametrize(
    ("board", "move", "cause"),
    [
        ("X........", 0, "taken by X"),
        ("X........", -1, "0 to 8"),
        ("X........", "4", "0 to 8"),
        ("X........", None, "0 to 8"),
        ("XXXOO....", 8, "game is over"),
    ],
)
def test_illegal_moves(board, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        game.play(game.parse_state(board), move)


def test_an_unfinished_game_has_no_utility():
    with pytest.raises(GameError, match="not over"):
        game.utility(game.start())
