"""Refereed games, matches and tournaments between bots."""

from gamecore.arena.play import play_game
from gamecore.arena.record import Fault, Record

__all__ = ["Fault", "Record", "play_game"]
