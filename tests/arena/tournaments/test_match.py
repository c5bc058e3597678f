import json
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamecore import MAX, Checkers, Chess, GameError, TicTacToe
from gamecore.arena import Fault, Match, Record, play_match
from gamecore.arena.tournaments.pairings import all_play_all, first_round
from gamecore.arena.tournaments.ratings import fit_ratings
from gamecore.cli import main
from tests.arena.sample_bots import Nim, first_move, write_function


def finished(number, result, **details):
    """A game of a match between a and b; `result` is a's."""
    utility = result if number % 2 else -result
    return Record(game=Nim(), start=None, moves=[], utility=utility, **details)


def played_out(results, pick=min, **details):
    match = Match(names=("a", "b"), tiebreak=True, stop_early=True)
    while due := match.due():
        number = pick(due)
        match.played[number] = finished(number, results[number - 1], **details)
    return match


@pytest.mark.parametrize(
    ("results", "games", "winner"),
    [
        ([1, 1, 1], 3, "a"),
        ([-1, -1, 0, 0], 4, "b"),
        ([1, -1, 1, -1, -1], 5, "b"),
        ([1, -1, 0, 0, 0, 1, 0], 7, "a"),
    ],
)
def test_best_of_five_stops_when_it_is_decided(results, games, winner):
    match = played_out(results)
    assert (len(match.played), match.winner, match.decided_by) == (games, winner, "games")


def test_a_level_match_goes_to_faults_then_time():
    # Whoever moves first is at fault, or slower, and a moves first in four games of the seven.
    fault = Fault(player=MAX, ply=0, kind="crash", message="")
    match = played_out([0] * 7, faults=(fault,), time_used=(1, 2))
    assert (match.faults, match.winner, match.decided_by) == ((4, 3), "b", "faults")
    match = played_out([0] * 7, time_used=(2, 1))
    assert (match.time_used, match.winner, match.decided_by) == ((11, 10), "b", "time")
    assert played_out([0] * 7).decided_by == "seeding"


@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=7, max_size=7))
def test_which_games_are_played_does_not_depend_on_which_finish_first(results):
    match = played_out(results)
    assert sorted(match.played) == sorted(played_out(results, pick=max).played)
    if lead := sum(results[:5]):
        assert match.winner == ("a" if lead > 0 else "b")


def test_each_deal_is_played_from_both_sides():
    game = Chess("mini", crazy=True)
    match = play_match(game, "random", "greedy", max_plies=2, tiebreak=True)
    deals = [record.start for record in match.records]
    assert [deals.index(deal) for deal in deals] == [0, 0, 2, 2, 4, 5, 5]
    assert [record.names[0] for record in match.records] == ["random", "greedy"] * 3 + ["random"]


def test_random_openings_vary_the_games_and_workers_do_not():
    options = {"games": 6, "opening_plies": 4, "max_plies": 10}
    here = play_match(Checkers(), first_move, "random", **options)
    apart = play_match(Checkers(), first_move, "random", workers=2, **options)
    assert len({record.start for record in here.records}) == 3
    assert [game.moves for game in here.records] == [game.moves for game in apart.records]


def test_results_are_counted_for_the_bot_and_not_the_side():
    def perfect(game, state):
        return ("take", state[0] % 3 or 1)

    match = play_match(Nim(), first_move, perfect, games=4)
    assert (match.wins, match.score, match.winner) == ((0, 4), 0, "perfect")
    assert match.interval == pytest.approx((0, 0.49), abs=0.001)
    assert list(match.table()["winner"]) == ["perfect"] * 4


def test_the_command_prints_one_json_object_and_keeps_the_games(tmp_path, capfd):
    bot = write_function(tmp_path / "bad.py", "print('noise')\nreturn 'nonsense'")
    command = ["match", "weak", str(bot), "--game", "tictactoe", "--games", "2", "--forfeit"]
    command += ["--json", "--out", str(tmp_path / "games")]
    assert main(command) == 0
    result = json.loads(capfd.readouterr().out)
    assert (result["wins"], result["draws"], result["faults"]) == ([2, 0], 0, [0, 2])
    assert Record.load(tmp_path / "games" / "game-2.json").names == ("bad", "weak")
    assert main(command) == 2 and "already holds" in capfd.readouterr().err


@pytest.mark.parametrize("games", [0, -1, 2.5, 10**9])
def test_a_senseless_number_of_games_is_refused(games):
    with pytest.raises(GameError, match="games must be a whole number"):
        play_match(TicTacToe(), "random", "random", games=games)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 13, 32, 33])
def test_pairings_for_any_number(count):
    names = [str(seed) for seed in range(count)]
    opening = first_round(names)
    assert sorted(name for pair in opening for name in pair if name) == sorted(names)
    byes = {high for high, low in opening if low is None}
    assert byes == set(names[: 2 * len(opening) - count]) and len(opening).bit_count() == 1
    assert count == 2 or [opening[0][0], opening[len(opening) // 2][0]] == ["0", "1"]

    rounds = all_play_all(names)
    met = sorted(sorted(pair) for pairs in rounds for pair in pairs)
    assert met == sorted(map(sorted, combinations(names, 2)))
    assert all(len({name for pair in pairs for name in pair}) == 2 * len(pairs) for pairs in rounds)


def test_odds_of_ten_to_one_are_400_points():
    ratings = fit_ratings("ab", [("a", "b", 10_000, 11_000)])
    assert [rating.rating for rating in ratings.values()] == pytest.approx([1700, 1300], abs=1)


def test_intervals_cover_the_true_ratings_about_95_times_in_100():
    rng, truth = random.Random(1), dict(zip("abcde", range(1300, 1701, 100), strict=True))
    covered = []
    for _ in range(200):
        results = []
        for a, b in combinations(truth, 2):
            chance = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            results.append((a, b, sum(rng.random() < chance for _ in range(10)), 10))
        ratings = fit_ratings(list(truth), results)
        covered += [ratings[name].low <= truth[name] <= ratings[name].high for name in truth]
    assert 0.93 <= sum(covered) / len(covered) <= 0.98
