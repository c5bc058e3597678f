"""The check of iterative deepening. Its clock is simulated, and never reads the real time."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gamecore.grading.kit import Case, Mistake, OneOf, OverBudget, Picture, Trial, same
from gamecore.search import WIN

MOVES = ["a", "b", "c", "d"]


class Script(Case):
    """The value of each move at each depth, and a clock that allows so many searches."""

    def __init__(self, rows: Sequence[Sequence[float]], searches: int, size: float = 0) -> None:
        self.moves = MOVES[: len(rows[0])]
        call = f"deepening({self.moves}, value_of, {len(rows)})  # value_of reads the table above"
        super().__init__(size=size + len(rows) * len(self.moves), call=call)
        self.rows = [dict(zip(self.moves, row, strict=True)) for row in rows]
        self.searches = searches
        self.asked: list[tuple[str, int]] = []
        self.done: set[tuple[str, int]] = set()

    def value_of(self, move: str, depth: int) -> float:
        """What the answer is given. Asking the same thing twice costs no more time."""
        self.asked.append((move, depth))
        if len(self.asked) > 500:
            raise OverBudget("called value_of more than 500 times")
        if move not in self.moves or depth not in range(1, len(self.rows) + 1):
            raise _NoSuchSearch(f"value_of({move!r}, {depth!r})")
        if (move, depth) not in self.done and len(self.done) >= self.searches:
            raise TimeoutError("the time is up")
        self.done.add((move, depth))
        return self.rows[depth - 1][move]

    @property
    def finished(self) -> int:
        """The passes that there is time for."""
        return min(len(self.rows), self.searches // len(self.moves))

    @property
    def last(self) -> int:
        """The pass that decides."""
        wins = (n for n, row in enumerate(self.rows[: self.finished], 1) if WIN in row.values())
        return next(wins, self.finished)

    def best(self, depth: int) -> list[str]:
        if not depth:
            return self.moves
        row = self.rows[depth - 1]
        return [move for move in row if row[move] == max(row.values())]

    def picture(self) -> Picture:
        lines = ["        " + "".join(f"{move:>7}" for move in self.moves)]
        for depth, row in enumerate(self.rows[: self.finished + 1], 1):
            words = [{WIN: "WIN", -WIN: "-WIN"}.get(int(v), f"{v:g}") for v in row.values()]
            late = "   time runs out in this pass" * (depth > self.finished)
            lines.append(f"depth {depth:<2}" + "".join(f"{word:>7}" for word in words) + late)
        return Picture("\n".join(lines), "What `value_of` gives for each move and depth.")


class _NoSuchSearch(BaseException):
    """The answer asked for a depth or a move that is not on offer."""


def scripts(rng: Random) -> Iterator[Script]:
    def row(width: int, best: int, low: int) -> list[float]:
        *others, top = sorted(rng.sample(range(low, low + 9), width))
        rng.shuffle(others)
        return [*others[:best], top, *others[best:]]

    for width, deepest in [(2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 5)] * 4:
        start = rng.randrange(width)
        lows = [rng.choice([-20, -4, 1, 12]) for _ in range(deepest)]
        rows = [row(width, (start + n) % width, low) for n, low in enumerate(lows)]
        yield Script(rows, width * deepest)
        for searches in range(width * deepest):
            yield Script(rows, searches, 100 if searches >= width else 200)
    for quickest in range(3):
        slow = [[WIN] * 3] * 2
        yield Script([[1, 2, 3], [WIN if n == quickest else n for n in range(3)], *slow], 99, 300)
    yield Script([[-WIN, -WIN]] * 3, 99, 400)
    yield Script([[-WIN, 0]], 99, 400)
    yield Script([[-WIN, 1, 2], [-WIN, 2, 1], [-WIN, 1, 2], [-WIN, 4, 3]], 99, 400)


def check_deepening(trial: Trial) -> None:
    cases = trial.cases(scripts)
    for case in trial.each(cases):
        case.show = case.picture()
        move = _choice(trial, case)
        wanted = OneOf(case.best(case.last))
        if not same(move, wanted):
            why = f"Depth {case.last} is the deepest pass that finishes."
            if not case.last:
                why = "No pass finishes, so any legal move will do, but there must be one."
            elif case.last < case.finished:
                why = f"The pass at depth {case.last} is the first to find a win."
            problem = "That is not the move to play."
            trial.fail(
                problem, expected=wanted, actual=move, why=why, mistake=_diagnose(case, move)
            )
        if sum(asked not in case.done for asked in case.asked) > 1:
            trial.advise("You go on asking after the time is up. One `TimeoutError` is enough.")
        elif len(set(case.asked)) < len(case.asked):
            trial.advise("You search some moves twice at one depth. Keep each value in a variable.")
    trial.summary = "Wherever the clock stops, you play the best move of the last finished pass."


def _choice(trial: Trial, case: Script) -> Any:
    try:
        return trial.call(list(case.moves), case.value_of, len(case.rows))
    except _NoSuchSearch as call:
        tip = "The depths run from 1 to `deepest`, both included."
        trial.fail(f"You called `{call}`.", mistake=Mistake("depth-range", tip))
    except TimeoutError:
        tip = "Running out of time is the usual way for this search to end. Catch the exception."
        trial.suspect = Mistake("timeout-escapes", tip)
        raise
    except (UnboundLocalError, IndexError, ValueError):
        trial.suspect = _diagnose(case, None)
        raise


def _diagnose(case: Script, move: Any) -> Mistake | None:
    depths = {depth for _, depth in case.asked}
    row = case.rows[max(case.last - 1, 0)]
    if isinstance(move, int | float | tuple):
        return Mistake("not-a-move", "Return one of `moves`, and not its value.")
    first = case.rows[0]
    lost = [move for move in first if first[move] == -WIN]
    if 0 < len(lost) < len(first):
        tip = "`-WIN` means that this move loses, and another may not. Only `WIN` ends the search."
        return Mistake("stops-at-a-loss", tip)
    if not case.last:
        tip = "Time can run out before depth 1 is done. Have a move ready before you start."
        return Mistake("no-move-in-time", tip)
    if case.last not in depths:
        if depths == {len(case.rows)}:
            return Mistake("no-deepening", "You go straight to `deepest`. Start from depth 1.")
        tip = "You stop early. Does your loop reach `deepest`, and does a `return` cut it short?"
        return Mistake("depth-range", tip)
    if case.last < case.finished:
        tip = "Deeper passes find slower wins that look just as good. Stop at the first."
        return Mistake("wins-alike", tip)
    if case.finished < len(case.rows):
        tip = (
            "Your move comes from the pass that was cut short, which had not seen every move. "
            "Change your choice only when a pass is complete."
        )
        return Mistake("unfinished-pass", tip)
    if move in case.moves and row[move] == min(row.values()) and case.last == 1 and row[move] > 0:
        return Mistake("not-the-highest", "Each value is the mover's own, so higher is better.")
    top = max(row.values())
    if any(earlier.get(move, top) > top for earlier in case.rows[: case.last - 1]):
        tip = "A value from an earlier pass beats the later ones. Start each pass afresh."
        return Mistake("best-not-reset", tip)
    if move == case.moves[-1]:
        return Mistake("last-move-only", "You return the last move tried. Do you keep the best?")
    if top <= 0:
        tip = "When every move is bad, none beats the value that your best so far starts at."
        return Mistake("start-value", tip)
    return None
