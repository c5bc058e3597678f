"""The tables that are worked out once from a variant's rules, so that play is quick."""

from collections.abc import Callable
from functools import cache

from gamecore.game import MAX, MIN
from gamecore.games.chess.geometry import Geometry, Rules
from gamecore.games.chess.side import Side


class Variant(Geometry):
    """The tables for one set of rules. Get it from `variant_for`, so that it is shared."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.sides = {player: Side(self, player) for player in (MAX, MIN)}
        self.rights_lost = {
            move: str.maketrans("", "", lost)
            for move, ends in self.decoded.items()
            if (lost := "".join(right for right, at in self.rooks.items() if at in ends))
        }
        """For each move to or from a corner, what `str.translate` needs to drop its right."""

    def __reduce__(self) -> tuple[Callable[[Rules], "Variant"], tuple[Rules]]:
        return variant_for, (self.rules,)  # a pickled or copied state shares the tables too

    def __repr__(self) -> str:
        return f"<{self.files}x{self.ranks} chess>"


@cache
def variant_for(rules: Rules) -> Variant:
    """The one `Variant` for these rules."""
    return Variant(rules)
