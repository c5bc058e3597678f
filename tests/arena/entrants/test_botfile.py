import shutil

import pytest

from gamecore import Checkers, Chess, FileError, TicTacToe
from gamecore.arena import play_game, preflight
from gamecore.arena.entrants.botfile import BotFile, find_bots
from gamecore.cli import main
from tests.arena.sample_bots import write, write_function, write_player


def test_bots_are_found_by_name_or_by_what_they_define(tmp_path):
    write_player(tmp_path, "ada")
    write(tmp_path / "smith_12_34_bob_ChessPlayer-1.py", "")
    write(tmp_path / "broken.py", "def bot(game, state:\n")
    for path in ("cy/bot.py", "dee/bot.py", "__MACOSX/x.py", "._ada_ChessPlayer.py"):
        write_function(tmp_path / path)
    write_function(tmp_path / ".ipynb_checkpoints" / "cy-checkpoint.py")
    write(tmp_path / "helper.py", "def robot(): pass")
    write(tmp_path / "chess_player.py", "class ChessPlayer: pass")
    assert list(find_bots(tmp_path)) == ["ada", "broken", "cy", "dee", "smith_12_34_bob"]


def test_a_bot_travels_with_its_helpers_and_data(tmp_path):
    home = tmp_path / "home"
    write(home / "tools" / "__init__.py", "from .book import CHOICE")
    write(home / "tools" / "book.py", "CHOICE = int(open('data/choice.txt').read())")
    write(home / "data" / "choice.txt", "-1")
    write(home / "helper.py", "from tools import CHOICE")
    write(home / "unrelated.py", "")
    path = write_function(
        home / "a.py", "return game.moves(state)[CHOICE]", top="from helper import *"
    )
    bot = BotFile.read(path)
    shutil.rmtree(home)
    assert "unrelated.py" not in bot.files
    record = play_game(TicTacToe(), bot, "random", max_plies=1)
    assert (record.moves, record.faults) == ([8], ())


def test_two_bots_keep_their_own_helpers_of_one_name(tmp_path):
    for name, choice in (("a", 0), ("b", -1)):
        write(tmp_path / name / "utils.py", f"CHOICE = {choice}")
        body = "return game.moves(state)[utils.CHOICE]"
        write_function(tmp_path / name / "bot.py", body, top="import utils")
    assert play_game(TicTacToe(), *find_bots(tmp_path).values()).moves == [0, 8, 1, 7, 2]


@pytest.mark.parametrize(
    ("encoding", "header"),
    [("utf-8-sig", ""), ("utf-16", ""), ("cp1252", ""), ("latin-1", "# coding: latin-1\n")],
)
def test_a_file_loads_however_it_was_saved(encoding, header, tmp_path):
    source = header + "def bot(game, state):\n    return game.moves(state)[ord('é') - 232]\n"
    (tmp_path / "my bot.py").write_text(source, encoding=encoding, newline="\r\n")
    record = play_game(Checkers(), find_bots(tmp_path)["my bot"], "random", max_plies=1)
    assert (record.moves, record.faults) == (Checkers().moves(record.start)[1:2], ())


@pytest.mark.parametrize(
    ("source", "flagged"),
    [
        ("import gamecore.search", "search"),
        ("from gamecore import Chess, bots as b", "bots"),
        ("def f():\n from gamecore.search.textbook import alphabeta", "search"),
        ("import gamecore as g\ng.search.deepen", "search"),
        ("from gamecore import *\nbots.named('strong')", "bots"),
        ("import importlib\nimportlib.import_module('gamecore.bots')", "bots"),
        ("from gamecore import MAX\n# import gamecore.search\n'gamecore.bots'", None),
        ("from gamecore import *\ndef search(): pass\nsearch()", None),
    ],
)
def test_forbidden_imports_are_flagged_in_helpers_too(source, flagged, tmp_path):
    write(tmp_path / "helper.py", source)
    bot = BotFile.read(write_function(tmp_path / "a.py", top="import helper"))
    assert bot.flags == ((f"helper.py imports gamecore.{flagged}",) if flagged else ())


def test_an_oversized_file_is_refused(tmp_path):
    with pytest.raises(FileError, match="too big"):
        BotFile.read(write(tmp_path / "big.py", "#" * 5_000_001))


def test_preflight_passes_a_sound_bot(tmp_path, capsys):
    assert main(["preflight", str(write_player(tmp_path, "ada"))]) == 0
    shown = capsys.readouterr().out
    assert "As White: 3 legal moves" in shown and "As Black: 3 legal moves" in shown


def test_preflight_shows_the_line_the_position_and_the_output(tmp_path, capsys):
    move = "print('I am', self.color, '\\x1b[2J')\nassert self.color == 'white'"
    assert main(["preflight", str(write_player(tmp_path, "ada", move=move))]) == 1
    shown = capsys.readouterr().out
    assert "As Black, move 1, crash: AssertionError" in shown and "Position:" in shown
    assert "ada_ChessPlayer.py, line 12, in get_move: assert self.color" in shown
    assert "I am black" in shown and "\x1b" not in shown


def test_preflight_explains_a_file_that_cannot_play(tmp_path):
    result = preflight(write(tmp_path / "a.py", "def my_bot(game, state): pass"), Chess("mini"))
    assert not result.passed and "Did you mean 'my_bot'?" in result.report
    result = preflight(write_player(tmp_path, "ada"), Checkers())
    assert not result.passed and "plays only chess" in result.report
