"""How strong each bot is, and how sure the games allow us to be."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Z = 1.96
"""Standard errors on each side of a 95% interval."""
MEAN_RATING = 1500
ELO_PER_LOG_ODDS = 400 / math.log(10)
MOST_STEPS = 200


class Rating(NamedTuple):
    """An Elo rating with its 95% interval. 400 points more means odds of ten to one."""

    rating: float
    low: float
    high: float


def score_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of the points. Draws make it a little too wide.

    >>> [round(end, 3) for end in score_interval(0.8, 10)]
    [0.49, 0.943]
    """
    if not games:
        return 0.0, 1.0
    centre = score * games + Z**2 / 2
    margin = Z * math.sqrt(games * score * (1 - score) + Z**2 / 4)
    return max((centre - margin) / (games + Z**2), 0), min((centre + margin) / (games + Z**2), 1)


def fit_ratings(
    names: Sequence[str], results: Iterable[tuple[str, str, float, int]]
) -> dict[str, Rating]:
    """The Bradley-Terry ratings that best explain `(bot, opponent, bot's points, games)`.

    Every bot is given one imaginary draw with an average opponent, so that a perfect score has
    a finite rating. The intervals come from the curvature of the likelihood.
    """
    import numpy as np

    size, index = len(names), {name: place for place, name in enumerate(names)}
    points, games = np.zeros(size), np.zeros((size, size))
    for bot, opponent, won, count in results:
        i, j = index[bot], index[opponent]
        points[[i, j]] += won, count - won
        games[[i, j], [j, i]] += count

    strength = np.zeros(size)
    for _ in range(MOST_STEPS):  # Newton's method
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        against_average = 1 / (1 + np.exp(-strength))
        surprise = points + 0.5 - (games * chance).sum(axis=1) - against_average
        weight = games * chance * (1 - chance)
        curvature = np.diag(weight.sum(axis=1) + against_average * (1 - against_average)) - weight
        step = np.linalg.solve(curvature, surprise)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break

    centring = np.eye(size) - 1 / size  # only differences mean anything
    ratings = MEAN_RATING + ELO_PER_LOG_ODDS * centring @ strength
    variance = np.diag(centring @ np.linalg.inv(curvature) @ centring)
    margins = Z * ELO_PER_LOG_ODDS * np.sqrt(variance)
    return {
        name: Rating(float(rating), float(rating - margin), float(rating + margin))
        for name, rating, margin in zip(names, ratings, margins, strict=True)
    }
