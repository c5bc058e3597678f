import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamecore import MAX, MIN, Game, GameError, Grid, PositionError, TreeGame
from gamecore.game import HasGrid, HasText, move_path
from tests.core.helpers import GAMES, random_game

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), plies=st.integers(0, 150))
def test_text_round_trips(game, seed, plies):
    state = random_game(game, seed, plies)[-1]
    again = game.parse_state(game.format_state(state))
    assert again == state
    assert hash(again) == hash(state)
    assert game.is_over(again) == (not game.moves(state))
    for move in game.moves(state):
        assert game.parse_move(state, game.format_move(state, move)) == move


@every_game
@settings(max_examples=60)
@given(data=st.data())
def test_damaged_text_is_read_or_refused_clearly(game, data):
    state = game.start()
    readers = [
        (game.parse_state, game.format_state(state)),
        (lambda text: game.parse_move(state, text), game.format_move(state, game.moves(state)[0])),
    ]
    for read, text in readers:
        cut = data.draw(st.integers(0, len(text)))
        noise = data.draw(st.text("0189²٣/:,-xKkpß \n", max_size=3))
        try:
            result = read(text[:cut] + noise + text[cut + data.draw(st.integers(0, 2)) :])
        except GameError as error:
            assert len(str(error)) > 20
        else:
            assert result in game.moves(state) or type(result) is type(state)


@every_game
def test_states_are_values_that_show_themselves(game):
    assert all(isinstance(game, protocol) for protocol in (Game, HasText, HasGrid))
    state = random_game(game, 1, 4)[-1]
    game.moves(state).clear()
    assert game.moves(state)
    assert pickle.loads(pickle.dumps(state)) == copy.deepcopy(state) == state
    assert len({len(line) for line in str(state).splitlines()}) == 1
    assert "<img" in state._repr_mimebundle_()["text/html"]
    assert all(move_path(game, state, move) for move in game.moves(state))
    with pytest.raises(AttributeError):
        setattr(state, state._fields[0], None)


def test_tree_games():
    game = TreeGame([[1, {MIN: [2, 3]}], 4])
    b = game.play(game.start(), 0)
    assert [game.player(s) for s in (game.start(), b, game.play(b, 1))] == [MAX, MIN, MIN]
    assert game.utility(game.play(game.start(), 1)) == 4
    assert game.start() == TreeGame([[1, {"MIN": [2, 3]}], 4]).start()
    assert str(b).splitlines() == ["MIN B", "+-- 1", "+-- MIN C", "    +-- 2", "    +-- 3"]


def test_bad_trees():
    loop = []
    loop.append(loop)
    for tree, cause in [([1, []], r"tree\[1\]"), ([["a"]], r"tree\[0\]\[0\]"), (loop, "levels")]:
        with pytest.raises(PositionError, match=cause):
            TreeGame(tree)


def test_a_ragged_grid_is_refused():
    with pytest.raises(GameError, match="one length"):
        Grid(["XO", "X"])
