"""How often bots of known strength pass the two chess tiers.

Each bot plays fresh deals of crazy `mini`. Its shares of wins, draws and losses give its chance
of reaching the threshold, taking games to be independent.
Run from the repository: `python benchmarks/tiers.py [GAMES]`.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from gamecore import Chess
from gamecore.arena import play_match
from gamecore.grading.tiers import BEATS_RANDOM, BEATS_WEAK
from tests.corpus.chess_players import GREEDY, NEGAMAX

ENDED = "if not after.get_all_available_legal_moves(other)"
BOTS = [
    (BEATS_RANDOM, "random itself", "random"),
    (BEATS_RANDOM, "1 ply, blind to mate", GREEDY.but(ENDED, "if False")),
    (BEATS_RANDOM, "1 ply, takes stalemate for mate", GREEDY.but("else 0", "else 1000")),
    (BEATS_RANDOM, "1 ply, sees mate", GREEDY.but(ENDED, "if after.is_king_in_checkmate(other)")),
    (BEATS_RANDOM, "1 ply, sees mate and stalemate", GREEDY),
    (BEATS_WEAK, "weak itself", "weak"),
    (BEATS_WEAK, "3 plies, material", NEGAMAX.but("3, 0.1", "3, 0")),
    (BEATS_WEAK, "3 plies, material and pawn advance", NEGAMAX),
]
ROW = "{:8}{:36}{:>6}{:>7}{:>6}{:>10}"


def chance_of_passing(tier, results):
    """`results` counts games by their score."""
    totals = Counter({0: 1.0})
    for _ in range(tier.games):
        before, totals = totals, Counter()
        for total, chance in before.items():
            for score, count in results.items():
                totals[total + score] += chance * count / results.total()
    return sum(chance for total, chance in totals.items() if total >= tier.threshold)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=200, help="for each bot")
    games = parser.parse_args().games
    game = Chess("mini", crazy=True, seed=1)
    print(ROW.format("against", "", "won", "drawn", "lost", "passes"))
    for tier, label, bot in BOTS:
        player = bot if isinstance(bot, str) else bot.load("Player")
        match = play_match(game, player, tier.opponent, games=games, seconds=None, progress=False)
        results = Counter({1: match.wins[0], 0.5: match.draws, 0: match.wins[1]})
        chance = f"{100 * chance_of_passing(tier, results):.3g}%"
        print(ROW.format(tier.opponent, label, *results.values(), chance), flush=True)


if __name__ == "__main__":
    main()
