"""What a meeting's screens share."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from ...live.parts import Part
from ...queries.event_state import Event
from ...queries.meetings.state import MeetingState, is_due
from ...queries.stage_names import stage_name
from ...rules.board_runs import boards_named
from ..public.parts import template_part


def value_part(name: str, template: str, css: str = "", /, **values: Any) -> Part:
    """What it is rendered from is also its stamp, so all of it must compare by value."""
    return Part(name, tuple(values.values()), lambda: render_to_string(template, values), css)


def of_division(event: Event, part: Part) -> Part:
    """One of a division's own parts, on a screen beside the same part of the others."""
    pk = event.tournament.pk
    return replace(part, name=f"d{pk}-{part.name}", css=f"{part.css} of-division-{pk}".strip())


def whole_stamp(state: MeetingState) -> tuple[object, ...]:
    """For a part that any result may change."""
    own = ((event.tournament.stamp, event.tournament.version) for event in state.divisions)
    return state.meeting.stamp, *own


def heading_part(state: MeetingState) -> Part:
    meeting = state.meeting
    context = {
        "meeting": meeting,
        "is_complete": state.is_complete,
        "is_live": any(map(is_due, state.in_play)),
    }
    stamp = (meeting.stamp, meeting.organization.name, *context.values())
    return template_part("heading", stamp, "meeting/heading.html", lambda: context, "heading-part")


class Glance(NamedTuple):
    """Where a division has got to."""

    slug: str
    name: str
    starts_at: object
    is_doubles: bool
    is_private: bool
    entrants: int
    status: str  # coming, drawn, live or finished
    progress: str
    boards: str


def glance(event: Event) -> Glance:
    tournament, current = event.tournament, event.current
    progress = ""
    if current and not event.is_complete:
        progress = _("%(stage)s: %(finished)d of %(total)d played") % {
            "stage": stage_name(current.stage),
            "finished": sum(match.is_finished for match in current.matches),
            "total": len(current.matches),
        }
    in_use = {match.board for match in event.matches if match.board and not match.is_finished}
    boards = sorted(in_use if current else tournament.boards(0))
    status = "coming" if not current else "live" if is_due(event) else "drawn"
    return Glance(
        tournament.slug,
        tournament.name,
        tournament.starts_at,
        tournament.is_doubles,
        tournament.is_private,
        sum(team.attendance != "absent" for team in event.teams.values()),
        "finished" if event.is_complete else status,
        progress,
        boards_named(boards) if boards else "",
    )
