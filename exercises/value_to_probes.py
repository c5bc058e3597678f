"""Direct questions to lesson 7's `value_to` and `judge`, which find slips that whole games hide.

They explain a mark and never decide one, since a learner may rewrite or drop both functions.
"""

from collections.abc import Callable
from inspect import signature
from math import inf
from typing import Any

from gamecore import Chess
from gamecore.arena.simulator import Board
from gamecore.grading.kit import Mistake, Trial

from .chess_review import STALEMATES
from .counting_board import Line, counting

MINI = Chess("mini")
MATED = "k5/1Q4/2K3/6/6/6 b"
STALEMATED = "k5/2K3/1Q4/6/6/6 b"
QUIET = "k5/p5/6/6/5P/5K b"
PAWN_STEP = {  # for each colour, before and after a pawn's move
    "white": ("k5/6/6/6/3P2/K5 w", "k5/6/3P2/6/6/K5 w"),
    "black": ("k5/3p2/6/6/6/K5 b", "k5/6/6/3p2/6/K5 b"),
}
PARAMETERS = {
    "value_to": ["me", "board", "mover", "depth", "alpha", "beta"],
    "judge": ["board", "me"],
}

MATE_SIGN = Mistake(
    "mate-sign",
    "`value_to` gives a high value when `me` is checkmated. In a checkmate, it is the mover who "
    "has lost.",
)
SLOW_MATES = Mistake(
    "slower-mate",
    "`value_to` prefers the slower of two mates. More `depth` left means that the mate came "
    "sooner.",
)
SAME_MOVER = Mistake(
    "same-mover", "`value_to` lets one colour move twice. After a move, whose turn is it?"
)
FIRST_MOVE_ONLY = Mistake(
    "first-move-only",
    "`value_to` tries only its first move, even with the window wide open. Is the cut-off test "
    "the wrong way round, or is `return` inside the loop?",
)
NO_PRUNING = Mistake(
    "no-pruning",
    "`value_to` goes on trying moves after `alpha` has reached `beta`. Pruning would make it "
    "several times as fast.",
)
PAWNS_BACKWARDS = Mistake(
    "pawns-backwards",
    "`judge` likes a pawn's advance for one colour and dislikes it for the other. Black's pawns "
    "move towards rank 1.",
)


def probe(trial: Trial) -> Mistake | None:
    """The worst slip in the two functions, if the player still uses them as the notebook does."""
    get_move = getattr(trial.answer, "get_move", None)
    value_to = _called_by(get_move, "value_to")
    if not value_to:
        return None
    judge = _called_by(value_to, "judge")
    try:
        return _search_slip(trial, value_to) or (_judge_slip(trial, judge) if judge else None)
    except Exception:  # rewritten so far that these questions make no sense to it
        return None


def _called_by(caller: Any, name: str) -> Callable[..., Any] | None:
    if not hasattr(caller, "__code__") or name not in caller.__code__.co_names:
        return None
    function = caller.__globals__.get(name)
    is_kept = callable(function) and list(signature(function).parameters) == PARAMETERS[name]
    return function if is_kept else None


def _search_slip(trial: Trial, value_to: Callable[..., Any]) -> Mistake | None:
    """`me` is always the mover here, so that a search rewritten as negamax answers alike."""

    def ask(fen: str, depth: int, beta: float = inf) -> tuple[Any, list[Line]]:
        lines: list[Line] = []
        board = counting(lines.append)(MINI.parse_state(fen))
        return trial.run(value_to, "black", board, "black", depth, -inf, beta), lines

    lines = ask(QUIET, 2)[1]
    white_moves = MINI.moves(MINI.parse_state(QUIET.replace(" b", " w")))
    if any(len(line) == 2 and line[1] not in white_moves for line in lines):
        return SAME_MOVER
    if len({line[0] for line in lines}) == 1:
        return FIRST_MOVE_ONLY
    mated_soon, mated_late = ask(MATED, 2)[0], ask(MATED, 1)[0]
    if mated_late > 0:
        return MATE_SIGN
    if ask(STALEMATED, 1)[0] == mated_late < -100:
        return STALEMATES
    if mated_soon > mated_late:
        return SLOW_MATES
    tried = set(ask(QUIET, 1, beta=-100)[1])
    return NO_PRUNING if len(tried) == len(MINI.moves(MINI.parse_state(QUIET))) else None


def _judge_slip(trial: Trial, judge: Callable[..., Any]) -> Mistake | None:
    gains = []
    for color, fens in PAWN_STEP.items():
        before, after = (trial.run(judge, Board(MINI.parse_state(fen)), color) for fen in fens)
        gains.append(after - before)
    return PAWNS_BACKWARDS if min(gains) < 0 < max(gains) else None
