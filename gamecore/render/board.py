"""A `Grid` as a picture."""

from gamecore.render.grid import Grid


def board_bundle(grid: Grid) -> dict[str, str]:
    """What a notebook shows for a board."""
    return {"text/plain": str(grid)}
