"""What every widget shares: its scripts and styles, and a still picture for static pages."""

import re
from pathlib import Path
from typing import Any

import anywidget

STATIC = Path(__file__).with_name("static")
LOCAL_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";$', re.MULTILINE)


def script(name: str) -> str:
    """A module from `static/`, joined to those it imports, since a widget gets only one.

    The modules then share one scope, so their top-level names must differ.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (STATIC / name).read_text(encoding="utf-8")
        for imported in LOCAL_IMPORT.findall(source):
            add(imported)
        sources.setdefault(name, LOCAL_IMPORT.sub("", source))

    add(name)
    return "\n".join(sources.values())


def style(*names: str) -> str:
    """Style sheets from `static/`, after the common one."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in ("common.css", *names))


class Widget(anywidget.AnyWidget):
    """A widget that leaves a picture of itself for pages where it cannot run."""

    def _still(self) -> dict[str, str]:
        """The widget as it stands, as `text/plain` and `text/html`."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = self._still()
        return {**live, **{kind: still[kind] for kind in ("text/plain", "text/html")}}, metadata
