"""Playing one game between two bots."""
