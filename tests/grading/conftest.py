from collections import Counter

import pytest

from gamecore.grading import session
from tests.grading.small_course import write_course


@pytest.fixture(autouse=True)
def course_folder(tmp_path, monkeypatch):
    """Each test starts as a new kernel does, in a copy of the small course."""
    monkeypatch.setattr(session, "_latest", {})
    monkeypatch.setattr(session, "_hints_shown", Counter())
    monkeypatch.chdir(tmp_path)
    return write_course(tmp_path)
