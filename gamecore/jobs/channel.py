"""Messages between a parent and its child: a word, and bytes whose length is sent first."""

import struct
from typing import IO

GREETING = b"gamecore child ready\n"
_HEADER = struct.Struct("!8pQ")


def write(pipe: IO[bytes], word: str, payload: bytes = b"") -> None:
    """Send one message. The word has at most seven letters."""
    pipe.write(_HEADER.pack(word.encode(), len(payload)) + payload)
    pipe.flush()


def read(pipe: IO[bytes]) -> tuple[str, bytes] | None:
    """Wait for one message; None if the other side has gone."""
    try:
        word, size = _HEADER.unpack(pipe.read(_HEADER.size))
        payload = pipe.read(size)
        return (word.decode(), payload) if len(payload) == size else None
    except (struct.error, OSError, ValueError, MemoryError, OverflowError):
        return None
