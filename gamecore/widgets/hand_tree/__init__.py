"""`by_hand`: a game tree to work out by hand."""
