import pytest

from gamecore.cli import main
from tests.classroom import tiny
from tests.jobs.cluster import scheduler  # noqa: F401 - a fixture


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    """The tiny course, built, as the working folder."""
    folder = tiny.write_course(tmp_path / "course")
    monkeypatch.chdir(folder)
    assert main(["build"]) == 0
    capsys.readouterr()
    return folder


@pytest.fixture
def grade(course, tmp_path):
    """Add files to a download, grade it, and return the rows of grades.csv."""

    def run(files, *flags):
        source, out = tiny.write(tmp_path / "in", files), tmp_path / "out"
        assert main(["grade", str(source), "--out", str(out), "--workers", "1", *flags]) == 0
        return tiny.table(out / "grades.csv")

    return run
