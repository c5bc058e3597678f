import pytest

from gamecore import MIN, TicTacToe, TreeGame
from gamecore.grading.kit import Judgement, RecordingGame, SearchProblem, first_departure
from tests.corpus import Code
from tests.corpus.alphabetas import MUTUAL, NEGAMAX, SOFT, TABLE

TEXTBOOK = TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
DEEPER = TreeGame([[[-2, 4], [15, 0]], [[3, 11], [-7, -9]]])
ALWAYS_MAX = "game.player(state) == MAX", "True"


def departure(code, game, state=None, **options):
    function, recorder = code.load("alphabeta"), RecordingGame(game)
    problem = SearchProblem(game, game.start() if state is None else state, **options)
    judgement = Judgement(problem, function(recorder, problem.state), recorder.calls)
    return first_departure(judgement, lambda game, evaluate: function(game, problem.state))


@pytest.mark.parametrize("code", [SOFT, MUTUAL, NEGAMAX, TABLE])
def test_nothing_is_said_of_a_right_search(code):
    assert departure(code, DEEPER) == ""


@pytest.mark.parametrize(
    ("code", "game", "words"),
    [
        (
            SOFT.but("move), alpha, beta)", "move), -inf, beta)"),
            TEXTBOOK,
            "It first goes wrong at the MIN node C: its value is already 2, and MAX has 3 "
            "elsewhere. Your call there began with alpha = -∞ and beta = ∞.",
        ),
        (
            SOFT.but(*ALWAYS_MAX),
            TEXTBOOK,
            "MIN node B: your function returned 12, but it is worth 3 to MAX, the lowest of 3, 12",
        ),
        (
            SOFT.but("alpha >= beta", "alpha <= beta"),
            DEEPER,
            "MAX node D: your function left it without looking at the branch to the leaf 4.",
        ),
        (
            SOFT.but("value > best if", "value >= best if"),
            TreeGame([[3, 5], [3, 0]]),
            "branch to C, which is worth 0 to MAX. Your call for it returned 3, but that was only",
        ),
        (
            SOFT.but("game.is_over(state)", "False"),
            TEXTBOOK,
            "the leaf 3: your function returned -∞, but it is worth 3 to MAX.",
        ),
        (
            NEGAMAX.but("best, best_move = -inf", "best, best_move = 0"),
            TEXTBOOK,
            "MIN node B: your function returned 0, but it is worth",
        ),
        (
            NEGAMAX.but("return sign * value", "return value"),
            TreeGame([[3, 5], [2, 9]], first=MIN),
            "MIN node A: your function returned -5, but it is worth 5 to MAX",
        ),
    ],
)
def test_the_first_wrong_call_is_named(code, game, words):
    assert words in departure(code, game)


def test_a_position_on_a_board_is_named_by_its_moves():
    game = TicTacToe()
    said = departure(SOFT.but(*ALWAYS_MAX), game, game.parse_state("XOX.O.OX."))
    assert "after move 5: your function returned 1, but it is worth 0" in said


def test_a_helper_whose_point_of_view_is_unclear_is_not_blamed():
    assert departure(NEGAMAX.but("sign * game.utility", "game.utility"), DEEPER) == ""


def test_nothing_is_said_if_the_search_does_not_repeat_itself():
    shuffled = SOFT.but(*ALWAYS_MAX, "in game.moves(state)", "in mixed(game.moves(state))") + Code(
        "def mixed(moves, rng=random.Random(1)): return rng.sample(moves, len(moves))"
    )
    assert departure(shuffled, TEXTBOOK) == ""
