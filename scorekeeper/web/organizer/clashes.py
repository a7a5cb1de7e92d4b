"""What a division's own pages say of its meeting's timetable."""

from typing import NamedTuple

from ...access.actors import Actor
from ...models import Tournament
from ...queries.meetings.timetable import Clash, clashes_of


class SeenClashes(NamedTuple):
    found: list[Clash]
    may_share_boards: bool


def clashes_seen(actor: Actor, tournament: Tournament) -> SeenClashes:
    is_staff = tournament.meeting is not None and actor.is_on_staff_of(tournament.meeting)
    found = clashes_of(tournament, for_staff=is_staff)
    return SeenClashes(found, is_staff and any(clash.is_about_boards for clash in found))
