"""The check of iterative deepening. Its clock is simulated, and never reads the real time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from gamecore.grading.kit import Case, Mistake, OneOf, OverBudget, Raised, Trial, same
from gamecore.search import WIN

AMPLE = 999
CALL = """\
passes, searched = {passes}, set()
def value_of(move, depth):
    if len(searched) == {searches}:
        raise TimeoutError
    searched.add((move, depth))
    return passes[depth - 1][move]
deepening({moves}, value_of, {deepest})"""
UNCAUGHT = "Nothing catches this `TimeoutError`. Any call of `value_of` can raise one."
NO_TIME = "Time can run out in the first pass. Have a move ready before you start."
CUT_SHORT = "You go wrong only when a pass is cut short. Play what the last finished one chose."
MISTAKES = [
    Mistake("timeout-escapes", UNCAUGHT, Raised(TimeoutError)),
    Mistake("no-move-in-time", NO_TIME, when=lambda script: not script.deciding),
    Mistake("unfinished-pass", CUT_SHORT, when=lambda script: script.searches < AMPLE),
]


class Script(Case):
    """What each pass would find, and how many different searches there is time for."""

    def __init__(self, moves: Iterable[Any], rows: Sequence[Any], searches: int = AMPLE) -> None:
        self.moves, self.searches, self.deepest = list(moves), searches, len(rows)
        self.passes = [dict(zip(self.moves, row, strict=True)) for row in rows]
        finished = rows[: searches // len(self.moves)]
        self.deciding = next((n for n, row in enumerate(finished, 1) if WIN in row), len(finished))
        super().__init__(call=CALL.format_map(vars(self)))

    def best(self, depth: int) -> list[Any]:
        """The best moves of a pass. Before the first, any move will do."""
        row = self.passes[depth - 1]
        return [move for move in row if not depth or row[move] == max(row.values())]


class Clock:
    """The `value_of` of one call. It notes what it is asked, and what it answers."""

    def __init__(self, script: Script) -> None:
        self.script, self.calls = script, 0
        self.found: dict[tuple[Any, int], float] = {}
        self.refused: list[tuple[Any, int]] = []
        self.strays: list[tuple[Any, Any]] = []

    def __call__(self, move: Any, depth: int) -> float:
        self.calls += 1
        if self.calls > AMPLE:
            raise OverBudget(f"called `value_of` more than {AMPLE} times")
        if move not in self.script.moves or depth not in range(1, self.script.deepest + 1):
            self.strays.append((move, depth))
            return WIN  # this stops a search that has no last depth
        if len(self.found) == self.script.searches:
            self.refused.append((move, depth))
            raise TimeoutError("the time is up")
        return self.found.setdefault((move, depth), self.script.passes[depth - 1][move])


def check_deepening(trial: Trial) -> None:
    trial.test(trial.cases(_scripts), partial(_judge, trial), mistakes=MISTAKES)
    trial.summary = "Wherever the clock stops, you play the best move of the last finished pass."


def _judge(trial: Trial, script: Script) -> None:
    clock = Clock(script)
    move = trial.call(list(script.moves), clock, script.deepest)
    if clock.strays:
        allowed = "It takes one of `moves`, and a depth from 1 to `deepest`."
        trial.fail(f"You call `value_of{clock.strays[0]}`. {allowed}")
    best = script.best(script.deciding)
    playable = best + [move for (move, _), value in clock.found.items() if value == WIN]
    if clock.refused and clock.refused[0] in clock.found:  # time ran out on a repeated search
        playable += script.best(clock.refused[0][1] - 1)
    is_right = same(move, OneOf(playable))
    if rule := _broken_rule(script, clock, is_right):
        trial.fail(f"You search these moves and depths: `{list(clock.found)[:12]}`.", mistake=rule)
    if not is_right:
        why = f"The values at depth {script.deciding} alone decide." if script.deciding else ""
        trial.fail("That is not the move to play.", expected=OneOf(best), actual=move, why=why)
    if len(clock.refused) > 1:
        trial.advise("You go on asking after the time is up. One `TimeoutError` is enough.")
    elif clock.calls > len(clock.found) + len(clock.refused):
        trial.advise("You search some moves twice at one depth. Keep each value in a variable.")


def _broken_rule(script: Script, clock: Clock, is_right: bool) -> Mistake | None:
    """Searches may be left out only where a win, a loss or a forced move makes them needless."""
    depths, values = [depth for _, depth in clock.found], clock.found.values()
    if depths != sorted(depths):
        return Mistake("out-of-order", "Finish all the moves at one depth before the next depth.")
    if any(value == WIN and depth < depths[-1] for (_, depth), value in clock.found.items()):
        return Mistake("wins-alike", "You search on after a pass has found a move worth `WIN`.")
    is_excused = WIN in values or (is_right and (-WIN in values or len(script.moves) == 1))
    if len(depths) < script.deciding * len(script.moves) and not (clock.refused or is_excused):
        rule = f"With time left and no win, search every move at depths 1 to {script.deepest}."
        return Mistake("searches-skipped", rule)
    return None


def _values(rng: Random, width: int, deepest: int) -> list[list[float]]:
    """Values for passes in which the best move keeps changing."""
    rows: list[list[float]] = []
    for depth in range(start := rng.randrange(width), start + deepest):
        low = rng.choice([-20, -8, -4, 1, 12])
        *others, top = sorted(rng.sample(range(low, low + 9), width))
        rng.shuffle(others)
        rows.append([*others[: depth % width], top, *others[depth % width :]])
    return rows


def _scripts(rng: Random) -> Iterator[Script]:
    """First with time to spare, then against the clock, and then with wins."""
    lists: list[Sequence[Any]] = ["ba", "ab", "cab", [1, 0, 2], "bdac", "a"]
    for moves, deepest in [*product(lists, [2, 1, 3, 3, 3, 4, 5]), ("abc", 41)]:
        yield Script(moves, _values(rng, len(moves), deepest))
    for row in ([-1, 0, -2], [0, -1, -2], [3, 3, 1], [0.25, 0.5, 0], [-5e5, -2e5, -3e5]):
        yield Script("abc", [[1, 2, 3], [1, 2, 3], row])
    for count in (1, 2):
        yield Script("abc", [[-WIN] * 3] * count)
        yield Script("abc", [[1, 2e5, 2]] * count + [[1, 2, 3]])
        yield Script("abc", [[-WIN, 2, 1]] * count + [[-WIN, 1, 2]])
        yield Script("abc", [[2, 1, -WIN]] * count + [[1, 2, -WIN]])
    yield Script("ab", [[9, 2], [-4, -1], [5, 0]], 5)  # the lesson's example
    for moves, deepest in product(lists, [2, 3, 4]):
        rows = _values(rng, len(moves), deepest)
        yield from (Script(moves, rows, n) for n in range(len(moves) * deepest))
    for depth, place, searches in product(range(4), range(3), [AMPLE, 5, 8]):
        rows = _values(rng, 3, depth + 1) + [[WIN] * 3] * (3 - depth)
        rows[depth][place] = float(WIN)
        yield Script("cab", rows, searches)
