"""The first wrong call of a recursive function, found by asking the specification about each."""

import copy
import inspect
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from gamecore.diagnosis.cases import Case, Function, fresh_arguments, same, short

MOST_CALLS = 300


def first_wrong_call(function: Function, case: Case, expected: Function) -> str:
    """A sentence on the first inner call to return a wrong result, or nothing if there is none.

    Only calls with no arguments beyond the exercise's own can be judged.
    """
    inner = inspect.unwrap(function)
    if not inspect.isfunction(inner) or inner.__code__.co_argcount != len(case.args):
        return ""
    code = inner.__code__
    begun: list[list[Any]] = []
    ended: list[tuple[list[Any], Any]] = []

    def watch(frame: FrameType, event: str, result: Any) -> None:
        if frame.f_code is code and event == "call" and len(ended) < MOST_CALLS:
            args = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
            begun.append(fresh_arguments(Case(*args)))
        elif frame.f_code is code and event == "return" and len(ended) < MOST_CALLS:
            ended.append((begun.pop(), copy.copy(result)))

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        function(*fresh_arguments(case))
    finally:
        sys.setprofile(previous)
    for args, result in ended[:-1]:
        with suppress(Exception):  # the specification need not cover what the learner passes down
            if not same(result, right := expected(*fresh_arguments(Case(*args)))):
                call = f"{code.co_name}({', '.join(map(short, args))})"
                return (
                    f"It first goes wrong in the inner call `{call}`, which gives "
                    f"`{short(result)}` and should give `{short(right)}`."
                )
    return ""
