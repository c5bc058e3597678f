"""Choosing lessons by number or name, as people type them."""

import re
from collections.abc import Sequence
from pathlib import Path

from gamecore.errors import GameError, suggest


def lesson_names(folder: Path) -> list[str]:
    """The lessons in a folder of notebooks, in order: files such as `03_minimax.ipynb`."""
    return sorted(path.stem for path in folder.glob("[0-9]*_*.ipynb"))


def find_lesson(text: str, names: Sequence[str]) -> str:
    """The lesson meant by `3`, `03`, `minimax`, `03_minimax` or the path of its notebook."""
    wanted = re.split(r"[/\\]", text.strip().lower())[-1].removesuffix(".ipynb")
    wanted = re.sub(r"[ -]", "_", wanted)
    for name in names:
        number, _, title = name.lower().partition("_")
        if wanted in (name.lower(), title) or (wanted and wanted.lstrip("0") == number.lstrip("0")):
            return name
    raise GameError(f"There is no lesson {text!r}. {suggest(text, names)}".strip())


def choose_lessons(text: str | None, names: Sequence[str]) -> list[str]:
    """The lessons meant by a list such as `1-5,7`; all of them if there is no list."""
    if text is None:
        return list(names)
    chosen: set[str] = set()
    for part in text.split(","):
        if span := re.fullmatch(r"\s*(\d+)\s*[-–]\s*(\d+)\s*", part):
            first, last = (names.index(find_lesson(end, names)) for end in span.groups())
            if first > last:
                raise GameError(f"The range {part.strip()} runs backwards.")
            chosen.update(names[first : last + 1])
        else:
            chosen.add(find_lesson(part, names))
    return sorted(chosen)
