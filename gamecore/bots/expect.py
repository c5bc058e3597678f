"""Each evaluation is for one game."""

from gamecore.errors import GameError


def expect(game: object, kind: type, evaluation: str) -> None:
    """Refuse the wrong game now, with a clear message, rather than deep inside a search."""
    if not isinstance(game, kind):
        raise GameError(
            f"bots.{evaluation} takes a {kind.__name__} game and returns its evaluate function, "
            f"but was given {game!r:.80}. bots.evaluations(game) lists those that fit a game."
        )
