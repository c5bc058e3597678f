"""Lesson 3: minimax."""

from gamecore.grading.kit import Lesson, Trial

from .search_checks import check_search

lesson = Lesson("Minimax")


@lesson.exercise("minimax", points=4)
def minimax(trial: Trial) -> None:
    """Minimax for any game."""
    check_search(trial)
