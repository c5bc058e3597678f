"""A learner's folder keeps the `exercises/` that it was given, and must work after an upgrade.

`samples/exercises-v1` holds five exercises of the first release, with the definitions that they
need copied as they stood. The verdicts and mistakes below are the ones that release gave.
"""

import random
from pathlib import Path

import pytest

from gamecore.grading.catalog import load_course
from gamecore.grading.running import run_check

COURSE = Path(__file__).parent / "samples/exercises-v1"
VALUES = {"A": 6, "B": 5, "C": 4, "D": 6, "E": 5, "F": 8, "G": 4, "I": 6, "J": 10, "K": 2, "L": 4}
CUTS = ["F1", "K1", "L1", "C1", "J1"]


def ordering(direction):
    def order_moves(game, state, evaluate):
        sign = direction(game.player(state))
        return sorted(game.moves(state), key=lambda move: sign * evaluate(game.play(state, move)))

    return order_moves


def lead(board, color, values):
    return sum(values[p.name] * (1 if p.color == color else -1) for p in board.values())


RIGHT = {
    "one_move": 72,
    "random_bot": lambda game, state: random.choice(game.moves(state)),
    "prune_by_hand": {"values": VALUES, "pruned": CUTS},
    "order_moves": ordering(lambda side: -side),
    "material_lead": lead,
}
WRONG = [
    ("one_move", "same-square", 81),
    ("random_bot", "not-random", lambda game, state: game.moves(state)[0]),
    ("random_bot", "wrong-state", lambda game, state: random.choice(game.moves(game.start()))),
    ("random_bot", "past-the-end", lambda game, state: game.moves(state)[len(game.moves(state))]),
    ("random_bot", "not-called", lambda game, state: random.choice(game.moves)),
    ("prune_by_hand", "missed-deep-cut", {"values": VALUES, "pruned": ["F1", "C1", "J1"]}),
    ("order_moves", "worst-first", ordering(lambda side: side)),
    ("order_moves", "one-sided", ordering(lambda side: -1)),
    ("order_moves", "unsorted", ordering(lambda side: 0)),
    ("material_lead", "always-white", lambda board, color, values: lead(board, "white", values)),
    ("material_lead", "piece-as-key", lambda board, _, values: [values[p] for p in board.values()]),
]


@pytest.mark.parametrize("exercise", RIGHT)
def test_a_right_answer_passes(exercise):
    result = run_check(load_course(COURSE).exercise(exercise), RIGHT[exercise])
    assert result.passed, result.feedback


@pytest.mark.parametrize(("exercise", "mistake", "answer"), WRONG, ids=[row[1] for row in WRONG])
def test_a_wrong_answer_gets_its_released_diagnosis(exercise, mistake, answer):
    result = run_check(load_course(COURSE).exercise(exercise), answer)
    assert (result.status, result.mistake) == ("failed", mistake), result.feedback
