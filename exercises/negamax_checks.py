"""The check of a class whose `value(state, depth, alpha, beta)` is negamax with a window."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Player, bots, search
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Evaluate,
    Mistake,
    Picture,
    RecordingGame,
    Trial,
    line_of_play,
    random_states,
    same,
    side_name,
)

from . import trees
from .cutoff import Cutoff
from .limit_checks import EVALUATED_TWICE, NO_LIMIT, PAST_THE_END
from .pruning_checks import order_of
from .search_cases import Run
from .search_faults import RELUCTANT

NOT_A_NUMBER = Mistake("not-a-number", "Here `value` returns just a number, with no move.")
LEAF_SIGN = Mistake(
    "leaf-sign",
    "`self.score` gives MAX's view, but `value` must give the view of the side to move.",
)
NO_NEGATION = Mistake(
    "no-negation", "A child's value is the opponent's view. Turn it round before you compare it."
)
WINDOW = Mistake(
    "window-not-swapped",
    "The child gets the wrong window. Your floor is the opponent's ceiling, so the bounds change "
    "places as well as sign.",
)
NO_PRUNING = Mistake(
    "no-pruning",
    "Do you raise `alpha` after each move, give each child its window, and stop once `alpha` "
    "reaches `beta`?",
)


class Question(Case):
    """A position, a depth and a window."""

    def __init__(
        self, game: AnyGame, state: Any, depth: int, size: float, window: tuple[float, ...] = ()
    ) -> None:
        super().__init__(game, state, size=size)
        self.game, self.state, self.depth, self.window = game, state, depth, window
        self.on_tree = isinstance(game, trees.Tree)
        self.score: Evaluate[Any] = game.utility
        if isinstance(game, Checkers):
            self.score = bots.piece_table(game)
        start, _, position = self.code("").rpartition("\n(game, ")
        score = "game.utility" if self.on_tree else "bots.piece_table(game)"
        rest = ", ".join(map(str, (position[:-1], depth, *window)))
        self.call = f"{start}\nNegamax(game, {score}).value({rest})"
        self.side = game.player(state)

    def searched(self, depth: int) -> search.Result[Any]:
        tree = Cutoff(self.game, self.state, depth, self.score)
        return search.minimax(tree, tree.start())

    @cached_property
    def best(self) -> search.Result[Any]:
        return self.searched(self.depth)

    def accepts(self, value: Any) -> bool:
        """Whether a value is the true one, or a true bound at or beyond the window's edge."""
        true, (alpha, beta) = self.side * self.best.value, self.window or (-inf, inf)
        is_number = isinstance(value, int | float)
        return same(value, true) or (
            is_number and (true <= value <= alpha or beta <= value <= true)
        )


@dataclass
class Seen:
    """What one search did."""

    value: Any = None
    leaves: list[Any] = field(default_factory=list)
    windows: list[tuple[Any, ...]] = field(default_factory=list)
    """The arguments after the depth, in each call of `value`."""


def questions(rng: Random) -> Iterator[Question]:
    shapes = [(), (2,), (3,), (2, 2), (2, 3), (3, 2), (2, 2, 2), (3, 3, 3), (2, 2, 2, 2)]
    for first in (MAX, MIN):
        for widths in shapes * 4:
            game = trees.Tree(trees.without_ties(rng, trees.even_shape(*widths)), first=first)
            size = len(trees.leaves_of(game.tree))
            yield Question(game, game.start(), len(widths), size)
            window = tuple(sorted(rng.sample(range(-9, 10), 2)))
            yield Question(game, game.start(), len(widths), 200 + size, window)
        for depth in (2, 2, 3, 3, 4):
            game = trees.Tree(trees.without_ties(rng, trees.ragged_shape(rng, depth)), first=first)
            yield Question(game, game.start(), depth, 50 + depth)
    checkers = Checkers()
    for depth in (0, 1, 2, 3):
        for state in random_states(checkers, rng, 5, plies=range(8, 40)):
            yield Question(checkers, state, depth, 100 + depth)


def check_negamax(trial: Trial) -> None:
    cases = trial.cases(questions)
    runs = {}
    for case in trial.each(cases):
        runs[case] = seen = _observe(trial, case)
        if not case.accepts(seen.value):
            _fail(trial, case, seen)
    for case in trial.each(case for case in cases if case.size < 50):
        _check_pruning(trial, case, runs[case])
        if len(set(runs[case].leaves)) < len(runs[case].leaves):
            trial.advise(EVALUATED_TWICE)
    if all(len(seen.windows) == 1 for seen in runs.values()):
        trial.advise(
            "Your search never calls `self.value`. It is right, but the clock and the table later "
            "in the lesson work by stepping into those calls, and will miss yours."
        )
    _advise_on_ties(trial)
    trial.summary = "The mover's value is right, with and without a window, and you prune."


def _advise_on_ties(trial: Trial) -> None:
    game = trees.Tree([[4, 4], [4, 4]])
    if len(set(_observe(trial, Question(game, game.start(), 2, 0)).leaves)) == 4:
        trial.advise(
            "You search on when `alpha` equals `beta`. That is sound, but checkers is full of "
            "ties: cut off there too, or the experiments below will take many times as long."
        )


