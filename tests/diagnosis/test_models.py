"""A cause is named only when the cases leave little doubt."""

import pytest

from gamecore.diagnosis.cases import Mistake
from gamecore.diagnosis.models import confining

ODD = Mistake("odd", "You go wrong only on odd numbers.", when=lambda case: case % 2)


@pytest.mark.parametrize(
    ("failing", "passing", "named"),
    [
        (range(1, 30, 2), range(0, 30, 2), ODD),
        ([1, 3, 5, 7], [9, *range(0, 60, 2)], ODD),
        ([1, 3, 5, 7, 8], range(10, 60, 2), None),  # one failure is even
        ([1, 3], range(4, 60), None),  # two could be odd by chance
        (range(1, 30, 2), range(31, 60, 2), None),  # every case is odd
    ],
)
def test_a_mistake_known_by_where_it_fails(failing, passing, named):
    assert confining([ODD], failing, passing) == named
