"""The poster and the calendar file, of a tournament or a meeting."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ...access.addresses import hall_address
from ...exchange.calendar_file import calendar_file
from ...queries.entry_wording import full_name
from ...queries.event import load_event
from ...queries.meetings.state import load_meeting, start_of
from ..files.downloads import attachment
from ..lookups import watched
from ..meetings.lookups import watched_meeting
from .announcement import announcement, days_text, meeting_context

_CALENDAR = "text/calendar; charset=utf-8"


@require_safe
def poster(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    own = announcement(load_event(tournament.pk))
    context = {
        "tournament": tournament,
        "title": full_name(tournament),
        "when": own.when,
        "where": own.where,
        "lines": [" ".join(own.format), own.fee],
        "deadlines": [own.deadline],
        "invites": own.book.phase in ("soon", "open"),
        "page": hall_address(request) + reverse("public:standings", args=[slug]),
    }
    return render(request, "entries/poster.html", context)


@require_safe
def meeting_poster(request: HttpRequest, meeting: str) -> HttpResponse:
    found = watched_meeting(request, meeting)
    state = load_meeting(found)
    divisions = [announcement(event) for event in state.divisions]
    context = {
        **meeting_context(state),
        "title": found.name,
        "when": days_text(found),
        "where": found.venue,
        "lines": [" · ".join(filter(None, (d.book.tournament.name, d.fee))) for d in divisions],
        "invites": any(own.book.phase in ("soon", "open") for own in divisions),
        "page": hall_address(request) + reverse("meeting:programme", args=[meeting]),
    }
    return render(request, "entries/poster.html", context)


@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    own = announcement(load_event(tournament.pk))
    start = start_of(tournament) if tournament.starts_at else tournament.date
    page = hall_address(request) + reverse("public:standings", args=[slug])
    text = "\n\n".join(filter(None, (" ".join(own.format), own.book.terms.notes, page)))
    content = calendar_file(full_name(tournament), start, tournament.date, own.where, text, page)
    return attachment(content, f"{slug}.ics", _CALENDAR)


@require_safe
def meeting_calendar(request: HttpRequest, meeting: str) -> HttpResponse:
    found = watched_meeting(request, meeting)
    divisions = map(announcement, load_meeting(found).divisions)
    programme = "\n".join(f"{own.book.tournament.name}: {own.when}" for own in divisions)
    page = hall_address(request) + reverse("meeting:programme", args=[meeting])
    text = "\n\n".join(filter(None, (programme, found.notes, page)))
    content = calendar_file(found.name, found.first_day, found.last_day, found.venue, text, page)
    return attachment(content, f"{meeting}.ics", _CALENDAR)
