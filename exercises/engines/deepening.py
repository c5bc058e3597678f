"""The check of iterative deepening. Its clock is simulated, and never reads the real time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from gamecore.grading.kit import NO_RETURN, Case, Mistake, OneOf, OverBudget, Raised, Trial, same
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
TIPS = {
    "not-a-search": "`value_of` takes one of `moves`, and a depth from 1 to `deepest`.",
    "wins-alike": "You search on after a pass has found a move worth `WIN`. Stop, and play it.",
    "win-not-played": "When a pass finds a move worth `WIN`, you return something else.",
    "out-of-order": "Finish all the moves at one depth before you go on to the next depth.",
    "stops-at-a-loss": "You stop at a value of `-WIN`, which only means that this one move loses.",
    "depths-skipped": "You leave out some depths. Start at 1, and go one deeper with each pass.",
    "moves-skipped": "A pass of yours leaves out some of the moves. Each must search them all.",
    "stops-early": "Your passes stop early. With time left and no win, they go on up to `deepest`.",
    "not-a-move": "What you return is not one of `moves`. Return the move alone, with no value.",
    "no-move-in-time": "Time can run out in the first pass. Have a move ready before you start.",
    "timeout-escapes": "Nothing catches this `TimeoutError`. Any call of `value_of` can raise one, "
    "so each must be inside a `try` whose `except` names it.",
    "best-not-reset": "A high value from an earlier pass beats the later ones. Start each afresh.",
    "not-the-highest": "You play the move with the lowest value, but higher is better.",
    "last-move-only": "You play the last move in the list, whatever its value.",
    "moves-compared": "You compare the moves themselves, and not their values.",
    "zero-is-false": "You go wrong only when the best move is `0`, which Python counts as false.",
    "start-value": "You go wrong only when no move of a pass is worth more than 0. Your best value "
    "so far must start below every value that a move can have, even `-WIN`.",
    "choice-forgotten": "When time runs out, you forget what the last finished pass chose.",
    "unfinished-pass": "The pass that was cut short changes your move, but it had not seen them "
    "all. Change your choice only when a pass is complete.",
}


class Script(Case):
    """What each pass would find, and how many different searches there is time for."""

    def __init__(
        self, moves: Iterable[Any], rows: Sequence[Sequence[float]], searches: int = AMPLE
    ):
        self.moves, self.searches, self.deepest = list(moves), searches, len(rows)
        self.passes = [dict(zip(self.moves, row, strict=True)) for row in rows]
        finished = rows[: searches // len(self.moves)]
        self.deciding = next((n for n, row in enumerate(finished, 1) if WIN in row), len(finished))
        size = len(self.moves) + abs(self.deepest - 3)  # three passes show a pattern
        super().__init__(size=size, call=CALL.format_map(vars(self)))

    def best(self, depth: int | None = None) -> list[Any]:
        """The best moves of a pass, by default the one that decides."""
        depth = self.deciding if depth is None else depth
        return _highest(self.passes[depth - 1]) if depth else self.moves

    def any_move_if(self, condition: object) -> list[Any]:
        return [*self.moves, None] if condition else self.best()


class Clock:
    """The `value_of` of one call. It notes what it is asked, and what it answers."""

    def __init__(self, script: Script) -> None:
        self.script, self.calls = script, 0
        self.strays: list[tuple[Any, Any]] = []
        self.found: dict[tuple[Any, int], float] = {}
        self.refused: list[tuple[Any, int]] = []

    def __call__(self, move: Any, depth: int) -> float:
        self.calls += 1
        if self.calls > AMPLE:
            raise OverBudget(f"called `value_of` more than {AMPLE} times")
        if move not in self.script.moves or depth not in range(1, self.script.deepest + 1):
            self.strays.append((move, depth))
            return 0
        if len(self.found) == self.script.searches:
            self.refused.append((move, depth))
            raise TimeoutError("the time is up")
        return self.found.setdefault((move, depth), self.script.passes[depth - 1][move])

    def playable(self) -> list[Any]:
        """The best moves, any win seen, and the previous best if time ran out on a repeat."""
        moves = self.script.best() + [move for (move, _), v in self.found.items() if v == WIN]
        is_busy = self.refused and self.refused[0] in self.found
        return moves + self.script.best(self.refused[0][1] - 1) if is_busy else moves


def _highest(*passes: dict[Any, float], sign: int = 1) -> list[Any]:
    top = max(sign * value for row in passes for value in row.values())
    return [move for row in passes for move in row if sign * row[move] == top]


def _tip(id: str, like: Any = None) -> Mistake:
    return Mistake(id, TIPS[id], like)


def _plays(id: str, choices: Callable[[Script], Iterable[Any]]) -> Mistake:
    return _tip(id, lambda moves, clock, deepest: OneOf(choices(clock.script)))


CHOICE_MISTAKES = [
    _plays("best-not-reset", lambda s: _highest(*s.passes)),
    _plays("not-the-highest", lambda s: _highest(s.passes[-1], sign=-1)),
    _plays("last-move-only", lambda s: s.moves[-1:]),
    _plays("moves-compared", lambda s: [max(s.moves)]),
    _plays("zero-is-false", lambda s: s.any_move_if(0 in s.best())),
    _plays("start-value", lambda s: s.any_move_if(max(s.passes[-1].values()) <= 0)),
]
CLOCK_MISTAKES = [
    _plays("choice-forgotten", lambda s: [s.moves[0], None]),
    _plays("unfinished-pass", lambda s: s.any_move_if(s.searches % len(s.moves))),
    _plays("unfinished-pass", lambda s: [*s.moves[: s.searches % len(s.moves) + 1], None]),
]


def check_deepening(trial: Trial) -> None:
    for scripts, mistakes in [
        (_with_time_to_spare, CHOICE_MISTAKES),
        (_against_the_clock, CLOCK_MISTAKES),
        (_with_no_time, [_tip("no-move-in-time", Raised(Exception))]),
        (_with_wins, []),
    ]:
        mistakes = [_tip("timeout-escapes", Raised(TimeoutError)), *mistakes]
        trial.test(
            trial.cases(scripts), partial(_judge, trial), mistakes=mistakes, observe=_move_of
        )
    trial.summary = "Wherever the clock stops, you play the best move of the last finished pass."


def _move_of(function: Callable[..., Any], script: Script) -> Any:
    return function(list(script.moves), Clock(script), script.deepest)


def _judge(trial: Trial, script: Script) -> None:
    clock = Clock(script)
    try:
        move = trial.call(list(script.moves), clock, script.deepest)
    except OverBudget:
        if not clock.strays:  # going past `deepest` says more than going on for ever
            raise
    if clock.strays:
        trial.fail(f"You call `value_of{clock.strays[0]}`.", mistake=_tip("not-a-search"))
    is_right = same(move, OneOf(clock.playable()))
    if mistake := _wrong_searches(script, clock, is_right):
        searches = f"{list(clock.found)[:12]}"
        trial.fail(f"The moves and depths that you search are `{searches}`.", mistake=mistake)
    if not is_right:
        why, mistake = _wrong_move(script, move)
        problem = "That is not the move to play."
        trial.fail(problem, expected=OneOf(script.best()), actual=move, why=why, mistake=mistake)
    if len(clock.refused) > 1:
        trial.advise("You go on asking after the time is up. One `TimeoutError` is enough.")
    elif clock.calls > len(clock.found) + len(clock.refused):
        trial.advise("You search some moves twice at one depth. Keep each value in a variable.")


def _wrong_move(script: Script, move: Any) -> tuple[str, Mistake | None]:
    """Why the expected move is right, and the mistake if this one case shows it."""
    if not script.deciding:
        return "No pass finishes, so any of the moves will do.", _tip("no-move-in-time")
    if WIN in script.passes[script.deciding - 1].values():
        return f"The pass at depth {script.deciding} finds a win.", _tip("win-not-played")
    why = f"The pass at depth {script.deciding} is the last that finishes."
    if move is None:
        return why, NO_RETURN
    return why, None if same(move, OneOf(script.moves)) else _tip("not-a-move")


def _wrong_searches(script: Script, clock: Clock, is_right: bool) -> Mistake | None:
    """Searches may be left out only where a win, a loss or a forced move makes them needless."""
    depths, values = [depth for _, depth in clock.found], clock.found.values()
    last = max(depths, default=0)
    if any(value == WIN and depth < last for (_, depth), value in clock.found.items()):
        return _tip("wins-alike")
    if depths != sorted(depths):
        return _tip("out-of-order")
    if clock.refused or WIN in values or (is_right and (-WIN in values or len(script.moves) == 1)):
        return None
    faults = {
        "stops-at-a-loss": -WIN in values and last < script.deciding,
        "depths-skipped": len(set(depths)) < last or not last,
        "moves-skipped": len(depths) < last * len(script.moves),
        "stops-early": last < script.deciding,
    }
    return next(map(_tip, filter(faults.get, faults)), None)


def _values(rng: Random, width: int, deepest: int) -> list[list[float]]:
    """Values for passes in which the best move keeps changing."""
    rows: list[list[float]] = []
    for depth in range(start := rng.randrange(width), start + deepest):
        low = rng.choice([-20, -8, -4, 1, 12])
        *others, top = sorted(rng.sample(range(low, low + 9), width))
        rng.shuffle(others)
        rows.append([*others[: depth % width], top, *others[depth % width :]])
    return rows


def _with_time_to_spare(rng: Random) -> Iterator[Script]:
    for moves, deepest in product(["ba", "ab", "cab", [1, 0, 2], "bdac"], [1, 2, 3, 3, 3, 4, 5]):
        yield Script(moves, _values(rng, len(moves), deepest))
    yield from [Script("abc", _values(rng, 3, 41)), Script("a", [[1]] * 7)]
    for row in ([-1, 0, -2], [0, -1, -2], [3, 3, 1], [0.25, 0.5, 0], [-5e5, -2e5, -3e5]):
        yield Script("abc", [[1, 2, 3], [1, 2, 3], row])
    for deepest in (1, 2):
        yield Script("abc", [[-WIN] * 3] * deepest)
        yield Script("abc", [[1, 2e5, 2]] * deepest + [[1, 2, 3]])
        yield Script("abc", [[-WIN, 2, 1]] * deepest + [[-WIN, 1, 2]])
        yield Script("abc", [[2, 1, -WIN]] * deepest + [[1, 2, -WIN]])


def _against_the_clock(rng: Random) -> Iterator[Script]:
    yield Script("ab", [[9, 2], [-4, -1], [5, 0]], 5)  # the lesson's example
    for moves, deepest in product(["ab", "cab", [1, 0, 2], "bdac"], [2, 3, 4]):
        rows = _values(rng, len(moves), deepest)
        yield from (Script(moves, rows, n) for n in range(len(moves), len(moves) * deepest))


def _with_no_time(rng: Random) -> Iterator[Script]:
    for moves in ("a", "ab", "cab"):
        yield from (Script(moves, _values(rng, len(moves), 3), n) for n in range(len(moves)))


def _with_wins(rng: Random) -> Iterator[Script]:
    for depth, place, searches in product(range(4), range(3), [AMPLE, 5, 8]):
        rows = _values(rng, 3, depth + 1) + [[WIN] * 3] * (3 - depth)
        rows[depth][place] = float(WIN)
        yield Script("cab", rows, searches)
