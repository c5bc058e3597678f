import csv
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gamecore import Chess, FileError, GameError, TicTacToe
from gamecore.arena import Tournament, play_tournament
from gamecore.arena.entrants.botfile import BotFile
from gamecore.cli import main
from tests.arena.sample_bots import Nim, first_move, write, write_function
from tests.jobs.processes import wait_until

SAMPLE = Path(__file__).parents[1] / "samples" / "tournament-v1"
BUILT_IN = {"ada": "weak", "bob": "random", "cy": "greedy", "dee": "random", "eve": "random"}


def test_a_bracket_gives_its_byes_to_the_top_seeds(tmp_path):
    ended = []
    tournament = play_tournament(
        TicTacToe(), BUILT_IN, out=tmp_path, seeding=["ada", "eve", "cy"], on_match=ended.append
    )
    assert [len(matches) for matches in tournament.rounds] == [4, 2, 1] and len(ended) == 4
    assert [m.winner for m in tournament.rounds[0] if m.bye] == ["ada", "eve", "cy"]
    assert tournament.rounds[2][0].names == tuple(m.winner for m in tournament.rounds[1])
    assert tournament.champion == "ada" == tournament.standings().index[0]
    assert list(tournament.standings()["rank"]) == [1, 2, 3, 3, 5]
    assert Tournament.load(tmp_path).rows() == tournament.rows()


def test_a_round_robin_rates_everyone_and_keeps_names_as_text(tmp_path):
    bots = {'＝HYPERLINK("x")': "weak", "Zoë/../x": "random", "cy": "random"}
    tournament = play_tournament(TicTacToe(), bots, out=tmp_path, format="round-robin", games=8)
    table = tournament.standings()
    assert list(table["games"]) == [16] * 3 and table["points"].sum() == 24
    assert (table["low"] < table["rating"]).all() and (table["rating"] < table["high"]).all()
    assert table["rating"].idxmax() == tournament.champion == '＝HYPERLINK("x")'
    with open(tmp_path / "standings.csv", encoding="utf-8-sig") as file:
        assert {row["bot"] for row in csv.DictReader(file)} == {
            "'" + table.index[0],
            "Zoë/../x",
            "cy",
        }


def test_a_learners_own_game_has_tournaments_too(tmp_path):
    def perfect(game, state):
        return ("take", state[0] % 3 or 1)

    assert (
        play_tournament(Nim(), [first_move, perfect], out=tmp_path, games=2).champion == "perfect"
    )
    assert Tournament.load(tmp_path, game=Nim()).champion == "perfect"


def test_a_cluster_plays_the_same_games_with_no_shared_disk(tmp_path, scheduler):
    write(tmp_path / "bots" / "helper.py", "from random import choice")
    body = "return helper.choice(list(set(game.moves(state))))"
    bot = BotFile.read(write_function(tmp_path / "bots" / "a.py", body, top="import helper"))
    shutil.rmtree(tmp_path / "bots")
    games = []
    for address in (None, scheduler):
        tournament = play_tournament(
            Chess("mini", crazy=True),
            [bot, "random", "weak"],
            format="round-robin",
            games=2,
            max_plies=40,
            scheduler=address,
        )
        records = [record for match in tournament.matches for record in match.records]
        games.append([(r.names, r.start, r.moves, r.utility, r.faults) for r in records])
    assert games[0] == games[1] and len(games[0]) == 6
    assert not any(faults for *_, faults in games[0])


def test_a_run_can_be_watched_and_stopped_and_holds_its_folder(tmp_path):
    body = "time.sleep(600 * ('X' in state.board))\nreturn 4"
    bots = [write_function(tmp_path / f"{name}.py", body, top="import time") for name in "ab"]
    out, stop = tmp_path / "out", threading.Event()
    with ThreadPoolExecutor() as thread:
        run = thread.submit(play_tournament, TicTacToe(), bots, out=out, games=1, stop=stop)
        try:
            wait_until((out / "tournament.json").exists)
            watcher = Tournament.load(out)
            [live] = wait_until(lambda: [g for g in watcher.live() if g.clocks[1] < 599.9])
            assert (live.match, live.state.board, live.last_move) == ("r1-m1", "....X....", "4")
            with pytest.raises(FileError, match="Another run"):
                play_tournament(TicTacToe(), bots, out=out, games=1)
        finally:
            stop.set()
    assert not run.result().finished and watcher.live() == []


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "sample")


