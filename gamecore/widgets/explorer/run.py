"""Running a search that may crash or never end, and noting all that it does."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from types import FrameType
from typing import Any, NamedTuple

from gamecore.errors import GameError
from gamecore.game import AnyGame, Evaluate
from gamecore.jobs.errors import failure_of
from gamecore.jobs.guard import Guard, StoppedError
from gamecore.search import Result
from gamecore.search.recording import Call, OverBudget, RecordingGame

MOST_CALLS, MOST_SECONDS = 50_000, 5


@dataclass(frozen=True)
class Problem:
    """What is to be searched."""

    game: AnyGame
    state: Any
    depth: int | None = None
    evaluate: Evaluate[Any] | None = None


class Return(NamedTuple):
    """A function that made the calls `first` to `last`, and returned a value."""

    first: int
    last: int
    value: float
    window: tuple[Any, Any] | None
    """Its arguments `alpha` and `beta`, if it had them."""


@dataclass
class Run:
    """What a search did. It either gave an `answer`, or there is an `error`."""

    calls: list[Call]
    returns: list[Return] = field(default_factory=list)
    answer: Any = None
    error: BaseException | None = None
    printed: str = ""


def run_reference(search: Callable[..., Result[Any]], problem: Problem) -> Run:
    """Run one of the library's searches. Being too big to finish is the only error kept."""
    game, evaluate = _recorders(problem)
    run = Run(game.calls)
    _attempt(run, lambda: search(game, problem.state, problem.depth, evaluate))
    if run.error and not isinstance(run.error, OverBudget | StoppedError):
        raise run.error
    return run


def run_learner(function: Callable[..., Any], problem: Problem) -> Run:
    """Run the learner's function, noting what each of its recursive calls returns."""
    game, evaluate = _recorders(problem)
    options = _options(function, problem.depth, evaluate)
    run = Run(game.calls)
    started: list[tuple[int, tuple[Any, Any] | None]] = []

    def profile(frame: FrameType, event: str, result: Any) -> None:
        if event == "call":
            code, window = frame.f_code, None
            if "beta" in code.co_varnames[: code.co_argcount] or "beta" in code.co_cellvars:
                window = frame.f_locals.get("alpha"), frame.f_locals.get("beta")
            started.append((len(run.calls), window))
        elif event == "return" and started:
            first, window = started.pop()
            if first < len(run.calls) and (value := value_in(result)) is not None:
                run.returns.append(Return(first, len(run.calls) - 1, value, window))

    def work() -> Any:
        sys.setprofile(profile)  # for the guard's thread alone
        try:
            return function(game, problem.state, **options)
        finally:
            sys.setprofile(None)

    _attempt(run, work)
    return run


def value_in(answer: Any) -> float | None:
    """The number in `value`, `(value, move)` or a `Result`."""
    if isinstance(answer, Result):
        return answer.value
    value = answer[0] if isinstance(answer, tuple) and answer else answer
    return value if type(value) is int or isinstance(value, float) else None


def trouble(error: BaseException) -> tuple[str, str]:
    """What became of the learner's function, and their own line that was running."""
    failure = failure_of(error)
    if isinstance(error, StoppedError):
        line = str(error.frames[-1]) if error.frames else ""
        return f"{error}, so it was stopped. Is there an endless loop?", line
    if isinstance(error, OverBudget):
        return f"{error}, so it was stopped.", failure.line
    if isinstance(error, RecursionError):
        # The stack may overflow as a function is entered, but the call is the line to look at.
        calls = [frame for frame in failure.frames if not frame.source.lstrip().startswith("def ")]
        line = str(calls[-1]) if calls else ""
        return "never stopped calling itself. Does each call move on to a child?", line
    if isinstance(error, NotImplementedError):
        return "is not written yet.", failure.line
    return f"raised {failure.summary}", failure.line


def _recorders(problem: Problem) -> tuple[RecordingGame[Any, Any], Evaluate[Any] | None]:
    game = RecordingGame(problem.game, budget=MOST_CALLS)
    return game, game.watch(problem.evaluate) if problem.evaluate else None


def _attempt(run: Run, work: Callable[[], Any]) -> None:
    guard = Guard(seconds=MOST_SECONDS)
    try:
        run.answer = guard.run(work)
    except (Exception, OverBudget, SystemExit) as error:
        run.error = error
    run.printed = guard.printed


def _options(
    function: Callable[..., Any], depth: int | None, evaluate: Evaluate[Any] | None
) -> dict[str, Any]:
    """What to pass after the game and the state, going by the names of the parameters."""
    signature = inspect.signature(function)
    parameters = signature.parameters
    given = {"depth": depth, "evaluate": evaluate}
    options = {name: value for name, value in given.items() if value is not None}
    for name, widest in ("alpha", -inf), ("beta", inf):
        if name in parameters and parameters[name].default is inspect.Parameter.empty:
            options[name] = widest  # type: ignore[assignment]
    try:
        signature.bind("game", "state", **options)
    except TypeError as error:
        call = ", ".join(["game", "state", *(f"{name}=..." for name in options)])
        raise GameError(
            f"The explorer calls your function as f({call}), but that fails: {error}. "
            "A function with the parameters depth and evaluate needs explore(..., depth=...); "
            "one without them needs a game small enough to search to the end."
        ) from None
    return options
