"""`replay`: step through a recorded game."""
