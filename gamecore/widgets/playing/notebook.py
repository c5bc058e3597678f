"""What a widget can learn about the notebook that it is in."""

import inspect
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from gamecore.bots.turn import is_player_class


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def current_run() -> tuple[str, str] | None:
    """The id of the cell that is running, and an id for this run of it."""
    request = getattr(_shell(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None


def notebook_bots() -> dict[str, Callable[..., Any]]:
    """The notebook's functions of `(game, state)` and its `ChessPlayer` classes, by name."""
    return {
        name: thing
        for name, thing in _definitions().items()
        if _required(thing) in (["game", "state"], ["game", "state", "turn"])
        or is_player_class(thing)
    }


def looks_like_a_bot(name: str, thing: Any) -> bool:
    """A guess, since `minimax(game, state)` has a bot's parameters too, and must not be called."""
    named = re.search(r"bot|player|engine|move$", name, re.IGNORECASE)
    return bool(named) or not inspect.isroutine(thing) or "turn" in parameters(thing)


def notebook_evaluations() -> dict[str, Callable[..., Any]]:
    """The notebook's functions of a `state` alone, by name."""
    return {name: thing for name, thing in _definitions().items() if _required(thing) == ["state"]}


def parameters(function: Any) -> dict[str, inspect.Parameter]:
    """A function's parameters; none for a class, or for anything that will not tell."""
    try:
        return {} if isinstance(function, type) else dict(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return {}


def _required(function: Any) -> list[str]:
    return [name for name, given in parameters(function).items() if given.default is given.empty]


def _definitions() -> dict[str, Any]:
    """The functions and classes that the learner has made, as opposed to imported from us."""
    names = dict(shell.user_ns) if (shell := _shell()) else {}
    return {
        name: thing
        for name, thing in sorted(names.items())
        if not name.startswith("_")
        and (inspect.isroutine(thing) or isinstance(thing, type | partial))
        and not _is_ours(thing)
    }


def _is_ours(thing: Any) -> bool:
    made_here = "<locals>" in getattr(thing, "__qualname__", "")  # as by `bots.searcher(...)`
    return str(getattr(thing, "__module__", "")).startswith("gamecore.") and not made_here