def resume(folder, bots=("random", "greedy", "weak"), game=None, **options):
    return play_tournament(game or TicTacToe(), list(bots), out=folder, **{"games": 3} | options)


def test_version_one_opens_and_resumes(sample):
    assert Tournament.load(sample).champion == "weak"
    kept = {path: path.read_bytes() for path in sample.glob("games/r1-*")}
    for path in sample.glob("games/r2-*"):
        path.unlink()
    assert Tournament.load(sample).champion is None
    assert resume(sample).finished
    assert kept and all(path.read_bytes() == data for path, data in kept.items())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 5}, "games was 3 and is now 5"),
        ({"seed": 2}, "seed was 1 and is now 2"),
        ({"format": "round-robin"}, "pairing was bracket"),
        ({"game": Chess("mini")}, "the game is different"),
        ({"bots": ["random", "greedy", "strong"]}, "weak is missing; strong is new"),
    ],
)
def test_a_different_tournament_is_not_mixed_in(sample, options, message):
    with pytest.raises(FileError, match=message):
        resume(sample, **options)


def test_an_endless_clock_is_saved_as_no_clock(tmp_path):
    resume(tmp_path, seconds=float("inf"))
    assert Tournament.load(tmp_path).settings.seconds is None


def test_an_edited_bot_is_not_mixed_in(tmp_path):
    stop = threading.Event()
    stop.set()
    resume(tmp_path / "out", ["weak", write_function(tmp_path / "a.py")], stop=stop)
    with pytest.raises(FileError, match="a's file has changed"):
        resume(tmp_path / "out", ["weak", write_function(tmp_path / "a.py", "pass")])


def test_damage_and_newer_versions_are_named(sample):
    (sample / "games" / "r2-m1-g1.json").write_text("{")
    with pytest.raises(FileError, match=r"r2-m1-g1\.json is not valid JSON.*Remove r2"):
        resume(sample)
    plan = json.loads((sample / "tournament.json").read_text())
    (sample / "tournament.json").write_text(json.dumps(plan | {"version": 2}))
    with pytest.raises(FileError, match="Upgrade gamecore"):
        Tournament.load(sample)


def test_other_peoples_files_are_not_written_over(tmp_path):
    write(tmp_path / "report.html", "mine")
    with pytest.raises(FileError, match=r"already holds report\.html"):
        resume(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": ["weak"]}, "at least two bots"),
        ({"format": "roundrobin"}, "Did you mean 'round-robin'"),
        ({"seeding": ["week"]}, "Did you mean 'weak'"),
    ],
)
def test_bad_arguments_name_their_cause(options, message):
    with pytest.raises(GameError, match=message):
        resume(None, **options)


def test_the_command_tells_of_flags_and_leftovers_and_enters_every_bot(tmp_path, capsys):
    write_function(tmp_path / "a.py", top="from gamecore import search")
    write(tmp_path / "huge_ChessPlayer.py", "#" * 5_000_001)
    write(tmp_path / "forgot.py", "def my_bot(game, state): pass")
    command = ["tournament", str(tmp_path), "--out", str(tmp_path / "out"), "--game", "tictactoe"]
    assert main([*command, "--games", "1", "--forfeit", "--add", "strong", "--json"]) == 0
    out, err = capsys.readouterr()
    assert {row["bot"]: row["faults"] for row in json.loads(out)["standings"]} == {
        "a": 0,
        "huge": 1,
        "strong": 0,
    }
    assert "a.py imports gamecore.search" in err and "too big" in err and "forgot.py" in err
    assert (tmp_path / "out" / "report.html").exists()
