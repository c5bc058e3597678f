"""Checks for learning an evaluation: examples from a game, and weights from examples."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Any

import numpy as np

from gamecore import Checkers, play_game
from gamecore.arena import Record
from gamecore.games.checkers import CheckersState
from gamecore.grading.kit import Case, Mistake, Picture, Trial

CHECKERS = Checkers()
MOST_DRAWN = 4
Example = tuple[Sequence[float], float]
Features = Callable[[CheckersState], Any]


def features(state: CheckersState) -> tuple[int, ...]:
    """What the notebook's function of this name gives, so that a failing call can be pasted."""
    pieces = state.pieces()

    def lead(black: str, black_squares: Any, white_squares: Any) -> int:
        ours = Counter(map(pieces.get, black_squares))
        theirs = Counter(map(pieces.get, white_squares))
        return sum(ours[letter] - theirs[letter.translate(_TO_WHITE)] for letter in black)

    men, kings = (lead(letter, pieces, pieces) for letter in "bB")
    return men, kings, lead("b", range(1, 5), range(29, 33)), lead("bB", _CENTRE, _CENTRE)


_TO_WHITE = str.maketrans("bB", "wW")
_CENTRE = (10, 11, 14, 15, 18, 19, 22, 23)


KINDS = {  # by whether a position is a game's last, and what can be played there
    (False, "steps"): "quiet",
    (False, "jumps"): "noisy",
    (True, "nothing"): "won",
    (True, "steps"): "drawn",
    (True, "jumps"): "interrupted",
}


def _kinds(record: Record) -> Iterator[tuple[CheckersState, str]]:
    """Each position of a game, and its kind."""
    for ply, state in enumerate(record.states()):
        moves = " ".join(CHECKERS.moves(state))
        choice = "jumps" if "x" in moves else "steps" if moves else "nothing"
        yield state, KINDS[ply == len(record.moves), choice]


def _examples(
    keep: str = "quiet",
    pair: Callable[[Any, Any, CheckersState], Any] = lambda values, result, state: (values, result),
    part: slice = slice(None),
) -> Callable[[Record, Features], list[Any]]:
    """A function that pairs up the positions whose kind is named in `keep`."""

    def examples(record: Record, measure: Features) -> list[Any]:
        kept = (state for state, kind in list(_kinds(record))[part] if kind in keep)
        return [pair(measure(state), record.utility, state) for state in kept]

    return examples


MOVERS_VIEW = (
    "The result is from MAX's side in every pair, as the features are, whoever is to move."
)
EXAMPLE_MISTAKES = [
    Mistake(
        "keeps-noisy",
        "Positions where a jump is due are still there. `noisy_moves` tells you which they are.",
        _examples("quiet noisy"),
    ),
    Mistake(
        "keeps-everything",
        "Every position is there. Leave out the last, and those where a jump is due.",
        _examples(" ".join(KINDS.values())),
    ),
    Mistake("keeps-last", "The game's last position is still there.", _examples("quiet won drawn")),
    Mistake(
        "keeps-last",
        "The last position of a drawn game is still there. The referee stopped that game, so "
        "`is_over` is false for it: go by its place in the list.",
        _examples("quiet drawn"),
    ),
    Mistake(
        "only-noisy",
        "You keep the positions that should go. A position is quiet when it has no noisy moves.",
        _examples("noisy"),
    ),
    Mistake(
        "drops-first",
        "The first position is missing. It is only the last that is always left out.",
        _examples(part=slice(1, None)),
    ),
    *(
        Mistake(
            "movers-view",
            MOVERS_VIEW,
            _examples(pair=lambda values, result, at, s=sign: (values, s * at.player * result)),  # type: ignore[misc]
        )
        for sign in (1, -1)
    ),
    Mistake(
        "pair-order",
        "In each pair the features come first, and the result second.",
        _examples(pair=lambda values, result, state: (result, values)),
    ),
    Mistake(
        "state-for-features",
        "The pairs hold states. They should hold what `features` says about those states.",
        _examples(pair=lambda values, result, state: (state, result)),
    ),
    Mistake(
        "not-called",
        "The pairs hold the function `features` itself. Call it on each state, with brackets.",
        lambda record, measure: [(measure, result) for _, result in _examples()(record, measure)],
    ),
    Mistake(
        "keeps-nothing",
        "Your list is always empty. Is anything added to it, and can your test ever be true? In a "
        "quiet position, `noisy_moves(state)` gives `[]`, which equals neither `None` nor `False`.",
        lambda record, measure: [],
    ),
    Mistake(
        "drops-draws",
        "A drawn game gives examples too, with the result 0. Remember that 0 counts as false.",
        lambda record, measure: _examples()(record, measure) if record.utility else [],
    ),
    *(
        Mistake("one-example", "You stop after one position. Is `return` inside the loop?", like)
        for like in (
            _examples(part=slice(1)),
            lambda record, measure: _examples()(record, measure)[:1] or None,
        )
    ),
]
NO_UTILITY = Mistake(
    "asks-the-game",
    "`game.utility` works only where there are no moves left, and the referee can stop a game "
    "sooner, as a draw. The record knows the result of every game.",
)


