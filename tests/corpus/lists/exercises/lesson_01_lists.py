"""Sorting and searching, as an instructor would write them: the kit alone, and no mistakes."""

import bisect
import heapq

from gamecore.grading.kit import Case, Lesson

lesson = Lesson("Lists")


def lists(rng):
    return [[rng.randint(-3, 9) for _ in range(length % 8)] for length in range(60)]


def declare(id, expected, arguments):
    def check(trial):
        cases = trial.cases(lambda rng: [Case(*a, size=len(a[0])) for a in arguments(rng)])
        trial.compare(cases, expected, unchanged=True)

    lesson.exercise(id, points=1, seconds=1)(check)


def rising(rng, tidy=list):
    return [(sorted(tidy(items)), rng.randint(-4, 10)) for items in lists(rng) * 3]


declare("sort_numbers", sorted, lambda rng: zip(lists(rng)))
declare("without_repeats", lambda items: [*dict.fromkeys(items)], lambda rng: zip(lists(rng)))
declare("insertion_point", bisect.bisect_left, rising)
declare(
    "binary_search",
    lambda items, target: items.index(target) if target in items else -1,
    lambda rng: rising(rng, set),
)
declare(
    "top_k",
    lambda items, k: [heapq.nlargest(k, items)[place] for place in range(k)],
    lambda rng: [(items, rng.randint(0, len(items))) for items in lists(rng)],
)
