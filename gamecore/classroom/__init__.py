"""Grading notebooks from outside: one for `gamecore check`, a class's for `gamecore grade`.

This package serves those commands and has no public names.
"""
