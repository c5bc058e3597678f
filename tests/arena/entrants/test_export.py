"""A player written in a notebook becomes a file that loads and plays."""

import json
import sys
from types import ModuleType

import nbformat
import pytest
from nbclient import NotebookClient

from gamecore import GameError
from gamecore.arena import export_player, preflight
from gamecore.arena.entrants.botfile import BotFile, find_bots
from gamecore.arena.entrants.notebook_source import source_of
from gamecore.cli import main
from gamecore.course.markers import Kind
from gamecore.course.notebook import read_cells
from gamecore.files import packaged

PLAYER = """
from chess_player import ChessPlayer

class Player(ChessPlayer):
    def get_move(self, *clocks_and_progress):
        return self.board.get_all_available_legal_moves(self.color)[0]
"""


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a cell, keeping a history as IPython does, and returns the notebook's names."""
    notebook = ModuleType("a_notebook")
    notebook._ih = []
    monkeypatch.setitem(sys.modules, "a_notebook", notebook)
    monkeypatch.chdir(tmp_path)

    def run(cell):
        notebook._ih.append(cell)
        exec(cell, vars(notebook))
        return notebook

    return run


def test_the_lessons_player_passes_preflight_and_plays_a_match(tmp_path, capsys):
    cells = read_cells(packaged("solutions") / "07_chess_tournament.ipynb")
    kinds = (Kind.LESSON, Kind.GIVEN, Kind.EXERCISE)
    sources = [cell.source for cell in cells if cell.marker and cell.marker.kind in kinds]
    sources += [
        "%%time\nVALUES['pawn'] = 1.25",
        "from gamecore.arena import export_player\nexport_player(TournamentPlayer, 'ada')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, startup_timeout=300).execute(cwd=str(tmp_path))

    path = tmp_path / "ada_ChessPlayer.py"
    assert "1.25" in path.read_text()
    assert "gamecore" not in path.read_text()
    assert "FirstPlayer" not in path.read_text()
    assert BotFile.read(path).flags == ()
    assert main(["preflight", str(path)]) == 0
    capsys.readouterr()
    assert main(["match", str(path), "random", "--crazy", "--games", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["wins"], result["faults"]) == ([2, 0], [0, 0])


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["N = 1", "def f(): return N", "N = 2"], 2),
        (["def g(): return 1", "def f(): return g()", "def g(): return 2"], 2),
        (["N = 1", "def f(n=N): return n", "N = 2"], 1),
        (["N = 1", "N += 2", "N = N * 2", "def f(): return N"], 6),
        (["T = {}", "for k in 'ab': T[k] = 1", "T.pop('a')", "def f(): return T"], {"b": 1}),
        (["from functools import cache", "@cache\ndef f(): return 1"], 1),
        (["class A: n = 1", "class B(A): pass", "B.n = 2", "def f(): return B.n"], 2),
        (["from math import *", "def f(): return floor(pi)"], 3),
        (["import os.path, no_such_module", "def f(): return os.path.basename('a/b')"], "b"),
        (["try:\n import nowhere\nexcept ImportError:\n nowhere = 5", "f = lambda: nowhere"], 5),
        (["def f():\n global best\n best = 4\n return best"], 4),
        (["def play(): return 1", "N = play()", "def f(): return N"], 1),
        (["def f(): return 1\n1 / 0", "def f(: oops"], 1),
    ],
)
def test_the_source_behaves_as_the_cells_left_it(cells, value):
    names = {}
    exec(source_of("f", cells), names)
    assert names["f"]() == value


def test_a_name_that_no_cell_defines_is_reported():
    with pytest.raises(GameError, match="`helper` is needed"):
        source_of("f", ["def f(): return helper()"])


def test_an_experiment_is_never_copied_into_the_file():
    cells = ["from gamecore.arena import play_match", "DEPTH = 2\ndef f(): return DEPTH"]
    cells.append("for DEPTH in (2, 3):\n    print(play_match(None, f, 'weak'))")
    with pytest.raises(GameError, match=r"`for DEPTH in \(2, 3\):` .* `play_match`"):
        source_of("f", cells)
    assert "play_match" not in source_of("f", [*cells, cells[1]])


def test_a_different_earlier_file_is_kept_and_is_not_a_second_bot(run, tmp_path, capsys):
    player = run(PLAYER).Player
    path = export_player(player, "ada")
    export_player(player, "ada_ChessPlayer")
    assert not (tmp_path / "backups").exists()
    for edit in ("# first edit", "# second edit"):
        path.write_text(edit)
        export_player(player, "ada")
    kept = [file.read_text() for file in sorted((tmp_path / "backups").iterdir())]
    assert kept == ["# first edit", "# second edit"]
    assert "is kept as" in capsys.readouterr().out
    assert list(find_bots(tmp_path)) == ["ada"]


def test_the_file_still_plays_after_a_download_renames_it(run):
    path = export_player(run(PLAYER).Player, "ada")
    assert preflight(path.rename("lovelace_1815_ada_ChessPlayer-1.py"), moves=1).passed


@pytest.mark.parametrize("id", ["", "../ada", "ada l", "7ada", "_ada", "ada\n", "a" * 61, 7])
def test_an_id_that_cannot_name_a_class_writes_nothing(id, run, tmp_path):
    with pytest.raises(GameError, match=r"\bid\b"):
        export_player(run(PLAYER).Player, id)
    assert list(tmp_path.iterdir()) == []


def test_only_the_latest_class_itself_can_be_exported(run):
    old = run(PLAYER).Player
    with pytest.raises(GameError, match="no brackets"):
        export_player(old(None, "white"), "ada")
    run(PLAYER.replace("[0]", "[-1]"))
    with pytest.raises(GameError, match="now stands for"):
        export_player(old, "ada")
