"""Lesson 5: alpha-beta."""

from gamecore.grading.kit import Lesson, Trial

from .pruning_checks import check_pruning
from .search_checks import check_search

lesson = Lesson("Alpha-beta")


@lesson.exercise("alphabeta", points=5)
def alphabeta(trial: Trial) -> None:
    """Alpha-beta for any game."""
    check_pruning(trial, check_search(trial))
