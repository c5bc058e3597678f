import shutil
from pathlib import Path

import pytest

from gamecore.cli import main
from gamecore.course import copies
from gamecore.course.lab import split_arguments
from gamecore.errors import GameError

ONE, TWO = "notebooks/01_one.ipynb", "notebooks/02_two.ipynb"


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A small course standing where the packaged one does."""
    root = tmp_path / "shipped"
    for name in (ONE, TWO, "solutions/01_one.ipynb", "exercises/a.py", "exercises/__pycache__/a"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("first\n")
    monkeypatch.setattr(copies, "packaged", root.joinpath)
    monkeypatch.chdir(tmp_path)
    return root


def listing(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix() for path in paths if ".gamecore" not in path.parts}


def test_solutions_are_copied_only_when_asked(shipped):
    assert main(["init", "mine"]) == 0
    assert listing("mine") == {ONE, TWO, "exercises/a.py"}
    main(["init", "mine", "--solutions"])
    assert "solutions/01_one.ipynb" in listing("mine")


def test_an_upgrade_refreshes_only_what_is_unchanged(shipped, capsys):
    main(["init", "mine"])
    Path("mine", ONE).write_text("my work")
    Path("mine", TWO).write_bytes(b"first\r\n")
    for name in (ONE, TWO):
        (shipped / name).write_text("second")
    (shipped / "exercises/a.py").unlink()

    assert copies.copy_course(Path("mine"), refresh=False).outdated == [TWO]
    assert Path("mine", TWO).read_text() == "first\n"
    main(["init", "mine"])
    assert Path("mine", ONE).read_text() == "my work"
    assert Path("mine", TWO).read_text() == "second"
    assert listing("mine") == {ONE, TWO}
    assert f"because it has been edited: {ONE}" in capsys.readouterr().out


def test_an_upgrade_can_move_checks_into_a_subpackage(shipped):
    main(["init", "mine"])
    (shipped / "exercises/a/deep/__pycache__").mkdir(parents=True)
    (shipped / "exercises/a/deep/__pycache__/b.pyc").write_text("litter")
    (shipped / "exercises/a.py").rename(shipped / "exercises/a/deep/b.py")
    main(["init", "mine"])
    assert listing("mine") == {ONE, TWO, "exercises/a/deep/b.py"}
    (shipped / "exercises/a/deep/b.py").write_text("second")
    main(["init", "mine"])
    assert Path("mine/exercises/a/deep/b.py").read_text() == "second"


def test_a_file_that_we_never_wrote_is_left_alone(shipped):
    Path("mine/notebooks").mkdir(parents=True)
    Path("mine", ONE).write_text("my work")
    main(["init", "mine"])
    main(["init", "mine"])
    assert Path("mine", ONE).read_text() == "my work"


def test_reset_keeps_every_earlier_attempt(shipped, monkeypatch):
    main(["init", "my-course"])
    Path("my-course", ONE).write_text("attempt 1")
    assert main(["reset", "1"]) == 0
    monkeypatch.chdir("my-course/notebooks")
    Path("..", ONE).write_text("attempt 2")
    assert main(["reset", "one"]) == main(["reset", "01_one.ipynb"]) == 0
    assert Path("..", ONE).read_text() == "first\n"
    backups = sorted(Path("../backups").iterdir())
    assert [path.read_text() for path in backups] == ["attempt 1", "attempt 2"]


def test_a_handout_is_never_mixed_with_the_packaged_course(shipped):
    copies.write_handout({ONE: b"the instructor's"}, Path("handout"))
    main(["init", "handout"])
    assert listing("handout") == {ONE}
    Path("handout", ONE).write_text("my work")
    main(["reset", "1", "--folder", "handout"])
    assert Path("handout", ONE).read_text() == "the instructor's"


def test_a_version_1_manifest_opens(shipped):
    for folder in ("mine/notebooks", "mine/.gamecore"):
        Path(folder).mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples/manifest-v1.json", "mine" / copies.MANIFEST)
    Path("mine", ONE).write_text("old")
    assert copies.copy_course(Path("mine"), refresh=True).refreshed == [ONE]


@pytest.mark.parametrize(
    ("name", "content", "command", "message"),
    [
        ("mine", "", ["init", "mine"], "is a file"),
        ("mine/.gamecore/manifest.json", '{"version": 2}', ["init", "mine"], "newer gamecore"),
        ("mine/.gamecore/manifest.json", "{", ["init", "mine"], "Delete it"),
        ("other", "", ["reset", "1"], "no copy of the course in my-course"),
        ("my-course/notebooks/x", "", ["reset", "7"], "no lesson '7'"),
    ],
)
def test_bad_input_is_named(shipped, capsys, name, content, command, message):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content)
    assert main(command) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "folder", "flags"),
    [
        ("--port 8890", None, "--port 8890"),
        ("--no-browser mine --ServerApp.port 1", Path("mine"), "--no-browser --ServerApp.port 1"),
        ("--port=1 mine -y", Path("mine"), "--port=1 -y"),
    ],
)
def test_jupyters_flags_are_told_from_the_folder(line, folder, flags):
    assert split_arguments(line.split()) == (folder, flags.split())


def test_two_folders_are_refused():
    with pytest.raises(GameError, match="one folder"):
        split_arguments(["my", "course"])
