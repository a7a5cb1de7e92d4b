"""All of a meeting, read at one moment."""

from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from ...models import Meeting, Tournament
from ..calendar import today_in
from ..event import load_event
from ..event_state import Event


@dataclass(frozen=True, eq=False)
class MeetingState:
    meeting: Meeting
    divisions: list[Event]  # by their start

    @property
    def days(self) -> list[date]:
        return sorted({event.tournament.date for event in self.divisions})

    @property
    def day(self) -> date:
        """The day that is being played, or else the next."""
        today = today_in(self.meeting.time_zone)
        to_play = [event.tournament.date for event in self.divisions if not event.is_complete]
        coming = [day for day in to_play if day >= today]
        return min(coming or to_play, default=self.meeting.last_day)

    @property
    def in_play(self) -> list[Event]:
        day = self.day
        return [
            event
            for event in self.divisions
            if event.drawn and not event.is_complete
            if event.tournament.date <= day or has_begun(event)
        ]

    @property
    def is_complete(self) -> bool:
        return bool(self.divisions) and all(event.is_complete for event in self.divisions)


def load_meeting(meeting: Meeting, *, for_staff: bool = False, beside: int = 0) -> MeetingState:
    """A public meeting shows a private division only to its staff, or `beside` that division."""
    rows = meeting.divisions.all()
    if not (for_staff or meeting.is_private):
        rows = rows.filter(Q(is_private=False) | Q(pk=beside))
    events = map(load_event, rows.order_by("pk").values_list("pk", flat=True))
    return MeetingState(meeting, sorted(events, key=lambda event: start_of(event.tournament)))


def start_of(tournament: Tournament) -> datetime:
    at = tournament.starts_at or time.min
    return datetime.combine(tournament.date, at, ZoneInfo(tournament.time_zone))


def has_begun(event: Event) -> bool:
    """A walkover can be given the night before, so only play counts."""
    matches = (match for pool in event.pools.values() for match in pool.listed)
    return any(match.was_played or match.state == "playing" for match in matches)


def is_due(event: Event) -> bool:
    return start_of(event.tournament) <= timezone.now() or has_begun(event)


def has_open_matches(event: Event) -> bool:
    return bool(event.current and not event.current.is_played_out)
