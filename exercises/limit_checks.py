"""The check of a search that stops at a depth limit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, Checkers, Chess, TicTacToe, bots, search
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Evaluate,
    Mistake,
    OneOf,
    Picture,
    RecordingGame,
    Trial,
    line_of_play,
    random_states,
    same,
)
from gamecore.search import WIN

from .cutoff import Cutoff, Reached
from .search_faults import VALUE_FAULTS

Ending = Callable[[float, float], float]
"""What a finished game scores, given its utility and its evaluation."""

MINI = Chess("mini")
STALEMATE = "k5/2K3/1Q4/6/6/6 b - -"
LOST = ("X.X.O.O.X", "OO.OXX.X.")
"""Tic-tac-toe positions in which one side or the other faces two threats."""
FORCED_TO_WORSEN = "B:W21:B2"
"""A checkers position in which every move gives up the home-row bonus."""
SEARCH_FAULTS = {"swapped", "root-side", "one-sided", "wrong-flag", "movers-view", "start-value"}
SEARCH_FAULTS |= {"first-move-only", "last-move-only", "skips-a-move"}

NOT_A_PAIR = Mistake("not-a-pair", "Every `return` needs both, even where the move is `None`.")
WHOLE_PAIR = Mistake("not-a-pair", "A child's search gives a pair. Use only the value from it.")
NO_VALUE = Mistake(
    "no-value", "Does every path return `(value, move)`, with a number first and the move second?"
)
NO_LIMIT = Mistake(
    "no-depth-limit", "The search runs past its limit. Does `depth` go down by one at each ply?"
)
PAST_THE_END = Mistake(
    "past-the-end",
    "A game can end before the depth runs out. What does your search do with no moves to try?",
)
NO_MOVE = Mistake(
    "no-move-when-lost",
    "Every move loses here, but a bot must still play one. Can a lost value beat the value that "
    "your best so far starts at?",
)
WRONG_MOVE = Mistake(
    "wrong-move", "Keep the move from this position, and change it only when the value improves."
)
MAY_PASS = Mistake(
    "may-pass",
    "A move has to beat the evaluation of the position itself, as if the player could pass. What "
    "could your best so far start at, that any first move improves on?",
)
DEPTH_SHARED = Mistake(
    "depth-shared",
    "Each move is searched less deeply than the one before. Does `depth` itself change inside "
    "your loop? Every child should get the same depth.",
)
OLD_EVALUATION = Mistake(
    "old-evaluation",
    "Use the `evaluate` that this call was given. If you remember values, they hold only for the "
    "game and the evaluation that produced them.",
)
EVALUATED_TWICE = (
    "You score some positions twice. Search each child once and keep its value in a variable: "
    "work that doubles at every ply soon adds up."
)
ENDINGS: list[tuple[str, str, Ending]] = [
    (
        "end-evaluated",
        "A finished game is given to `evaluate`, which only guesses. Use the real result.",
        lambda utility, guess: guess,
    ),
    (
        "win-outranked",
        "A win scores 1, so a modest evaluation looks better than winning. Scale it by `WIN`.",
        lambda utility, guess: utility,
    ),
    (
        "infinite-win",
        "A win is worth `WIN`, not infinity: with infinities, a lost position yields no move.",
        lambda utility, guess: utility and utility * inf,
    ),
    *(
        ("draw", "A draw is worth 0, whoever is ahead. Stalemate is a draw too.", ending)
        for ending in (
            lambda utility, guess: WIN * utility or guess,
            lambda utility, guess: WIN * (utility or 1),
            lambda utility, guess: WIN * (utility or -1),
        )
    ),
]


class Limited(Case):
    """A position to search to some depth, with one of the library's evaluations."""

    def __init__(
        self, game: AnyGame, state: Any, depth: int, make: Callable[..., Evaluate[Any]], size: int
    ) -> None:
        super().__init__(game, state, size=size + depth)
        self.call = f"{self.code('depth_limited')[:-1]}, {depth}, bots.{make.__name__}(game))"
        self.game, self.state, self.depth, self.evaluate = game, state, depth, make(game)

    def cutoff(self, ending: Ending | None = None, depth: int | None = None) -> Cutoff:
        """The tree that a right answer searches, or with arguments, a mistaken one."""

        def score(state: Any) -> float:
            if not self.game.is_over(state):
                return self.evaluate(state)
            utility = self.game.utility(state)
            return ending(utility, self.evaluate(state)) if ending else WIN * utility

        return Cutoff(self.game, self.state, self.depth if depth is None else depth, score)

    @cached_property
    def best(self) -> search.Result[Any]:
        tree = self.cutoff()
        return search.minimax(tree, tree.start())


