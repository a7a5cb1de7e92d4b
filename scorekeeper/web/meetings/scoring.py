"""Leads whoever holds a meeting's card to the division that is being played on their board."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import check_not_revoked
from ...models import Meeting
from ...queries.meetings.boards import divisions_on, open_on
from ...queries.meetings.state import load_meeting
from ...rules.refusals import NotAllowed
from ..errors import wants_json
from ..lookups import visitor

_PICKED = "division"


@never_cache
@require_safe
def follow(request: HttpRequest, meeting: str, board: int | None = None) -> HttpResponse:
    """With ?from=SLUG, a tablet asks whether it should leave that division, and for where.

    ?choose lists every division. One that is picked with ?division=SLUG keeps the tablet for as
    long as it has a match to show.
    """
    found = get_object_or_404(Meeting, slug=meeting)
    held = _boards_held(request, found)
    boards = {board} if board else held
    state = load_meeting(found, for_staff=True)
    events = divisions_on(state, boards)
    if wants_json(request):
        shown, picked = request.GET.get("from"), request.session.get(_PICKED)
        stays = not events or shown in [event.tournament.slug for event in events]
        stays |= shown == picked and request.GET.get("page") == "untouched"
        return JsonResponse({"url": "" if stays else request.path})
    request.session.pop(_PICKED, None)
    if chosen := [e for e in state.divisions if e.tournament.slug == request.GET.get("division")]:
        events, request.session[_PICKED] = chosen, chosen[0].tournament.slug
    if "choose" in request.GET:
        events = [event for event in state.divisions if event.drawn]
    elif len(events) == 1:
        slug = events[0].tournament.slug
        return redirect("referee:board", slug, board) if board else redirect("referee:boards", slug)
    choices = [(event.tournament, next(iter(open_on(event, boards)), None)) for event in events]
    context = {"meeting": found, "board": board, "choices": choices}
    return render(request, "meeting/choose_division.html", context)


def _boards_held(request: HttpRequest, meeting: Meeting) -> set[int]:
    """Empty for the whole hall."""
    links = visitor(request).links_to(meeting)
    good = [link for link in links if not link.is_revoked]
    if visitor(request).is_on_staff_of(meeting) or any(not link.boards for link in good):
        return set()
    if links and not good:
        check_not_revoked(links[0])
    if not good:
        if meeting.is_private:
            raise Http404
        raise NotAllowed(_("To score, open a link or scan a card from the organizer."))
    return {board for link in good for board in link.boards}
