from math import inf
from random import Random

import numpy as np
import pytest

from gamecore import MIN, Checkers, TicTacToe, TreeGame, bots, search
from gamecore.grading.kit import Judgement, RecordingGame, SearchProblem, random_states
from gamecore.search import WIN
from tests.corpus import Code, alphabetas, minimaxes

BOARD = TicTacToe()
SOFT = alphabetas.SOFT
MOVES = "for move in game.moves(state):"
PEEK = Code("""
    def peek(game, state, move):
        child = game.play(state, move)
        return -game.player(state) * game.utility(child) if game.is_over(child) else 0
""")
SCOUT = """\
        scout = best_move is not None
        value = -negamax(game, child, -alpha - 1e-6 if scout else -beta, -alpha, -sign)[0]
        if scout and alpha < value < beta:
            value = -negamax(game, child, -beta, -alpha, -sign)[0]
"""
TWICE = "game.utility(state), None", "(game.utility(state) + game.utility(state)) / 2, None"
SOUND = {
    "fail-soft": SOFT,
    "strict": SOFT.but("alpha >= beta", "alpha > beta"),
    "fail-hard": alphabetas.HARD,
    "fail-hard and strict": alphabetas.HARD.but(">= beta", "> beta", "<= alpha", "< alpha"),
    "a table": alphabetas.TABLE,
    "deepening": alphabetas.DEEPENING,
    "utility twice": SOFT.but(*TWICE),
    "shuffled": SOFT.but(MOVES, "for move in sorted(game.moves(state), key=shuffle):")
    + Code("def shuffle(move, rng=random.Random(1)): return rng.random()"),
    "sorted": SOFT.but(
        MOVES, "for move in sorted(game.moves(state), key=lambda m: peek(game, state, m)):"
    )
    + PEEK,
    "principal variation": alphabetas.NEGAMAX.but(
        "        value = -negamax(game, child, -beta, -alpha, -sign)[0]\n", SCOUT
    ),
}


def judged(function, game, state=None):
    state = game.start() if state is None else state
    recorder = RecordingGame(game)
    return Judgement(SearchProblem(game, state), function(recorder, state), recorder.calls)


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.randint(-6, 6)
    return [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 3))]


@pytest.mark.parametrize("label", SOUND)
def test_a_sound_search_is_faultless_in_any_game(label):
    rng, function = Random(0), SOUND[label].load("alphabeta")
    places = [(TreeGame(random_tree(rng, 4), first=rng.choice([1, -1])), None) for _ in range(60)]
    places += [(BOARD, state) for state in random_states(BOARD, rng, 12, plies=[3, 4, 5])]
    for game, state in places:
        found = judged(function, game, state)
        findings = found.value_is_right, found.move_is_right, found.unseen, found.wasted
        assert findings == (True, True, [], []), (game, state)


@pytest.mark.parametrize("last_ply", [0, 1])
def test_sorting_by_the_evaluation_is_no_waste(last_ply):
    def visit(state, depth, alpha, beta):
        if depth == 0:
            return game.player(state) * evaluate(state)
        children = [game.play(state, move) for move in game.moves(state)]
        if depth > last_ply:
            children.sort(key=evaluate, reverse=game.player(state) == 1)
        for child in children:
            if (alpha := max(alpha, -visit(child, depth - 1, -beta, -alpha))) >= beta:
                break
        return alpha

    checkers = Checkers()
    game, table = RecordingGame(checkers), bots.piece_table(checkers)
    evaluate, state = game.watch(table), checkers.play(checkers.start(), "11-15")
    problem = SearchProblem(checkers, state, 3, table, movers_view=True)
    found = Judgement(problem, visit(state, 3, -inf, inf), game.calls)
    assert (found.value_is_right, found.unseen, found.wasted) == (True, [], [])


def test_scoring_twice_does_not_excuse_a_search_that_never_prunes():
    found = judged(minimaxes.LOOP.but(*TWICE).load("minimax"), TreeGame([[3, 5], [2, 9]]))
    assert found.wasted == [(1, 1)]


def test_a_cut_off_on_a_tie_is_optional():
    found = judged(search.minimax, TreeGame([[4, 4], [4, 4]]))
    assert (found.wasted, found.avoidable) == ([], [(1, 1)])


def test_a_lucky_value_is_not_proved():
    first_only = minimaxes.LOOP.but("moves(state):", "moves(state)[:1]:").load("minimax")
    found = judged(first_only, TreeGame([[3, 5], [2, 9]]))
    assert (found.value_is_right, found.unseen) == (True, [(0, 1), (1,)])


def test_a_search_may_stop_at_a_win_but_not_at_a_leaf_worth_1():
    hasty = SOFT.but("alpha >= beta", "best == game.player(state)").load("alphabeta")
    assert judged(hasty, BOARD, BOARD.parse_state("XX.OO....")).unseen == []
    assert judged(hasty, TreeGame([1, 0])).unseen == [(1,)]


@pytest.mark.parametrize(
    ("answer", "value_is_right", "move_is_right"),
    [
        ((WIN, 4), True, True),
        ([np.float64(WIN - 1), np.int64(2)], True, True),
        ((WIN, 8), True, False),
        ((1, None), False, False),
        ((inf, np.array([2, 4])), False, False),
        (("4", 4), False, True),
        (10**400, False, False),
    ],
)
def test_wins_beside_an_evaluation(answer, value_is_right, move_is_right):
    problem = SearchProblem(BOARD, BOARD.parse_state("OO.X.X..."), 3, bots.open_lines(BOARD))
    found = Judgement(problem, answer, [])
    assert (found.value_is_right, found.move_is_right) == (value_is_right, move_is_right)


def test_outside_the_window_any_true_bound_will_do():
    game = TreeGame([3, 5], first=MIN)
    problem = SearchProblem(game, game.start(), window=(-9, -6), movers_view=True)
    right = [value for value in range(-9, 9) if Judgement(problem, value, []).value_is_right]
    assert right == [-6, -5, -4, -3]
