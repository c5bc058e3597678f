"""The crash table: Python's errors, put into words for somebody who is new to them."""

from collections.abc import Iterable

from gamecore.diagnosis.cases import Mistake, Raised
from gamecore.errors import GameError, IllegalMoveError
from gamecore.jobs.guard import StoppedError
from gamecore.search.recording import OverBudget

UNEXPLAINED = Mistake("crash", "")
_ENDLESS = "Does each time round the loop, or each call, bring the end nearer?"
_NONE = (
    "Something on that line is `None`. That may be a starting value that nothing replaced, or the "
    "result of a function that ended with no `return`, or of a method such as `sort` or `append`."
)
_MIXED = (
    "A single value and a pair have been mixed up. Does every `return` give the same shape, and "
    "does every caller take it apart?"
)
_FROZEN = (
    "A state, a tuple or a string cannot be changed. Copy it into a list, change the list, and "
    "make a new one."
)
_ROWS: list[tuple[type, str, str, str]] = [
    (StoppedError, "", "endless", _ENDLESS),
    (OverBudget, "", "endless", _ENDLESS),
    (
        RecursionError,
        "",
        "recursion",
        "A recursive function needs a case that returns without calling itself, and every other "
        "call must be given a smaller problem: the child, not the same position again.",
    ),
    (
        IllegalMoveError,
        "",
        "wrong-state",
        "That is not a legal move in that state. Is it a move at all, and does it come from the "
        "moves of this very state? A loop that overwrites `state` would cause this.",
    ),
    (
        GameError,
        "has a utility",
        "utility-too-soon",
        "Only a finished game has a utility. To find out whether a game has ended, ask "
        "`game.is_over(state)`.",
    ),
    (
        UnboundLocalError,
        "",
        "unset-variable",
        "That variable has no value yet. Is it set only inside an `if` or a loop that did not run? "
        "If it belongs outside this function, assigning to it here makes a new one.",
    ),
    (
        NameError,
        "",
        "unknown-name",
        "Python does not know that name. Check its spelling, and that you have run the cell that "
        "defines it. If it is a part of `self` or of `state`, it needs that and a dot in front.",
    ),
    (
        Exception,
        r"'(builtin_function_or_)?(method|function)'",
        "not-called",
        "A function's name alone does not run it. Call it, with round brackets and any arguments.",
    ),
    (
        TypeError,
        r"missing \d+ required|positional arguments? but",
        "missing-argument",
        "A call on that line has the wrong number of arguments. Compare it with the `def`.",
    ),
    (Exception, "NoneType", "no-return", _NONE),
    (TypeError, r"non-iterable (int|float)|unary -: 'tuple'", "mixed-returns", _MIXED),
    (TypeError, r"'tuple' and '(int|float)'|'(int|float)' and 'tuple'", "mixed-returns", _MIXED),
    (
        ValueError,
        "values to unpack",
        "unpacking",
        "There are not as many names on the left as values on the right. Print what you unpack.",
    ),
    (
        AttributeError,
        "'int' object has no attribute '(board|children)'",
        "move-for-state",
        "A move or a number was given where a state belongs. `game.play` makes the state.",
    ),
    (
        AttributeError,
        "State' object has no attribute '(player|moves|play|utility|is_over)'",
        "asks-the-state",
        "That is a question for the game, not for the state: `game.player(state)`, for example.",
    ),
    (AttributeError, "can't set attribute", "alters-state", _FROZEN),
    (TypeError, "does not support item assignment", "alters-state", _FROZEN),
    (
        TypeError,
        r"indices must be integers.* not '?str",
        "mark-for-square",
        "Looping over a board or a string gives its items, not their numbers. `range` gives "
        "numbers, and `enumerate` gives both.",
    ),
    (
        TypeError,
        "indices must be integers.* not '?float",
        "float-index",
        "An index must be a whole number, and `/` never gives one. `//` does.",
    ),
    (
        TypeError,
        "unhashable type",
        "unhashable",
        "A list, set or dict can change, so it cannot be a key or sit in a set. A tuple can.",
    ),
    (
        Exception,
        "empty sequence|argument is empty",
        "nothing-to-choose",
        "There is nothing to choose from. What should happen when that list is empty?",
    ),
    (
        IndexError,
        "out of range",
        "past-the-edge",
        "An index goes past the end. The items are numbered from 0 to one less than the length.",
    ),
    (ZeroDivisionError, "", "divides-by-zero", "What you divide by on that line can be 0."),
    (
        RuntimeError,
        "changed (size )?during iteration",
        "changed-in-loop",
        "The loop changes the very thing that it goes through. Go through a copy.",
    ),
]
TABLE = [Mistake(id, tip, Raised(kind, pattern)) for kind, pattern, id, tip in _ROWS]


def row_for(error: BaseException, rows: Iterable[Mistake] = TABLE) -> Mistake | None:
    """The first of the mistakes that is known by this error."""
    return next((m for m in rows if isinstance(m.like, Raised) and m.like.fits(error)), None)
