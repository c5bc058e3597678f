"""`gamecore build`, which joins the notebooks to the catalog of exercises."""

from pathlib import Path

from gamecore.cli import main
from tests.classroom import tiny


def test_a_handout_holds_the_chosen_lessons_and_no_solution(course, tmp_path):
    assert main(["build", "--out", "../handout", "--lessons", "1"]) == 0
    handout = tmp_path / "handout"
    assert [path.name for path in (handout / "notebooks").iterdir()] == ["01_sums.ipynb"]
    assert (handout / "exercises/course.toml").is_file()
    assert (handout / "chess_configs/mini.json").is_file()
    texts = [path.read_text() for path in handout.rglob("*") if path.is_file()]
    assert not any("return x * x" in text or "BEGIN SOLUTION" in text for text in texts)
    assert main(["build", "--out", "."]) == 2


def test_stale_notebooks_are_found_and_one_lesson_builds_alone(course, capsys):
    assert main(["build", "--check"]) == 0
    tiny.write(course, {"exercises/course.toml": "version = 1\n[points]\nroot = 9"})
    assert main(["build", "--check"]) == 1
    assert "01_sums.ipynb is stale" in capsys.readouterr().out
    tiny.write(course, {"exercises/lesson_02_words.py": "broken("})
    assert main(["build", "--lessons", "1"]) == main(["build", "--lessons", "1", "--check"]) == 0
    assert '"points": 9' in Path("notebooks/01_sums.ipynb").read_text()
    assert not Path("backups").exists()


def test_work_done_in_a_generated_notebook_is_kept(course):
    path = Path("notebooks/01_sums.ipynb")
    work = path.read_text().replace("raise NotImplementedError", "return 0")
    path.write_text(work)
    assert main(["build"]) == 0
    assert Path("backups/01_sums.1.ipynb").read_text() == work != path.read_text()
