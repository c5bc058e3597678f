"""How a function becomes a subcommand."""

import argparse
from collections.abc import Callable
from typing import Any, TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, run: Callable[[argparse.Namespace], int], summary: str, **options: Any
) -> argparse.ArgumentParser:
    """Add `run_NAME` as the subcommand NAME, with the function's docstring as its description."""
    name = run.__name__.removeprefix("run_")
    parser = commands.add_parser(name, help=summary, description=run.__doc__, **options)
    parser.set_defaults(run=run)
    return parser
