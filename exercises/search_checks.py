"""The check of any `f(game, state) -> (value, move)` that searches to the end of the game.

It asks for the right value and any best move. A search that assumes that turns alternate
passes with advice, since the textbook's does.
"""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from gamecore import MAX, MIN, TreeGame, search
from gamecore.grading.kit import (
    NO_RETURN,
    Mistake,
    OneOf,
    Picture,
    TreeState,
    Trial,
    line_of_play,
    move_path,
    same,
    side_name,
)

from . import search_symptoms as symptoms
from .search_bounds import refined
from .search_cases import Position, Run, positions
from .search_faults import VALUE_FAULTS
from .trees import drawn, leaves_below, nodes_below

Runs = Mapping[Position, Run]


def check_search(trial: Trial) -> Runs:
    """Fail an answer that gets a value or a move wrong; otherwise, say what it did on each case."""
    cases = trial.cases(positions)
    runs: dict[Position, Run] = {}
    for case in trial.each(cases):
        run = observe(trial, case)
        if not _is_right(case, run):
            mistake = _diagnose(trial, case, run, cases, passed=list(runs))
            trial.case = case
            trial.fail(
                _problem(case, run),
                expected=_Pair(case),
                actual=(run.value, run.move),
                why=explanation(case),
                mistake=mistake,
                show=solved(case, wrong=[run.move]),
            )
        runs[case] = run
    for case in trial.each(case for case in cases if case.kind == "level"):
        _check_proof(trial, case, runs[case])
    _advise(trial, runs)
    trial.summary = "The value and the move are right on every tree and tic-tac-toe position tried."
    return runs


def observe(trial: Trial, case: Position) -> Run:
    """Run the answer on a game that records its calls."""
    game = case.recorder()
    try:
        result = trial.call(game, case.state)
    except Exception as error:
        trial.suspect = symptoms.of_crash(error)
        raise
    if not (isinstance(result, tuple | list) and len(result) == 2):
        problem = "Your function should return a pair, `(value, move)`."
        mistake = NO_RETURN if result is None else symptoms.NOT_A_PAIR
        trial.fail(problem, expected=_Pair(case), actual=result, mistake=mistake)
    value, move = result
    return Run(value, move, [call.state for call in game.calls if call.method == "utility"])


def explanation(case: Position) -> str:
    """Why the position has its value."""
    best = case.best
    if not best.line:
        return f"The game is already over: its utility is {best.value:g}, and there is no move."
    end = f"the leaf {best.value:g}"
    if not isinstance(case.game, TreeGame):
        end = f"a win for {side_name(case.game, int(best.value))}" if best.value else "a draw"
    return f"With best play, {line_of_play(case.game, case.state, best.line)}, ending in {end}."


def solved(case: Position, *, wrong: Sequence[Any] = ()) -> Picture:
    """The position with its best play in green, and in red any of the moves that are not best."""
    game, state, best = case.game, case.state, case.best
    bad = [m for m in game.moves(state) if m not in best.best_moves and same(m, OneOf(wrong))]
    also = " Red: your move." if bad else ""
    if not isinstance(state, TreeState):
        tints = dict.fromkeys(best.best_moves, "good") | dict.fromkeys(bad, "bad")
        squares = {move_path(game, state, move)[-1]: tint for move, tint in tints.items()}
        caption = f"{side_name(game, game.player(state))} to move. Green: the best moves.{also}"
        return Picture(state, caption if best.line else "A finished game.", marks=squares)
    marks = {game.play(state, move): "bad" for move in bad}
    node = state
    for move in best.line:
        node = game.play(node, move)
        marks[node] = "good"
    values = {node: search.minimax(game, node).value for node in nodes_below(state)}
    caption = f"Each node shows its true value. Green: best play.{also}" if best.line else ""
    return Picture(drawn(state, values=values, marks=marks), caption)


class _Pair:
    """How the expected answer reads."""

    def __init__(self, case: Position) -> None:
        self.best = case.best

    def __repr__(self) -> str:
        return " or ".join(repr((self.best.value, m)) for m in self.best.best_moves or [None])


