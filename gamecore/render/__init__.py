"""Boards and trees as SVG and ASCII, from plain descriptions."""

__all__: list[str] = []
