"""A tournament's folder, written a game at a time and with no processes."""

from gamecore import TicTacToe
from gamecore.arena.tournaments.folder import claimed
from gamecore.arena.tournaments.live import LiveFolder
from gamecore.arena.tournaments.settings import Settings
from gamecore.arena.tournaments.tournament import Competitor, Tournament

MARKUP = ["<img src=x onerror=alert(1)>", "</script><img src=y>", '"><img src=z>', "{{ 7 * 7 }}"]


def crasher(game, state):
    print(MARKUP[1])
    raise ValueError(MARKUP[0])


class Staged:
    """`bots` is how many random bots there are, or a dict of bots by name, top seed first."""

    def __init__(self, folder, bots, game=None, *, format="bracket", games=1, **options):
        self.bots = bots if isinstance(bots, dict) else {f"bot{n}": "random" for n in range(bots)}
        settings = Settings.checked(game or TicTacToe(), seed=1, games=games, **options)
        entrants = [Competitor(name=name, seed=n) for n, name in enumerate(self.bots, start=1)]
        self.tournament = Tournament(settings, entrants, format=format, folder=folder)
        self.live = LiveFolder(folder / "live")
        with claimed(self.tournament, folder):
            pass

    def show(self, match, state, clocks, last_move=None):
        """Announce a position in a match's next game."""
        news = {"match": match.id, "number": match.due()[0], "names": match.names, "plies": 1}
        self.live.show(news | {"state": state, "clocks": clocks, "last_move": last_move})

    def play(self, match):
        """Play a match's next game, and save it."""
        number, pair = match.due()[0], tuple(self.bots[name] for name in match.names)
        record = self.tournament.settings.play(match.id, number, pair, match.names)
        record.save(self.tournament.game_path(match, number))
        self.tournament.add(match, number, record)
        return record

    def finish(self):
        for match in self.tournament.matches:
            while match.due():
                self.play(match)
        return self.tournament
