"""What each recursive call of a search returned, seen without changing its code."""

import sys
from collections.abc import Callable
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple

from gamecore.search import recording


class Return(NamedTuple):
    """A call of `function`, which made the game's calls numbered `span` and gave `result`."""

    function: str
    span: range
    result: Any
    window: tuple[float, float] | None
    """Its `alpha` and `beta`, if it began with those numbers."""


def note_returns(work: Callable[[], Any], calls: list[recording.Call], noted: list[Return]) -> Any:
    """Do the work, noting each named function that returns after adding to `calls`."""
    begun: list[tuple[int, Any]] = []

    def profile(frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if code.co_filename == recording.__file__ or code.co_name.startswith("<"):
            return
        if event == "call":
            window = frame.f_locals.get("alpha"), frame.f_locals.get("beta")
            begun.append((len(calls), window if all(isinstance(n, Real) for n in window) else None))
        elif event == "return" and begun:
            first, window = begun.pop()
            span = range(first, len(calls))
            if span and not (noted and noted[-1].span == span):  # a wrapper adds nothing
                noted.append(Return(code.co_name, span, result, window))

    previous = sys.getprofile()
    sys.setprofile(profile)  # for this thread alone
    try:
        return work()
    finally:
        sys.setprofile(previous)
