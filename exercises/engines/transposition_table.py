"""The check of a transposition table: it may never mislead, and it must remember."""

from collections.abc import Iterator
from functools import partial
from math import inf
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from gamecore import Chess
from gamecore.grading.kit import Case, Mistake, Raised, Trial

GAME, BOARD = Chess("mini"), "y2k1r/pppppp/6/6/PPPPPP/Y2K1R"
STATES = {
    "state": GAME.parse_state(f"{BOARD} w Kk -"),
    "state_again": GAME.parse_state(f"{BOARD} w Kk -"),
    "black_to_move": GAME.parse_state(f"{BOARD} b Kk -"),
    "no_castling": GAME.parse_state(f"{BOARD} w - -"),
    "other": GAME.start(),
}
KINDS = {"below": "at most", "inside": "exactly", "above": "at least"}
TIPS = {
    "missing-key": "A state may not be in the table yet. Look before you take its entry apart.",
    "not-a-value": "That is not the value that was stored. Return that alone, or else `None`.",
    "forgets": "`lookup` misses what `store` keeps for this kind of value. The two must agree on "
    "the key, on the kind, and on which way that kind points.",
    "same-depth": "You use an entry only for a shallower search. It serves its own depth too.",
    "too-shallow": "Your test of the depth lets this entry serve a deeper search than the one that "
    "found it. Every kind of value serves only its own depth, or less.",
    "bound-as-exact": "You use a bound that lies inside the new window, as if it were exact. Hold "
    "'at least' against the new search's `beta`, and 'at most' against its `alpha`.",
    "wrong-way": "You use a bound as if it pointed the other way. Its kind says which edge of the "
    "new window it must pass.",
    "partial-key": "Two positions that differ share an entry. Use the whole state as the key.",
    "identity-key": "An equal state must find the same entry. Use the state itself as the key.",
    "window-edge": "You take a value equal to `alpha` or `beta` to be exact, but it is a bound.",
    "bound-on-the-edge": "A bound that just equals the window's edge settles the search too.",
    "zero-is-false": "You lose a result that holds a 0, which Python counts as false.",
    "lookup-alters": "Looking an entry up removes it or changes it. It must stay as it is.",
    "one-entry": "Storing one position loses another's entry. The table must keep them all.",
    "never-replaced": "A second, deeper result for a position is lost. It replaces the first.",
    "results-mixed": "You mix two results for one position. A value keeps its own depth and kind.",
}


class Search(NamedTuple):
    """A call of `store` or, with no value, of `lookup`. The state is given by name."""

    name: str
    depth: int
    alpha: float
    beta: float
    value: Any = None

    def place(self, value: float) -> str:
        return "below" if value <= self.alpha else "above" if value >= self.beta else "inside"

    def allows(self, value: float, asked: "Search") -> bool:
        """Whether this result is grounds for giving that value to the search asked about."""
        low = self.value if self.value > self.alpha else -inf
        high = self.value if self.value < self.beta else inf
        is_safe = low == value == high or high <= value <= asked.alpha or asked.beta <= value <= low
        return is_safe and STATES[self.name] == STATES[asked.name] and self.depth >= asked.depth

    def again(self, **changes: Any) -> "Search":
        return self._replace(value=None, **changes)

    def __str__(self) -> str:
        kind = KINDS[self.place(self.value)]
        return f"at depth {self.depth}, `{self.name}` is worth {kind} {self.value:g}"


class Exchange(Case):
    """Calls on a new table, ending in a `lookup`. `cause` is the fault if this case alone fails."""

    def __init__(self, *steps: Search, cause: str = "") -> None:
        names = dict.fromkeys(step.name for step in steps)
        lines = [f"{name} = {GAME!r}.parse_state({STATES[name].fen()!r})" for name in names]
        lines.append("table = Table()")
        for step in steps:
            method, args = ("lookup", step[:4]) if step.value is None else ("store", step)
            lines.append(f"table.{method}({', '.join(map(str, args))})")
        super().__init__(size=len(steps), call="\n".join(lines))
        self.steps, self.cause, self.asked = steps, cause, steps[-1]
        self.stored = [step for step in steps if step.value is not None]

    def smaller(self) -> Iterator["Exchange"]:
        for gap in range(len(self.steps) - 1):
            yield Exchange(*self.steps[:gap], *self.steps[gap + 1 :], cause=self.cause)

    def run(self, trial: Trial) -> Any:
        table = trial.call()
        for name, *search, value in self.steps:
            if value is None:
                found = trial.run(table.lookup, STATES[name], *search)
            else:
                trial.run(table.store, STATES[name], *search, value)
        return found

    def is_owed(self) -> bool:
        """Whether it repeats its state's latest search, and the deepest. No table may miss that."""
        *earlier, latest = [s for s in self.stored if STATES[s.name] == STATES[self.asked.name]]
        return latest[1:4] == self.asked[1:4] and all(s.depth < latest.depth for s in earlier)


