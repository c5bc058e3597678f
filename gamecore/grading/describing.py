"""Put into words whatever ended a check: a wrong result, a crash or an endless loop."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamecore.diagnosis import crashes
from gamecore.diagnosis.cases import Mistake
from gamecore.grading.result import Finding
from gamecore.grading.retrial import Retrial
from gamecore.grading.shortcuts import Shortcut
from gamecore.grading.trial import Verdict
from gamecore.jobs.errors import Frame, failure_of
from gamecore.jobs.guard import StoppedError
from gamecore.search.recording import OverBudget

LIBRARY = Mistake("library", "The library can do this, but here the point is to write it yourself.")
IMPORTS = {
    "math": ["inf"],
    "gamecore": ["MAX", "MIN", "Checkers", "Chess", "TicTacToe", "TreeGame", "bots", "search"],
    "gamecore.search": ["WIN"],
}


def described(
    trial: Retrial, rows: Sequence[Mistake], suspect: Mistake | None, error: BaseException
) -> Finding:
    """What happened. A crash has its line; the line where a loop was stopped means little."""
    if isinstance(error, Verdict):
        return error.describe()
    failure = failure_of(error, ignore=trial.course)
    stack = error.frames if isinstance(error, StoppedError) else failure.frames
    frames = [frame for frame in stack if trial.is_own(frame.file)]
    facts, mistake = _at(frames), own_row(error, rows) or suspect
    if not mistake and (frames or not isinstance(error, Exception)):
        mistake = crashes.row_for(error)
    if isinstance(error, Shortcut):
        problem, mistake = f"Your answer calls `{error}`.", LIBRARY
    elif isinstance(error, StoppedError):
        problem = f"Your code {error}, so it was stopped."
    elif isinstance(error, OverBudget):
        problem = f"Your code {error}, far more than this case needs, so it was stopped."
    elif isinstance(error, RecursionError):
        problem = "Your function went on calling itself until Python stopped it."
    else:
        problem = "Your code raised an error." if facts else "The check could not use your answer."
        facts.append(("Error", failure.summary))
    is_endless = isinstance(error, StoppedError | OverBudget | RecursionError)
    finding = trial.finding(problem, mistake or crashes.UNEXPLAINED, facts)
    return replace(finding, lines=[] if is_endless else frames[-1:])


def own_row(error: BaseException, rows: Sequence[Mistake]) -> Mistake | None:
    """The exercise's own row for an error. An endless loop is one, however it was stopped."""
    return crashes.row_for(OverBudget() if isinstance(error, StoppedError) else error, rows)


def runnable(call: str, answer: Any) -> str:
    """A call, after imports of the library's names that it uses and the notebook may lack."""
    lacking = set(re.findall(r"(?<![\w.])\w+", call)) - getattr(answer, "__globals__", {}).keys()
    needed = {module: sorted(lacking.intersection(names)) for module, names in IMPORTS.items()}
    return "".join(f"from {m} import {', '.join(n)}\n" for m, n in needed.items() if n) + call


def _at(frames: Sequence[Frame]) -> list[tuple[str, str]]:
    """The line that was running, and its caller: the fault is often in what a helper was given."""
    if not frames:
        return []
    callers = [frame for frame in frames if frame.function != frames[-1].function]
    if not callers or frames[-1].function.startswith("<"):  # a comprehension's caller is its line
        return [("At", str(frames[-1]))]
    return [("At", str(frames[-1])), ("Called from", str(callers[-1]))]
