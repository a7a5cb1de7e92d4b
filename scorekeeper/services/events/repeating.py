"""Repeat: the same event or meeting again, in the same organization, with no entrants yet."""

from datetime import date, timedelta
from itertools import count
from typing import Any

from ...access.actors import Actor
from ...models import Meeting, Tournament
from ...queries.calendar import today_in
from ...queries.event import load_event
from ..change import writing
from ..meetings import meetings
from ..registrations.terms import repeat_terms
from ..seasons.joining import follow
from ..slugs import free_slug
from .dated_names import dated, redated
from .stages import copy_of
from .tournaments import SETTINGS, create_tournament


def repeat_tournament(actor: Actor, earlier: Tournament) -> Tournament:
    """Today, and in the same seasons. A co-organizer who repeats it helps with the new one too."""
    actor.check_organizes(earlier)
    today = today_in(earlier.time_zone)
    with writing():
        later = _again(actor, earlier, date=today, name=dated(earlier.name, earlier.date, today))
        follow(earlier, later)
    return later


def _again(actor: Actor, earlier: Tournament, **changed: Any) -> Tournament:
    settings = {name: getattr(earlier, name) for name in SETTINGS} | changed
    stages = [copy_of(stage_state.stage) for stage_state in load_event(earlier.pk).stages]
    later = create_tournament(
        actor, stages, organization=earlier.organization, repeats=earlier, **settings
    )
    repeat_terms(earlier, later)
    return later


def repeat_meeting(actor: Actor, earlier: Meeting) -> Meeting:
    """On the same weekdays of the next year that is still to come, and so in no season yet."""
    actor.check_is_on_staff_of(earlier)
    was = earlier.first_day
    later = _years_on(was, today_in(earlier.time_zone))
    settings = {name: getattr(earlier, name) for name in meetings.SETTINGS}
    settings |= {
        "name": dated(earlier.name, was, was + later, added="Y"),
        "first_day": was + later,
        "last_day": earlier.last_day + later,
    }
    with writing():
        meeting = meetings.open_meeting(actor, earlier.organization, **settings)
        for division in earlier.divisions.order_by("pk"):
            day = division.date + later
            name = redated(division.name, division.date, day)
            slug = free_slug(f"{meeting.slug[:30]} {name}")
            _again(actor, division, meeting=meeting, date=day, name=name, slug=slug)
        return meeting


def _years_on(was: date, today: date) -> timedelta:
    """Whole weeks, to the nearest of the anniversary."""
    steps = (timedelta(weeks=round(years * 365.2425 / 7)) for years in count(1))
    return next(step for step in steps if was + step >= today)
