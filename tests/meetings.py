"""Short ways to set up a meeting, always through the services."""

from datetime import time, timedelta

from django.utils import timezone

from scorekeeper.models import Player
from scorekeeper.queries.meetings.state import load_meeting
from scorekeeper.queries.meetings.timetable import clashes
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.meetings.divisions import add_division
from scorekeeper.services.meetings.meetings import create_meeting
from tests.events import entrant, stage


def in_days(days):
    return timezone.localdate() + timedelta(days)


def make_meeting(actor, **settings):
    """Two days, a week from now, so that no division is due by the clock on the wall."""
    usual = {"name": "Harvest Days", "first_day": in_days(7), "last_day": in_days(8)}
    return create_meeting(actor, **usual | settings)


def make_division(actor, meeting, name, names, *stages, hour=None, **settings):
    """`names` may be a number, for players called after the division."""
    if isinstance(names, int):
        names = [f"{name} {seed}" for seed in range(1, names + 1)]
    settings["team_size"] = 2 if names and "/" in names[0] else settings.get("team_size", 1)
    starts_at = None if hour is None else time(hour)
    division = add_division(
        actor, meeting, stages or [stage()], name, starts_at=starts_at, **settings
    )
    add_entrants(actor, division, [entrant(each) for each in names])
    division.refresh_from_db()
    return division


def state_of(meeting):
    meeting.refresh_from_db()
    return load_meeting(meeting, for_staff=True)


def warnings(meeting):
    return [clash.sentence for clash in clashes(state_of(meeting))]


def player(name):
    return Player.objects.get(name=name).pk


def field(division):
    return dict(division.teams.current().values_list("name", "attendance"))
