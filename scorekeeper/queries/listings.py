"""Events and meetings in one list, for the home page and an organization's page."""

import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from ..models import Meeting, Tournament
from ..rules.searching import is_found, spellings
from .calendar import today_in

_OF_EVENTS = ("pk", "slug", "name", "date", "date", "time_zone", "is_private")
_OF_MEETINGS = ("pk", "slug", "name", "first_day", "last_day", "time_zone", "is_private")


class Listing(NamedTuple):
    pk: int
    slug: str
    name: str
    date: datetime.date
    last_day: datetime.date
    time_zone: str
    is_private: bool
    team_size: int = 0  # none for a meeting
    is_set_aside: bool = False
    meeting_name: str = ""  # for a division that is listed without its meeting
    venue: str = ""

    @property
    def is_meeting(self) -> bool:
        return not self.team_size

    @property
    def is_today(self) -> bool:
        return self.date <= today_in(self.time_zone) <= self.last_day

    @property
    def is_coming(self) -> bool:
        return self.date > today_in(self.time_zone)

    @property
    def days_away(self) -> int:
        today = today_in(self.time_zone)
        return max((self.date - today).days, (today - self.last_day).days, 0)

    def is_found_by(self, typed: str) -> bool:
        return is_found(typed, spellings(f"{self.name} {self.venue} {self.date.year}"))


def listings(events: QuerySet[Tournament], meetings: QuerySet[Meeting]) -> list[Listing]:
    """Today's first, and then the latest first. A meeting stands for its divisions."""
    events = events.filter(is_quick_match=False).exclude(meeting__in=meetings)
    own = ("team_size", "is_set_aside", "meeting__name", "meeting__is_private")
    found = [
        Listing._make((*row[:-2], "" if row[-1] else row[-2] or "", ""))
        for row in events.values_list(*_OF_EVENTS, *own)
    ]
    found += [
        Listing._make((*row[:-1], 0, False, "", row[-1]))
        for row in meetings.values_list(*_OF_MEETINGS, "venue")
    ]
    return sorted(found, key=lambda each: (each.is_today, each.date, each.pk), reverse=True)
