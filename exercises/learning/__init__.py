"""The checks of lesson 8: learning an evaluation, and Monte Carlo tree search."""
