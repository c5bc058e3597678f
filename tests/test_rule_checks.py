"""What the checks of lessons 1, 2 and 9 say, beyond their verdicts."""

import pytest

from tests.corpus import Entry
from tests.corpus.lesson_01_games_as_search import MOVES, NIM, UTILITY
from tests.corpus.lesson_02_greedy_bots import LINE, RUNNING, SQUARES, VALID
from tests.corpus.lesson_09_your_own_game import FLIPS, OTHELLO, SIGN

UNWRITTEN = "raise NotImplementedError"
REMEMBERED = f"return vars(self).setdefault('legal', {MOVES})"


def result_of(exercise, code):
    return Entry(exercise, "", code).run(repair=False)


@pytest.mark.parametrize(
    ("exercise", "code", "words"),
    [
        ("square_score", SQUARES.but("4, 2", "5, 2"), "X's squares are worth 4, and O's are"),
        ("line_score", LINE.but("if xs == 0", "else"), "only when a line holds both marks"),
        ("valid_moves", VALID.but('== "."', 'not in "X0"'), "square 1, which holds an O"),
        ("greedy_move", RUNNING.but("-inf", "-10 ** 18"), "Scores can be of any size"),
        ("nim", NIM.but(f"return {MOVES}", REMEMBERED), "made by your own `play`"),
        ("flips", FLIPS.but("return found", "return found * 2"), "listed twice"),
        ("nim", NIM.but(f"return {UTILITY}", UNWRITTEN), "Next, write `utility`"),
        ("othello", OTHELLO.but(f"return {SIGN}", UNWRITTEN), "Next, write `utility`"),
    ],
)
def test_feedback_says_what_is_wrong(exercise, code, words):
    assert words in result_of(exercise, code).feedback


def test_a_game_with_only_its_given_methods_is_not_started():
    blank = OTHELLO.but("return state.player", UNWRITTEN)
    assert result_of("othello", blank).status == "not started"
