"""Leads whoever holds a meeting's card to the division that is being played on their board."""

from contextlib import suppress
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import check_not_revoked
from ...models import Meeting
from ...queries.event_state import Event
from ...queries.info import MatchInfo
from ...queries.meetings.boards import divisions_on, open_on, ready_on
from ...queries.meetings.state import MeetingState, load_meeting
from ...rules.board_runs import boards_named
from ...rules.refusals import Invalid, NotAllowed
from ..errors import wants_json
from ..lookups import visitor
from ..organizer.form_handling import whole_number
from ..referee.following import Following, following_at
from ..referee.scope import Scope


@never_cache
@require_safe
def follow(request: HttpRequest, meeting: str) -> HttpResponse:
    """With ?from=SLUG, a tablet asks whether it should leave that division, and for where.

    ?choose lists every division that it may score. One that is picked with ?division=SLUG keeps
    the tablet for as long as it has a match to show. Of several boards, ?board=N comes first.
    """
    found = get_object_or_404(Meeting, slug=meeting)
    held = _boards_held(request, found)
    last = following_at(request, found.pk)
    own = last or Following(found.pk, sorted(held))
    state = load_meeting(found, for_staff=True)
    if wants_json(request):
        stays = last is None or _may_stay(request, state, last)
        return JsonResponse({"url": "" if stays else request.get_full_path()})
    picked = [e for e in state.divisions if e.tournament.slug == request.GET.get("division")]
    events = _candidates(state, own)
    if picked and picked[0] not in events and not open_on(picked[0], own.boards):
        return redirect("referee:matches", picked[0].tournament.slug)
    if "choose" in request.GET:
        events = [e for e in state.divisions if any(map(Scope(frozenset(held)).covers, e.matches))]
    elif len(picked or events) == 1:
        (event,) = picked or events
        slug = event.tournament.slug
        is_picked = bool(picked) or (own.is_picked and own.division == slug)
        Following(found.pk, own.boards, slug, is_picked, ready_on(state, own.boards)).keep(request)
        match = _next_match(request, event, own.boards)
        return (
            redirect("referee:match", slug, match.id) if match else redirect("referee:boards", slug)
        )
    else:
        # It is not asked again, in case Back is the answer.
        replace(own, offered=ready_on(state, own.boards)).keep(request)
    context = {
        "meeting": found,
        "boards": own.boards and boards_named(own.boards),
        "choices": [(e.tournament, _next_match(request, e, own.boards)) for e in events],
    }
    return render(request, "meeting/choose_division.html", context)


def _candidates(state: MeetingState, own: Following) -> list[Event]:
    """A division that was picked is one, even before its time."""
    on, picked = divisions_on(state, own.boards), own.is_picked and own.division
    return [
        event
        for event in state.divisions
        if event in on or (event.tournament.slug == picked and open_on(event, own.boards))
    ]


def _next_match(request: HttpRequest, event: Event, boards: list[int]) -> MatchInfo | None:
    scope = Scope(frozenset(boards))
    with suppress(Invalid):
        if match := scope.next_match(event, whole_number(request.GET.get("board", ""))):
            return match
    return scope.next_match(event)


def _may_stay(request: HttpRequest, state: MeetingState, own: Following) -> bool:
    """Not if its division has left its boards, nor if another has come or begun there since."""
    shown, ready = request.GET.get("from"), ready_on(state, own.boards)
    # One that comes back with its next stage is news again.
    own.offered = {slug: had_begun for slug, had_begun in own.offered.items() if slug in ready}
    own.keep(request)
    # In the hall as a whole, some other division is always coming or going.
    if own.boards and any(slug != shown and own.offered.get(slug) != ready[slug] for slug in ready):
        return False
    slugs = [event.tournament.slug for event in _candidates(state, own)]
    return not slugs or shown in slugs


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
