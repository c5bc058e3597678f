"""What it means for a bot to beat an opponent consistently."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, comb

from gamecore.errors import GameError
from gamecore.game import MAX, MIN, Player


@dataclass(frozen=True)
class Tier:
    """Score `threshold` points in `games` games against a built-in bot. A draw is half a point."""

    opponent: str
    games: int
    threshold: float

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= self.games:
            raise GameError(f"A tier cannot ask for {self.threshold} points in {self.games} games.")

    def verdict(self, scores: Sequence[float]) -> bool | None:
        """Whether the games so far pass, or `None` while those to come could change that.

        >>> tier = Tier("random", 4, 3)
        >>> tier.verdict([1, 1]), tier.verdict([1, 1, 1]), tier.verdict([0, 0.5])
        (None, True, False)
        """
        if sum(scores) >= self.threshold:
            return True
        return None if sum(scores) + self.games - len(scores) >= self.threshold else False

    @property
    def luck(self) -> float:
        """The chance of passing for a bot that wins half of its games and loses the rest."""
        enough = range(ceil(self.threshold), self.games + 1)
        return sum(comb(self.games, wins) for wins in enough) / 2.0**self.games

    def __str__(self) -> str:
        return f"{self.threshold:g} points in {self.games} games against {self.opponent}"


class Attempt:
    """One bot's games for a tier.

    >>> attempt = Attempt(Tier("random", 4, 2))
    >>> for number, side in attempt:
    ...     attempt.add(side, utility=1)
    >>> attempt.scores, attempt.passed
    ([1, 0, 1], True)
    """

    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        self.scores: list[float] = []

    def __iter__(self) -> Iterator[tuple[int, Player]]:
        """Each game's number, from 0, and the bot's side in it, until the verdict is certain."""
        while self.tier.verdict(self.scores) is None:
            yield len(self.scores), MIN if len(self.scores) % 2 else MAX

    def add(self, side: Player, utility: float) -> None:
        """Score a finished game."""
        self.scores.append(1 if side * utility > 0 else 0 if utility else 0.5)

    @property
    def passed(self) -> bool:
        return bool(self.tier.verdict(self.scores))


BEATS_RANDOM = Tier("random", 24, 21)
BEATS_WEAK = Tier("weak", 24, 19)

BOT_POINTS = {"bot_random": 30, "bot_weak": 50, "bot_runner_up": 60, "bot_winner": 70}
"""What a bot file earns for the best thing it achieves, unless `course.toml` says otherwise."""
