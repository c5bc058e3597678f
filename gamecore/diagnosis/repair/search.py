"""Try edits until one mends the answer, and keep only the lines that it touched."""

import ast
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gamecore.diagnosis.repair.edits import Edit, Line, edits_of
from gamecore.diagnosis.repair.ingredients import Seen
from gamecore.diagnosis.repair.program import Program

Trees = Sequence[ast.stmt]
MOST_LINES, MOST_MUTANTS, MOST_FUEL, MOST_CHECKS = 3, 3200, 600_000, 6
MUTANTS_AFTER_A_MEND = 200
"""Another line may mend it as well, and the learner is shown both."""
FEW_CASES, HALF_MENDS_FOLLOWED, LEAST_FUEL, FULL_TANK = 8, 3, 300, 20_000


@dataclass
class Repair:
    """A search for the lines at fault. A case is whatever `passes(answer, case)` can judge.

    `counterexample(answer)` runs the real check, and gives the case that fails, if one does.
    `model` is a right answer to borrow from. The `deadline`, in processor time, is a backstop:
    the counts above usually end the search first, so that the same answer gets the same lines.
    """

    program: Program
    passes: Callable[[Any, Any], bool]
    counterexample: Callable[[Any], Any]
    failing: list[Any]
    passing: list[Any]
    model: Sequence[ast.AST]
    deadline: float

    def __post_init__(self) -> None:
        self._tank = self.program.tank
        self._mutants, self._checks, self._fuel_limit = 0, 0, self._tank.burned + MOST_FUEL
        self._mended: list[Line] = []
        self._half_mends: list[tuple[float, Edit]] = []

    @property
    def lines(self) -> list[Line]:
        """Those of the edits that mend it or else, if it has two faults, of one that mends one."""
        sure = (edit.lines for share, edit in self._half_mends if share > 1)
        return self._mended or list(next(sure, ()))

    def search(self) -> None:
        """Try single edits, and then a second one on top of those that mend some cases."""
        trees = self.program.trees
        self._try_edits(trees, self.failing, None, MOST_MUTANTS * 3 // 4)
        best = sorted(self._half_mends, key=lambda half: half[1].cost / 20 - half[0])
        for _, first in best[:HALF_MENDS_FOLLOWED]:
            if self._mended or self._is_spent():
                return
            edited = first.applied_to(trees)
            cases = [*self.failing[:MOST_CHECKS], *_few(self.failing)]
            if left := [case for case in cases if not self._passes(edited, case)]:
                self._try_edits(edited, left, first, (self._mutants + MOST_MUTANTS) // 2)

    def _try_edits(self, trees: Trees, failing: list[Any], first: Edit | None, limit: int) -> None:
        """Try each edit on one failing case, and look further only at those that mend it."""
        queue = self._ranked(trees, failing)
        for edit, fuel in queue:
            if self._mutants >= limit or self._is_spent():
                return
            lines = list(dict.fromkeys([*self._mended, *edit.lines, *(first or edit).lines]))
            if self._mended and (lines == self._mended or len(lines) > MOST_LINES):
                continue
            self._mutants += 1
            mutant = edit.applied_to(trees)
            if not self._passes(mutant, failing[0], fuel):
                if self._tank.left < 0 and fuel < FULL_TANK:  # most of these loop, so they wait
                    queue.append((edit, FULL_TANK))
            elif (share := self._share_mended(mutant, failing)) > 1 and self._is_right(mutant):
                self._mended = lines[:MOST_LINES]
                limit = min(limit, self._mutants + (0 if first else MUTANTS_AFTER_A_MEND))
            elif share and not first:
                self._half_mends.append((share, edit))

    def _share_mended(self, mutant: Trees, failing: list[Any]) -> float:
        """The share of a few failing cases; 2 if it mends them all; 0 if it breaks any other."""
        if not self._passes_all(mutant, self.passing, FEW_CASES):
            return 0
        share = sum(self._passes(mutant, case) for case in _few(failing)) / len(_few(failing))
        if share == 1 and not self._passes_all(mutant, self.passing):
            return 0
        return 2 if share == 1 and self._passes_all(mutant, self.failing) else share

    def _is_right(self, mutant: Trees) -> bool:
        """Run the real check. A case that fails there is tried early on later mutants."""
        self._checks += 1
        self._tank.fill(100 * FULL_TANK, seconds=2)
        burned = self._tank.burned
        case = self.counterexample(self.program.build(mutant))
        self._fuel_limit += self._tank.burned - burned
        if case:
            is_new = self._passes(self.program.trees, case)
            (self.passing if is_new else self.failing).insert(1, case)
        return not case

    def _passes_all(self, trees: Trees, cases: list[Any], most: int | None = None) -> bool:
        """A case that catches one mutant will probably catch the next, so it moves forward."""
        for place, case in enumerate(cases[:most]):
            if not self._passes(trees, case):
                cases.insert(min(place, 1), cases.pop(place))
                return False
        return True

    def _passes(self, trees: Trees, case: Any, fuel: int = FULL_TANK) -> bool:
        self._tank.fill(fuel, seconds=0.25)
        try:
            answer = self.program.build(trees)
        except Exception:  # such as a `break` outside any loop
            return False
        return self.passes(answer, case)

    def _is_spent(self) -> bool:
        is_late = time.process_time() > self.deadline
        return is_late or self._tank.burned > self._fuel_limit or self._checks >= MOST_CHECKS

    def _ranked(self, trees: Trees, failing: list[Any]) -> list[tuple[Edit, int]]:
        """The edits of code that the first case runs, each with its fuel.

        Cheap edits come first, and so does code that failing cases run and passing ones do not.
        """
        failures = [self._observe(trees, case) for case in _few(failing)]
        passes = [self._observe(trees, case) for case in _few(self.passing)]
        seen: dict[ast.AST, dict[type, Any]] = {}
        for run in failures + passes:
            for node, values in run.items():
                seen.setdefault(node, {}).update(values)

        def rank(edit: Edit) -> int:
            in_all_failures = all(edit.site in run for run in failures)
            in_a_pass = any(edit.site in run for run in passes)
            return edit.cost - 2 * in_all_failures + 2 * in_a_pass

        burned = self._tank.burned
        self._passes(trees, failing[0])
        used = 0 if self._tank.left < 0 else self._tank.burned - burned
        edits = [edit for edit in edits_of(trees, seen, self.model) if edit.site in failures[0]]
        return [(edit, min(LEAST_FUEL + 4 * used, FULL_TANK)) for edit in sorted(edits, key=rank)]

    def _observe(self, trees: Trees, case: Any) -> Seen:
        self._tank.fill(FULL_TANK // 10, seconds=0.25)
        answer, seen = self.program.observed(trees)
        self.passes(answer, case)
        return seen


def _few(cases: Sequence[Any]) -> list[Any]:
    return list(cases[:: len(cases) // FEW_CASES + 1])
