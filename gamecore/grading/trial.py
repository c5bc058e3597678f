"""One answer on trial: what a check uses to call it, judge it and explain the verdict."""

import copy
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any, NoReturn, TypeVar

from gamecore.grading.cases import Case, Mistake, same, short
from gamecore.grading.result import Finding, Picture
from gamecore.grading.shortcuts import Shortcuts
from gamecore.jobs.guard import Guard

AnyCase = TypeVar("AnyCase", bound=Case)
Function = Callable[..., Any]
UNSAID: Any = object()
CASES_DIAGNOSED = 60
CHECKS_OWN_SECONDS = 10

NO_RETURN = Mistake(
    "no-return", "Your function gave back `None`. Does every path reach a `return`?"
)
CHANGED_ARGUMENT = Mistake(
    "changed-argument", "The caller still needs the original. Work on a copy, and return that."
)


class Verdict(BaseException):
    """Ends a check with a failure. The learner's `except Exception` does not catch it."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(frozen=True)
class Raised:
    """The behaviour of a function that crashed."""

    kind: type


class Trial:
    """What a check is given. A check that returns has passed."""

    def __init__(
        self,
        answer: Any,
        *,
        name: str,
        seeds: Sequence[str],
        guard: Guard,
        shortcuts: Shortcuts,
        seconds: float,
    ) -> None:
        self.answer = answer
        self.name = name
        self.case: Case | None = None
        """The case being tried, which feedback shows if the answer fails, crashes or hangs."""
        self.suspect: Mistake | None = None
        """The likely mistake, should the answer crash or hang on this case."""
        self.advice: list[str] = []
        self.summary = ""
        """What feedback says after "passed"."""
        self.progress: tuple[str, float] | None = None
        self._seeds, self._guard, self._shortcuts, self._seconds = seeds, guard, shortcuts, seconds

    def randoms(self) -> list[Random]:
        """A seeded source for the visible cases, and a second if the instructor gave a seed."""
        return [Random(seed) for seed in self._seeds]

    def cases(self, make: Callable[[Random], Iterable[AnyCase]]) -> list[AnyCase]:
        """The visible cases, smallest first, then further ones from the instructor's seed."""
        found = []
        for further, rng in enumerate(self.randoms()):
            for case in sorted(make(rng), key=lambda case: case.size):
                case.further = bool(further)
                found.append(case)
        return found

    def each(self, cases: Iterable[AnyCase]) -> Iterator[AnyCase]:
        """Go through cases, so that feedback shows the one that fails."""
        for case in cases:
            self.case = case
            yield case
        self.case = None

    def call(self, *args: Any, **options: Any) -> Any:
        """Call the answer, with a fresh time limit and with shortcuts refused."""
        try:
            return self.run(self.answer, *args, **options)
        except TypeError:
            self._check_signature(args, options)
            raise

    def run(self, function: Function, *args: Any, **options: Any) -> Any:
        """Call some other part of the answer, such as a method, in the same way."""
        self._guard.renew(self._seconds)
        with self._shortcuts.refused():
            result = function(*args, **options)
        self._guard.renew(CHECKS_OWN_SECONDS)
        return result

    def compare(
        self,
        cases: Sequence[Case],
        expected: Function,
        *,
        mistakes: Sequence[Mistake] = (),
        why: Callable[..., str] | None = None,
        through: Function | None = None,
        unchanged: bool = False,
    ) -> None:
        """Fail on the first case where the answer differs from `expected(*case.args)`.

        `why(*case.args)` says why the expected answer is right. `through(function, *case.args)`
        replaces the plain call of the answer and of each mistake, to tidy up or measure what it
        does. With `unchanged`, the answer may not alter a list or dict that it is given.
        """
        use = through or (lambda function, *args: function(*args))

        def observe(function: Function, case: Case) -> Any:
            return use(function, *map(_fresh, case.args))

        for case in self.each(cases):
            args = list(map(_fresh, case.args))
            try:
                actual = use(self.call, *args)
            except Exception:
                self.suspect = self.diagnose(cases, mistakes, observe)
                raise
            if unchanged and args != list(case.args):
                self.fail("Your function changed what it was given.", mistake=CHANGED_ARGUMENT)
            if not same(actual, wanted := expected(*case.args)):
                mistake = self.diagnose(cases, mistakes, observe)
                self.fail(
                    "Here is the smallest case that it gets wrong.",
                    expected=wanted,
                    actual=actual,
                    why=why(*case.args) if why else "",
                    mistake=mistake or (NO_RETURN if actual is None else None),
                )

    def diagnose(
        self,
        cases: Sequence[AnyCase],
        mistakes: Iterable[Mistake],
        observe: Callable[[Function, AnyCase], Any],
    ) -> Mistake | None:
        """The first mistake that behaves as the answer does, on the current case and others.

        `observe(function, case)` is how a function behaves: usually what it returns.
        """

        def behaviour(function: Function, case: Any) -> Any:
            try:
                return observe(function, case)
            except Exception as error:
                return Raised(type(error))

        visible = [case for case in cases if not case.further]
        sample = visible[:: len(visible) // CASES_DIAGNOSED + 1]
        suspects = [mistake for mistake in mistakes if callable(mistake.like)]
        current = self.case
        tried: list[Case] = [current, *sample] if current else [*sample]
        for case in self.each(tried):
            if suspects:
                seen = behaviour(self.call, case)
                suspects = [m for m in suspects if same(seen, behaviour(m.like, case))]
        self.case = current
        return suspects[0] if suspects else None

    def expect(self, value: Any, *, mistakes: Sequence[Mistake] = (), show: Any = None) -> None:
        """Fail unless an answer that is a value equals this one, which is not revealed."""
        if same(self.answer, value):
            return
        known = next((m for m in mistakes if same(self.answer, m.like)), None)
        wrong_kind = isinstance(value, Real) and not isinstance(self.answer, Real)
        problem = "The answer should be a number." if wrong_kind else "That is not the answer."
        self.fail(problem, actual=self.answer, mistake=known, show=show)

    def fail(
        self,
        problem: str,
        *,
        mistake: Mistake | None = None,
        expected: Any = UNSAID,
        actual: Any = UNSAID,
        why: str = "",
        show: Any = None,
    ) -> NoReturn:
        """End the check. `show` is a picture or a list of them, in place of the case's own."""
        values = (("Expected", expected), ("Yours", actual))
        facts = [(label, short(value)) for label, value in values if value is not UNSAID]
        raise Verdict(self.finding(problem, mistake, facts, why=why, show=show))

    def advise(self, advice: str) -> None:
        """Tell an answer that passes how it could be better."""
        if advice not in self.advice:
            self.advice.append(advice)

    def report(self, text: str, fraction: float) -> None:
        """Show how far a long check has come."""
        self.progress = text, fraction

    def finding(
        self,
        problem: str,
        mistake: Mistake | None,
        facts: Sequence[tuple[str, str]],
        *,
        why: str = "",
        show: Any = None,
    ) -> Finding:
        """A failure on the current case."""
        if case := self.case:
            show = case.show if show is None else show
            if case.args or case.call:
                facts = [("Call", case.code(self.name)), *facts]
            if case.further:
                problem += " (This is one of the further cases used for grading.)"
        subjects = [] if show is None else show if isinstance(show, list) else [show]
        return Finding(
            summary=problem,
            pictures=[s if isinstance(s, Picture) else Picture(s) for s in subjects],
            facts=facts,
            why=why,
            mistake=mistake.id if mistake else "",
            tip=mistake.tip if mistake else "",
        )

    def _check_signature(self, args: Sequence[Any], options: dict[str, Any]) -> None:
        try:
            inspect.signature(self.answer).bind(*args, **options)
        except ValueError:  # a built-in function may have no signature to check
            pass
        except TypeError as error:
            tip = "Keep the parameters that the exercise gave. Any that you add needs a default."
            problem = f"The check could not call `{self.name}`: {error}."
            self.fail(problem, mistake=Mistake("signature", tip))


def _fresh(argument: Any) -> Any:
    """A copy of an argument that a function could change."""
    return copy.deepcopy(argument) if isinstance(argument, list | dict | set) else argument
