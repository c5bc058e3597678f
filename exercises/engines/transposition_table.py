"""The check of a transposition table: it may never mislead, and it must remember."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from gamecore import Chess
from gamecore.grading.kit import Case, Mistake, Trial

GAME, BOARD = Chess("mini"), "y2k1r/pppppp/6/6/PPPPPP/Y2K1R"
ENDINGS = {"state": "w Kk", "state_again": "w Kk", "black_to_move": "b Kk", "no_castling": "w -"}
STATES = {name: GAME.parse_state(f"{BOARD} {ending} -") for name, ending in ENDINGS.items()}
STATES["other"] = GAME.start()
ON_THE_EDGE = Mistake(
    "window-edge",
    "You go wrong only when a value equals `alpha` or `beta`. That counts as outside the window.",
    when=lambda case: any(s.value in (*s[2:4], *case.steps[-1][2:4]) for s in case.stored),
)


class Search(NamedTuple):
    """A call of `store` or, with no value, of `lookup`. The state is given by name."""

    name: str
    depth: int
    alpha: float
    beta: float
    value: Any = None

    def objection(self, value: float, asked: "Search") -> str:
        """Why this result is no grounds for giving that value to the search asked about."""
        if STATES[self.name] != STATES[asked.name]:
            return "Your table answers with the result for a different state."
        if self.depth < asked.depth:
            return "Your table lets a result serve a deeper search than the one that found it."
        low = self.value if self.value > self.alpha else -inf
        high = self.value if self.value < self.beta else inf
        if low == value == high or high <= value <= asked.alpha or asked.beta <= value <= low:
            return ""
        bound = f"at most {high:g}" if low == -inf else f"at least {low:g}"
        return f"Your table knows only the bound '{bound}', which does not settle the new window."

    def again(self, **changes: Any) -> "Search":
        return self._replace(value=None, **changes)


class Exchange(Case):
    """Calls on a new table, ending in a `lookup`."""

    def __init__(self, *steps: Search) -> None:
        names = dict.fromkeys(step.name for step in steps)
        lines = [f"{name} = {GAME!r}.parse_state({STATES[name].fen()!r})" for name in names]
        lines.append("table = Table()")
        for step in steps:
            method, args = ("lookup", step[:4]) if step.value is None else ("store", step)
            lines.append(f"table.{method}({', '.join(map(str, args))})")
        super().__init__(size=len(steps), call="\n".join(lines))
        self.steps, self.stored = steps, [step for step in steps if step.value is not None]

    def smaller(self) -> Iterator["Exchange"]:
        for gap in range(len(self.steps) - 1):
            yield Exchange(*self.steps[:gap], *self.steps[gap + 1 :])


def check_table(trial: Trial) -> None:
    trial.test(trial.cases(_exchanges), partial(_judge, trial), mistakes=[ON_THE_EDGE])
    trial.summary = "Your table never misleads, and answers the questions that it has seen."


def _judge(trial: Trial, case: Exchange) -> None:
    table, asked = trial.call(), case.steps[-1]
    for name, *search, value in case.steps:
        if value is None:
            found = trial.run(table.lookup, STATES[name], *search)
        else:
            trial.run(table.store, STATES[name], *search, value)
    if found is None:
        return _judge_miss(trial, case.stored, asked)
    is_number = isinstance(found, Real) and not isinstance(found, bool)
    if not is_number or all(entry.objection(found, asked) for entry in case.stored):
        objections = (e.objection(found, asked) for e in case.stored if e.value == found)
        trial.fail(next(objections, "") or "That is not a value that was stored.", actual=found)


def _judge_miss(trial: Trial, stored: list[Search], asked: Search) -> None:
    """A miss is safe, but no table may miss a repeat of a state's latest and deepest search."""
    own = [entry for entry in stored if STATES[entry.name] == STATES[asked.name]]
    if not own or (latest := own[-1]).objection(latest.value, asked):
        return
    if latest[1:4] == asked[1:4] and all(entry.depth < latest.depth for entry in own[:-1]):
        problem = "Your table cannot answer the very search whose result it has stored."
        trial.fail(problem, expected=latest.value, actual=None)
    if len(stored) == 1 and latest[2:4] == asked[2:4]:
        trial.advise("You pass up some answers: an entry can settle a shallower search too.")
    elif len(stored) == 1 and latest.depth == asked.depth:
        trial.advise(
            "You pass up some answers. An exact value settles a search, whatever its window, and a "
            "bound settles any that it lies beyond, so keep the window out of the key."
        )


def _exchanges(rng: Random) -> Iterator[Exchange]:
    """Each kind of value against each depth, window and state, and then mixtures."""

    def search(value: float | None = None) -> Search:
        alpha, beta = sorted(rng.sample([-inf, *range(-4, 5), inf], 2))
        return Search(rng.choice(["state"] * 5 + ["other"]), rng.randrange(5), alpha, beta, value)

    entries = [Search("state", 3, 0, 5, value) for value in (4, 7, -4, 5, 0)]
    windows = [(0, 5), (2, 6), (2, 9), (-9, 9), (8, 9), (-9, -8)]
    for entry, depth, window in product(entries, [3, 4, 2], windows):
        yield Exchange(entry, Search("state", depth, *window))
    exact, deeper = entries[0], Search("state", 4, 0, 5, 2)
    yield Exchange(exact.again())
    yield from (Exchange(exact, exact.again(name=name)) for name in STATES)
    for second in (exact, entries[1]._replace(depth=4)):
        yield Exchange(deeper, second, deeper.again(beta=9))
    for count in [1, 2, 2, 3] * 100:
        stored = [search(halves / 2) for halves in rng.sample(range(-8, 9), count)]
        yield Exchange(*stored, search())
        yield Exchange(*stored, search(), rng.choice(stored).again())
