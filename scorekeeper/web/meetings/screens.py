"""A meeting's public screens: its programme, its results, and one person's day."""

from itertools import groupby
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ...live.parts import Part
from ...queries.event_state import Event
from ...queries.info import TeamInfo
from ...queries.meetings.clubs import clubs
from ...queries.meetings.people import entries_of, next_up
from ...queries.meetings.state import MeetingState
from ...queries.name_order import in_name_order
from ...queries.upcoming import next_matches
from ..clock import clock_part
from ..entries.announcement import meeting_announcement_part
from ..mirroring.public import as_of_parts
from ..player.screens import next_context, pools_of
from ..public.parts import event_stamp, notice_part, number_in, template_part
from ..public.prizes import awards, podiums
from ..public.wording import figure, place_text
from .lookups import state_for_screen
from .parts import glance, heading_part, of_division, value_part, whole_stamp


def programme(live_id: int, argument: str) -> list[Part]:
    state = state_for_screen(live_id)
    parts = [heading_part(state), *_as_of(state), meeting_announcement_part(state)]
    for day, events in groupby(state.divisions, key=lambda event: event.tournament.date):
        parts.append(value_part(f"day-{day}", "meeting/day.html", day=day))
        parts += map(_division_part, events)
    if not state.divisions:
        parts.append(notice_part("no-divisions", _("The divisions will appear here.")))
    return [*parts, value_part("notes", "meeting/notes.html", notes=state.meeting.notes)]


def _as_of(state: MeetingState) -> list[Part]:
    return as_of_parts(state.meeting, state.is_complete)


def _division_part(event: Event) -> Part:
    winners = [own.name for podium in podiums(event) for own in podium if own.medal == "gold"]
    name, template = f"division-{event.tournament.pk}", "meeting/division.html"
    return value_part(name, template, "division-part", division=glance(event), winners=winners)


def results(live_id: int, argument: str) -> list[Part]:
    state = state_for_screen(live_id)
    finished = [_honours_part(event) for event in state.divisions if event.is_complete]
    waiting = notice_part("no-podium", _("Each division's podium appears here when it ends."))
    return [heading_part(state), *_as_of(state), *(finished or [waiting]), _clubs_part(state)]


def _honours_part(event: Event) -> Part:
    def context() -> dict[str, Any]:
        return {"tournament": event.tournament, "podiums": podiums(event), "awards": awards(event)}

    name = f"honours-{event.tournament.pk}"
    return template_part(name, event_stamp(event), "meeting/honours.html", context)


def club_rows(state: MeetingState) -> list[dict[str, Any]]:
    return [
        {
            "place": place_text(row.rank, row.tied),
            "name": row.club,
            "points": figure(row.points),
            "counted": [
                (score.name, figure(score.points))
                for score in sorted(in_name_order(row.counted), key=lambda score: -score.points)
            ],
        }
        for row in sorted(
            in_name_order(clubs(state), lambda row: row.club), key=lambda row: row.rank
        )
    ]


def _clubs_part(state: MeetingState) -> Part:
    def context() -> dict[str, Any]:
        return {"rows": club_rows(state), "best": state.meeting.club_best}

    return template_part("clubs", whole_stamp(state), "meeting/clubs.html", context)


def person(live_id: int, argument: str) -> list[Part]:
    """The argument is a player's id."""
    state, player_id = state_for_screen(live_id), number_in(argument)
    entries = list(entries_of(state, player_id))
    if not entries:
        raise LookupError(argument)
    player = next(player for player in entries[0][1].players if player.id == player_id)
    own = MeetingState(state.meeting, [event for event, _team in entries])
    # With no match, what they wait for: a division that is still to come, or else their last.
    going_on = [(e, team) for e, team in entries if not (e.is_complete or team.is_gone)]
    following = [(each.event, each.team) for each in next_up(own).get(player_id, ())]
    # First, so that nobody who may be in the morning's playoffs goes off to the evening's board.
    between = [
        (event, team)
        for event, team in going_on
        if event.tournament.date >= state.day and _is_between_stages(event, team)
    ]
    first, *later = between + following or going_on[:1] or entries[-1:]
    rows = tuple(
        (glance(e), e.tournament.date, t, reverse("player:team", args=[e.tournament.slug, t.id]))
        for e, t in entries
    )
    name = f"person-{player_id}"
    return [
        value_part(f"{name}-head", "meeting/person_head.html", player=player),
        *_as_of(state),
        _next_part(*first),
        of_division(first[0], clock_part(first[0])),
        *(_next_part(*each) for each in later),
        value_part(f"{name}-entries", "meeting/person_entries.html", rows=rows),
    ]


def _is_between_stages(event: Event, team: TeamInfo) -> bool:
    current = event.current
    if not (current and (event.after(current) or current.swiss_slots_to_come)):
        return False
    return team.id in current.teams and team.id not in next_matches(event.matches)


def _next_part(event: Event, team: TeamInfo) -> Part:
    def context() -> dict[str, Any]:
        shown = {"division": event.tournament, "says_when": not event.is_complete}
        return next_context(event, team, pools_of(event, team)) | shown

    return template_part(f"next-{team.id}", event_stamp(event), "player/next.html", context)
