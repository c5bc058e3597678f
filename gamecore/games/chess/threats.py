"""Attacks on a square, found by looking outward from it."""

from collections.abc import Sequence

from gamecore.games.chess.variant import Side


def is_attacked(board: Sequence[str], side: Side, square: int) -> bool:
    """Whether the enemy of `side` attacks a square."""
    singles, rays = side.threats[square]
    for ray in rays:
        for source, attackers in ray:
            if board[source] != ".":
                if board[source] in attackers:
                    return True
                break
    for source, attackers in singles:  # noqa: SIM110 (a loop is twice as quick as `any`)
        if board[source] in attackers:
            return True
    return False


def checks_and_pins(
    board: Sequence[str], side: Side, king: int
) -> tuple[set[int] | None, dict[int, set[int]]]:
    """The squares that answer every check (`None` if there is no check), and for each pinned
    piece the squares on which it still shields the king.
    """
    checks: list[set[int]] = []
    pins: dict[int, set[int]] = {}
    singles, rays = side.threats[king]
    for source, attackers in singles:
        if board[source] in attackers:
            checks.append({source})
    for ray in rays:
        shield = None
        for source, attackers in ray:
            piece = board[source]
            if piece == ".":
                continue
            if piece in attackers:
                line = {square for square, _ in ray[: ray.index((source, attackers)) + 1]}
                if shield is None:
                    checks.append(line)
                else:  # an invented piece's ray can cross another, and pin a piece twice
                    pins[shield] = line & pins.get(shield, line)
            elif shield is None and piece in side.letters:
                shield = source
                continue
            break
    return (set.intersection(*checks) if checks else None), pins
