"""A meeting's public pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ...access.addresses import hall_address
from ...live.parts import Screen
from ...models import Meeting
from ...queries.event import loading_once
from ...queries.meetings.people import attendees, entries_of
from ...queries.meetings.state import load_meeting
from ...rules.searching import is_found, spellings
from ..entries.announcement import meeting_line
from ..lookups import visitor
from ..mirroring.public import spectators_address
from ..player.finding import Finding
from . import screens
from .lookups import meeting_region, watched_meeting
from .projector import projector_screen


def _frame(request: HttpRequest, meeting: Meeting, tab: str) -> dict[str, Any]:
    """What templates/meeting/base.html needs."""
    return {
        "meeting": meeting,
        "tab": tab,
        "is_staff": visitor(request).is_on_staff_of(meeting),
        "address": hall_address(request),
        "description": meeting_line(meeting),
    }


@require_safe
def spectate(request: HttpRequest, meeting: str, name: str, screen: Screen) -> HttpResponse:
    found = watched_meeting(request, meeting)
    context = {**_frame(request, found, name), "live": meeting_region(found, name, screen)}
    return render(request, "meeting/base.html", context)


@require_safe
def find(request: HttpRequest, meeting: str) -> HttpResponse:
    found, query = watched_meeting(request, meeting), request.GET.get("q", "")[:200]
    prefix = reverse("meeting:person", args=[found.slug, 0]).removesuffix("0/")
    rows = []
    for player, entries in attendees(load_meeting(found)).values():
        if names := [e.event.tournament.name for e in entries if e.team.attendance != "absent"]:
            key, url = spellings(f"{player.name} {player.club}"), f"{prefix}{player.id}/#me"
            detail = " · ".join(filter(None, (player.club, *names)))
            rows.append(Finding(player.name, detail, url, key, is_found(query, key)))
    context = {
        "query": query,
        "rows": rows,
        "has_found": any(row.is_found for row in rows),
        "is_gone": "from" in request.GET,
    }
    return render(request, "meeting/find.html", context | _frame(request, found, "find"))


@require_safe
@loading_once()
def person(request: HttpRequest, meeting: str, player_id: int) -> HttpResponse:
    found = watched_meeting(request, meeting)
    divisions = [event.tournament for event, _team in entries_of(load_meeting(found), player_id)]
    if not divisions:
        return redirect(reverse("meeting:find", args=[found.slug], query={"from": request.path}))
    context = {
        "live": meeting_region(found, "person", screens.person, player_id),
        "player_id": player_id,
        "divisions": divisions,
    }
    return render(request, "meeting/person.html", context | _frame(request, found, ""))


@require_safe
def projector(request: HttpRequest, meeting: str) -> HttpResponse:
    found = watched_meeting(request, meeting)
    context = {
        "meeting": found,
        "live": meeting_region(found, "projector", projector_screen),
        "public_address": spectators_address(request, found),
    }
    return render(request, "public/projector.html", context)
