"""The record of one game, which can be saved and loaded."""

from typing import Self

from gamecore.arena.records.data import RecordData
from gamecore.arena.records.json_format import read_record, record_text
from gamecore.files import PathLike, write_atomically
from gamecore.game import AnyGame


class Record(RecordData):
    """A game as it was played. It may be unfinished, and then `utility` is None."""

    def save(self, path: PathLike) -> None:
        """Write the record as JSON."""
        write_atomically(path, record_text(self, path))

    @classmethod
    def load(cls, path: PathLike, *, game: AnyGame | None = None) -> Self:
        """Read a saved record or a simulator log. A game of your own must be given as `game`."""
        return read_record(cls, path, game)
