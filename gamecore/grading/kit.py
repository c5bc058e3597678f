"""What a lesson's module in `exercises/` imports. `docs/authoring.md` works through an example."""

from gamecore.grading.cases import Case, Mistake, OneOf, line_of_play, random_states, same
from gamecore.grading.lesson import Lesson
from gamecore.grading.matches import Played, play_tier
from gamecore.grading.result import Picture
from gamecore.grading.tiers import BEATS_RANDOM, BEATS_WEAK, Tier
from gamecore.grading.trial import NO_RETURN, Trial
from gamecore.search.recording import RecordingGame

__all__ = [
    "BEATS_RANDOM",
    "BEATS_WEAK",
    "NO_RETURN",
    "Case",
    "Lesson",
    "Mistake",
    "OneOf",
    "Picture",
    "Played",
    "RecordingGame",
    "Tier",
    "Trial",
    "line_of_play",
    "play_tier",
    "random_states",
    "same",
]
