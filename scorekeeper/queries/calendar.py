"""Events by their day, which is always the day in the event's own time zone."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from ..models import Organizer, Tournament
from .event import load_event
from .rights import events_run_by


def today_in(time_zone: str) -> date:
    return timezone.localdate(timezone=ZoneInfo(time_zone))


def sharing_boards(tournament: Tournament, organizer: Organizer) -> list[Tournament]:
    """The organizer's other events that day whose boards overlap this one's, until either ends."""
    others = events_run_by(organizer).filter(date=tournament.date, is_quick_match=False)
    if tournament.meeting_id:
        others = others.exclude(meeting=tournament.meeting_id)  # See queries.meetings.timetable.
    others = others.filter(is_set_aside=False).exclude(pk=tournament.pk)
    own = set(_boards(tournament))
    sharing = [other for other in others if own.intersection(_boards(other))]
    if not sharing or load_event(tournament.pk).is_complete:
        return []
    return [other for other in sharing if not load_event(other.pk).is_complete]


def _boards(tournament: Tournament) -> range:
    first = tournament.stages.current().first()
    teams = tournament.teams.current().count()
    return tournament.boards(max(teams // (first.fewest_teams if first else 2), 1))
