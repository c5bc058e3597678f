"""How well `strong` plays at 0.1 seconds a move.

It meets `weak` and plain four-ply alpha-beta on crazy mini, and the `sunfish` package's engine on
the standard board. Sunfish pins an old python-chess, so it runs in an environment of its own:
`uv tool install sunfish` puts `sunfish-uci` on the path. Run this on an otherwise idle machine.
"""

import argparse
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

from gamecore import Chess, bots, search
from gamecore.arena import play_match
from gamecore.bots.ladder import MOVES_TO_BUDGET

SECONDS = 0.1


def strong(game, state, turn):
    """The built-in bot, shown a clock from which it budgets `SECONDS` for the move."""
    return bots.named("strong")(game, state, replace(turn, seconds_left=SECONDS * MOVES_TO_BUDGET))


def alphabeta_depth_4(game, state):
    return search.alphabeta(game, state, 4, bots.material(game)).move


def uci_bot(engine):
    def sunfish(game, state, turn):
        moves = f" moves {' '.join(turn.moves)}" if turn.moves else ""
        start = game.format_state(turn.history[0] if turn.history else state)
        engine.stdin.write(f"position fen {start} 0 1{moves}\ngo movetime {SECONDS * 1000:.0f}\n")
        engine.stdin.flush()
        return next(line.split()[1] for line in engine.stdout if line.startswith("bestmove"))

    return sunfish


def report(game, opponent, games, **options):
    match = play_match(game, strong, opponent, games=games, seconds=None, progress=False, **options)
    if any(match.faults):
        raise SystemExit(f"Random moves stood in for a bot, so there is no result: {match!r}")
    (wins, losses), (low, high) = match.wins, match.interval
    moves_each = sum(len(record.moves) for record in match.records) / 2
    ours, theirs = (seconds / moves_each for seconds in match.time_used)
    print(
        f"{game.name}, against {match.names[1]}: +{wins} ={match.draws} -{losses}, "
        f"{match.score:.1%} (95% interval {low:.0%} to {high:.0%})\n"
        f"  seconds a move {ours:.3f} and {theirs:.3f}; "
        f"{dict(Counter(record.reason for record in match.records))}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="against each opponent on mini")
    parser.add_argument("--sunfish-games", type=int, default=40)
    parser.add_argument("--sunfish", default=shutil.which("sunfish-uci"), help="its program")
    options = parser.parse_args()
    if options.sunfish_games and not options.sunfish:
        parser.error("sunfish-uci is not on the path: install it, or pass --sunfish-games 0")
    for opponent in ("weak", alphabeta_depth_4) if options.games else ():
        report(Chess("mini", crazy=True, seed=1), opponent, options.games)
    if options.sunfish_games:
        pipe = subprocess.PIPE
        with subprocess.Popen([options.sunfish], stdin=pipe, stdout=pipe, text=True) as engine:
            engine.stdin.write("uci\nisready\n")
            engine.stdin.flush()
            next(line for line in engine.stdout if line.startswith("readyok"))
            report(Chess("standard"), uci_bot(engine), options.sunfish_games, opening_plies=2)
            engine.stdin.write("quit\n")


if __name__ == "__main__":
    main()
