"""The board's sizes, and what a disc is worth where it stopped. Lengths are mm from the centre."""

import math
from typing import NamedTuple

from .refusals import Invalid
from .wording import gettext as _

BOARD_RADIUS = 385.0
SURFACE_RADIUS = 330.2
HOLE_RADIUS = 17.45
DISC_RADIUS = 15.875
LINE_WIDTH = 1.6
TWENTY = 20

# The radius of each line, by the value of the zone inside it.
LINES = {15: 101.6, 10: 203.2, 5: 304.8}
# A disc touches a line when its centre is within this of the line's middle.
REACH = DISC_RADIUS + LINE_WIDTH / 2
# A disc has a value only while its centre is nearer than the limit.
LIMITS = {value: round(radius - REACH, 3) for value, radius in LINES.items()}
TOUCHING_THE_FIFTEEN = round(LINES[15] + REACH, 3)


class Point(NamedTuple):
    x: float
    y: float

    @property
    def distance(self) -> float:
        # Rounded, so that a disc exactly on a limit is on it at every angle.
        return round(math.hypot(self.x, self.y), 6)


def check_place(place: Point) -> None:
    if not all(math.isfinite(mm) and abs(mm) <= BOARD_RADIUS for mm in place):
        raise Invalid(
            _("A disc's place must be within %(limit)d mm of the centre, across and down.")
            % {"limit": BOARD_RADIUS}
        )


def disc_value(place: Point) -> int:
    """A disc that touches a line takes the lower value. One on the outer line is out.

    A twenty is recorded as one, never inferred from a place.

    >>> [disc_value(Point(mm, 0)) for mm in (0, 84.9, 84.925, 186.525, 288.125)]
    [15, 15, 10, 5, 0]
    """
    distance = place.distance
    return next((value for value, limit in LIMITS.items() if distance < limit), 0)


def reaches_the_fifteen(place: Point) -> bool:
    """Inside the 15 line or touching it: enough for an open shot, though worth only 10 there."""
    return place.distance <= TOUCHING_THE_FIFTEEN
