"""Bots as they are entered: their files, and the processes that they run in."""
