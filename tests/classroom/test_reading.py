"""Reading what instructors and students hand us, without running any of it."""

import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamecore.classroom import download
from gamecore.classroom.download import open_download
from gamecore.classroom.names import Student, file_stem, identify, wrapping
from gamecore.classroom.notebooks.plan import CheckAnswer, definitions, make_plan, written_answers
from gamecore.classroom.roster import Person, read_roster
from gamecore.course.notebook import Cell
from gamecore.errors import FileError
from tests.classroom import tiny

LESSONS = ["03_minimax", "05_alpha_beta"]


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("ada.ipynb", Student("ada")),
        ("ada_03_minimax_v2.ipynb", Student("ada")),
        ("Ada King - alpha-beta (2).ipynb", Student("Ada King")),
        ("03_minimax_ada.ipynb", Student("ada")),
        ("minimaxine.ipynb", Student("minimaxine")),
        ("03_minimax/ada.ipynb", Student("ada")),
        ("ada/my-course/notebooks/03_minimax.ipynb", Student("ada")),
        ("ada_ChessPlayer.py", Student("ada")),
        ("s_123_03_minimax.ipynb", Student("s_123")),
        ("kingada_late_12_3456_03_minimax-1.ipynb", Student("kingada", "12")),
        ("Ada King_12_assignsubmission_file/x.ipynb", Student("Ada King", "12")),
        ("Copy of 03_minimax.ipynb", None),
        ("03_minimax-Copy1.ipynb", None),
        ("Untitled.ipynb", None),
    ],
)
def test_whose_file(path, student):
    assert identify(PurePosixPath(path), LESSONS)[0] == student


@pytest.mark.parametrize(
    ("paths", "outer"),
    [
        ("hw/3/ada.ipynb hw/3/bob.ipynb", ("hw", "3")),
        ("hw/ada/x.ipynb hw/bob/x.ipynb", ("hw",)),
        ("hw/ada/notebooks/03_minimax.ipynb hw/ada/notebooks/05_alpha_beta.ipynb", ("hw",)),
        ("ada/homework.ipynb", ()),
    ],
)
def test_folders_around_a_class_are_not_students(paths, outer):
    assert wrapping([PurePosixPath(path) for path in paths.split()], LESSONS) == outer


@given(st.lists(st.text() | st.sampled_from(["ada", "Ada", "con", "../ada"]), unique=True))
def test_file_names_are_safe_and_distinct(labels):
    stems = [file_stem(label) for label in labels]
    assert len({stem.casefold() for stem in stems}) == len(labels)
    assert all(stem.replace("-", "").replace("_", "").isalnum() for stem in stems)
    assert "con" not in stems


@pytest.mark.parametrize(
    "content",
    [
        "name,id\nZoë King,7\n",
        "\ufeffClass list\r\n\r\n NAME ; ID \r\n\r\nZoë  King ; 7\r\n;\r\n",
        "sep=\t\nStudent\tID\nZoë King\t7.0\n".encode("utf-16"),
        "First name,Surname,ID number\nZoë,King,7\n".encode("cp1252"),
        "Identifier,Full name,Grade\nParticipant 7,Zoë King\n",
        "name,id\nZoë King\0,7\nTotal,\n",
        "```csv\nname,id\nZoë King,7\n```\n",
        "name,id\nZoë King,7\nname,id\nZoë King,7\n",
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content):
    tiny.write(tmp_path, {"roster.csv": content})
    assert read_roster(tmp_path / "roster.csv").people == [Person("Zoë King", "7")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Ada,1\nBob,2", "needs a header row"),
        ("name,id\n", "lists no students"),
        ("name,id\nKing, Ada,7", "Put quotes around"),
        ("name,id,name\nAda,1,Bob", "two different columns"),
        ('name,id\n"Ada,1\nBob,2\n', "quote left open"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, content, message):
    tiny.write(tmp_path, {"roster.csv": content})
    with pytest.raises(FileError, match=message):
        read_roster(tmp_path / "roster.csv")


def test_namesakes_are_told_apart_by_number_or_not_at_all(tmp_path):
    tiny.write(tmp_path, {"r.csv": "name,id,email\nLi Wei,1,lw@x.edu\nLi Wei,2,\nAl Ray,3,"})
    find = read_roster(tmp_path / "r.csv").candidates
    assert [person.id for person in find(Student("weili", "2"))] == ["2"]
    assert [person.id for person in find(Student("LW"))] == ["1"]
    assert [person.id for person in find(Student("Li Wei"))] == ["1", "2"]
    assert [person.id for person in find(Student("Al Ray", "1"))] == ["3"]


def test_limits_on_a_download(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.ipynb", b"0" * 2_000_000)
        archive.writestr("/root.ipynb", "")
    with open_download(tmp_path / "a.zip") as (big, root):
        with pytest.raises(FileError, match="bigger than the limit of 1 MB"):
            big.read(1_000_000)
        with pytest.raises(FileError, match="leads out of the archive"):
            root.read()
    for limit, message in (("MOST_FILES", "limit of 1 files"), ("ARCHIVE_LIMIT", "would unpack")):
        monkeypatch.setattr(download, limit, 1)
        with pytest.raises(FileError, match=message), open_download(tmp_path / "a.zip"):
            pass


def test_a_link_out_of_the_download_is_not_followed(tmp_path):
    tiny.write(tmp_path, {"key.ipynb": "{}", "in/.keep": ""})
    (tmp_path / "in/ada.ipynb").symlink_to(tmp_path / "key.ipynb")
    with open_download(tmp_path / "in") as [entry], pytest.raises(FileError, match="is a link"):
        entry.read()


def test_demonstrations_and_check_cells_are_not_run():
    cells = [Cell(source, not source.startswith("<!--")) for source in tiny.sums()]
    steps = make_plan(cells, ["double", "square", "root"])
    assert [getattr(step, "source", step) for step in steps] == [
        tiny.LESSON,
        *(
            tiny.DOUBLE,
            CheckAnswer("double"),
            tiny.SQUARE,
            CheckAnswer("square"),
            tiny.ROOT,
            CheckAnswer("root"),
        ),
    ]


def test_definitions_do_no_work():
    source = "%time 1\nimport a\ngame = Chess('mini')\ntable = run()\nn: int = 3\nwhile 1: pass"
    assert definitions(source) == "import a\ngame = Chess('mini')\nn: int = 3"


@given(st.lists(st.sampled_from([*tiny.sums()[:-1], "    x = (", "", "\0", "x = 1"]), max_size=12))
def test_every_exercise_is_looked_at_whatever_the_cells(sources):
    steps = make_plan([Cell(source) for source in sources], ["double", "square"])
    assert {step.exercise for step in steps if isinstance(step, CheckAnswer)} == {
        "double",
        "square",
    }


def test_a_written_answer_is_found_in_its_cell_or_just_below():
    def prose(*texts):
        return [Cell(text, is_code=False) for text in texts]

    question = "<!-- written: why -->\nWhy?\n*Write your answer here.*"
    handed_out = prose(question, "## Recap\nWell done.")
    assert written_answers(handed_out, handed_out) == {"why": ""}
    handed_in = prose(question + "\nFirst.", "Second.", "## Recap\nWell done.", "A doodle.")
    assert written_answers(handed_in, handed_out) == {"why": "First.\nSecond."}
