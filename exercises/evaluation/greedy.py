"""A search one ply deep, in any game and with any heuristic."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, TreeGame, bots, search
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Evaluate,
    Mistake,
    OneOf,
    Raised,
    Spelled,
    Trial,
    random_states,
    same,
    side_name,
)

from ..rules.symptoms import ONLY_TICTACTOE, only_tictactoe, only_when
from ..rules.tictactoe import TICTACTOE
from .tictactoe_scores import BY_CONTENTS, BY_SQUARE

CHECKERS, CHESS = Checkers(), Chess("mini")
SQUARES, LINES = Spelled(BY_SQUARE.score, "square_score"), Spelled(BY_CONTENTS.score, "line_score")
EXAMPLES = ["XO..X....", "........."]
ZERO_IS_BEST = [".XX.O...O", ".OO.X.X..", "....X.O.X"]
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


def _children(game: AnyGame, state: Any) -> dict[Any, Any]:
    """The state after each move, as the library's trace has it."""
    tree = search.greedy(game, state, lambda state: 0, trace=True).tree
    assert tree
    return {node.move: node.state for node in tree.children}


def _scores(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> Scores:
    children = _children(game, state)
    return dict(zip(children, map(evaluate, children.values()), strict=True))


def _changed(change: Callable[[Scores, int], Any]) -> Callable[..., Any]:
    """An answer that is some function of the right scores and of the player to move."""
    return lambda game, state, evaluate: change(_scores(game, state, evaluate), game.player(state))


def _best(scores: Scores, side: int) -> OneOf:
    """The moves that no other move beats, for this side."""
    return OneOf(m for m in scores if all(side * (scores[m] - s) >= 0 for s in scores.values()))


def _cases(rng: Random) -> Iterator[Case]:
    """Tic-tac-toe, then scores that are tiny, huge or all alike, and then the other games."""
    lines, code = bots.open_lines(TICTACTOE), "bots.open_lines(game)"
    for state in random_states(TICTACTOE, rng, 40, plies=range(1, 8)):
        yield Case(TICTACTOE, state, Spelled(lines, code), size=state.board.count("."))
    for board in (*EXAMPLES, *ZERO_IS_BEST):
        for evaluate in (SQUARES, LINES):
            yield Case(TICTACTOE, TICTACTOE.parse_state(board), evaluate, size=10)
    rescalings = [(1, 10**7), (1, -(10**7)), (0.001, 0), (0, 0), (1e30, 1e32), (1e30, -1e32)]
    for (scale, shift), plies in product(rescalings, (3, 4, 5, 6)):
        [state] = random_states(TICTACTOE, rng, 1, plies=[plies])
        spelling = f"lambda state: {scale:g} * {code}(state) + {shift:g}"
        evaluate = Spelled(partial(_rescaled, lines, scale, shift), spelling)
        yield Case(TICTACTOE, state, evaluate, size=20)
    for state in random_states(TICTACTOE, rng, 2, plies=[8]):
        yield Case(TICTACTOE, state, Spelled(lines, code), size=30)
    others: list[tuple[Any, Any]] = [(CHECKERS, bots.piece_table), (CHESS, bots.material)]
    for game, make in others:
        for state in random_states(game, rng, 6, plies=range(6, 16)):
            yield Case(game, state, Spelled(make(game), f"bots.{make.__name__}(game)"), size=40)


def _second_turns(rng: Random) -> Iterator[Case]:
    """Trees in which the same player moves twice running."""
    for side in (MAX, MIN):
        game = TreeGame([{side: [0] * width} for width in (2, 3, 1)], first=side)
        evaluate = Spelled(lambda state: len(state.children), "lambda state: len(state.children)")
        yield Case(game, game.start(), evaluate)


def _rescaled(evaluate: Evaluate[Any], scale: float, shift: float, state: Any) -> float:
    return scale * evaluate(state) + shift


def _compare(
    trial: Trial,
    cases: Sequence[Case],
    expected: Callable[..., Any],
    problem: Callable[[Any, Scores, Case], str],
    mistakes: Sequence[Mistake],
) -> None:
    """Compare, while watching what the answer gives to its heuristic."""
    scores_of = cache(lambda case: _scores(*case.args))

    def judge(case: Case) -> None:
        game, state, evaluate = case.args
        seen = []

        def watched(*args: Any, **named: Any) -> Any:
            args = (*args, *named.values())
            if len(args) != 1 or not isinstance(args[0], type(state)):
                given = ", ".join(type(arg).__name__ for arg in args) or "nothing"
                trial.fail(f"You called `evaluate` with: {given}.", mistake=EVALUATE_ARGUMENT)
            seen.append(args[0])
            return evaluate(args[0])

        actual, scores = trial.call(game, state, watched), scores_of(case)
        if not same(actual, wanted := expected(scores, game.player(state))):
            unaided = IGNORES_EVALUATE if actual and not seen else None
            mistake = NO_RETURN if actual is None else unaided
            trial.fail(
                problem(actual, scores, case), expected=wanted, actual=actual, mistake=mistake
            )

    trial.test(cases, judge, mistakes=mistakes)


def _piled_up(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> Scores:
    scores = {}
    for move in game.moves(state):
        scores[move] = evaluate(state := game.play(state, move))
    return scores


AS_GIVEN = "Leave each score as `evaluate` gives it, from MAX's side, whoever is to move."
A_DICTIONARY = "Return a dictionary, in which each move is a key and its score is the value."
SCORE_MISTAKES = [
    Mistake(
        "before-the-move",
        "Every move has the score of the position as it is now. Score the state that `play` "
        "gives back: it leaves the old one as it was.",
        lambda game, state, evaluate: dict.fromkeys(game.moves(state), evaluate(state)),
    ),
    Mistake(
        "wrong-state",
        "Every move must be played from the same position. Your loop plays each from the child "
        "before it: give the child a name of its own.",
        _piled_up,
    ),
    Mistake(
        "movers-view",
        AS_GIVEN,
        _changed(lambda scores, side: {m: side * scores[m] for m in scores}),
    ),
    Mistake(
        "returns-early",
        "Only the first move is there. Is `return` inside the loop?",
        _changed(lambda scores, side: dict(list(scores.items())[:1])),
    ),
    Mistake(
        "last-move-only",
        "Only the last move is there. Make the dictionary before the loop, and add to it inside.",
        _changed(lambda scores, side: dict(list(scores.items())[-1:])),
    ),
    Mistake(
        "keys-and-values",
        f"Your keys are the scores. {A_DICTIONARY}",
        _changed(lambda scores, side: {score: move for move, score in scores.items()}),
    ),
    ONLY_TICTACTOE,
    only_tictactoe(_scores),
]


def check_score_moves(trial: Trial) -> None:
    """The answer maps each legal move to the score of the state that it leads to."""

    def problem(actual: Any, scores: Scores, case: Case) -> str:
        if not isinstance(actual, dict):
            return f"That is not a dictionary. {A_DICTIONARY}"
        if strange := [key for key in actual if key not in scores]:
            return f"Your dictionary has the key `{strange[0]!r}`, which is not a legal move here."
        move = next(m for m in scores if m not in actual or not same(actual[m], scores[m]))
        yours = f"you have `{actual[move]!r}`" if move in actual else "you leave that move out"
        return f"After the move `{move!r}`, `evaluate` gives {scores[move]}, but {yours}."

    finished = Case(TICTACTOE, TICTACTOE.parse_state("XO..XO..X"), SQUARES)
    _compare(trial, trial.cases(_cases), _as_they_are, problem, SCORE_MISTAKES)
    _compare(trial, [finished, *trial.cases(_second_turns)], _as_they_are, problem, [])


def _as_they_are(scores: Scores, side: int) -> Scores:
    return scores


def _all_worse_than(limit: float) -> Callable[..., bool]:
    """Whether no move scores better than this, as the player to move sees it."""
    return _changed(lambda scores, side: all(side * s <= limit for s in scores.values()))


def _last_to_beat_the_first(scores: Scores, side: int) -> Any:
    first, *others = scores
    return [first, *(m for m in others if side * scores[m] > side * scores[first])][-1]


def _for_one_side(mistake: Mistake, side: int) -> Mistake:
    """A mistake that is made in only one of the two branches."""

    def like(game: AnyGame, state: Any, evaluate: Evaluate[Any]) -> Any:
        return (mistake.like if game.player(state) == side else RIGHT_MOVE)(game, state, evaluate)

    return Mistake(mistake.id, f"It goes wrong when {side} is to move. {mistake.tip}", like)


START_VALUE = "What does your best score start at? Even the worst move must be able to beat it."
ONE_SIDE = "You are right for {}, so look at what you do when {} is to move."
RIGHT_MOVE = _changed(_best)
CHOICES = [
    Mistake(
        "compares-moves",
        "You compare the moves themselves, not their scores: `max` of a dictionary looks only at "
        "its keys, and `max` of some pairs goes by their first parts.",
        _changed(lambda scores, side: sorted(scores)[-1 if side == MAX else 0]),
    ),
    Mistake(
        "index-for-move",
        "That is the best move's place in the list. Return the move that stands there.",
        _changed(lambda scores, side: OneOf(map(list(scores).index, _best(scores, side).choices))),
    ),
    Mistake(
        "first-move",
        "You always pick the first move in the list, whatever the other moves score.",
        _changed(lambda scores, side: next(iter(scores))),
    ),
    Mistake(
        "last-move",
        "You always pick the last move in the list. When you find a better move, note both it and "
        "its score, and only then.",
        _changed(lambda scores, side: list(scores)[-1]),
    ),
    Mistake(
        "stale-best",
        "You pick the last move that beats the first. When you find a better move, note its score.",
        _changed(_last_to_beat_the_first),
    ),
]
MOVE_MISTAKES = [
    Mistake(
        "score-for-key",
        "You look up something that is not a key. The keys of the scores are the moves.",
        Raised(KeyError, r"^-?\d"),
    ),
    Mistake(
        "always-max",
        "You take the highest score for both players. Scores are MAX's, so what does MIN want?",
        _changed(lambda scores, side: _best(scores, MAX)),
    ),
    Mistake(
        "always-min",
        "You take the lowest score for both players. What `game.player(state)` gives is `MAX` or "
        "`MIN`, with no quotes, and MAX wants the highest.",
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
    *CHOICES,
    *(_for_one_side(mistake, side) for mistake in CHOICES for side in (MAX, MIN)),
    only_when(
        _all_worse_than(-100),
        RIGHT_MOVE,
        "start-value",
        f"You go wrong only when every score is far on the wrong side of 0. {START_VALUE}",
    ),
    only_when(
        _all_worse_than(0),
        RIGHT_MOVE,
        "start-value",
        f"You go wrong only when no move scores better than 0 for the player. {START_VALUE}",
    ),
    only_when(
        _changed(lambda scores, side: 0 in _best(scores, side).choices),
        RIGHT_MOVE,
        "falsy-move",
        "You go wrong only when the best move is 0. In an `if`, the number 0 counts as false.",
    ),
    ONLY_TICTACTOE,
    only_tictactoe(RIGHT_MOVE),
    only_when(
        _changed(lambda scores, side: side == MIN),
        RIGHT_MOVE,
        "one-side",
        ONE_SIDE.format(MAX, MIN),
    ),
    only_when(
        _changed(lambda scores, side: side == MAX),
        RIGHT_MOVE,
        "one-side",
        ONE_SIDE.format(MIN, MAX),
    ),
]
ALTERNATES = Mistake(
    "assumes-alternation",
    "Here the same player moves twice running. Ask who is to move in `state` itself.",
    _changed(lambda scores, side: _best(scores, -side)),
)


def check_greedy_move(trial: Trial) -> None:
    """The answer is any move whose score is the best for the player to move."""

    def problem(actual: Any, scores: Scores, case: Case) -> str:
        game, state, _ = case.args
        side = game.player(state)
        wish = "highest" if side == MAX else "lowest"
        verdict = (
            "That is not the best move" if actual in list(scores) else _not_a_move(actual, state)
        )
        return f"{verdict}. The moves score `{scores}`. {side_name(game, side)} wants the {wish}."

    cases = trial.cases(lambda rng: filter(_allows_a_win_at_once, _cases(rng)))
    _compare(trial, cases, _best, problem, MOVE_MISTAKES)
    _compare(trial, trial.cases(_second_turns), _best, problem, [ALTERNATES])


def _not_a_move(actual: Any, state: Any) -> str:
    if isinstance(actual, type(state)):
        return "That is a state. Return the move that leads to it"
    if isinstance(actual, list | tuple | dict):
        return "Return one move by itself, with no score and no other moves"
    return "That is not one of the legal moves"


def _allows_a_win_at_once(case: Case) -> bool:
    """Whether any move that ends the game is among the best, so that a bot may just take it."""
    game, state, _ = case.args
    best = RIGHT_MOVE(*case.args).choices
    return all(
        move in best for move, child in _children(game, state).items() if game.is_over(child)
    )
