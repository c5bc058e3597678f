"""Whether a search skips the leaves that alpha-beta skips, given the order that it chose."""

from collections.abc import Sequence
from typing import Any

from gamecore import MAX, search
from gamecore.grading.kit import Mistake, Order, Picture, TreeState, Trial

from . import trees
from .search_bounds import refined
from .search_cases import Position, Run
from .search_checks import Runs, observe
from .search_faults import PRUNING_FAULTS, RELUCTANT, SOUND, Habits


def check_pruning(trial: Trial, runs: Runs) -> None:
    """Fail an answer that scores a leaf which no sound alpha-beta would."""
    level = {case: run for case, run in runs.items() if case.kind == "level"}
    if _within(SOUND, level):
        _advise_on_ties(trial)
    elif _within(RELUCTANT, level):
        trial.advise(
            "You return the bound itself when a child falls short, yet cut only when a value is "
            "strictly beyond it. That is sound, but misses cut-offs: try cutting on equality."
        )
    elif not _only_peeks(trial, level):
        case = next(case for case, run in level.items() if _extra(SOUND, case, run))
        mistake = refined(trial, _diagnose(level))
        trial.case = case
        _fail(trial, case, level[case], mistake)
    scored = sum(len(set(run.leaves)) for case, run in level.items() if not case.further)
    total = sum(len(trees.leaves_below(case.state)) for case in level if not case.further)
    trial.summary += f" On the trees that test pruning, you scored {scored:,} of {total:,} leaves."


def order_of(run: Run) -> Order[Any, Any]:
    """The order in which a search tried moves, going by when it first scored a leaf below each."""
    first: dict[tuple[int, ...], int] = {}
    for time, leaf in enumerate(run.leaves):
        for length in range(len(leaf.path) + 1):
            first.setdefault(leaf.path[:length], time)
    never = len(run.leaves)
    return lambda state, moves: sorted(moves, key=lambda m: first.get((*state.path, m), never))


def _extra(habits: Habits, case: Position, run: Run) -> list[TreeState]:
    needed = set(habits.imitate(case.game, case.state, order_of(run)).leaves)
    return [leaf for leaf in dict.fromkeys(run.leaves) if leaf not in needed]


def _within(habits: Habits, runs: Runs) -> bool:
    return not any(_extra(habits, case, run) for case, run in runs.items())


def _only_peeks(trial: Trial, runs: Runs) -> bool:
    """Whether the extra leaves were scored only to sort moves, which looks one ply ahead.

    Such a search scores leaves twice, and prunes in full once each is behind a forced move.
    """
    if all(len(set(run.leaves)) == len(run.leaves) for run in runs.values()):
        return False
    hidden = []
    for case in runs:
        assert isinstance(case.game, trees.Tree)
        stalks = ([leaf] for leaf in trees.leaves_of(case.game.tree))
        game = trees.Tree(trees.filled(case.game.tree, stalks), first=case.state.player)
        hidden.append(Position("level", game, game.start(), case.size))
    return _within(RELUCTANT, {case: observe(trial, case) for case in trial.each(hidden)})


def _diagnose(runs: Runs) -> Mistake | None:
    orders = {case: order_of(run) for case, run in runs.items()}
    for mistake, habits in PRUNING_FAULTS:
        imitations = (habits.imitate(case.game, case.state, orders[case]) for case in runs)
        pairs = zip(imitations, runs.values(), strict=True)
        if all(set(imitation.leaves) == set(run.leaves) for imitation, run in pairs):
            return mistake
    return None


def _fail(trial: Trial, case: Position, run: Run, mistake: Mistake | None) -> None:
    extra = _extra(SOUND, case, run)
    tree = search.alphabeta(case.game, case.state, order=order_of(run), trace=True).tree
    assert tree is not None
    cuts = [node for node in tree.walk() if node.pruned]
    cut = next(
        node
        for node in cuts
        if any(extra[0] in trees.leaves_below(node.state.children[move]) for move in node.pruned)
    )
    side = cut.state.player
    other, bound = ("MIN", cut.beta) if side == MAX else ("MAX", cut.alpha)
    marks = {node.state.children[move]: "pruned" for node in cuts for move in node.pruned}
    marks |= dict.fromkeys(extra, "bad")
    paths = [leaf.path for leaf in dict.fromkeys(run.leaves)]
    in_order = "" if paths == sorted(paths) else " when it tries the moves in your order"
    picture = trees.drawn(case.state, values={n.state: n.value for n in tree.walk()}, marks=marks)
    trial.fail(
        f"On this tree you returned {run.value:g}, which is right, but you looked at "
        f"{_listed(extra)}, which alpha-beta skips{in_order}.",
        why=f"At the {side} node {cut.state.name} the value is already {cut.value:g}, and {other} "
        f"has {bound:g} elsewhere. {other} will not let the game reach {cut.state.name}, so the "
        "rest of it cannot matter.",
        mistake=mistake,
        show=Picture(picture, "Red: leaves that you looked at and did not need."),
    )


def _advise_on_ties(trial: Trial) -> None:
    game = trees.Tree([[4, 4], [4, 4]])
    if len(set(observe(trial, Position("ties", game, game.start(), 0)).leaves)) == 4:
        trial.advise(
            "You cut off only when a value is strictly beyond the bound, which is sound. Cutting "
            "on equality too saves far more in a game with many ties, such as tic-tac-toe."
        )


def _listed(leaves: Sequence[TreeState]) -> str:
    *others, last = (f"{leaf.value:g}" for leaf in leaves)
    return f"the leaves {', '.join(others)} and {last}" if others else f"the leaf {last}"