def _endings(rng: Random) -> Iterator[Case]:
    """The last few plies of some games, a third of which the referee stops as draws."""
    for limit in (None, None, 30) * 4:
        whole = play_game(CHECKERS, "random", "random", seed=rng.randrange(10**6), max_plies=limit)
        for plies in (2, 3, 12):
            ending = replace(whole, start=whole.states()[-plies - 1], moves=whole.moves[-plies:])
            call = (
                f"start = checkers.parse_state({ending.start.fen()!r})\n"
                f"record = Record(game=checkers, start=start, moves={ending.moves}, "
                f"utility={ending.utility})\ntraining_examples(record, features)"
            )
            size = plies + (limit is not None) / 2
            yield Case(ending, features, show=_storyboard(ending), size=size, call=call)


def _storyboard(record: Record) -> list[Picture]:
    verdicts = {"quiet": "quiet, so kept", "noisy": "a jump is due"}
    pictures = [
        Picture(state.grid(), f"{number}: {verdicts.get(kind, 'the last position')}")
        for number, (state, kind) in enumerate(_kinds(record))
    ]
    return pictures[:MOST_DRAWN]


def check_examples(trial: Trial) -> None:
    """The answer pairs each quiet position's features with the game's result."""

    def through(function: Callable[..., Any], *args: Any) -> Any:
        result = function(*args)
        return list(result) if isinstance(result, Iterator) else result

    def why(record: Record, measure: Features) -> str:
        ending = {1: "Black won", -1: "White won"}.get(int(record.utility or 0), "It was a draw")
        return f"{ending}, so each position that is kept goes with the result {record.utility}."

    cases = trial.cases(_endings)
    try:
        trial.compare(cases, _examples(), mistakes=EXAMPLE_MISTAKES, why=why, through=through)
    except ValueError as error:
        if "finished game" in str(error):
            trial.suspect = NO_UTILITY
        raise


@dataclass(frozen=True)
class Learner:
    """The least-mean-squares rule in matrix form, with switches that break it in known ways."""

    step: Callable[[Any, float, Any], Any] = lambda w, rate, row: (
        w - rate * np.outer(row[:-1], row) @ np.append(w, -1)
    )
    """The next weights. A row is an example's values followed by its result."""
    first: float = 0
    schedule: Callable[[Any, int], Any] = lambda rows, passes: np.tile(rows, (passes, 1))
    """The rows in the order that they are learned from."""

    def __call__(self, examples: Sequence[Example], rate: float, passes: int) -> list[float]:
        rows = np.array([[*values, result] for values, result in examples], dtype=float)
        weights = np.full(rows.shape[1] - 1, float(self.first))
        with np.errstate(all="ignore"):  # a broken rule may overflow
            for row in self.schedule(rows, passes):
                weights = self.step(weights, rate, row)
        return [round(float(weight), 12) for weight in weights]


RIGHT = Learner()


def _scaled(factor: Callable[[float], float]) -> Learner:
    return Learner(lambda w, rate, row: RIGHT.step(w, factor(rate), row))


def _miss(weights: Any, row: Any) -> Any:
    return row @ np.append(-weights, 1)


def _one_at_a_time(weights: Any, rate: float, row: Any) -> Any:
    for place in range(len(weights)):
        weights[place] = RIGHT.step(weights, rate, row)[place]
    return weights


def _all_at_once(share: Callable[[Any], Any]) -> Learner:
    return Learner(
        lambda w, rate, rows: w + share(np.array([RIGHT.step(w, rate, row) - w for row in rows])),
        schedule=lambda rows, passes: [rows] * passes,
    )


