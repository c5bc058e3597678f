"""The check of a transposition table: it may never mislead, and it must remember."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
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
WRONG_DEPTHS = {
    "shallower same deeper": "You use {} for a deeper search than the one that found it.",
    "same deeper": "Your test of the depth is the wrong way round for {}.",
    "deeper": "Your test of the depth is the wrong way round for {}, and refuses an equal depth.",
    "shallower": "You use {} only for a shallower search. It serves one of the same depth too.",
}
"""The searches that a table answers, by their depth beside the entry's, and what that shows."""
WRONG_PLACES = {
    "near inside far": "You use {} with any window, as if it were exact. It is only a bound, and "
    "must be held against the window of the new search.",
    "near far": "You use {} on either side of the new window, but a bound points one way only.",
    "near inside": "You hold {} against the wrong edge of the new window, and so use it inside.",
    "inside far": "You use {} just when it does not settle the search: a comparison is reversed.",
    "far": "You read {} as the opposite kind of bound.",
    "inside": "You use {} as if it were exact when it lies inside the new window.",
}
"""Where in a new window a bound is used. It belongs on the near side, where it was found."""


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

    def run(self, trial: Trial, table: Any) -> Any:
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


@dataclass
class WrongTable:
    """A table of one entry, which answers at some depths and for some places in the window."""

    depths: str
    places: str

    def store(self, *search: Any) -> None:
        self.entry = Search(*search)

    def lookup(self, *search: Any) -> bool | None:
        asked = Search(*search)
        depth = {-1: "shallower", 0: "same", 1: "deeper"}[asked.depth - self.entry.depth]
        return (depth in self.depths and asked.place(self.entry.value) in self.places) or None


EXACT, AT_LEAST, AT_MOST = (Search("state", 3, 0, 5, value) for value in (4, 7, -4))


def check_table(trial: Trial) -> None:
    def observe(make_table: Callable[[], Any], case: Exchange) -> bool:
        return case.run(trial, make_table()) is not None

    judge = partial(_judge, trial)
    for entry in (EXACT, AT_LEAST, AT_MOST):
        cases = trial.cases(partial(_each_depth_and_place, entry))
        trial.test(cases, judge, mistakes=list(_wrong_tables(entry)), observe=observe)
    absent = [Mistake("missing-key", TIPS["missing-key"], Raised(e)) for e in (KeyError, TypeError)]
    trial.test([Exchange(EXACT.again())], judge, mistakes=absent)
    trial.test(trial.cases(_one_rule_each), judge)
    trial.test(trial.cases(_at_random), judge)
    trial.summary = "Your table never misleads, and answers the questions that it has seen."


def _judge(trial: Trial, case: Exchange) -> None:
    value, asked, cause = case.run(trial, trial.call()), case.asked, case.cause
    usable = [entry for entry in case.stored if entry.allows(entry.value, asked)]
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if value is None and usable and case.is_owed():
        problem = "Your table cannot answer the very search whose result it has stored."
    elif value is None or (is_number and any(entry.allows(value, asked) for entry in case.stored)):
        if value is None and usable and len(case.stored) == 1:
            _advise(trial, usable[0], asked)
        return
    else:
        problem = "Your table gives an answer that it has no grounds for."
        if not is_number or (usable and len(case.stored) == 1) or (not case.stored and not value):
            cause = "not-a-value"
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


def _wrong_tables(entry: Search) -> Iterator[Mistake]:
    near = entry.place(entry.value)
    far, name = (
        "below" if near == "above" else "above",
        f"a result of '{KINDS[near]} {entry.value}'",
    )
    tips = {key.replace("near", near).replace("far", far): tip for key, tip in WRONG_PLACES.items()}
    if entry is EXACT:
        tips = dict.fromkeys(["above", "below", "above below"], "You treat {} as a mere bound.")
    for (depths, tip), places in product(WRONG_DEPTHS.items(), [near, " ".join(KINDS), *tips]):
        yield Mistake("wrong-depth", tip.format(name), partial(WrongTable, depths, places))
    for (places, tip), depths in product(tips.items(), ["shallower same", "same"]):
        yield Mistake("wrong-bound", tip.format(name), partial(WrongTable, depths, places))
    never = f"`lookup` never gives back {name}: it misses what `store` keeps for that kind."
    yield Mistake("forgets", never, partial(WrongTable, "", ""))


def _each_depth_and_place(entry: Search, rng: Random) -> Iterator[Exchange]:
    around = [(entry.value + low, entry.value + high) for low, high in [(-5, -1), (-5, 2), (1, 4)]]
    for depth, window in product([3, 4, 2], [(entry.alpha, entry.beta), *around]):
        yield Exchange(entry, Search("state", depth, *window))


def _one_rule_each(rng: Random) -> Iterator[Exchange]:
    """A table that has passed the cases before these can fail each in only one way."""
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
