import csv
import os

import pytest

from gamecore import FileError
from gamecore.files import as_text, parse_json, read_text, write_atomically, write_sheet


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_common_encoding_reads_the_same(tmp_path, encoding):
    (tmp_path / "file").write_bytes("café\r\nthé\r".encode(encoding))
    assert read_text(tmp_path / "file") == "café\nthé\n"


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xef\xbb\xbf", ""),
        ("\ufeffZoë".encode("utf-16-be"), "Zoë"),
        ("O’Neil €".encode("cp1252"), "O’Neil €"),
        ('<meta charset="koi8-r">é'.encode(), '<meta charset="koi8-r">é'),
        (b"PK\x03\x04\x81\xe9", "PK\x03\x04\x81é"),
    ],
)
def test_no_encoding_is_guessed(data, text):
    assert as_text(data) == text


@pytest.mark.parametrize("sign", [*"=+-@＝＋－＠", " =", "\t="])
def test_text_in_a_sheet_is_never_a_formula(tmp_path, sign):
    write_sheet(tmp_path / "a.csv", [[f"{sign}1", -1.5, None, "a-b"]])
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [[f"'{sign}1", "-1.5", "", "a-b"]]


def test_a_title_or_fence_around_json_is_passed_over():
    assert parse_json('My config: take 2\n\n```json\n{"a": 1}\n```\n', "f") == {"a": 1}
    with pytest.raises(FileError, match="line 3"):
        parse_json("title\n{\n,}", "f")


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="No space"):
        write_atomically(tmp_path / "file", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "old"}
