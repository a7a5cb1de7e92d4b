"""What a photo proposes for a match's round. It reads no row and writes none."""

from dataclasses import dataclass

from ...models import Match
from ...photos.found import Count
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
    return Proposal(count, hold_photo(match, count.straightened))
