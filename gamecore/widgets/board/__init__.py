"""The board, move list and evaluation bar that `play` and `replay` share."""
