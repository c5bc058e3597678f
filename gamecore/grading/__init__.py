"""Checks that explain the mistake. Those who write exercises use `gamecore.grading.kit`."""

from gamecore.grading.result import CheckResult
from gamecore.grading.session import check, hint, progress, ready, scaled

__all__ = ["CheckResult", "check", "hint", "progress", "ready", "scaled"]
