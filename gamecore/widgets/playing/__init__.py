"""`play`: a board on which people and bots play."""
