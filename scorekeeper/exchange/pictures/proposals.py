"""What a photo proposes for a match's round. It reads no row and writes none."""

from dataclasses import dataclass, replace

from ...models import Match
from ...photos.found import Count, FoundDisc
from ...rules.board import Point, disc_value
from ...services.photos import hold_photo
from .counting import count_photo


@dataclass(frozen=True)
class Proposal:
    count: Count
    # What to send with the round, to keep the straightened picture. None if it could not be held.
    photo: str | None


def propose(match: Match, picture: bytes) -> Proposal:
    """The caller checks the sender's rights first."""
    count = count_photo(picture)
    count = replace(
        count,
        discs=tuple(map(_rounded, count.discs)),
        in_hole=count.in_hole and _rounded(count.in_hole),
    )
    return Proposal(count, hold_photo(match, count.straightened))


def _rounded(disc: FoundDisc) -> FoundDisc:
    """As a tapped disc is, unless that would change the call."""
    place = Point(round(disc.place.x, 2), round(disc.place.y, 2))
    return replace(disc, place=place) if disc_value(place) == disc_value(disc.place) else disc
