"""The check of a transposition table: it may never mislead, and it must remember."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from gamecore import Chess
from gamecore.grading.kit import Case, Mistake, Picture, Trial, random_states, same

GAME = Chess("mini")
BOARD = "y2k1r/pppppp/6/6/PPPPPP/Y2K1R"
NAMES = {
    "state": GAME.parse_state(f"{BOARD} w Kk -"),
    "black_to_move": GAME.parse_state(f"{BOARD} b Kk -"),
    "no_castling": GAME.parse_state(f"{BOARD} w - -"),
    "other": GAME.start(),
}

BOUND_AS_EXACT = Mistake(
    "bound-as-exact",
    "A value outside the window that it was searched with is only a bound. Record which kind "
    "of value it is, and use a bound only when it falls outside the new window too.",
)
EDGE = Mistake("window-edge", "A value equal to `alpha` or `beta` is a bound too, not exact.")
ON_THE_EDGE = Mistake(
    "bound-on-the-edge",
    "A bound that just reaches the edge of the window settles the search too. Look at your `<` "
    "and `>`.",
)
KEY = Mistake(
    "partial-key",
    "Two different positions share an entry. The side to move and the castling rights are part "
    "of a position, so use the whole state as the key.",
)
SHARED = Mistake(
    "shared-table",
    "A new `Table` knows what an old one stored, perhaps for another game or evaluation. Make "
    "the dictionary in `__init__`, one for each table.",
)


class Stored(NamedTuple):
    """The arguments of one call to `store`, with the state by name."""

    name: str
    depth: int
    alpha: float
    beta: float
    value: float

    def allows(self, value: Any, alpha: float, beta: float) -> bool:
        """Whether this result justifies that answer to a search with the window given."""
        if not isinstance(value, int | float):
            return False
        low = self.value if self.value > self.alpha else -inf
        high = self.value if self.value < self.beta else inf
        return low == value == high or high <= value <= alpha or beta <= value <= low

    def meaning(self) -> str:
        kind = "at most" if self.value <= self.alpha else "exactly"
        kind = "at least" if self.value >= self.beta else kind
        return f"at depth {self.depth}, `{self.name}` is worth {kind} {self.value:g}"


class Exchange(Case):
    """Some calls to `store`, then one to `lookup`."""

    def __init__(self, stored: Sequence[Stored], *asked: Any, size: float) -> None:
        self.stored, self.asked = stored, asked
        lines = [f"table.store({', '.join(map(str, entry))})" for entry in stored]
        lines = ["table = Table()", *lines, f"table.lookup({', '.join(map(str, asked))})"]
        names = dict.fromkeys([*(entry.name for entry in stored), asked[0]])
        lines[:0] = [f"{name} = {GAME!r}.parse_state({NAMES[name].fen()!r})" for name in names]
        show = [Picture(NAMES[n], f"`{n}`") for n in names if len(names) > 1]
        super().__init__(size=size, call="\n".join(lines), show=show)

    def run(self, trial: Trial) -> Any:
        table = trial.call()
        for name, *rest in self.stored:
            trial.run(table.store, NAMES[name], *rest)
        name, *rest = self.asked
        return trial.run(table.lookup, GAME.parse_state(NAMES[name].fen()), *rest)

    def relevant(self) -> list[Stored]:
        name, depth, *_ = self.asked
        return [entry for entry in self.stored if entry.name == name and entry.depth >= depth]


def exchanges(rng: Random) -> Iterator[Exchange]:
    low, high, depth = rng.randint(-9, -3), rng.randint(4, 9), rng.randint(2, 5)
    exact = Stored("state", depth, low, high, 2)
    yield Exchange([exact], *exact[:4], size=0)
    yield Exchange([], *exact[:4], size=1)
    for name in list(NAMES)[:0:-1]:
        yield Exchange([exact], name, depth, low, high, size=2)
    yield Exchange([exact], "state", depth + 1, low, high, size=3)
    yield Exchange([exact], "state", depth - 1, low, high, size=3)
    for size, value in enumerate((0, high + 2, low - 2, high, low), 4):
        entry = exact._replace(value=value)
        yield Exchange([entry], *entry[:4], size=size)
        yield Exchange([entry], "state", depth, -inf, inf, size=size)
        for _ in range(30):
            window = sorted(rng.sample(range(value - 4, value + 5), 2))
            yield Exchange([entry], "state", depth, *window, size=10)
    deeper, elsewhere = Stored("state", depth + 1, low, high, 3), Stored("other", depth, -9, 9, 1)
    for stored in ([exact, deeper], [deeper, exact], [exact, elsewhere], [elsewhere, exact]):
        for entry in stored:
            yield Exchange(stored, *entry[:4], size=11)


def check_table(trial: Trial) -> None:
    for case in trial.each(trial.cases(exchanges)):
        try:
            value = case.run(trial)
        except KeyError:
            trial.suspect = Mistake("missing-key", "A position may not be in the table yet.")
            raise
        name, depth, alpha, beta = case.asked
        usable = [e for e in case.relevant() if e.allows(e.value, alpha, beta)]
        latest = [entry for entry in case.stored if entry.name == name][-1:]
        if value is not None and not any(e.allows(value, alpha, beta) for e in case.relevant()):
            known = " and ".join(entry.meaning() for entry in case.stored)
            trial.fail(
                "Your table gives an answer that it has no grounds for.",
                expected=usable[-1].value if usable else None,
                actual=value,
                why=f"All that it knows is that {known}." if known else "Nothing is stored in it.",
                mistake=_misled(case, value),
            )
        deepest = all(entry.depth <= depth for entry in case.relevant())
        if value is None and deepest and latest and latest[0][:4] == case.asked:
            trial.fail(
                "Your table cannot answer the very question whose answer it has just stored.",
                expected=latest[0].value,
                actual=None,
                why=f"It knows that {latest[0].meaning()}, which is all that this window needs.",
                mistake=_forgot(case, latest[0]),
            )
        if value is None and len(case.stored) == 1 and usable:
            trial.advise(_overlooked(usable[0], depth, alpha, beta))
    _check_many(trial)
    trial.summary = "Your table never misleads, and answers the questions that it has seen."


def _check_many(trial: Trial) -> None:
    table, states = trial.call(), random_states(GAME, Random(0), 50, plies=range(2, 20))
    for value, state in enumerate(states):
        trial.run(table.store, state, 2, -inf, inf, value)
    for value, state in enumerate(states):
        if not same(found := trial.run(table.lookup, state, 2, -inf, inf), value):
            problem = (
                f"After {len(states)} positions were stored, this one's value came back wrong."
            )
            trial.fail(problem, expected=value, actual=found, show=state)


def _misled(case: Exchange, value: Any) -> Mistake | None:
    name, depth, *_ = case.asked
    if not isinstance(value, int | float) or isinstance(value, bool):
        return Mistake("not-a-value", "Return the value alone, or `None` if there is none to give.")
    if not case.stored:
        return SHARED if value else Mistake("not-a-value", "0 is a value. No answer is `None`.")
    entry = case.stored[0]
    if entry.name != name:
        return KEY
    if entry.depth < depth:
        return Mistake(
            "depth-ignored", "A shallow search's value cannot stand in for a deep one's."
        )
    if entry.value in (entry.alpha, entry.beta):
        return EDGE
    return BOUND_AS_EXACT if len(case.stored) == 1 and value == entry.value else None


def _overlooked(entry: Stored, depth: int, alpha: float, beta: float) -> str:
    """Advice for a table that is safe, but makes the search repeat its work."""
    if entry.depth > depth:
        return "You pass up some answers: an entry can settle a shallower search too."
    if entry.alpha < entry.value < entry.beta and not alpha < entry.value < beta:
        return "You pass up some answers: an exact value settles a search, whatever its window."
    return (
        "You pass up some answers: an entry can settle a search with a different window, so keep "
        "the window out of the key."
    )


def _forgot(case: Exchange, entry: Stored) -> Mistake | None:
    if len(case.stored) > 1:
        return Mistake("never-replaced", "A later result for a position must not be ignored.")
    if entry.value == 0:
        return Mistake(
            "zero-is-false", "Python counts 0 as false, but it is a value like any other."
        )
    if entry.value in (entry.alpha, entry.beta):
        return ON_THE_EDGE
    if not entry.alpha < entry.value < entry.beta:
        question = "If no move reached `alpha`, can the true value be higher, or lower?"
        if entry.value > entry.beta:
            question = "After a cut-off, could the untried moves raise the value, or lower it?"
        tip = f"You drop a bound, or read it the wrong way round. {question}"
        return Mistake("bounds-unused", tip)
    return Mistake(
        "forgets",
        "Even an exact value is lost. Do `store` and `lookup` agree on the key and on the names "
        "of the kinds? Will an entry of the very same depth do?",
    )