def _is_right(case: Position, run: Run) -> bool:
    moves = OneOf(case.best.best_moves or [None])
    return same(run.value, case.best.value) and same(run.move, moves)


def _problem(case: Position, run: Run) -> str:
    where = "On this tree" if isinstance(case.game, TreeGame) else "In this position"
    value = case.best.value
    if same(run.value, value):
        return f"{where} your value, {value:g}, is right, but your move is not."
    yours = f"{run.value:g}" if isinstance(run.value, int | float) else "not a number"
    return f"{where} the value is {value:g}, but yours is {yours}."


def _diagnose(
    trial: Trial, case: Position, run: Run, cases: Sequence[Position], passed: Sequence[Position]
) -> Mistake | None:
    """Go by how the answer does on many cases, since one case fits many mistakes."""
    if special := symptoms.of_special_case(case, run):
        return special
    if any(not _is_right(other, _try(trial, other)) for other in trial.each(passed[:20])):
        return symptoms.REMEMBERS
    plain = [c for c in cases if c.kind in ("level", "ragged", "ties") and not c.further]
    sample = {case: run} | {c: _try(trial, c) for c in trial.each(plain[:150:2]) if c is not case}
    if all(same(seen.value, other.best.value) for other, seen in sample.items()):
        return symptoms.of_wrong_move(case, sample)
    if not any(seen.leaves for seen in sample.values()):
        return symptoms.NO_BASE_CASE if run.value in (inf, -inf) else symptoms.NO_SEARCH
    for mistake, habits in VALUE_FAULTS:
        if all(same(r.value, habits.imitate(c.game, c.state).value) for c, r in sample.items()):
            return refined(trial, mistake)
    return symptoms.of_wrong_value(case, sample)


def _try(trial: Trial, case: Position) -> Run:
    """Like `observe`, for when a crash is not the point."""
    game = case.recorder()
    try:
        value, move = trial.call(game, case.state)
    except Exception:
        value = move = None
    return Run(value, move, game.leaves())


def _check_proof(trial: Trial, case: Position, run: Run) -> None:
    """The leaves that an answer scored must settle the value, whatever the others hold."""
    seen = set(run.leaves)
    if not symptoms.is_settled(case.state, seen):
        unseen = [leaf for leaf in leaves_below(case.state) if leaf not in seen]
        tree = drawn(case.state, marks=dict.fromkeys(unseen, "bad"))
        trial.fail(
            "Your answer on this tree is right, but not for a good reason: other numbers in "
            "leaves that you never looked at would change it.",
            mistake=symptoms.SKIPS_TOO_MUCH if seen else symptoms.NO_SEARCH,
            show=Picture(tree, "Red: leaves whose utility you never asked for."),
        )


def _advise(trial: Trial, runs: Runs) -> None:
    def gets_wrong(tree: Any) -> bool:
        game = TreeGame(tree)
        case = Position("ragged", game, game.start(), 0)
        return not _is_right(case, _try(trial, case))

    if gets_wrong([{MAX: [2, 7]}, [4, {MIN: [3, 9]}]]) or gets_wrong([[5, {MIN: [3, 9]}], 4]):
        trial.advise(
            "Your search assumes that the players take turns, as they do in every game checked "
            "here. To handle one in which a side can move twice running, ask `game.player` at "
            "every node."
        )
    if gets_wrong([-(10**12), -(10**11)]) or gets_wrong([[10**12, 10**11], 0]):
        trial.advise("Huge utilities beat your starting values. Nothing beats `math.inf`.")
    if gets_wrong([1, 5]) or gets_wrong([[-1, -5], -3]):
        trial.advise("You stop at 1 or -1 as at a win, but a `TreeGame` can hold bigger leaves.")
    level = [run for case, run in runs.items() if case.kind == "level"]
    if any(len(set(run.leaves)) < len(run.leaves) for run in level):
        trial.advise(
            "You score some positions more than once. Unless that is on purpose, keep the result "
            "of each recursive call in a variable."
        )
