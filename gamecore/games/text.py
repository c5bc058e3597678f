"""What the games' text formats share."""

from gamecore.errors import GameError

LONGEST_TEXT = 1000


def tidy(text: object, error: type[GameError]) -> str:
    """Text as it was meant: no byte-order mark, and single spaces between its words."""
    if not isinstance(text, str):
        raise error(f"Expected text, but got the {type(text).__name__} {text!r:.60}.")
    if len(text) > LONGEST_TEXT:
        raise error(f"The text has {len(text):,} characters; the limit is {LONGEST_TEXT:,}.")
    return " ".join(text.replace("\ufeff", "").split())
