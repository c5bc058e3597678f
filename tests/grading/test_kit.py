"""The parts that checks are built from."""

import copy
from random import Random

import pytest

from gamecore import GameError, TicTacToe, TreeGame, bots, search
from gamecore.grading.kit import (
    BEATS_RANDOM,
    BEATS_WEAK,
    Case,
    Lesson,
    OneOf,
    RecordingGame,
    Tier,
    play_tier,
    random_states,
    same,
)
from gamecore.grading.running import run_check
from gamecore.search.recording import OverBudget

GAME = TicTacToe()
TREE = TreeGame([[3, 5], [2, 9]])


def judged(check, answer, **options):
    lesson = Lesson("Title")
    lesson.exercise("task", points=1, **options)(check)
    return run_check(lesson.exercises[0], answer)


@pytest.mark.parametrize(
    ("actual", "expected", "verdict"),
    [
        (0.1 + 0.2, 0.3, True),
        ([1, (2, 3)], (1, [2, 3]), True),
        ({"a": 1.0}, {"a": 1}, True),
        ((3, 1), (3, OneOf([0, 1])), True),
        ((3, 2), (3, OneOf([0, 1])), False),
        (search.WIN - 1, search.WIN - 2, False),
        (float("nan"), 0, False),
        ([1, 2], [1], False),
        ("1", 1, False),
    ],
)
def test_sameness(actual, expected, verdict):
    assert same(actual, expected) is verdict


def test_the_call_in_feedback_can_be_pasted_into_a_cell():
    state = GAME.parse_state("X...O....")
    names = {"TicTacToe": TicTacToe, "f": lambda *args: calls.append(args[1:])}
    calls = []
    exec(Case(GAME, state, 2).code("f"), names)
    assert calls == [(state, 2)]


def test_random_states_are_seeded_distinct_and_unfinished():
    states = random_states(GAME, Random(1), 30, plies=range(9))
    assert states == random_states(GAME, Random(1), 30, plies=range(9))
    assert len(set(states)) == 30
    assert all(map(GAME.moves, states))


def test_changing_an_argument_fails_only_where_it_is_forbidden():
    def check(unchanged):
        return lambda trial: trial.compare([Case([1, 2])], max, unchanged=unchanged)

    assert judged(check(False), list.pop).passed
    assert judged(check(True), list.pop).mistake == "changed-argument"


def test_an_exercise_can_refuse_and_allow_parts_of_the_library():
    def check(trial):
        trial.call(GAME, GAME.start())

    def borrowing(game, state):
        return bots.named("greedy")(game, state)

    assert judged(check, borrowing).mistake == "library"
    assert judged(check, borrowing, allow=[search.alphabeta]).passed
    assert judged(check, borrowing, allow=[search], refuse=[bots]).mistake == "library"


def test_advice_is_given_once_and_costs_nothing():
    def check(trial):
        trial.advise("It could be quicker.")
        trial.advise("It could be quicker.")

    result = judged(check, abs)
    assert (result.points, result.feedback.count("It could be quicker.")) == (1, 1)


def test_a_state_that_cannot_be_drawn_does_not_hide_the_feedback():
    class Broken:
        def __str__(self):
            return 5

    result = judged(lambda trial: trial.fail("Too many moves.", show=Broken()), abs)
    assert "Too many moves." in result.feedback
    assert "cannot be shown" in result.feedback


def test_a_recording_game_passes_for_the_game_that_it_wraps():
    game = RecordingGame(GAME)
    assert isinstance(game, TicTacToe)
    assert repr(game) == repr(GAME)
    copy.deepcopy(game).play(game.parse_state("X........"), 4)
    assert [(call.method, call.move) for call in game.calls] == [("play", 4)]


def test_a_recording_game_lists_each_scored_state_once():
    game = RecordingGame(TREE)
    evaluate = game.watch(lambda state: 0)
    for _ in range(2):
        search.minimax(game, game.start(), 1, evaluate)
    assert [leaf.name for leaf in game.leaves()] == ["B", "C"]
    assert game.counts["evaluate"] == 4


def test_a_recording_game_allows_exactly_its_budget():
    game = RecordingGame(TREE, budget=2)
    game.moves(game.start())
    game.moves(game.start())
    with pytest.raises(OverBudget, match="moves more than 2 times"):
        game.moves(game.start())


@pytest.mark.parametrize(
    ("working", "mistake"),
    [
        ({"values": {"A": 3, "B": 3, "C": 2}, "pruned": ["C1"]}, ""),
        ({"values": {"a": 3, "b": 3, "c": 3}, "pruned": [" c1"]}, ""),
        ({"values": {"A": 3, "B": 3, "C": 2}}, "missed-cut"),
        ({"values": {"A": 3, "B": 3, "C": 2}, "pruned": ["B1", "C1"]}, "cut-too-soon"),
        ({"values": {"A": 5, "B": 5, "C": 2}, "pruned": ["C1"]}, "swapped"),
        ({"values": {"B": 3, "C": 2}, "pruned": ["C1"]}, "incomplete"),
        ({"values": {"Z": 3}}, "form"),
        ("A = 3", "form"),
    ],
)
def test_a_tree_worked_by_hand(working, mistake):
    lesson = Lesson("Title")
    lesson.by_hand("task", TREE, points=1, prune=True)
    result = run_check(lesson.exercises[0], working)
    assert (result.passed, result.mistake) == (not mistake, mistake)


def tier_result(bot):
    return judged(
        lambda trial: play_tier(trial, Tier("random", 8, 7), lambda seed: GAME), bot, allow=[search]
    )


def test_a_tier_stops_once_its_verdict_is_certain():
    result = tier_result(bots.searcher(depth=4))
    assert result.passed
    assert "7 points in 8 games against random" in result.feedback
    assert "took 7 games, so the rest were not played" in result.feedback
    assert Tier("random", 8, 7).verdict([0, 0.5]) is False


def test_a_tier_fails_its_own_opponent_the_same_way_each_time():
    first, second = (tier_result(bots.named("random")) for _ in range(2))
    assert first.status == "failed"
    assert first.feedback == second.feedback


def test_an_illegal_move_ends_a_tier_with_its_position():
    result = tier_result(lambda game, state: 4)
    assert result.mistake == "illegal-move"
    assert "game.parse_state(" in result.feedback


@pytest.mark.parametrize("tier", [BEATS_RANDOM, BEATS_WEAK], ids=str)
def test_luck_practically_never_passes_a_tier(tier):
    assert tier.luck < 0.005


def test_luck_is_the_tail_of_fair_coin_tosses():
    assert Tier("random", 4, 3).luck == 5 / 16
    with pytest.raises(GameError, match="5 points in 4 games"):
        Tier("random", 4, 5)
