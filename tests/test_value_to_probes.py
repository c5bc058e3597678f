"""Lesson 7's direct questions name a slip without the cost of a match, and invent none."""

import pytest

from exercises.engines import chess_puzzles as puzzles
from exercises.engines.chess_boards import MINI, four_ways
from exercises.engines.value_to import worst_slip
from gamecore.grading.kit import Lesson
from gamecore.grading.running import run_check
from tests.corpus.chess_players import NEGAMAX, SCAFFOLDED


def found_in(code, look):
    found = []
    lesson = Lesson("Title")
    lesson.exercise("task", points=1)(lambda trial: found.append(look(trial)))
    assert run_check(lesson.exercises[0], code.load("Player")).passed
    return found[0]


def slip_in(code):
    slip = found_in(code, worst_slip)
    return slip and slip.id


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
        ("alpha = max(alpha, value)", "alpha = value", "own-turn"),
        ("beta = min(beta, value)", "beta = value", "their-turn"),
        ("depth - 1, alpha", "0, alpha", "depth"),
        ("total = lead(board, me)", "total = lead(board, 'white')", "judge-sign"),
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
        SCAFFOLDED.but("return total", "return total + random.random()"),
        SCAFFOLDED.but("OTHER[mover]", "mover") + NEGAMAX,
    ],
    ids=[
        "sound",
        "flat mates",
        "strict",
        "material",
        "new parameters",
        "raises",
        "noise",
        "left unused",
    ],
)
def test_sound_or_rewritten_functions_draw_no_remark(code):
    assert slip_in(code) is None


SKILLS = ["TAKING", "MATING", "FINISHING", "FORESEEING"]


@pytest.mark.parametrize("name", SKILLS)
def test_a_sound_search_solves_every_puzzle(name):
    assert found_in(SCAFFOLDED, getattr(puzzles, name).missed) == []


@pytest.mark.parametrize("name", SKILLS)
def test_every_puzzle_can_be_got_wrong(name):
    skill = getattr(puzzles, name)
    for state in four_ways(*skill.boards):
        assert not all(skill.is_good(state, MINI.play(state, m)) for m in MINI.moves(state)), state