def _observe(trial: Trial, case: Question) -> Seen:
    game = RecordingGame(case.game, budget=500 + 40 * case.best.nodes)
    seen = Seen()

    def score(state: Any) -> float:
        seen.leaves.append(state)
        return case.score(state)

    engine = trial.call(game, score)
    value = engine.value

    def watched(state: Any, depth: int, *window: Any, **named: Any) -> Any:
        seen.windows.append((*window, *(named[k] for k in ("alpha", "beta") if k in named)))
        return value(state, depth, *window, **named)

    engine.value = watched
    trial.suspect = None if case.on_tree else NO_LIMIT
    try:
        seen.value = trial.run(watched, case.state, case.depth, *case.window)
    except Exception as error:
        trial.suspect = trial.suspect if isinstance(error, RecursionError) else None
        if "'tuple'" in str(error):
            trial.suspect = NOT_A_NUMBER
        elif "Only a finished game" in str(error):
            trial.suspect = Mistake("not-score", "`self.score` scores every leaf, finished or not.")
        elif "Only a leaf" in str(error):
            tip = "You stop a ply too soon: only at depth 0 is no move tried."
            trial.suspect = Mistake("depth-off-by-one", tip)
        raise
    trial.suspect = None
    return seen


def _fail(trial: Trial, case: Question, seen: Seen) -> None:
    best, mover = case.best, side_name(case.game, case.side)
    line = line_of_play(case.game, case.state, best.line)
    why = f"With best play, {line}. That leaf" if line else "No move is tried. This position"
    why += f" scores {best.value:g} for MAX, and the side to move is {mover}."
    if case.window:
        why += " Outside the window, any true bound at or beyond its edge would do as well."
    mistake = _diagnose(trial, case, seen)
    trial.case = case
    trial.fail(
        f"Here the value for the side to move, {mover}, is wrong.",
        expected=case.side * best.value,
        actual=seen.value,
        why=why,
        mistake=mistake,
    )


def _diagnose(trial: Trial, case: Question, seen: Seen) -> Mistake | None:
    """The cases add one difficulty at a time, so the first to fail says much."""
    if seen.value is None:
        return NO_RETURN
    if isinstance(seen.value, tuple):
        return NOT_A_NUMBER
    if not case.best.line and same(seen.value, -case.side * case.best.value):
        return LEAF_SIGN

    def probe(tree: trees.Nested, depth: int, *window: float, first: Player = MAX) -> Seen:
        game = trees.Tree(tree, first=first)
        trial.case = question = Question(game, game.start(), depth, 0, window)
        return _observe(trial, question)

    windows = probe([[3]], 2, -20, 50).windows
    if len(windows) > 1 and windows[1] not in [(-50, 20), (-inf, inf), ()]:
        return WINDOW
    if not same(probe(5, 1).value, 5):
        return PAST_THE_END
    if same(probe([5], 1).value, -5):
        return NO_NEGATION
    if same(probe([-5], 1).value, 0):
        return Mistake("start-value", "The best so far starts at 0, which a bad move never beats.")
    choices = {
        3: Mistake(
            "first-move-only",
            "Only the first move counts. Is `return` in the loop, or the cut-off test reversed?",
        ),
        4: Mistake("last-move-only", "Only the last move counts. Do you keep the best so far?"),
        2: Mistake("swapped", "You keep the worst move. In negamax, both sides take the highest."),
    }
    if (chosen := probe([3, 8, 2, 4], 1).value) in list(choices):
        return choices[chosen]
    for_min = {
        3: Mistake("sign-twice", "With MIN to move you give MAX's view, not the mover's own."),
        -8: Mistake("two-cases", "MIN takes the lowest. In negamax, both sides take the highest."),
    }
    if (chosen := probe([3, 8], 1, first=MIN).value) in list(for_min):
        return for_min[chosen]
    if not case.on_tree and same(seen.value, case.side * case.searched(case.depth + 1).value):
        return Mistake("depth-off-by-one", "You go a ply too far: at depth 0, no move is tried.")
    if probe([9], 1, 0, 5).value < 5:
        tip = "The value that causes a cut-off is lost. Do you leave the loop before noting it?"
        return Mistake("cut-before-best", tip)
    return None


def _check_pruning(trial: Trial, case: Question, seen: Seen) -> None:
    order = order_of(Run(seen.value, None, seen.leaves))
    needed = set(RELUCTANT.imitate(case.game, case.state, order).leaves)
    if extra := [leaf for leaf in seen.leaves if leaf not in needed]:
        picture = trees.drawn(case.state, marks=dict.fromkeys(extra, "bad"))
        trial.fail(
            "Your value is right, but you scored leaves that alpha-beta skips.",
            why="By then one side had a better choice higher up, so they could not matter.",
            mistake=NO_PRUNING,
            show=Picture(picture, "Red: leaves that you scored and did not need."),
        )
