"""Mistakes that are known by where an answer goes wrong, whatever it gives there."""

from collections.abc import Callable
from typing import Any
from unittest.mock import ANY

from gamecore import TicTacToe
from gamecore.grading.kit import Mistake, Raised

ONLY_TICTACTOE = Mistake(
    "only-tictactoe",
    "It works for tic-tac-toe, but this is another game, with other states and other moves. Rely "
    "only on the methods of the `game` that you are given.",
    Raised(AttributeError, "'(Checkers|Tree)State' object has no attribute 'board'"),
)


def only_when(
    condition: Callable[..., object], right: Callable[..., Any], id: str, tip: str
) -> Mistake:
    """The mistake of any answer that is right wherever the condition does not hold.

    It fits many answers, so it belongs after the models that say exactly what they give.
    """
    return Mistake(id, tip, lambda *args: ANY if condition(*args) else right(*args))


def only_tictactoe(right: Callable[..., Any]) -> Mistake:
    """The mistake of an answer that is right whenever its first argument is tic-tac-toe."""

    def is_another(game: Any, *rest: Any) -> bool:
        return not isinstance(game, TicTacToe)

    return only_when(is_another, right, ONLY_TICTACTOE.id, ONLY_TICTACTOE.tip)
