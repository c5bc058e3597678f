"""Attacks on a square, found by asking which enemies are lined up on it.

`enemies` is the board as one big integer, a byte a square, with a bit for each kind of enemy
piece. One `&` leaves those that would attack a square on an empty board. There are seldom more
than two, and all that remains is to look at what stands in their way.
"""

from gamecore.games.chess.reach import MOST_REMEMBERED


def kind_bit(index: int) -> int:
    """The bit for a kind of piece. Kinds past the eighth share, so a `Line` names its attackers."""
    return 1 << index % 8


Line = tuple[int, str, slice, frozenset[int]]
"""One way to attack a square: its source, the letters of the pieces that attack that way, the
squares between, and where a defender can end the attack. A named tuple is slower to unpack."""


class Threats(dict[int, list[Line]]):
    """The attacks on one square. `threats[enemies & threats.mask]` is those worth a look."""

    __slots__ = ("lines", "mask")

    def __init__(self, lines: list[Line], bits: bytes) -> None:
        self.lines: list[tuple[int, Line]] = []
        self.mask = 0
        for line in lines:
            source, attackers, _, _ = line
            mask = sum({bits[ord(letter)] for letter in attackers}) << 8 * source
            self.lines.append((mask, line))
            self.mask |= mask

    def __missing__(self, enemies: int) -> list[Line]:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        self[enemies] = found = [line for mask, line in self.lines if enemies & mask]
        return found

    def attacked(self, board: str, enemies: int) -> bool:
        """Whether any enemy has a clear line to the square."""
        for source, attackers, between, _ in self[enemies & self.mask]:
            if not board[between].strip(".") and board[source] in attackers:
                return True
        return False

    def checks_and_pins(
        self, board: str, enemies: int
    ) -> tuple[frozenset[int] | None, dict[int, frozenset[int]]]:
        """For a king on the square: the squares that answer every check (`None` if there is no
        check), and for each piece that alone shields it, the squares on which it still would.
        """
        answers = None
        pins: dict[int, frozenset[int]] = {}
        for source, attackers, between, squares in self[enemies & self.mask]:
            shields = board[between].strip(".")
            if len(shields) > 1 or board[source] not in attackers:
                continue
            if shields:  # invented pieces' lines can cross, and so pin one piece twice
                shield = between.start + between.step * board[between].index(shields)
                pins[shield] = squares & pins.get(shield, squares)
            else:
                answers = squares if answers is None else answers & squares
        return answers, pins
