"""Put questions to a search, and fail it for what the judge finds."""

from collections.abc import Callable, Sequence
from typing import Any

from gamecore import TreeGame
from gamecore.grading.kit import NO_RETURN, Judgement, Mistake, OneOf, Trial

from .mistakes import CRASHES
from .model import Model
from .pictures import named, number, reason, solved
from .questions import Question

NOT_A_PAIR = Mistake(
    "not-a-pair",
    "Every `return` needs both: the value, so that the parent can compare, and the move that "
    "earns it (`None` where no move is tried).",
)
NOT_A_NUMBER = Mistake("not-a-number", "Here the result is just a number, with no move.")
WHOLE_PAIR = Mistake(
    "mixed-returns", "Your value is itself a pair. A child's search gives a pair: take it apart."
)
PAIR_ORDER = Mistake("pair-order", "The pair is the wrong way round: the value comes first.")
SCORES_TWICE = (
    "You score some positions more than once. Unless that is on purpose, search each child once "
    "and keep its value in a variable: work that is done twice at every ply soon adds up."
)


def check_results(
    trial: Trial, cases: Sequence[Question], mistakes: Sequence[Mistake] = ()
) -> None:
    """Fail an answer whose value or move is wrong."""

    def observe(function: Callable[..., Any], case: Question) -> Any:
        """Only what is wrong with a result, since right ones may differ."""
        answer = function(case.problem) if isinstance(function, Model) else case.attempt(trial)[0]
        found = Judgement(case.problem, answer, [])
        if not found.value_is_right:
            alpha, beta = case.problem.window
            return None if found.value is None else min(max(found.value, alpha), beta)
        return "right" if not case.wants_move or found.move_is_right else ("move", found.move)

    def judge(case: Question) -> None:
        _require_right(trial, case)

    trial.test(cases, judge, mistakes=[*mistakes, *CRASHES], observe=observe)


def check_effort(
    trial: Trial, cases: Sequence[Question], waste: Sequence[Mistake] | None = None
) -> None:
    """Fail a right result that is only luck and, given the ways to `waste` work, poor pruning."""

    def judge(case: Question) -> None:
        found = _require_right(trial, case)
        if found.unseen:
            trial.fail(
                f"Your result on this tree is right, but only by luck: you never looked at "
                f"{named(case, found.unseen)}, where other numbers would change it.",
                show=lambda: solved(case, found.unseen, "what you never looked at"),
                where=lambda: case.departure(trial, found),
            )
        if waste is not None and found.wasted:
            trial.fail(
                f"On this tree you returned {found.value}, which is right, but you looked at "
                f"{named(case, found.wasted)}, which alpha-beta skips.",
                show=lambda: solved(case, found.wasted, "what you looked at and did not need"),
                where=lambda: case.departure(trial, found),
            )

    def observe(function: Callable[..., Any], case: Question) -> set[Any]:
        if not isinstance(function, Model):
            return set(scored(case.attempt(trial)[1]))
        leaves: list[Any] = []
        function(case.problem, leaves)
        return set(leaves)

    trial.test(cases, judge, mistakes=waste or (), observe=observe)


def advise_on_repeats(trial: Trial, case: Question) -> None:
    """Tell an answer that scores a leaf of this tree more than once."""
    leaves = scored(tried(trial, case))
    if len(set(leaves)) < len(leaves):
        trial.advise(SCORES_TWICE)


def scored(found: Judgement) -> list[Any]:
    """The states that a search scored, in order and with any repeats."""
    return [call.state for call in found.calls if call.method in ("utility", "evaluate")]


def gets_wrong(trial: Trial, *cases: Question) -> bool:
    """Whether an answer fails on any of some cases that earn it only advice."""
    return not all(case.is_right(tried(trial, case)) for case in cases)


def tried(trial: Trial, case: Question) -> Judgement:
    """The judge's view of a case on which a crash costs no marks."""
    try:
        return case.attempt(trial)[1]
    except Exception:
        return Judgement(case.problem, None, [])


def _require_right(trial: Trial, case: Question) -> Judgement:
    answer, found = case.attempt(trial)
    if not case.is_right(found):
        problem, mistake = _complaint(case, answer, found)
        played = found.is_pair and found.value_is_right and _is_legal(case, found.move)
        trial.fail(
            problem,
            expected=_Expected(case),
            actual=answer,
            mistake=mistake or case.stands_for,
            why=lambda: reason(case),
            show=lambda: solved(case, [(found.move,)] if played else [], "your move"),
            where=lambda: "" if mistake else case.departure(trial, found),
        )
    return found


def _complaint(case: Question, answer: Any, found: Judgement) -> tuple[str, Mistake | None]:
    """Which rule a result breaks, and the mistake, if the result alone makes that certain."""
    shape = "a pair, `(value, move)`" if case.wants_move else "a number"
    should = f"Your function should return {shape}."
    if answer is None:
        return should, NO_RETURN
    if found.is_pair != case.wants_move:
        return should, NOT_A_PAIR if case.wants_move else NOT_A_NUMBER
    if found.is_pair and _is_reversed(case, answer):
        return should, PAIR_ORDER
    if found.value is None:
        nested = found.is_pair and isinstance(answer[0], tuple)
        return "Your value is not a number.", WHOLE_PAIR if nested else None
    where = "On this tree" if isinstance(case.game, TreeGame) else "In this position"
    if found.value_is_right:
        fault = "is not a best one" if _is_legal(case, found.move) else "is not a legal one"
        if not case.problem.solution.line:
            fault = "should be `None`"
        return f"{where} your value, {number(found.value)}, is right, but your move {fault}.", None
    return f"{where} the value is {number(_value(case))}, but yours is {number(found.value)}.", None


def _is_reversed(case: Question, pair: Any) -> bool:
    """Whether a pair is right backwards, with a value that could not be mistaken for a move."""
    backwards = Judgement(case.problem, pair[::-1], [])
    return case.is_right(backwards) and not _is_legal(case, pair[1])


def _is_legal(case: Question, move: Any) -> bool:
    return isinstance(move, int | str) and move in case.problem.moves(case.state, 0)


def _value(case: Question) -> float:
    return case.problem.view * case.problem.solution.value


def best_moves(case: Question) -> list[Any]:
    """Every move that keeps the value."""
    problem = case.problem
    return [m for m in problem.moves(case.state, 0) if problem.worth(m) == problem.solution.value]


class _Expected:
    """The right results, which are worked out only if they are shown."""

    def __init__(self, case: Question) -> None:
        self.case = case

    def __repr__(self) -> str:
        value = _value(self.case)
        pairs = OneOf((value, move) for move in best_moves(self.case) or [None])
        return repr(pairs if self.case.wants_move else value)
