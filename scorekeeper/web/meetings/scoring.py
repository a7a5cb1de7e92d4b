"""Leads whoever holds a meeting's card to the division that is being played on their board."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import check_not_revoked
from ...models import Meeting
from ...queries.event_state import Event
from ...queries.meetings.boards import divisions_on, open_on
from ...queries.meetings.state import load_meeting
from ...rules.refusals import NotAllowed
from ..errors import wants_json
from ..lookups import visitor


@never_cache
@require_safe
def follow(request: HttpRequest, meeting: str, board: int | None = None) -> HttpResponse:
    """With ?from=SLUG, an idle tablet asks whether it should leave that division, and for where."""
    found = get_object_or_404(Meeting, slug=meeting)
    held = _boards_held(request, found)
    boards = {board} if board else held
    state = load_meeting(found, for_staff=True)
    events = divisions_on(state, boards)

    def address(event: Event) -> str:
        slug = event.tournament.slug
        if board:
            return reverse("referee:board", args=[slug, board])
        return reverse("referee:boards", args=[slug])

    if wants_json(request):
        stays = not events or request.GET.get("from") in [e.tournament.slug for e in events]
        return JsonResponse({"url": "" if stays else request.path})
    if len(events) == 1 and "choose" not in request.GET:
        return redirect(address(events[0]))
    if "choose" in request.GET:
        events = [event for event in state.divisions if event.drawn]
    choices = [(e.tournament, address(e), next(iter(open_on(e, boards)), None)) for e in events]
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
