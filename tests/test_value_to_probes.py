"""Lesson 7's direct questions name a slip without the cost of a match, and invent none."""

import pytest

from exercises.value_to_probes import probe
from gamecore.grading.kit import Lesson
from gamecore.grading.running import run_check
from tests.corpus.chess_players import NEGAMAX, SCAFFOLDED


def slip_in(code):
    found = []
    lesson = Lesson("Title")
    lesson.exercise("task", points=1)(lambda trial: found.append(probe(trial)))
    assert run_check(lesson.exercises[0], code.load("Player")).passed
    return found[0] and found[0].id


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("-mate if mover == me else mate", "mate if mover == me else -mate", "mate-sign"),
        ("1000 + depth", "1000 - depth", "slower-mate"),
        (" if board.is_king_in_check(mover) else 0", "", "stalemates"),
        (" + depth if board.is_king_in_check(mover) else 0", "", "stalemates"),
        ("OTHER[mover]", "mover", "same-mover"),
        ("alpha >= beta", "alpha <= beta", "first-move-only"),
        ("if alpha >= beta: break", "", "no-pruning"),
        ("5 - rank", "rank - 2", "pawns-backwards"),
    ],
)
def test_a_slip_is_named(old, new, slip):
    assert slip_in(SCAFFOLDED.but(old, new)) == slip


@pytest.mark.parametrize(
    "code",
    [
        SCAFFOLDED,
        SCAFFOLDED.but("1000 + depth", "1000"),
        SCAFFOLDED.but("alpha >= beta", "alpha > beta"),
        SCAFFOLDED.but("return total", "return lead(board, me)"),
        SCAFFOLDED.but("mover", "side", "1000 + depth", "1000 - depth"),
        SCAFFOLDED.but("return total", "return weights_set_by_get_move"),
        SCAFFOLDED.but("OTHER[mover]", "mover") + NEGAMAX,
    ],
    ids=["sound", "flat mates", "strict", "material", "new parameters", "raises", "left unused"],
)
def test_sound_or_rewritten_functions_draw_no_remark(code):
    assert slip_in(code) is None
