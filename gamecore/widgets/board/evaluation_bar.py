"""The evaluation bar's readings."""

import random
from functools import cached_property
from statistics import fmean
from typing import Any, SupportsFloat, TypedDict

from gamecore import bots
from gamecore.errors import GameError
from gamecore.game import AnyGame, Evaluate
from gamecore.jobs.errors import failure_of

SAMPLE_PLIES = 80
HUGE = 1e6


class Reading(TypedDict):
    text: str
    share: float
    """How much of the bar is MAX's, from 0 to 1."""


class EvaluationBar:
    """Fits an evaluation to the bar, whatever its units. By default, it is the game's simplest."""

    def __init__(self, game: AnyGame, evaluate: Evaluate[Any] | None = None) -> None:
        if evaluate is not None and not callable(evaluate):
            raise GameError(f"evaluate must be a function of a state, not {evaluate!r:.60}.")
        self._game = game
        self._evaluate = evaluate or next(iter(bots.evaluations(game).values()), None)
        self.problem = ""
        """Why the readings have stopped. A broken evaluation must not end the game."""

    def reading(self, state: Any, utility: float | None = None) -> Reading | None:
        """The reading for a position, or for a game that has ended there with this `utility`."""
        if self._evaluate is None:
            return None
        if utility is None and not self._game.moves(state):
            utility = self._game.utility(state)
        if utility is not None:
            sign = int(utility > 0) - int(utility < 0)
            return {"text": ("0–1", "½", "1–0")[sign + 1], "share": (sign + 1) / 2}
        try:
            value = self._value(state)
            return {"text": _short(value), "share": (1 + value / (abs(value) + self._typical)) / 2}
        except Exception as error:
            self._evaluate, self.problem = None, f"The evaluation failed. {failure_of(error)}"
            return None

    def _value(self, state: Any) -> float:
        assert self._evaluate is not None
        value = self._evaluate(state)
        if not isinstance(value, SupportsFloat) or value != value:
            raise TypeError(f"it returned {value!r:.60}, which is not a number")
        return max(-HUGE, min(HUGE, float(value)))

    @cached_property
    def _typical(self) -> float:
        """The size of a clear lead: the mean of those that come up in a little random play."""
        game, rng, leads = self._game, random.Random(0), []
        state = game.start()
        for _ in range(SAMPLE_PLIES):
            if moves := game.moves(state):
                leads.append(abs(self._value(state)))
            state = game.play(state, rng.choice(list(moves))) if moves else game.start()
        return fmean([lead for lead in leads if 0 < lead < HUGE] or [1])


def _short(value: float) -> str:
    """A value in the few characters that fit on the bar."""
    if abs(value) >= HUGE:
        return "+∞" if value > 0 else "-∞"
    if abs(value) >= 1000:
        return f"{value / 1000:+.0f}k"
    digits = 0 if abs(value) >= 10 else 1 if abs(value) >= 1 else 2
    return f"{round(value, digits):+g}" if round(value, digits) else "0"
