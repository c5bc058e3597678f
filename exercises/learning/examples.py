"""The check of `training_examples`, which turns a game into pairs of features and result."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any
from unittest.mock import ANY

from gamecore import Checkers, GameError, play_game
from gamecore.arena import Record
from gamecore.games.checkers import CheckersState
from gamecore.grading.kit import Case, Mistake, Picture, Raised, Trial

CHECKERS = Checkers()
CENTRE = (10, 11, 14, 15, 18, 19, 22, 23)
MOST_DRAWN = 4
KINDS = {  # by whether a position is a game's last, and what can be played there
    (False, "steps"): "quiet",
    (False, "jumps"): "noisy",
    (True, "nothing"): "won",
    (True, "steps"): "drawn",
    (True, "jumps"): "interrupted",
}
SHORT_GAMES = [  # the lesson's example, a game with no moves, and one that comes round again
    ("B:WK5,K6:BK7", ["7-10", "6x15"], -1),
    ("B:WK32:BK1", [], 0),
    ("B:WK32:BK1", ["1-5", "32-28", "5-1", "28-32", "1-5"], 0),
]
Function = Callable[..., Any]


def features(state: CheckersState) -> tuple[int, ...]:
    """What the notebook's function of this name gives, so that a failing call can be pasted."""
    pieces = state.pieces()

    def count(letters: str, squares: Any = pieces) -> int:
        return sum(pieces.get(square, ".") in letters for square in squares)

    guards = count("b", range(1, 5)) - count("w", range(29, 33))
    centre = count("bB", CENTRE) - count("wW", CENTRE)
    return count("b") - count("w"), count("B") - count("W"), guards, centre


def _kinds(record: Record) -> list[tuple[CheckersState, str]]:
    """Each position of a game, and its kind."""
    found = []
    for ply, state in enumerate(record.states()):
        moves = " ".join(CHECKERS.moves(state))
        choice = "jumps" if "x" in moves else "steps" if moves else "nothing"
        found.append((state, KINDS[ply == len(record.moves), choice]))
    return found


def _examples(
    keep: str = "quiet",
    part: slice = slice(None),
    pair: Function = lambda values, result, state: (values, result),
) -> Function:
    """A function that pairs up the positions, in `part` of a game, whose kind is in `keep`."""

    def examples(record: Record, measure: Function) -> list[Any]:
        kept = (state for state, kind in _kinds(record)[part] if kind in keep)
        return [pair(measure(state), record.utility, state) for state in kept]

    return examples


RIGHT, QUIET_OR_LAST = _examples(), _examples("quiet won drawn")


def _then(change: Function, examples: Function = RIGHT) -> Function:
    return lambda record, measure: change(examples(record, measure))


def _until_a_jump(record: Record, measure: Function) -> Any:
    jumps = (ply for ply, (_, kind) in enumerate(_kinds(record)) if kind == "noisy")
    return _examples(part=slice(next(jumps, None)))(record, measure)


