"""Events by their day, which is always the day in the event's own time zone."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from ..models import Organizer, Tournament
from .event import load_event


def today_in(time_zone: str) -> date:
    return timezone.localdate(timezone=ZoneInfo(time_zone))


def todays_first(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Then the latest first. Each is given `is_today`."""
    now, day = timezone.localdate(), timedelta(days=1)
    near = events.filter(date__range=(now - day, now + day)).values_list("pk", "date", "time_zone")
    todays = [pk for pk, on, time_zone in near if on == today_in(time_zone)]
    marked = events.annotate(is_today=Case(When(pk__in=todays, then=True), default=False))
    return marked.order_by("-is_today", "-date", "-id")


def sharing_boards(tournament: Tournament, organizer: Organizer) -> list[Tournament]:
    """The organizer's other events that day whose boards overlap this one's, until either ends."""
    others = organizer.tournaments.filter(date=tournament.date, is_quick_match=False)
    others = others.filter(is_set_aside=False).exclude(pk=tournament.pk)
    own = set(_boards(tournament))
    sharing = [other for other in others if own.intersection(_boards(other))]
    if not sharing or load_event(tournament.pk).is_complete:
        return []
    return [other for other in sharing if not load_event(other.pk).is_complete]


def _boards(tournament: Tournament) -> range:
    return tournament.boards(max(tournament.teams.current().count() // 2, 1))
