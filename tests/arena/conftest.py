import pytest

from tests.jobs.cluster import scheduler  # noqa: F401


@pytest.fixture(autouse=True)
def cached_bytecode(monkeypatch):
    """These tests start hundreds of processes, which should not each compile the library."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
