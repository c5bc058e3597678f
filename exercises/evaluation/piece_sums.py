"""Wrong models for a score that is a sum over the pieces, found by scoring each piece alone."""

from collections.abc import Callable, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

from gamecore.grading.kit import Mistake, Trial, same

from .point_of_view import Score, balance_mistakes

Fits = Callable[..., bool]
"""Given a piece, what the answer makes it worth to its owner, and a case's other arguments."""


class Piece(NamedTuple):
    letter: str
    square: int
    side: int
    alone: Any
    """A state with nothing else on the board."""


class PieceSum(NamedTuple):
    """An answer that should equal `right(state, *more)`, which adds up `pieces(state)`."""

    trial: Trial
    right: Score
    pieces: Callable[[Any], Sequence[Piece]]

    def assets(self, side: int, state: Any, *more: Any) -> float:
        """What one side's pieces are worth to that side."""
        return sum(side * self.right(p.alone, *more) for p in self.pieces(state) if p.side == side)

    def misjudgements(self, kinds: Mapping[str, Fits], tips: Mapping[str, str]) -> list[Mistake]:
        """For each kind, the mistake of being right except on the pieces that it fits."""
        return [Mistake(id, tips[id], self._right_unless(fits)) for id, fits in kinds.items()]

    def confined_to(self, groups: Mapping[str, str]) -> list[Mistake]:
        """For each group of letters, the mistake of misjudging those alone, in any way."""

        def mistake(letters: str) -> Mistake:
            tip = f"What you add for {groups[letters]} is wrong. All the other pieces are right."
            return Mistake(
                "wrong-worth", tip, self._right_unless(lambda p, *_: p.letter in letters)
            )

        return [mistake(letters) for letters in groups]

    def whole_mistakes(self, first: str, second: str) -> list[Mistake]:
        """Ways to get the total wrong, though each piece's worth is right."""

        def only(part: slice) -> Score:
            return lambda state, *more: sum(
                self.right(piece.alone, *more) for piece in self.pieces(state)[part]
            )

        def any_total(state: Any, *more: Any) -> float:
            alone = [(piece.alone, *more) for piece in self.pieces(state)]
            is_right = all(same(self._given(*args), self.right(*args)) for args in alone)
            return self._given(state, *more) if is_right else nan

        early = "Only the first piece counts. Is `return` inside the loop?"
        last = "Only the last piece counts. Each piece must add to the total, and not replace it."
        total = "You score any one piece rightly, but go wrong in adding several of them up."
        return [
            *balance_mistakes(self.assets, first, second),
            Mistake("always-zero", "No piece ever changes your score from 0.", only(slice(0))),
            Mistake("first-piece-only", early, only(slice(1))),
            Mistake("last-piece-only", last, only(slice(-1, None))),
            Mistake("wrong-total", total, any_total),
        ]

    def _right_unless(self, fits: Fits) -> Score:
        def term(piece: Piece, *more: Any) -> float:
            given = self._given(piece.alone, *more)
            return (
                given if fits(piece, piece.side * given, *more) else self.right(piece.alone, *more)
            )

        return lambda state, *more: sum(term(piece, *more) for piece in self.pieces(state))

    def _given(self, *args: Any) -> float:
        """The answer's score. If it has none, `nan` keeps every model here from matching."""
        try:
            return float(self.trial.call(*args))
        except Exception:
            return nan
