"""A meeting's projector: the panels of each division in play, and then of those that have ended."""

from ...live.parts import Part
from ...queries.calendar import today_in
from ...queries.event_state import Event
from ...queries.meetings.state import MeetingState
from ..clock import clock_part
from ..mirroring.public import as_of_parts
from ..public.parts import template_part
from ..public.prizes import podium_part
from ..public.projector import awards_part, in_panels, panels_of
from .lookups import state_for_screen
from .parts import of_division, value_part, whole_stamp
from .screens import club_rows


def projector_screen(live_id: int, argument: str) -> list[Part]:
    state = state_for_screen(live_id)
    day = state.day
    since = min(day, today_in(state.meeting.time_zone))
    ended = [e for e in state.divisions if e.is_complete]
    if not state.is_complete:
        ended = [event for event in ended if event.tournament.date >= since]
    coming = [e for e in state.divisions if not e.drawn and e.tournament.date == day and e.teams]
    parts = []
    for event in state.in_play or coming:
        parts += _titled(state, event, [clock_part(event), *panels_of(event)])
    for event in ended:
        parts += _titled(state, event, [podium_part(event), awards_part(event)])
    title = value_part(
        "wall-title", "meeting/wall_title.html", "heading-part", name=state.meeting.name
    )
    return [*as_of_parts(state.meeting, state.is_complete), *parts, title, _clubs(state)]


def _titled(state: MeetingState, event: Event, parts: list[Part]) -> list[Part]:
    names = {"name": event.tournament.name, "meeting_name": state.meeting.name}
    title = value_part("title", "meeting/wall_title.html", "heading-part", **names)
    return [of_division(event, part) for part in (title, *parts)]


def _clubs(state: MeetingState) -> Part:
    return template_part(
        "wall-clubs",
        whole_stamp(state),
        "meeting/wall_clubs.html",
        lambda: {"panels": in_panels(club_rows(state))},
    )
