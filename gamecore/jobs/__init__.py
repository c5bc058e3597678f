"""Running other people's code: limited child processes, and many jobs at once."""
