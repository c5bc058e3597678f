"""Tell apart mistakes that behave alike, by a look at the answer's own `alpha` and `beta`.

This only sharpens the feedback. No mark depends on what an answer calls its variables.
"""

import sys
import traceback
from contextlib import suppress
from math import isinf
from random import Random

from gamecore.grading.kit import Mistake, TreeState, Trial

from . import trees
from .search_faults import NARROW_WINDOW

NOT_PASSED = Mistake(
    "bounds-not-passed",
    "You look at every leaf, and `alpha` and `beta` reach the leaves just as they started. Do "
    "you pass the updated bounds down to later children?",
)
ALPHA_STUCK = Mistake(
    "alpha-stuck",
    "`beta` changes, but `alpha` never does, so they never meet. When MAX finds a better move, "
    "which way should `alpha` go?",
)
BETA_STUCK = Mistake(
    "beta-stuck",
    "`alpha` changes, but `beta` never does, so they never meet. When MIN finds a better move, "
    "which way should `beta` go? (In negamax, the child's `beta` comes from the parent's `alpha`.)",
)
NO_CUT_OFF = Mistake(
    "no-cut-off",
    "Both bounds move, yet you look at every leaf. Once they meet, do you leave the loop?",
)


def refined(trial: Trial, mistake: Mistake | None) -> Mistake | None:
    """A more exact mistake, where the bounds that reach the leaves reveal one."""
    if mistake is None or mistake.id not in ("no-pruning", "first-move-only"):
        return mistake
    spy = _Spy()
    with suppress(Exception):
        trial.call(spy, spy.start())
    if not spy.windows:
        return mistake
    alphas, betas = zip(*spy.windows, strict=True)
    if mistake.id == "first-move-only":
        return NARROW_WINDOW if alphas[0] >= betas[0] else mistake
    match all(map(isinf, alphas)), all(map(isinf, betas)):
        case True, True:
            return NOT_PASSED
        case True, False:
            return ALPHA_STUCK
        case False, True:
            return BETA_STUCK
    return NO_CUT_OFF


class _Spy(trees.Tree):
    """A tree that notes the bounds of whichever function asks for a leaf's utility."""

    def __init__(self) -> None:
        super().__init__(trees.without_ties(Random(0), trees.even_shape(2, 2, 2, 2)))
        self.windows: list[tuple[float, float]] = []

    def utility(self, state: TreeState) -> float:
        for frame, _ in traceback.walk_stack(sys._getframe()):
            alpha, beta = frame.f_locals.get("alpha"), frame.f_locals.get("beta")
            if frame.f_code.co_name != "<module>" and {type(alpha), type(beta)} <= {int, float}:
                self.windows.append((float(alpha or 0), float(beta or 0)))
                break
        return super().utility(state)
