"""The grade commands."""

import argparse


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this module's subcommands. Each sets `run`, a function of the parsed options."""