BATCH = "Change the weights after each example, so that the next guess already uses them."
FIT_MISTAKES = [
    Mistake(
        "error-sign",
        "The weights move the wrong way. When the guess is too low, the error must be positive.",
        _scaled(lambda rate: -rate),
    ),
    Mistake("rate", "The steps are too big: `rate` is not used.", _scaled(lambda rate: 1)),
    Mistake("rate", "Each step is twice the size that the rule gives.", _scaled(lambda r: 2 * r)),
    Mistake(
        "moving-error",
        "The error changes while you go through the weights. Work it out once for each example, "
        "before any weight is changed.",
        Learner(_one_at_a_time),
    ),
    Mistake(
        "same-step",
        "Every weight gets the same step. Each one's step depends on its own feature's value.",
        Learner(lambda w, rate, row: w + rate * _miss(w, row)),
    ),
    Mistake(
        "no-guess",
        "The error is always the whole result. Is the guess made with the latest weights?",
        Learner(lambda w, rate, row: w + RIGHT.step(0 * w, rate, row)),
    ),
    Mistake(
        "replaces",
        "Each step replaces the weight. It should be added to it.",
        Learner(lambda w, rate, row: RIGHT.step(w, rate, row) - w),
    ),
    *(
        Mistake(
            "error-size",
            "Keep the error's sign, which says which way to move: do not square it or use `abs`.",
            Learner(lambda w, rate, row, f=size: w + f(_miss(w, row)) * row[:-1] * rate),  # type: ignore[misc]
        )
        for size in (np.abs, np.square)
    ),
    Mistake(
        "one-pass",
        "Only one pass counts. Are the weights set to 0 again for each pass, or is `return` "
        "inside that loop?",
        Learner(schedule=lambda rows, passes: rows),
    ),
    Mistake(
        "one-example",
        "Only the first example counts. Is `return` inside the loop?",
        Learner(schedule=lambda rows, passes: rows[:1]),
    ),
    Mistake(
        "one-example",
        "Only the last example counts. Is the change to the weights inside the loop over examples?",
        Learner(schedule=lambda rows, passes: [rows[-1]] * passes),
    ),
    Mistake(
        "loop-order",
        "You repeat each example before going on. A pass goes once through all the examples.",
        Learner(schedule=lambda rows, passes: np.repeat(rows, passes, axis=0)),
    ),
    Mistake("batch", BATCH, _all_at_once(lambda steps: steps.sum(axis=0))),
    Mistake("batch", BATCH, _all_at_once(lambda steps: steps.mean(axis=0))),
    Mistake("start-value", "The weights all start at 0.", Learner(first=1)),
    Mistake(
        "never-changes",
        "The weights stay at 0. Is the step multiplied by the weight, not by the feature's value? "
        "Or is it added to a loop's variable, which leaves the list as it was?",
        _scaled(lambda rate: 0),
    ),
]
FEATURE_COUNT = Mistake(
    "feature-count",
    "There is one weight for each feature, and their number varies. An example is a pair, "
    "and the features are its first half.",
)


def _data_sets(rng: Random) -> Iterator[Case]:
    for width, count, passes in product((2, 3, 4, 6), (1, 2, 5), (1, 3)):
        examples = [
            (tuple(rng.choice((-2, -1, 1, 2)) for _ in range(width)), rng.choice((-1, 1)))
            for _ in range(count)
        ]
        if count > 2:
            examples.insert(2, ((0, *examples[0][0][1:]), 0))
        rate = 0.25 if width * count * passes < 7 else rng.choice((0.01, 0.02))
        yield Case(examples, rate, passes, size=width + 5 * count * passes)


def check_fit(trial: Trial) -> None:
    """The answer follows the least-mean-squares rule, step for step."""

    def through(function: Callable[..., Any], examples: list[Example], *settings: Any) -> Any:
        weights = function(examples, *settings)
        return weights.tolist() if isinstance(weights, np.ndarray) else weights

    def why(examples: list[Example], rate: float, passes: int) -> str:
        weights, steps = np.zeros(len(examples[0][0])), []
        for values, result in (examples * passes)[:3]:
            row = np.array([*values, result])
            error, weights = _miss(weights, row), RIGHT.step(weights, rate, row)
            listed = ", ".join(f"{weight:g}" for weight in weights)
            steps.append(
                f"For {values} the guess is {result - error:g} and the error is {error:g}, "
                f"so the weights become [{listed}]."
            )
        return " ".join(steps) + " And so on." * (len(examples) * passes > len(steps))

    cases = trial.cases(_data_sets)
    for case in trial.each(case for case in cases if len(case.args[0]) == 1):
        examples, *settings = case.args
        try:
            weights = through(trial.call, list(examples), *settings)
        except (IndexError, ValueError) as error:
            uneven = "zip() argument" in str(error)  # from the notebook's `weighted_sum`
            trial.suspect = FEATURE_COUNT if uneven or _takes_four(trial) else None
            raise
        if isinstance(weights, list | tuple) and len(weights) != (width := len(examples[0][0])):
            problem = f"This example has {width} features, so it needs {width} weights."
            trial.fail(problem, actual=weights, mistake=FEATURE_COUNT)
    trial.compare(cases, RIGHT, mistakes=FIT_MISTAKES, why=why, through=through, unchanged=True)


def _takes_four(trial: Trial) -> bool:
    try:
        return len(trial.call([((1, 1, 1, 1), 1)], 0.1, 1)) == 4
    except Exception:
        return False