class _Dwindling(Cutoff):
    """The tree that is searched if every move uses up a ply of its later siblings' too."""

    def play(self, state: Reached, move: Any) -> Reached:
        child = super().play(state, move)
        return child._replace(ply=child.ply + self.moves(state).index(move))


def limited_positions(rng: Random) -> Iterator[Limited]:
    board, checkers = TicTacToe(), Checkers()
    state: Any
    for depth in (0, 1, 2, 3):
        for state in random_states(checkers, rng, 6, plies=range(8, 40)):
            yield Limited(checkers, state, depth, bots.piece_table, 0)
    for depth in (0, 1, 2):
        for state in random_states(board, rng, 6, plies=range(5, 10), where=board.is_over):
            yield Limited(board, state, depth, bots.open_lines, 10)
        yield Limited(MINI, MINI.parse_state(STALEMATE), depth, bots.material, 10)
    for depth in (1, 2, 3, 4):
        for state in random_states(board, rng, 10, plies=range(3, 9)):
            yield Limited(board, state, depth, bots.open_lines, 20)
    yield Limited(checkers, checkers.parse_state(FORCED_TO_WORSEN), 1, bots.basic, 20)
    for text in LOST:
        yield Limited(board, board.parse_state(text), 2, bots.open_lines, 20)
    for state in random_states(MINI, rng, 4, plies=range(10, 40)):
        yield Limited(MINI, state, 2, bots.material, 30)


def check_depth_limited(trial: Trial) -> None:
    cases = trial.cases(limited_positions)
    for case in trial.each(cases):
        value, move = _observe(trial, case)
        best = case.best
        moves = OneOf(best.best_moves or [None])
        if not same(value, best.value):
            problem, mistake = "The value is wrong here.", _diagnose(trial, case, value, cases)
        elif not same(move, moves):
            lost = move is None and best.value == -WIN * case.game.player(case.state)
            problem = "The value is right here, but the move is not."
            mistake = NO_MOVE if lost else WRONG_MOVE
            if move is None and not lost and _may_pass(trial, cases):
                mistake = MAY_PASS
        else:
            continue
        trial.case = case
        expected = OneOf((best.value, move) for move in moves.choices)
        why, pictures = _explain(case)
        trial.fail(
            problem,
            expected=expected,
            actual=(value, move),
            why=why,
            mistake=mistake,
            show=pictures,
        )
    _check_memory(trial, cases)
    trial.summary = "The value and the move are right in checkers, chess and tic-tac-toe."


def _check_memory(trial: Trial, cases: Sequence[Limited]) -> None:
    """Search positions again with another evaluation, and see what is kept and what repeated."""
    for old in [case for case in cases if case.depth == 1 and isinstance(case.game, Checkers)]:
        trial.case = case = Limited(old.game, old.state, 1, bots.basic, 0)
        expected = case.best.value
        watcher = RecordingGame(case.game)
        case.evaluate = watcher.watch(case.evaluate)
        if not same(value := _observe(trial, case)[0], expected):
            problem = "The value was right here with `bots.piece_table`, but is wrong with another."
            trial.fail(problem, expected=expected, actual=value, mistake=OLD_EVALUATION)
        if watcher.counts["evaluate"] > len(case.game.moves(case.state)):
            trial.advise(EVALUATED_TWICE)


def _observe(trial: Trial, case: Limited, room: int = 1) -> tuple[Any, Any]:
    """The answer's value and move. Taking the plies off a win, as the library does, is fine."""
    game = RecordingGame(case.game, budget=room * (500 + 40 * case.best.nodes))
    trial.suspect = NO_LIMIT
    try:
        result = trial.call(game, case.state, case.depth, case.evaluate)
    except Exception as error:
        text = str(error)
        trial.suspect = NO_LIMIT if isinstance(error, RecursionError) else None
        if "empty" in text:
            trial.suspect = PAST_THE_END
        elif "'NoneType'" in text:
            trial.suspect = NO_VALUE
        elif "unpack" in text or "'tuple'" in text:
            trial.suspect = NOT_A_PAIR
        elif "Only a finished game" in text:
            tip = "At the depth limit the game is usually unfinished, and needs `evaluate`."
            trial.suspect = Mistake("utility-too-soon", tip)
        raise
    trial.suspect = None
    if not (isinstance(result, tuple | list) and len(result) == 2):
        mistake = NO_RETURN if result is None else NOT_A_PAIR
        trial.fail("Your function should return `(value, move)`.", actual=result, mistake=mistake)
    value, move = result
    if value is None or isinstance(value, tuple | str):
        mistake = WHOLE_PAIR if isinstance(value, tuple) else NO_VALUE
        trial.fail("The first of the pair should be a number.", actual=result, mistake=mistake)
    if isinstance(value, int | float) and abs(abs(value) - WIN) <= case.depth:
        value = WIN if value > 0 else -WIN
    return value, move


