"""Python's error messages, put into words for somebody who is meeting them for the first time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from gamecore.grading.kit import Mistake, Trial

SLIPS = {
    r"'(method|function)'": Mistake(
        "not-called",
        "A function's name alone does not run it. Call it, with brackets and any arguments.",
    ),
    r"missing \d+ required positional": Mistake(
        "missing-argument", "A call on that line leaves out an argument. Compare it with the `def`."
    ),
    r"'NoneType'": Mistake(
        "no-return",
        "Something on that line is `None`, which is what a function gives back when it ends with "
        "no `return`. Printing a result is not the same as returning it.",
    ),
    r"^NameError": Mistake(
        "unknown-name",
        "Python does not know that name. Check its spelling, and that you have run the cell that "
        "defines it. If it is a part of `self` or of `state`, it needs that and a dot in front.",
    ),
    r"'int' object has no attribute 'board'": Mistake(
        "move-for-state", "A move was given where a state belongs. `game.play` makes the state."
    ),
    r"Only a finished game has a utility": Mistake(
        "early-utility", "To find out whether a game has ended, ask `game.is_over(state)`."
    ),
    r"'TicTacToeState' object has no attribute 'player'": Mistake(
        "asks-the-state", "It is the game that says whose turn it is: `game.player(state)`."
    ),
    r"can't set attribute|'tuple' object does not support item assignment": Mistake(
        "alters-state",
        "A state cannot be changed, and nor can a tuple inside it. Copy the tuple into a list, "
        "change the list, and make a new state.",
    ),
    r"indices must be integers.* not '?str": Mistake(
        "mark-for-square",
        "Looping over a board gives its marks, not its squares' numbers. `range` gives numbers, "
        "and `enumerate` gives both.",
    ),
}


@contextmanager
def explaining_slips(trial: Trial) -> Iterator[None]:
    """If the answer crashes for no reason that the check knows, see what the message suggests."""
    try:
        yield
    except Exception as error:
        message = f"{type(error).__name__}: {error}"
        known = (mistake for pattern, mistake in SLIPS.items() if re.search(pattern, message))
        trial.suspect = trial.suspect or next(known, None)
        raise
