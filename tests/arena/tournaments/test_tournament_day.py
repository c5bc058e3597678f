"""The real command, in a real process, with a whole class's worth of trouble."""

import json
import os
import signal
import subprocess
import sys

import pytest

from gamecore import MIN
from gamecore.arena import Tournament
from tests.arena.sample_bots import FAULTY, write_function, write_player
from tests.jobs.processes import family, running, wait_until

MATE_IN_ONE = """\
for pair in self.board.get_all_available_legal_moves(self.color):
    board = copy.deepcopy(self.board)
    board.make_move(*pair)
    if board.is_king_in_checkmate("black" if self.color == "white" else "white"):
        return pair
"""


def start(tmp_path, *flags):
    (tmp_path / "temp").mkdir(exist_ok=True)
    return subprocess.Popen(
        [sys.executable, "-m", "gamecore", "tournament", "bots", "--out", "out", *flags],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path / "temp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    )


def saved_games(tmp_path):
    """Each file's identity as well as its text: a game played again would be a new file."""
    paths = (tmp_path / "out").glob("games/*.json")
    return {p.name: (p.stat().st_ino, p.stat().st_mtime_ns, p.read_text()) for p in paths}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_32_bots_with_every_fault_finish_though_killed_half_way(tmp_path):
    for name, (_, code) in FAULTY.items():
        write_player(tmp_path / "bots", name, **code)
    for number in range(32 - len(FAULTY)):
        write_player(tmp_path / "bots", f"sound{number}", top="import copy", move=MATE_IN_ONE)
    flags = ["--crazy", "--games", "1", "--seconds", "3", "--workers", "3", "--json"]

    with start(tmp_path, *flags) as run:
        try:
            wait_until(lambda: len(saved_games(tmp_path)) >= 20 or run.poll() is not None)
            started = family(run.pid)
        finally:
            run.kill()
    assert started and wait_until(lambda: not running(started))
    before = saved_games(tmp_path)
    assert len(before) >= 20 and not Tournament.load(tmp_path / "out").finished

    with start(tmp_path, *flags) as run:
        out, err = run.communicate()
    assert run.returncode == 0, err
    after = saved_games(tmp_path)
    assert before.items() < after.items()

    tournament = Tournament.load(tmp_path / "out")
    assert tournament.finished and tournament.champion == json.loads(out)["champion"]
    records = [record for match in tournament.matches for record in match.records]
    assert len(tournament.matches) == 31 and len(records) == len(after)
    faults = {}
    for record in records:
        for fault in record.faults:
            faults.setdefault(record.names[fault.player == MIN], fault)
    assert {name: faults[name].kind for name in FAULTY} == {n: k for n, (k, _) in FAULTY.items()}
    assert all(faults[name].kind == "timeout" for name in faults.keys() - FAULTY)  # a busy machine
    for name in FAULTY.keys() - {"cheat", "mute", "vanisher"}:  # no line of theirs was running
        assert f"{name}_ChessPlayer.py, line" in faults[name].traceback
    assert "in __init__: time.sleep(600)" in faults["unbuilt"].traceback


@pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_run(how, tmp_path):
    for name in "ab":
        body = (
            "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
            f"open({str(tmp_path / 'thinking')!r}, 'w').close()\n"
            "sum(range(10**14))"
        )
        write_function(tmp_path / "bots" / f"{name}.py", body, top="import subprocess, sys")
    with start(tmp_path, "--games", "1") as run:
        try:
            wait_until((tmp_path / "thinking").exists)
            started = family(run.pid)
            os.killpg(run.pid, getattr(signal, how))
            _, err = run.communicate(timeout=60)
        finally:
            run.kill()
    assert len(started) >= 3 and wait_until(lambda: not running(started))
    assert list((tmp_path / "temp").iterdir()) == []
    if how == "SIGINT":
        assert run.returncode == 130 and "resume" in err and "Traceback" not in err