def _diagnose(trial: Trial, case: Limited, value: Any, cases: Sequence[Limited]) -> Mistake | None:
    """The first mistake that gives the answer's values on this case and on others like it."""
    finished = case.game.is_over(case.state)
    if finished and case.depth and value in (inf, -inf):
        return PAST_THE_END  # at depth 0 it was right, so this is the loop's starting value
    if not (finished or case.depth):
        if same(value, case.game.player(case.state) * case.best.value):
            return Mistake("movers-view", "`evaluate` gives MAX's view already, as you must.")
        if same(value, WIN * case.best.value):
            return Mistake("guess-scaled", "Only a real result is multiplied by `WIN`.")
    alike = [c for c in cases if (finished or c.game is case.game) and c.depth <= 2]
    seen = {case: value}
    for other in trial.each(
        c for c in alike if c.game.is_over(c.state) == finished and not c.further
    ):
        seen[other] = _observe(trial, other, room=20)[0]

    def fits(tree_of: Callable[[Limited], Cutoff]) -> bool:
        trees = ((tree_of(c), value) for c, value in seen.items())
        return all(same(value, search.alphabeta(t, t.start()).value) for t, value in trees)

    for id, tip, ending in ENDINGS:
        if fits(lambda c, ending=ending: c.cutoff(ending)):  # type: ignore[misc]
            return Mistake(id, tip)
    if finished and not case.depth and same(value, case.evaluate(case.state)):
        tip = "A game can end exactly at the depth limit. Which of the two do you test first?"
        return Mistake("limit-before-end", tip)
    if finished:
        return Mistake(*ENDINGS[-1][:2]) if not case.best.value else None
    off = "You search one ply too {}. At depth 0 no move is tried; at depth 1, only the mover's."
    if fits(lambda c: c.cutoff(depth=c.depth + 1)):
        return Mistake("depth-off-by-one", off.format("many"))
    if fits(lambda c: c.cutoff(depth=c.depth - 1)):
        return Mistake("depth-off-by-one", off.format("few"))
    if fits(lambda c: c.cutoff(depth=0)):
        return Mistake("wrong-state", "No move changes your value. Do you search the child state?")
    if fits(lambda c: c.cutoff(depth=min(c.depth, 1))):
        tip = "You look only one ply ahead. Each child needs its own search, with one ply less."
        return Mistake("no-recursion", tip)
    for first in (MAX, -MAX, None):
        if fits(lambda c, first=first: c.cutoff(depth=_in_moves(c, first))):  # type: ignore[misc]
            tip = "`depth` counts plies. It goes down after every turn, not every second one."
            return Mistake("depth-in-moves", tip)
    if fits(lambda c: _Dwindling(c.game, c.state, c.depth, c.cutoff().score)):
        return DEPTH_SHARED
    if _may_pass(trial, cases):
        return MAY_PASS
    for mistake, habits in VALUE_FAULTS:
        trees = ((c.cutoff(), value) for c, value in seen.items())
        if mistake.id in SEARCH_FAULTS and all(
            same(value, habits.imitate(tree, tree.start()).value) for tree, value in trees
        ):
            return mistake
    return None


def _may_pass(trial: Trial, cases: Sequence[Limited]) -> bool:
    """Whether, one ply deep, the answer keeps a position's own score if no move is better."""
    seen = False
    shallow = (c for c in cases if c.depth == 1 and c.best.line and not c.further)
    for case in trial.each(shallow):
        side, own = case.game.player(case.state), case.evaluate(case.state)
        passes = side * own > side * case.best.value
        if not same(_observe(trial, case, room=20)[0], own if passes else case.best.value):
            return False
        seen |= passes
    return seen


def _in_moves(case: Limited, first: int | None) -> int:
    """The plies searched if the depth goes down only after the reply to `first`, or the mover."""
    return 2 * case.depth - (first not in (None, case.game.player(case.state)))


def _explain(case: Limited) -> tuple[str, list[Picture]]:
    game, line = case.game, case.best.line
    leaf = case.state
    for move in line:
        leaf = game.play(leaf, move)
    if game.is_over(leaf):
        reason = f"the game is over, with utility {game.utility(leaf):g}"
    else:
        reason = f"the depth is used up, and `evaluate` gives {case.best.value:g}"
    if not line:
        return f"No move is tried: {reason}.", [Picture(leaf)]
    pictures = [Picture(case.state, "The position."), Picture(leaf, "Where best play leads.")]
    return f"With best play, {line_of_play(game, case.state, line)}. There {reason}.", pictures