TIPS = {
    "keeps-noisy": "Positions where a jump is due are still there. `noisy_moves` gives a list, "
    "which is empty only when the position is quiet.",
    "keeps-everything": "Every position is there, even the last and those where a jump is due.",
    "keeps-last": "The game's last position is still there.",
    "keeps-drawn-end": "The last position of a drawn game is still there. The referee stopped that "
    "game, so `is_over` is false for it: go by its place in the list.",
    "only-noisy": "You keep the positions that should go. A quiet position has no noisy moves.",
    "drops-first": "The first position is missing. It is only the last that is always left out.",
    "drops-two": "You leave out the last two positions. Only the very last should go.",
    "drops-last-pair": "You drop the last quiet position. When the game's last position is not "
    "quiet, that is one which should stay.",
    "stops-at-a-jump": "You stop at the first position where a jump is due. Skip it, and go on.",
    "one-example": "You stop after one position. Is `return` inside the loop?",
    "keeps-nothing": "Your list is always empty: no position ever gets added to it.",
    "drops-draws": "A drawn game gives examples too, with the result 0, which counts as false.",
    "pair-order": "In each pair the features come first, and the result second.",
    "not-pairs": "Each item must be a pair: all the features together, and then the result.",
    "drops-repeats": "A pair that comes up again must be listed each time.",
    "state-for-features": "The pairs hold states, and not what `features` says about them.",
    "movers-view": "Your result changes sign with the player to move. It is from MAX's side in "
    "every pair, as the features are.",
    "wrong-result": "The positions are right, but not their results. Every pair of a game has the "
    "record's `utility`, just as it is: 1, 0 or -1.",
    "wrong-features": "You have the right number of pairs, but they do not hold what `features` "
    "gives for each quiet position itself.",
}
MODELS = [
    ("keeps-noisy", _examples("quiet noisy")),
    ("keeps-everything", _examples(" ".join(KINDS.values()))),
    ("keeps-last", QUIET_OR_LAST),
    ("keeps-drawn-end", _examples("quiet drawn")),
    ("only-noisy", _examples("noisy")),
    ("drops-first", _examples(part=slice(1, None))),
    ("drops-two", _examples(part=slice(-2))),
    ("drops-last-pair", _then(lambda pairs: pairs[:-1], QUIET_OR_LAST)),
    ("stops-at-a-jump", _until_a_jump),
    ("keeps-nothing", _examples("")),
    ("one-example", _examples(part=slice(1))),
    ("one-example", _then(lambda pairs: pairs[:1] or ANY)),
    ("drops-draws", _then(lambda pairs: [pair for pair in pairs if pair[1]])),
    ("pair-order", _examples(pair=lambda values, result, at: (result, values))),
    ("not-pairs", _examples(pair=lambda values, result, at: (*values, result))),
    ("not-pairs", _then(lambda pairs: [half for pair in pairs for half in pair])),
    ("drops-repeats", _then(lambda pairs: list(dict.fromkeys(pairs)))),
    ("state-for-features", _examples(pair=lambda values, result, at: (at, result))),
    ("movers-view", _examples(pair=lambda values, result, at: (values, at.player * result))),
    ("wrong-result", _examples(pair=lambda values, result, at: (values, ANY))),
    ("wrong-features", _examples(pair=lambda values, result, at: (ANY, result))),
]
ASKS_THE_GAME = Mistake(
    "asks-the-game",
    "`game.utility` works only where there are no moves left, and the referee can stop a game "
    "sooner, as a draw. The record knows the result of every game.",
    Raised(GameError, "has a utility"),
)


def _case(start: CheckersState, moves: list[str], utility: Any) -> Case:
    record = Record(game=CHECKERS, start=start, moves=moves, utility=utility)
    call = (
        f"start = checkers.parse_state({start.fen()!r})\n"
        f"record = Record(game=checkers, start=start, moves={moves}, utility={utility})\n"
        "training_examples(record, features)"
    )
    captions = {"quiet": "quiet, so kept", "noisy": "a jump is due"}
    pictures = [
        Picture(state.grid(), f"{ply}: {captions.get(kind, 'the last position')}")
        for ply, (state, kind) in enumerate(_kinds(record)[:MOST_DRAWN])
    ]
    return Case(record, features, show=pictures, size=len(moves) or 9, call=call)


def _endings(rng: Random) -> Iterator[Case]:
    """The last plies of some games, half of which the referee stops as draws."""
    for fen, moves, utility in SHORT_GAMES:
        yield _case(CHECKERS.parse_state(fen), moves, utility)
    for number, limit in enumerate((None, 30) * 6):
        game = play_game(CHECKERS, "random", "random", seed=rng.randrange(10**6), max_plies=limit)
        for plies in (2, 3, 12 if number else len(game.moves)):
            yield _case(game.states()[-plies - 1], list(game.moves[-plies:]), game.utility)


def check_examples(trial: Trial) -> None:
    """The answer pairs each quiet position's features with the game's result."""

    def through(function: Function, record: Record, measure: Function) -> Any:
        result = function(replace(record, moves=list(record.moves)), measure)
        return list(result) if isinstance(result, Iterator) else result

    def why(record: Record, measure: Function) -> str:
        ending = {1: "Black won", -1: "White won"}.get(int(record.utility or 0), "It was a draw")
        return f"{ending}, so each position that is kept goes with the result {record.utility}."

    mistakes = [ASKS_THE_GAME, *(Mistake(id, TIPS[id], model) for id, model in MODELS)]
    trial.compare(trial.cases(_endings), RIGHT, mistakes=mistakes, why=why, through=through)
