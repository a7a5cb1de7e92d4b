"""Leads whoever holds a meeting's card to the division that is being played on their board."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import check_not_revoked
from ...models import Meeting
from ...queries.meetings.boards import divisions_on, open_on, ready_on
from ...queries.meetings.state import MeetingState, load_meeting
from ...rules.board_runs import boards_named
from ...rules.refusals import NotAllowed
from ..errors import wants_json
from ..lookups import visitor
from ..referee.following import Following, following_at, stop_following


@never_cache
@require_safe
def follow(request: HttpRequest, meeting: str) -> HttpResponse:
    """With ?from=SLUG, a tablet asks whether it should leave that division, and for where.

    ?choose lists every division. One that is picked with ?division=SLUG keeps the tablet for as
    long as it has a match to show.
    """
    found = get_object_or_404(Meeting, slug=meeting)
    held = _boards_held(request, found)
    last = following_at(request, found.pk)
    boards = last.boards if last else sorted(held)
    state = load_meeting(found, for_staff=True)
    if wants_json(request):
        stays = last is None or _may_stay(request, state, last)
        return JsonResponse({"url": "" if stays else request.path})
    chosen = [e for e in state.divisions if e.tournament.slug == request.GET.get("division")]
    events = divisions_on(state, boards)
    if chosen and chosen[0] not in events and not open_on(chosen[0], boards):
        stop_following(request)  # They are going to other boards.
        return redirect("referee:boards", chosen[0].tournament.slug)
    if "choose" in request.GET:
        events = [event for event in state.divisions if event.drawn]
    elif len(chosen or events) == 1:
        slug = (chosen or events)[0].tournament.slug
        Following(found.pk, boards, slug, bool(chosen), ready_on(state, boards)).keep(request)
        return redirect("referee:boards", slug)
    else:
        # It stays with the division that it had, in case Back is the answer.
        replace(last or Following(found.pk, boards), offered=ready_on(state, boards)).keep(request)
    choices = [
        (event.tournament, next(iter(open_on(event, boards) or open_on(event, held)), None))
        for event in events
    ]
    context = {"meeting": found, "boards": boards and boards_named(boards), "choices": choices}
    return render(request, "meeting/choose_division.html", context)


def _may_stay(request: HttpRequest, state: MeetingState, own: Following) -> bool:
    """Not if its division has left its boards, nor if another has come or begun there since."""
    shown, ready = request.GET.get("from"), ready_on(state, own.boards)
    # One that comes back with its next stage is news again.
    own.offered = {slug: had_begun for slug, had_begun in own.offered.items() if slug in ready}
    own.keep(request)
    # In the hall as a whole, some other division is always coming or going.
    if own.boards and any(slug != shown and own.offered.get(slug) != ready[slug] for slug in ready):
        return False
    slugs = [event.tournament.slug for event in divisions_on(state, own.boards)]
    return not slugs or shown in slugs or (own.is_picked and request.GET.get("page") == "untouched")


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
