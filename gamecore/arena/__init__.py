"""Refereed games, matches and tournaments between bots."""

from gamecore.arena.export import export_player
from gamecore.arena.match import Match
from gamecore.arena.play import play_game
from gamecore.arena.record import Fault, Record
from gamecore.arena.rehearsal import preflight
from gamecore.arena.running import play_match, play_tournament
from gamecore.arena.tournament import Tournament

__all__ = [
    "Fault",
    "Match",
    "Record",
    "Tournament",
    "export_player",
    "play_game",
    "play_match",
    "play_tournament",
    "preflight",
]
