"""Who meets whom. Both functions take names in seed order, the top seed first."""

from collections.abc import Sequence

Pair = tuple[str, str | None]


def first_round(names: Sequence[str]) -> list[Pair]:
    """A bracket's opening matches. The top seeds get the byes, and meet as late as possible.

    >>> first_round("ABCDEF")
    [('A', None), ('D', 'E'), ('B', None), ('C', 'F')]
    """
    places = [0]
    while len(places) < len(names):
        last = 2 * len(places) - 1
        places = [seed for place in places for seed in (place, last - place)]
    return [
        (names[high], names[low] if low < len(names) else None)
        for high, low in zip(places[::2], places[1::2], strict=True)
    ]


def all_play_all(names: Sequence[str]) -> list[list[Pair]]:
    """A round robin's rounds. Nobody plays twice in one, and each is named first about equally.

    >>> all_play_all("ABC")
    [[('C', 'B')], [('B', 'A')], [('A', 'C')]]
    """
    count = len(names)
    circle = count - 1 + count % 2  # with an even number, the last bot stands outside the circle
    rounds: list[list[Pair]] = [[] for _ in range(circle)]
    for i in range(count):
        for j in range(i + 1, count):
            pair = (names[i], names[j]) if (i + j) % 2 == 0 else (names[j], names[i])
            rounds[(2 * i if j == circle else i + j) % circle].append(pair)
    return rounds
