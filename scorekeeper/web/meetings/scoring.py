"""Leads whoever holds a meeting's card to the division that is being played on their board."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import check_not_revoked
from ...models import Meeting
from ...queries.meetings.boards import divisions_on, open_on, ready_on
from ...queries.meetings.state import MeetingState, load_meeting
from ...rules.refusals import NotAllowed
from ..errors import wants_json
from ..lookups import visitor

# In the session: the board whose card was scanned last, the division that the referee picked there,
# and what there was to pick from. A device may hold many cards, but it lies at one board.
_BOARD, _PICKED, _OFFERED = "board", "division", "divisions offered"


@never_cache
@require_safe
def follow(request: HttpRequest, meeting: str, board: int | None = None) -> HttpResponse:
    """With ?from=SLUG, a tablet asks whether it should leave that division, and for where.

    ?choose lists every division. One that is picked with ?division=SLUG keeps the tablet for as
    long as it has a match to show.
    """
    found = get_object_or_404(Meeting, slug=meeting)
    held = _boards_held(request, found)
    if wants_json(request):
        board = board or request.session.get(_BOARD)
    boards = {board} if board else held
    state = load_meeting(found, for_staff=True)
    if wants_json(request):
        here = reverse("follow:board", args=[found.slug, board]) if board else request.path
        return JsonResponse({"url": "" if _may_stay(request, state, boards) else here})
    chosen = [e for e in state.divisions if e.tournament.slug == request.GET.get("division")]
    events = chosen or divisions_on(state, boards)
    request.session[_BOARD] = board
    request.session[_PICKED] = chosen[0].tournament.slug if chosen else None
    request.session[_OFFERED] = ready_on(state, boards)
    if "choose" in request.GET:
        events = [event for event in state.divisions if event.drawn]
    elif len(events) == 1:
        slug = events[0].tournament.slug
        return redirect("referee:board", slug, board) if board else redirect("referee:boards", slug)
    choices = [(event.tournament, next(iter(open_on(event, boards)), None)) for event in events]
    context = {"meeting": found, "board": board, "choices": choices}
    return render(request, "meeting/choose_division.html", context)


def _may_stay(request: HttpRequest, state: MeetingState, boards: set[int]) -> bool:
    """Not if its division has left these boards, nor if another has come or begun there since."""
    shown, offered = request.GET.get("from"), request.session.get(_OFFERED, {})
    ready = ready_on(state, boards)
    # One that comes back with its next stage is news again.
    if (still := {slug: offered[slug] for slug in offered if slug in ready}) != offered:
        request.session[_OFFERED] = still
    # In the hall as a whole, some other division is always coming or going.
    if boards and any(slug != shown and still.get(slug) != ready[slug] for slug in ready):
        return False
    slugs = [event.tournament.slug for event in divisions_on(state, boards)]
    is_picked = shown == request.session.get(_PICKED) and request.GET.get("page") == "untouched"
    return not slugs or shown in slugs or is_picked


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
