"""Checks of the parts of a chess engine, and of the whole."""
