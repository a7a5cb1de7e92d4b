"""What a photo showed, and the limits on photos. Nothing here loads OpenCV."""

from dataclasses import dataclass

from scorekeeper.rules.board import SURFACE_RADIUS, Point
from scorekeeper.rules.refusals import Invalid, TooLarge
from scorekeeper.rules.wording import gettext as _

MOST_BYTES = 15_000_000
MOST_PIXELS = 52_000_000
# A picture is counted at this length of its longer side, so a tablet need send no more.
LONGER_SIDE = 1600
# The straightened picture is a square that reaches this far from the centre, in mm.
STRAIGHTENED_RADIUS = SURFACE_RADIUS

_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class FoundDisc:
    # On a standard board, moved so that it has the value that the photo's own lines give it.
    place: Point
    # Of the lighter of the two colours.
    light: bool
    near_a_line: bool
    # It may be no disc, or be of the other colour.
    doubtful: bool


@dataclass(frozen=True)
class Count:
    discs: tuple[FoundDisc, ...]
    # Not among `discs`: only the referee knows whether it is a twenty that is still to be added.
    in_hole: FoundDisc | None
    # With no second colour to compare it with, whether the discs are the light ones is a guess.
    one_colour: bool
    # A JPEG of the playing surface alone, from above, in standard proportions, with no metadata.
    straightened: bytes


def too_large() -> TooLarge:
    return TooLarge(
        _("A photo may have %(megabytes)d MB and %(megapixels)d megapixels at most.")
        % {"megabytes": MOST_BYTES // 10**6, "megapixels": MOST_PIXELS // 10**6}
    )


def check_file(file: bytes) -> None:
    """Refuses what can be refused without decoding it."""
    if len(file) > MOST_BYTES:
        raise too_large()
    if not file.startswith((_JPEG, _PNG)):
        raise Invalid(_("This file is not a JPEG or PNG picture."))
