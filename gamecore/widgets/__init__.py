"""Games and searches to click on, in a notebook."""

from gamecore.widgets.big_screen import bracket
from gamecore.widgets.explorer.widget import explore
from gamecore.widgets.hand_tree import by_hand
from gamecore.widgets.playing import play
from gamecore.widgets.replaying import replay

__all__ = ["bracket", "by_hand", "explore", "play", "replay"]
