"""What every widget shares: its scripts and styles, and a still picture for static pages."""

import re
from pathlib import Path
from typing import Any

import anywidget

WIDGETS = Path(__file__).resolve().parent
LOCAL_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+)";$', re.MULTILINE)


def script(name: str) -> str:
    """A module such as `"playing/play.js"`, joined to those it imports: a widget gets only one.

    The modules then share one scope, so their top-level names must differ.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for imported in LOCAL_IMPORT.findall(source):
            add((path.parent / imported).resolve())
        sources.setdefault(path, LOCAL_IMPORT.sub("", source))

    add(WIDGETS / name)
    return "\n".join(sources.values())


def style(*names: str) -> str:
    """Style sheets such as `"board/board.css"`, after the common one."""
    sheets = (WIDGETS / name for name in ("static/common.css", *names))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


class Widget(anywidget.AnyWidget):
    """A widget that leaves a picture of itself for pages where it cannot run."""

    def _still(self) -> dict[str, str]:
        """The widget as it stands, as `text/plain` and `text/html`."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = self._still()
        return {**live, **{kind: still[kind] for kind in ("text/plain", "text/html")}}, metadata
