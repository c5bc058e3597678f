"""Marks rest on a tier's games, so they must stay the same, move for move."""

from gamecore import TicTacToe
from gamecore.grading.kit import Lesson, Tier, play_tier
from gamecore.grading.running import run_check


def moves_played(tier, bot, **options):
    """The games of a tier that the bot fails, each as a string of squares."""
    games, lesson = [], Lesson("Tiers")

    @lesson.exercise("bot", points=1)
    def check(trial):
        play_tier(trial, tier, lambda seed: TicTacToe(), review=games.extend, **options)

    assert not run_check(lesson.exercises[0], bot).passed
    return ["".join(map(str, played.referee.moves)) for played in games]


def by_lot(game, state, turn):
    return turn.rng.choice(game.moves(state))


def test_the_games_are_the_released_ones():
    assert moves_played(Tier("weak", 8, 5), by_lot, opening_plies=2) == [
        "713605842",
        "7120486",
        "034851267",
        "03458",
        "685403712",
    ]


def test_the_opponent_may_be_the_authors_own():
    def lowest(game, state):
        return min(game.moves(state))

    def highest(game, state):
        return max(game.moves(state))

    assert moves_played(Tier("the highest", 2, 2), lowest, opponent=highest) == ["08172", "80716"]
