"""One desk for a meeting: what needs attention in any of its divisions."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...live.parts import Part
from ...models import Meeting
from ...queries.desk import boards, waiting_for_a_board
from ...queries.event_state import Event
from ...queries.meetings.state import MeetingState, has_begun, has_open_matches
from ...queries.meetings.timetable import clashes
from ...rules.board_runs import board_ranges
from ...rules.names import tidy
from ...services.meetings.divisions import share_out_boards
from ..in_place import is_in_place
from ..organizer.desk_parts import clock_parts, decisions_part, open_alerts
from ..organizer.form_handling import refusal_as_message
from ..organizer.next_action import next_action
from .lookups import for_its_staff, meeting_region, state_for_screen, to_staff_page
from .parts import glance, of_division, value_part


def desk_screen(live_id: int, argument: str = "") -> list[Part]:
    if argument:
        raise LookupError(argument)
    state = state_for_screen(live_id, for_staff=True)
    found: dict[str, Any] = {"clashes": clashes(state), "slug": state.meeting.slug}
    has_board_clash = any(clash.is_about_boards for clash in found["clashes"])
    found["may_share_boards"] = has_board_clash and not state.meeting.is_mirror
    parts = [value_part("desk-clashes", "staff/clashes.html", **found), *_shared_clock(state)]
    for event in sorted(state.divisions, key=lambda event: event.is_complete):
        parts += [
            _division_part(event, len(state.days) > 1),
            of_division(event, decisions_part(event, open_alerts(event))),
        ]
    if not state.divisions:
        parts.append(value_part("desk-empty", "staff/no_divisions.html", slug=state.meeting.slug))
    return parts


def _shared_clock(state: MeetingState) -> list[Part]:
    """The controls of one division that shares it work it for them all."""
    sharing = [e for e in state.in_play if e.tournament.shares_clock and has_open_matches(e)]
    if not sharing:
        return []
    lead = max(sharing, key=lambda event: (_has_a_clock(event), has_begun(event)))
    whose = value_part("desk-whose-clock", "staff/whose_clock.html", name=lead.tournament.name)
    return [whose, *(of_division(lead, part) for part in clock_parts(lead))]


def _has_a_clock(event: Event) -> bool:
    return bool(event.tournament.clock_ends_at or event.tournament.clock_seconds_left is not None)


def _division_part(event: Event, says_day: bool) -> Part:
    in_play = boards(event) if has_open_matches(event) else []
    attendance = [team.attendance for team in event.teams.values()]
    return value_part(
        f"desk-division-{event.tournament.pk}",
        "staff/division.html",
        division=glance(event),
        day=event.tournament.date if says_day else None,
        action=next_action(event),
        here=attendance.count("here"),
        late=board_ranges(board.number for board in in_play if board.is_late),
        missing=board_ranges(board.number for board in in_play if board.missing),
        waiting=len(waiting_for_a_board(event)),
    )


@require_safe
@for_its_staff
def desk(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    if is_in_place(request):
        return live_answer(request)
    context = {
        "meeting": meeting,
        "tab": "desk",
        "live": meeting_region(meeting, "desk", desk_screen),
        "address": hall_address(request),
        "link": meeting.links.filter(is_revoked=False, boards=[]).first(),
    }
    return render(request, "staff/desk.html", context)


def live_answer(request: HttpRequest) -> HttpResponse:
    """After a button on a live page, whose stream brings whatever has changed."""
    return trigger_client_event(render(request, "organizer/parts/answer.html"), "live:outdated")


@require_POST
@for_its_staff
def share_boards(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    with refusal_as_message(request):
        if given := share_out_boards(actor, meeting):
            shares = "; ".join(f"{own.name}: {board_ranges(run)}" for own, run in given.items())
            messages.success(
                request, _("The boards are shared out. %(shares)s.") % {"shares": shares}
            )
        else:
            messages.warning(request, _("Divisions that are being played keep their boards."))
    if division := meeting.divisions.filter(slug=tidy(request.POST.get("then_draw", ""))).first():
        return redirect("organizer:draw", division.slug)
    return to_staff_page("desk", meeting)
