"""Checks of a search one ply deep, in all three games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, IllegalMoveError, bots, search
from gamecore.grading.kit import (
    AnyGame,
    Case,
    Evaluate,
    Mistake,
    OneOf,
    Raised,
    Trial,
    random_states,
    side_name,
)

from .backend_checks import TICTACTOE
from .walks import ONLY_TICTACTOE, WRONG_STATE

CHECKERS, CHESS = Checkers(), Chess("mini")
FAR_FROM_ZERO = 10**7
"""Added to some scores, so that no ordinary number will do as "worse than anything"."""
Scores = dict[Any, float]

IGNORES_EVALUATE = Mistake(
    "ignores-evaluate",
    "Your function never called the `evaluate` that it was given. It must work with any "
    "heuristic, not with one in particular.",
)
EVALUATE_ARGUMENT = Mistake(
    "evaluate-argument",
    "`evaluate` takes one thing, a whole state: not a move, a board's text or the game.",
)


class Watched:
    """A heuristic that notices whether it is called, and what with."""

    def __init__(self, trial: Trial, game: AnyGame, evaluate: Evaluate[Any], shift: int) -> None:
        self._trial, self._kind = trial, type(game.start())
        self._evaluate, self._shift = evaluate, shift
        self.called = False

    def __call__(self, *args: Any, **named: Any) -> float:
        args = (*args, *named.values())
        if len(args) != 1 or not isinstance(args[0], self._kind):
            given = ", ".join(type(arg).__name__ for arg in args) or "nothing"
            self._trial.fail(f"You called `evaluate` with: {given}.", mistake=EVALUATE_ARGUMENT)
        self.called = True
        return self._evaluate(args[0]) + self._shift


def _children(game: AnyGame, state: Any) -> Sequence[search.Trace]:
    tree = search.greedy(game, state, lambda state: 0, trace=True).tree
    assert tree
    return tree.children


def _scores(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> Scores:
    return {node.move: evaluate(node.state) for node in _children(game, state)}


def _cases(trial: Trial, rng: Random, *, endings: bool) -> Iterator[Case]:
    """Tic-tac-toe first. Without `endings`, no move ends the game, so a bot may favour wins."""
    plans: list[tuple[Any, Any, int, range, Sequence[int]]] = [
        (TICTACTOE, bots.open_lines, 30, range(1, 8), [0]),
        (TICTACTOE, bots.open_lines, 4, range(1, 5), [FAR_FROM_ZERO, -FAR_FROM_ZERO]),
        (CHECKERS, bots.piece_table, 6, range(4, 20), [0]),
        (CHESS, bots.material, 4, range(6, 12), [0]),
    ]

    def suits(game: AnyGame, state: Any) -> bool:
        moves = game.moves(state)
        ends = any(game.is_over(game.play(state, move)) for move in moves)
        return len(moves) > 1 and (endings or not ends)

    for rank, (game, make, count, plies, shifts) in enumerate(plans):
        for state in random_states(game, rng, count, plies=plies, where=partial(suits, game)):
            for shift in shifts:
                code = f"bots.{make.__name__}(game)"
                code = f"lambda state: {code}(state) + {shift:_}" if shift else code
                call = (
                    f"game = {game!r}\n"
                    f"state = game.parse_state({game.format_state(state)!r})\n"
                    f"{trial.name}(game, state, {code})"
                )
                size = 100 * rank + len(game.moves(state))
                yield Case(
                    game, state, Watched(trial, game, make(game), shift), call=call, size=size
                )


def _compare(trial: Trial, *, endings: bool, **how: Any) -> None:
    """Compare, once the answer is seen to use its heuristic; and say what a crash suggests."""
    cases = trial.cases(partial(_cases, trial, endings=endings))
    try:
        for case in trial.each(cases[:1]):
            if trial.call(*case.args) is not None and not case.args[2].called:
                trial.fail("The scores must come from `evaluate`.", mistake=IGNORES_EVALUATE)
    except UnboundLocalError:
        pass  # no move was chosen, which the comparison explains
    except IllegalMoveError:
        trial.suspect = WRONG_STATE
        raise
    try:
        trial.compare(cases, **how)
    except Exception as error:
        if isinstance(error, IllegalMoveError) and trial.case and trial.case.args[0] is TICTACTOE:
            trial.suspect = WRONG_STATE
        elif trial.case and trial.case.args[0] is not TICTACTOE:
            trial.suspect = ONLY_TICTACTOE
        raise


def _changed(change: Callable[[Scores, int], Any]) -> Callable[..., Any]:
    """An answer that is some function of the right scores and of the player to move."""
    return lambda game, state, evaluate: change(_scores(game, state, evaluate), game.player(state))


def _piled_up(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> Scores:
    scores = {}
    for move in game.moves(state):
        scores[move] = evaluate(state := game.play(state, move))
    return scores


SHARED_SCORES = Mistake(
    "remembers",
    "Scores from an earlier position are still in it. Make a new dictionary inside the function.",
)
A_DICTIONARY = "Return a dictionary, in which each move is a key and its score is the value."
SCORE_MISTAKES = [
    Mistake(
        "before-the-move",
        "Every move has the score of the position as it is now. Score the state that `play` "
        "gives back: it leaves the old one as it was.",
        lambda game, state, evaluate: dict.fromkeys(game.moves(state), evaluate(state)),
    ),
    Mistake(WRONG_STATE.id, WRONG_STATE.tip, _piled_up),
    Mistake(
        "movers-view",
        "Leave each score as `evaluate` gives it, from MAX's side, even when MIN is to move.",
        _changed(lambda scores, side: {move: side * score for move, score in scores.items()}),
    ),
    Mistake(
        "returns-early",
        "Only the first move is there. Is `return` inside the loop?",
        _changed(lambda scores, side: dict(list(scores.items())[:1])),
    ),
    Mistake(
        "last-move-only",
        "Only the last move is there. Is the dictionary made afresh each time round the loop?",
        _changed(lambda scores, side: dict(list(scores.items())[-1:])),
    ),
    Mistake(
        "keys-and-values",
        f"Your keys are the scores. {A_DICTIONARY}",
        _changed(lambda scores, side: {score: move for move, score in scores.items()}),
    ),
    Mistake("not-a-dict", A_DICTIONARY, _changed(lambda scores, side: list(scores.values()))),
    Mistake("not-a-dict", A_DICTIONARY, _changed(lambda scores, side: list(scores.items()))),
]


def check_score_moves(trial: Trial) -> None:
    """The answer maps each legal move to the score of the state that it leads to."""

    def why(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> str:
        move, score = next(iter(_scores(game, state, evaluate).items()))
        return f"After the move {move!r}, `evaluate` gives {score}; and so on for each legal move."

    def afresh(function: Callable[..., Any], *args: Any) -> Any:
        scores = function(*args)
        if isinstance(scores, dict) and scores is returned[-1] and scores != _scores(*args):
            trial.fail("Two calls gave back the very same dictionary.", mistake=SHARED_SCORES)
        returned.append(scores)
        return scores

    returned: list[Any] = [None]
    _compare(
        trial, through=afresh, endings=True, expected=_scores, mistakes=SCORE_MISTAKES, why=why
    )


def _best(scores: Scores, side: int) -> OneOf:
    """The moves that no other move beats, for this side."""
    return OneOf(m for m in scores if all(side * (scores[m] - s) >= 0 for s in scores.values()))


def _unless_all_bad(scores: Scores, side: int) -> OneOf:
    if any(side * score > 0 for score in scores.values()):
        return _best(scores, side)
    return OneOf([*scores, *NO_MOVE])


NO_MOVE = [None, 0, -1, Raised(UnboundLocalError)]
START_VALUE = "What does your best score start at? Even the worst move must be able to beat it."
MOVE_MISTAKES = [
    Mistake(
        "always-max",
        "You take the highest score for both players. Scores are MAX's, so what does MIN want?",
        _changed(lambda scores, side: _best(scores, MAX)),
    ),
    Mistake(
        "always-min",
        "You take the lowest score for both players. `game.player(state)` gives `MAX` or `MIN`, "
        'with no quotes: not `"MAX"` or `"X"`. And it has to be called.',
        _changed(lambda scores, side: _best(scores, MIN)),
    ),
    Mistake(
        "swapped",
        "Each player picks its worst move. MAX wants high and MIN wants low; and it is the player "
        "before the move who chooses, not the one after it.",
        _changed(lambda scores, side: _best(scores, -side)),
    ),
    Mistake(
        "score-for-move",
        "That is the best score. Return the move that earns it.",
        _changed(lambda scores, side: scores[_best(scores, side).choices[0]]),
    ),
    Mistake(
        "compares-moves",
        "You compare the moves themselves, not their scores: `max` of a dictionary looks only at "
        "its keys.",
        _changed(lambda scores, side: sorted(scores)[-1 if side == MAX else 0]),
    ),
    Mistake(
        "index-for-move",
        "That is the best move's place in the list. Return the move that stands there.",
        _changed(lambda scores, side: OneOf(map(list(scores).index, _best(scores, side).choices))),
    ),
    Mistake(
        "pair-for-move",
        "Return the move alone, without its score.",
        _changed(
            lambda scores, side: OneOf(
                (move, scores[move])[::way]
                for move in _best(scores, side).choices
                for way in (1, -1)
            )
        ),
    ),
    Mistake(
        "list-for-move",
        "Return one move, not a list. Any of the best will do.",
        _changed(lambda scores, side: _best(scores, side).choices),
    ),
    Mistake(
        "returns-state",
        "That is the state after the best move. Return the move itself.",
        lambda game, state, evaluate: OneOf(node.state for node in _children(game, state)),
    ),
    Mistake(
        "first-move",
        "You always pick the first move. Is `return` inside the loop? Do you score the state "
        "after each move, or the one before it?",
        _changed(lambda scores, side: next(iter(scores))),
    ),
    Mistake(
        "last-move",
        "You always pick the last move. When you find a better move, do you note its score too?",
        _changed(lambda scores, side: list(scores)[-1]),
    ),
    Mistake(
        "start-value",
        f"You choose no move for MIN. {START_VALUE}",
        _changed(lambda scores, side: _best(scores, side) if side == MAX else OneOf(NO_MOVE)),
    ),
    Mistake(
        "start-value",
        f"You go wrong only when every move is bad for the player. {START_VALUE}",
        _changed(_unless_all_bad),
    ),
]


def check_greedy_move(trial: Trial) -> None:
    """The answer is any move whose score is the best for the player to move."""

    def why(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> str:
        side = game.player(state)
        wish = f"is {side}, and wants the {'highest' if side == MAX else 'lowest'}"
        scores = _scores(game, state, evaluate)
        return f"The moves score `{scores}`. {side_name(game, side)} {wish}."

    _compare(trial, endings=False, expected=_changed(_best), mistakes=MOVE_MISTAKES, why=why)
