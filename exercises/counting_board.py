"""A `Board` that reports the moves a search tries on it."""

from collections.abc import Callable

from gamecore.arena.simulator import Board

Line = tuple[str, ...]


def counting(tick: Callable[[Line], None]) -> type[Board]:
    """A kind of board that calls `tick` for each move made on it, or on any copy of it.

    `tick` is given the moves that lead there from the position in the game.
    """

    class CountingBoard(Board):
        line: Line = ()

        def make_move(self, origin: str, target: str) -> None:
            self.line += (f"{origin}{target}",)
            tick(self.line)
            super().make_move(origin, target)

        def copy(self, _memo: object = None) -> Board:
            twin = super().copy()
            twin.__class__ = CountingBoard
            twin.line = self.line  # type: ignore[attr-defined]
            return twin

        __copy__ = __deepcopy__ = copy

    return CountingBoard
