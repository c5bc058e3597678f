"""Checks of a game's rules, and of functions that need nothing but the rules."""
