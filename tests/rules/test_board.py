import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.board import Point, check_place, disc_value, reaches_the_fifteen
from scorekeeper.rules.refusals import Invalid

angles = st.floats(0, math.tau)


def at(distance, angle=0.0):
    return Point(distance * math.cos(angle), distance * math.sin(angle))


@pytest.mark.parametrize(
    ("distance", "value"),
    [
        (0, 15),
        (84.924, 15),
        (84.925, 10),
        (186.524, 10),
        (186.525, 5),
        (288.124, 5),
        (288.125, 0),
        (350, 0),
    ],
)
@given(angle=angles)
def test_a_disc_that_touches_a_line_takes_the_lower_value(distance, value, angle):
    assert disc_value(at(distance, angle)) == value


@given(st.floats(0, 385), st.floats(0, 385), angles, angles)
def test_a_disc_nearer_the_centre_is_never_worth_less(first, second, angle, other_angle):
    near, far = sorted((first, second))
    assert disc_value(at(near, angle)) >= disc_value(at(far + 0.001, other_angle))


@given(angles)
def test_a_disc_touching_the_15_line_reaches_it_but_is_worth_10(angle):
    assert reaches_the_fifteen(at(118.275, angle))
    assert not reaches_the_fifteen(at(118.276, angle))
    assert disc_value(at(118.275, angle)) == 10


@pytest.mark.parametrize("mm", [math.nan, math.inf, -math.inf, 386, -1e300])
def test_a_place_that_is_not_on_the_board_is_refused(mm):
    with pytest.raises(Invalid, match="within 385 mm"):
        check_place(Point(0, mm))
