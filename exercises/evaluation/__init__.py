"""Checks of evaluation functions, and of the bots that use them."""
