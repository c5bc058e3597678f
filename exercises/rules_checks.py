"""Check a game that the learner wrote, one method at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from gamecore import MAX, MIN
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial

METHODS = ("start", "player", "moves", "play", "utility")
FROM_THE_STATE = Mistake(
    "ignores-state",
    "A search jumps about the tree, so the game object cannot keep track of where play has got "
    "to. Everything that changes must be read from the `state` that the method is given.",
    like=lambda setup, state: MAX,
)
WRONG_PLAYER = Mistake(
    "wrong-player",
    "That is the player who has just moved. `player` says who moves next.",
    like=lambda setup, state: MIN if state.player == MAX else MAX,
)
NOT_A_LIST = Mistake(
    "not-a-list", "Return a list: a search needs to count the moves, and to go over them again."
)
MUTABLE = Mistake(
    "mutable-state",
    "A state must not hold a list, or it could be changed and could not go in a set. "
    "`tuple(...)` turns a list into a tuple.",
)


class RulesCheck:
    """Compares the methods of the learner's class with the rules.

    A case's arguments are a set-up (the arguments of the class), then those of the method.
    The states in them are the checks' own, of the named tuple `kind`; the learner's method is
    given the same fields in the notebook's class.
    """

    def __init__(self, trial: Trial, kind: Any, draw: Callable[[Any], Any]) -> None:
        self.trial, self.kind, self.draw = trial, kind, draw
        self._class = trial.answer
        self._games: dict[Any, Any] = {}

    def case(self, method: str, setup: tuple[Any, ...], *args: Any, size: float = 0) -> Case:
        """A call of one method, with code that the learner can paste."""
        made = ", ".join(getattr(part, "__name__", None) or repr(part) for part in setup)
        lines = [f"game = {self.trial.name}({made})"]
        if args:
            lines.append(f"state = {self.kind.__name__}{tuple(args[0])}")
        words = ["state", *map(repr, args[1:])] if args else []
        lines.append(f"game.{method}({', '.join(words)})")
        show = self.draw(args[0]) if args else None
        return Case(setup, *args, call="\n".join(lines), show=show, size=size)

    def compare(
        self,
        method: str,
        cases: Sequence[Case],
        expected: Callable[..., Any],
        *,
        mistakes: Sequence[Mistake] = (),
        why: Callable[..., str] | None = None,
    ) -> None:
        """Fail on the first case where `method` differs from `expected(*case.args)`."""
        trial = self.trial

        def observe(function: Callable[..., Any], case: Case) -> Any:
            result = function(*case.args)
            if method == "moves" and isinstance(result, list | tuple):
                return sorted(result, key=repr)
            return result

        trial.answer = lambda setup, *args: self.ask(method, setup, *args)
        for case in trial.each(cases):
            actual, wanted = observe(trial.call, case), observe(expected, case)
            self._check_kind(method, actual)
            if actual != wanted:
                mistake = trial.diagnose(cases, mistakes, observe)
                self._fail(method, case, wanted, actual, mistake, why(*case.args) if why else "")

    def ask(self, method: str, setup: tuple[Any, ...], *args: Any) -> Any:
        """Call a method of the learner's game, which is made once for each set-up."""
        if setup not in self._games:
            self._games[setup] = self._class(*setup)
        game = self._games[setup]
        if missing := [name for name in METHODS if not hasattr(game, name)]:
            tip = "Keep all five methods, indented inside the class."
            self.trial.fail(f"It has no `{missing[0]}` method.", mistake=Mistake("no-method", tip))
        if args:
            args = (type(game.start())(*args[0]), *args[1:])
        return getattr(game, method)(*args)

    def _check_kind(self, method: str, actual: Any) -> None:
        fail, name = self.trial.fail, self.kind.__name__
        if actual is None:
            fail(f"`{method}` gave back nothing.", mistake=NO_RETURN)
        if method == "moves" and not isinstance(actual, list):
            fail("`moves` did not give back a list.", actual=actual, mistake=NOT_A_LIST)
        if method not in ("start", "play"):
            return
        if getattr(actual, "_fields", None) != self.kind._fields:
            tip = f"A state has two parts. Make it with `{name}({', '.join(self.kind._fields)})`."
            problem = f"`{method}` did not give back a `{name}`."
            fail(problem, actual=actual, mistake=Mistake("not-a-state", tip))
        try:
            hash(actual)
        except TypeError:
            fail(f"The state from `{method}` is not hashable.", actual=actual, mistake=MUTABLE)

    def _fail(
        self, method: str, case: Case, wanted: Any, actual: Any, mistake: Mistake | None, why: str
    ) -> None:
        problem = f"`{method}` is wrong here."
        if done := METHODS[: METHODS.index(method)]:
            problem += f" (So far so good: {', '.join(f'`{name}`' for name in done)}.)"
        if method in ("start", "play") and actual[0] == wanted[0]:
            problem += " The position is right, but not the player to move."
            wanted, actual = wanted.player, actual.player
        elif method in ("start", "play"):
            pictures = [(case.show, "Before"), (self.draw(wanted), "Expected")]
            pictures.append((self._draw_theirs(actual), "Yours"))
            show = [Picture(subject, caption) for subject, caption in pictures if subject]
            self.trial.fail(problem, mistake=mistake, why=why, show=show)
        self.trial.fail(problem, expected=wanted, actual=actual, mistake=mistake, why=why)

    def _draw_theirs(self, state: Any) -> Any:
        """A wrong state may be too wrong to draw."""
        try:
            return self.draw(self.kind(*state))
        except Exception:
            return repr(state)
