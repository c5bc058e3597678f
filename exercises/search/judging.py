"""Put questions to a search, and fail it for what the judge finds."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from gamecore import TreeGame
from gamecore.grading.kit import NO_RETURN, Judgement, Mistake, OneOf, Raised, Trial

from .pictures import named, number, reason, solved
from .questions import Question
from .tips import mistake

CRASHES = [
    mistake("one-game", Raised(Exception, "no attribute '(board|children)'|non-iterable OwnState")),
    mistake("no-base-case", Raised(ValueError, "empty")),
]


def check_results(
    trial: Trial, cases: Sequence[Question], mistakes: Sequence[Mistake] = ()
) -> None:
    """Fail an answer whose value or move is wrong. A mistake's model is given the problem."""

    def observe(function: Callable[..., Any], case: Question) -> Any:
        """Only what is wrong with a result, since right ones may differ."""
        answer = case.attempt(trial)[0] if function == trial.call else function(case.problem)
        found, (alpha, beta) = Judgement(case.problem, answer, []), case.bounds
        if not found.value_is_right:
            return None if found.value is None else min(max(found.value, alpha), beta)
        return "right" if not case.wants_move or found.move_is_right else ("move", found.move)

    def judge(case: Question) -> None:
        _require_right(trial, case)

    trial.test(cases, judge, mistakes=[*mistakes, *CRASHES], observe=observe)


def check_effort(trial: Trial, cases: Sequence[Question], waste: Sequence[Mistake] = ()) -> None:
    """Fail a right result that is only luck and, given the ways to `waste` work, poor pruning."""

    def judge(case: Question) -> None:
        found = _require_right(trial, case)
        if lines := found.unseen:
            fault, rest = "you never looked at", "where other numbers would change the value"
        elif waste and (lines := found.wasted):
            fault, rest = "you looked at", "which alpha-beta skips"
        else:
            return
        trial.fail(
            f"On this tree you returned {found.value}, which is right, but {fault} "
            f"{named(case, lines)}, {rest}.",
            show=lambda: solved(case, lines, named(case, lines)),
            where=lambda: case.departure(trial, found),
        )

    def leaves_scored(function: Callable[..., Any], case: Question) -> set[Any]:
        if function == trial.call:
            return set(_scored(case.attempt(trial)[1]))
        leaves: list[Any] = []
        function(case.problem, leaves)
        return set(leaves)

    def observe(function: Callable[..., Any], case: Question) -> list[set[Any]]:
        """Searches that never prune differ in what they do with a window, if they take one."""
        windows = [(-3, 4)] if "beta" in inspect.signature(trial.answer).parameters else []
        return [leaves_scored(function, replace(case, window=w)) for w in [case.window, *windows]]

    trial.test(cases, judge, mistakes=waste, observe=observe)


def tried(trial: Trial, case: Question) -> Judgement:
    """The judge's view of a case that earns only advice, so that a crash costs no marks."""
    try:
        return case.attempt(trial)[1]
    except Exception:
        return Judgement(case.problem, None, [])


def advise_on_repeats(trial: Trial, case: Question) -> None:
    """Tell an answer that scores a leaf of this tree more than once."""
    leaves = _scored(tried(trial, case))
    if len(set(leaves)) < len(leaves):
        trial.advise(
            "You score some positions more than once. Unless that is on purpose, keep each child's "
            "value in a variable: work that is done twice at every ply soon adds up."
        )


def _scored(found: Judgement) -> list[Any]:
    return [call.state for call in found.calls if call.method in ("utility", "evaluate")]


def _require_right(trial: Trial, case: Question) -> Judgement:
    answer, found = case.attempt(trial)
    if case.is_right(found):
        return found
    value = case.problem.view * case.problem.solution.value
    pairs = OneOf((value, move) for move in case.best_moves() or [None])
    shape = "a pair, `(value, move)`" if case.wants_move else "a number"
    known = _evident_mistake(case, answer, found)
    is_readable = found.value is not None and found.is_pair == case.wants_move
    is_blunder = found.value_is_right and _is_legal(case, found.move)
    trial.fail(
        _complaint(case, found, value) if is_readable else f"Your function should return {shape}.",
        expected=pairs if case.wants_move else value,
        actual=answer,
        mistake=known or (mistake(case.stands_for) if case.stands_for else None),
        why=lambda: reason(case),
        show=lambda: solved(case, [(found.move,)] if is_blunder else [], "your move"),
        where=lambda: case.departure(trial, found) if is_readable and not known else "",
    )


def _evident_mistake(case: Question, answer: Any, found: Judgement) -> Mistake | None:
    """The mistake that one wrong result is enough to show, if any."""
    if answer is None:
        return NO_RETURN
    if not case.wants_move and any(call.method == "utility" for call in found.calls):
        return mistake("not-score")
    if isinstance(answer, list) and not case.wants_move:
        return None  # it may be a part of the tree, rather than a value with a move
    if found.is_pair != case.wants_move:
        return mistake("not-a-pair" if case.wants_move else "not-a-number")
    if found.is_pair and isinstance(answer[0], tuple):
        return mistake("whole-pair")
    is_reversed = found.is_pair and case.is_right(Judgement(case.problem, answer[::-1], []))
    return mistake("pair-order") if is_reversed and not _is_legal(case, found.move) else None


def _complaint(case: Question, found: Judgement, value: float) -> str:
    where = "On this tree" if isinstance(case.game, TreeGame) else "In this position"
    if not found.value_is_right:
        return f"{where} the value is {number(value)}, but yours is {number(found.value or 0)}."
    fault = "is not a best one" if _is_legal(case, found.move) else "is not a legal one"
    fault = fault if case.best_moves() else "should be `None`"
    return f"{where} your value, {number(value)}, is right, but your move {fault}."


def _is_legal(case: Question, move: Any) -> bool:
    return isinstance(move, int | str) and move in case.problem.moves(case.state, 0)