EXACT, AT_LEAST, AT_MOST = (Search("state", 3, 0, 5, value) for value in (4, 7, -4))


def check_table(trial: Trial) -> None:
    judge = partial(_judge, trial)
    absent = [Mistake("missing-key", TIPS["missing-key"], Raised(e)) for e in (KeyError, TypeError)]
    trial.test([Exchange(EXACT.again())], judge, mistakes=absent)
    trial.test([*_one_rule_each(), *trial.cases(_at_random)], judge)
    trial.summary = "Your table never misleads, and answers the questions that it has seen."


def _judge(trial: Trial, case: Exchange) -> None:
    value, asked, cause = case.run(trial), case.asked, case.cause
    usable = [entry for entry in case.stored if entry.allows(entry.value, asked)]
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if value is None and usable and case.is_owed():
        problem = "Your table cannot answer the very search whose result it has stored."
        shallower = Exchange(*case.steps[:-1], asked.again(depth=asked.depth - 1))
        cause = cause if cause != "forgets" or shallower.run(trial) is None else "same-depth"
    elif value is None or (is_number and any(entry.allows(value, asked) for entry in case.stored)):
        if value is None and usable and len(case.stored) == 1:
            _advise(trial, usable[0], asked)
        return
    else:
        problem = "Your table gives an answer that it has no grounds for."
        plausible = [number for s in case.stored for number in (s.value, asked.alpha, asked.beta)]
        cause = cause if is_number and value in plausible else "not-a-value"
    trial.fail(
        problem,
        expected=usable[-1].value if usable else None,
        actual=value,
        why=lambda: f"It knows {' and '.join(f'that {s}' for s in case.stored) or 'nothing yet'}.",
        mistake=Mistake(cause, TIPS[cause]) if cause else None,
    )


def _advise(trial: Trial, entry: Search, asked: Search) -> None:
    """For a table that is safe, but makes the search repeat its work."""
    if entry[2:4] == asked[2:4]:
        trial.advise("You pass up some answers: an entry can settle a shallower search too.")
    elif entry.depth == asked.depth:
        trial.advise(
            "You pass up some answers. An exact value settles a search, whatever its window, and a "
            "bound settles any that it lies beyond, so keep the window out of the key."
        )


def _one_rule_each() -> Iterator[Exchange]:
    """A table that has passed the cases before it can fail each of these in only one way."""
    for window in ({"alpha": 2, "beta": 6}, {"alpha": 2, "beta": 9}):  # the lesson's examples
        yield Exchange(AT_LEAST, AT_LEAST.again(**window), cause="bound-as-exact")
    for entry in (EXACT, AT_LEAST, AT_MOST):
        yield Exchange(entry, entry.again(depth=4), cause="too-shallow")
        yield Exchange(entry, entry.again(alpha=-9, beta=9), cause="bound-as-exact")
        for window in ({"alpha": 8, "beta": 9}, {"alpha": -9, "beta": -8}):
            yield Exchange(entry, entry.again(**window), cause="wrong-way")
        yield Exchange(entry, entry.again(), cause="forgets")
        yield Exchange(entry, entry.again(depth=2))
    yield Exchange(EXACT.again())  # nothing is left over from the other tables
    for name in ("other", "black_to_move", "no_castling"):
        yield Exchange(EXACT, EXACT.again(name=name), cause="partial-key")
    yield Exchange(EXACT, EXACT.again(name="state_again"), cause="identity-key")
    for entry in (Search("state", 3, 1, 6, 1), Search("state", 3, 1, 6, 6)):
        yield Exchange(entry, entry.again(alpha=-9, beta=9), cause="window-edge")
        yield Exchange(entry, entry.again(), cause="bound-on-the-edge")
    for entry in (Search("state", 3, -1, 5, 0), EXACT._replace(depth=0)):
        yield Exchange(entry, entry.again(), cause="zero-is-false")
    for first in (EXACT.again(), EXACT.again(depth=4)):
        yield Exchange(EXACT, first, EXACT.again(), cause="lookup-alters")
    yield Exchange(EXACT, AT_LEAST._replace(name="other"), EXACT.again(), cause="one-entry")
    deeper = EXACT._replace(depth=4, value=2)
    yield Exchange(EXACT, deeper, deeper.again(), cause="never-replaced")
    for second in (EXACT, AT_LEAST._replace(depth=4)):
        yield Exchange(deeper, second, deeper.again(beta=9), cause="results-mixed")


def _at_random(rng: Random) -> Iterator[Exchange]:
    def search(value: float | None = None) -> Search:
        alpha, beta = sorted(rng.sample([-inf, *range(-4, 5), inf], 2))
        return Search(rng.choice(["state"] * 5 + ["other"]), rng.randrange(5), alpha, beta, value)

    for count in [1, 2, 2, 3] * 100:
        stored = [search(halves / 2) for halves in rng.sample(range(-8, 9), count)]
        yield Exchange(*stored, search())
        yield Exchange(*stored, search(), rng.choice(stored).again())
