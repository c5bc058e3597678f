import pytest

from gamecore import Chess, GameError, TicTacToe, bots
from gamecore.arena import Record, play_game
from gamecore.widgets import replay
from tests.widgets.page import NIM


def test_a_saved_game_is_shown_ply_by_ply(tmp_path):
    game = Chess("mini", crazy=True, seed=7)
    record = play_game(game, "greedy", "random", seed=1, max_plies=30)
    record.save(tmp_path / "game.json")
    widget = replay(tmp_path / "game.json")
    for ply, state in enumerate(record.states()):
        widget.ply = ply
        assert widget._board["text"] == str(state)
        assert widget._board["moves"] == []
    plotted = [float(score["text"]) for score in widget._story["scores"][:-1]]
    assert plotted == pytest.approx(list(map(bots.material(game), record.states()[:-1])), abs=0.5)
    assert len(set(plotted)) > 1


def test_the_ply_stays_within_the_game():
    record = play_game(TicTacToe(), "random", "random", seed=1)
    widget = replay(record)
    widget.ply = 99
    assert widget.state == record.states()[-1]
    widget.ply = -1
    assert widget.state == record.start


def test_faults_are_listed_and_the_still_picture_shows_the_end():
    record = play_game(TicTacToe(), "random", lambda *_: 1 / 0, seed=1, names=("<b>", "crash"))
    widget = replay(record)
    assert "crash, ply 2, crash: ZeroDivisionError" in widget._story["notes"]
    still, _ = widget._repr_mimebundle_()
    assert still["text/plain"].startswith(str(record.states()[-1]))
    assert "&lt;b&gt; against crash" in still["text/html"]


def test_a_game_with_no_moves_is_unfinished():
    widget = replay(Record(game=TicTacToe(), start=TicTacToe().start(), moves=[]))
    assert widget._story["result"] == ("Unfinished", "")


def test_a_saved_game_of_your_own_needs_its_rules(notebook, tmp_path):
    nim = notebook.run(NIM)["Nim"]()
    play_game(nim, "weak", "weak", seed=1).save(tmp_path / "nim.json")
    with pytest.raises(GameError, match=r"game=Nim\(\)"):
        replay(tmp_path / "nim.json")
    widget = replay(tmp_path / "nim.json", game=nim, evaluate=lambda state: state[0])
    assert (widget._board["text"], widget._story["scores"][0]["text"]) == ("(5, MAX)", "+5")


def test_a_simulator_log_replays_to_its_checkmate(shared_data):
    assert replay(shared_data / "logs" / "game01.log")._story["result"][1] == "Checkmate"


@pytest.mark.parametrize(
    ("given", "message"), [([0, 4], "takes a game's record"), ("no.json", "Cannot")]
)
def test_anything_else_is_explained(given, message):
    with pytest.raises(GameError, match=message):
        replay(given)
