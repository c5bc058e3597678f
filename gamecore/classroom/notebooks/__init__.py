"""Running one submitted notebook in a fresh kernel, and checking its answers."""
