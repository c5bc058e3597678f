"""What the arena's JSON files share: a format name, a version, and fields that are checked."""

import json
import math
from collections.abc import Mapping
from typing import Any, Self

from gamecore.errors import FileError
from gamecore.files import PathLike

_REQUIRED: Any = object()
_KINDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def versioned_text(kind: str, version: int, fields: Mapping[str, Any]) -> str:
    """A JSON object with one field to a line."""
    lines = [
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in {"format": kind, "version": version, **fields}.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


class Fields:
    """A JSON object whose faults are reported with the names of the file and of the field."""

    def __init__(self, data: Mapping[str, Any], path: PathLike) -> None:
        self.path = path
        self._data = {key.strip().lower(): value for key, value in data.items()}

    def raw(self, name: str) -> Any:
        """A field of any type; None if it is absent."""
        return self._data.get(name)

    def of_format(self, kind: str, newest: int) -> Self:
        """These fields, unless the file is of another kind or from a later gamecore."""
        if self.get("format", str, "").strip().lower() != kind:
            raise FileError(f'{self.path} is not a {kind}: it lacks "format": "{kind}".')
        if (version := self.get("version", int)) > newest:
            raise FileError(
                f"{self.path} has version {version}, and this gamecore reads up to version "
                f"{newest}. Upgrade gamecore to open it."
            )
        return self

    def get(self, name: str, kind: type, default: Any = _REQUIRED) -> Any:
        """A field of this type. Only one with a default may be absent or null."""
        value = self._data.get(name)
        if value is not None:
            return self._checked(name, value, kind)
        if default is _REQUIRED:
            raise FileError(f"{self.path} lacks the field {name!r}.")
        return default

    def each(self, name: str, kind: type, default: Any = _REQUIRED, *, gaps: bool = False) -> Any:
        """A list of values of this type; with `gaps`, nulls too."""
        return [
            None if gaps and value is None else self._checked(f"{name}[{index}]", value, kind)
            for index, value in enumerate(self.get(name, list, default))
        ]

    def pair(self, name: str, kind: type, default: Any = _REQUIRED) -> tuple[Any, Any]:
        """Two values of this type."""
        values = self.each(name, kind, default)
        if len(values) != 2:
            raise FileError(f"In {self.path}, {name!r} should have 2 items, not {len(values)}.")
        return values[0], values[1]

    def _checked(self, name: str, value: Any, kind: type) -> Any:
        if kind is Fields and isinstance(value, dict):
            return Fields(value, self.path)
        is_number = type(value) in (int, float) and abs(value) < math.inf
        if kind is int and is_number and value == int(value):
            return int(value)
        if is_number if kind is float else type(value) is kind:
            return value
        expected = _KINDS.get(kind, "a list" if kind is list else "an object")
        raise FileError(f"In {self.path}, {name!r} should be {expected}, not {value!r:.60}.")
