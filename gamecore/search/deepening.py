"""Iterative deepening: search one ply deeper until the time or the depth is used up."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf

from gamecore.errors import GameError
from gamecore.game import Evaluate, Game, Move, State, check_depth
from gamecore.search.scoring import WIN, Result
from gamecore.search.tuned import OutOfTime, TunedSearch
from gamecore.search.watching import greedy, minimax

DEEPEST = 100


def deepen(
    game: Game[State, Move],
    state: State,
    evaluate: Evaluate[State],
    *,
    seconds: float | None = None,
    depth: int | None = None,
    history: Iterable[State] = (),
    quiescence: bool = True,
    report: Callable[[Result[Move], float], None] | None = None,
) -> Result[Move]:
    """The tuned search, for `seconds`, or to `depth`, or until the first of the two.

    `history` holds the game's earlier states; a return to one counts as a draw.
    `quiescence` plays out a game's `noisy_moves` beyond the depth. `report` hears each
    finished depth's result and the fraction of the work done. With a depth, no history and no
    quiescence, the value is exactly `alphabeta`'s.
    """
    if seconds is None and depth is None:
        raise GameError("deepen needs a limit: give seconds=, depth= or both.")
    if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
        raise GameError(f"seconds must be a number, 0 or more, not {seconds!r:.60}.")
    if depth is not None:
        check_depth(depth)
    started, allowed = time.perf_counter(), inf if seconds is None else seconds
    search = TunedSearch(game, evaluate, history, quiescence=quiescence)
    result = greedy(game, state, evaluate) if depth != 0 else minimax(game, state, 0, evaluate)
    if result.move is None:
        return replace(result, depth=0)
    # The greedy move is always affordable, so there is an answer however short the time.
    search.nodes, search.deadline = result.nodes, started + allowed
    for reached in _depths(depth or DEEPEST, timed=seconds is not None):
        guesses = search.guesses
        try:
            value, line = search.run(state, reached)
        except OutOfTime:
            break  # an unfinished pass has not seen every move, so the last finished one stands
        result = Result(
            value=value,
            move=line[0],
            best_moves=line[:1],
            line=line,
            nodes=search.nodes,
            depth=reached,
        )
        if report:
            spent = (time.perf_counter() - started) / allowed if allowed else 1
            report(result, min(1, max(spent, reached / (depth or inf))))
        won = search.table.timed_wins and abs(value) >= WIN - reached
        if won or search.guesses == guesses:  # looking deeper would change nothing
            result = replace(result, depth=depth or reached)
            break
    return replace(result, nodes=search.nodes)


def _depths(last: int, *, timed: bool) -> range:
    """With no clock to beat, early passes only serve to order moves, so every other one will do."""
    first = 1 if timed or last % 2 else 2
    return range(first, last + 1, 1 if timed else 2)
