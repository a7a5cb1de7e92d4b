"""The referee's page. A script that asks for JSON gets the match's part of it as `html`."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from ...access.actors import Actor
from ...live.region import region
from ...models import Match, Tournament
from ...queries.by_key import match_in
from ...queries.copies import successor
from ...queries.event import load_event
from ...rules.refusals import NotAllowed, Refusal
from ...services.change import NeedsConsent, SetAside
from ...services.matches.commands import Stale
from ...services.matches.scoring import AlreadyRecorded
from ..errors import wants_json
from ..lookups import consenting
from .commands import carry_out
from .following import following_at, stop_following
from .holders import has_other_divisions, holder, is_visiting, scope_at, scope_of, scorer, sender
from .match_context import match_context
from .old_pages import is_from_an_old_page
from .plain_entry import entry_rows, entry_shown
from .plain_guards import ask_first
from .saved_round import saved_round
from .scope import Scope
from .screen import referee_parts
from .words import script_data

MATCHES_LISTED = 300


@never_cache
@require_safe
def boards(request: HttpRequest, slug: str, board: int | None = None) -> HttpResponse:
    """Opens the match that is next, on one board or on any of this browser's."""
    tournament, actors = holder(request, slug)
    if request.GET.get("boards") == "all":
        stop_following(request)
    if tournament.meeting and is_visiting(request, tournament):
        return redirect("follow", tournament.meeting.slug)
    try:
        scope = scope_at(request, tournament, actors)
    except NotAllowed as refusal:
        return _shut_out(request, tournament, refusal)
    event = load_event(tournament.pk)
    if next_match := scope.next_match(event, board):
        return redirect("referee:match", slug, next_match.id)
    context = {
        "board": board,
        "is_over": event.is_complete,
        "has_other_divisions": has_other_divisions(request, tournament),
    }
    return _page(request, tournament, scope, context)


@never_cache
@require_safe
def matches(request: HttpRequest, slug: str) -> HttpResponse:
    """For play out of order, and for going back to a match that has ended."""
    tournament, actors = holder(request, slug)
    scope, event = scope_of(actors), load_event(tournament.pk)
    covered = [match for match in event.matches if scope.covers(match)]
    context = {
        "tournament": tournament,
        "has_other_divisions": has_other_divisions(request, tournament),
        "to_play": [match for match in covered if match.is_open][:MATCHES_LISTED],
        "ended": [match for match in reversed(covered) if match.is_finished][:MATCHES_LISTED],
    }
    return render(request, "referee/matches.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def match(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    tournament, actors = holder(request, slug)
    try:
        with suppress(Match.DoesNotExist):
            return _answer(request, tournament, actors, match_id)
        return _from_a_copy(request, tournament, actors, match_id)
    except NotAllowed as refusal:
        return _shut_out(request, tournament, refusal)


def _answer(
    request: HttpRequest, tournament: Tournament, actors: list[Actor], match_id: int
) -> HttpResponse:
    if request.method == "POST":
        return _take_command(request, tournament, actors, match_id)
    return _show(request, tournament, actors, match_id, {})


class _Ids(NamedTuple):
    pk: int
    tournament_id: int


def _take_command(
    request: HttpRequest, tournament: Tournament, actors: list[Actor], match_id: int
) -> HttpResponse:
    actor = consenting(request, sender(actors, tournament, match_id))
    if actor.organizer and request.POST.get("do") in ("correct", "swap", "walkover"):
        # Not an undo, which mends a mis-tap and is ordinary scoring.
        actor = actor.sitting_at_the_desk()
    try:
        if not wants_json(request):
            ask_first(request.POST)
        answer = carry_out(actor, _Ids(match_id, tournament.pk), request.POST)
    except NeedsConsent:
        raise
    except Refusal as refusal:
        outcome = {
            "detail": str(refusal),
            "stale": isinstance(refusal, Stale),
            "duplicate": isinstance(refusal, AlreadyRecorded),
        }
        return _show(request, tournament, actors, match_id, outcome, refusal.status)
    if not wants_json(request):
        return _after_plain_post(request, tournament.slug, match_id)
    version = answer.summary["version"]
    may_be_short = request.POST["do"] == "round" and not is_from_an_old_page(request)
    if may_be_short and answer.card and (saved := saved_round(answer.card)):
        return JsonResponse({"version": version, "saved": saved})
    return _show(request, tournament, actors, match_id, {"version": version}, scored_by=actor)


def _show(
    request: HttpRequest,
    tournament: Tournament,
    actors: list[Actor],
    match_id: int,
    outcome: dict[str, Any],
    status: int = 200,
    scored_by: Actor | None = None,
) -> HttpResponse:
    """`scored_by` was let in a moment ago, though the match may since have left their board."""
    match = match_in(tournament, match_id)
    actor = scored_by or scorer(actors, tournament, match)
    # A tablet keeps its outbox under the id in the address, which may be a replaced copy's.
    known_as = request.resolver_match.kwargs["match_id"] if request.resolver_match else match_id
    context = match_context(actor, match, known_as)
    entry = entry_shown(request, context["score"], refused="detail" in outcome)
    context.update(entry=entry, rows=entry_rows(entry, context["sides"]))
    if wants_json(request):
        template = "referee/match.html" if request.method == "POST" else "referee/table.html"
        # The outbox brings its own CSRF token, so these forms need none from the request.
        html = render_to_string(template, {**context, "must_reload": is_from_an_old_page(request)})
        return JsonResponse({**outcome, "html": html}, status=status)
    scope = scope_at(request, tournament, actors)
    if is_visiting(request, tournament):
        context["away"] = "division"
    elif (own := following_at(request, tournament.meeting_id)) and own.boards:
        context["away"] = "" if match.board in own.boards else "board"
    return _page(request, tournament, scope, {**context, **outcome}, status)


def _from_a_copy(
    request: HttpRequest, tournament: Tournament, actors: list[Actor], match_id: int
) -> HttpResponse:
    """A tablet may still show a match of the copy that this event replaced."""
    if same := successor(tournament, match_id):
        return _answer(request, tournament, actors, same)
    if not Match.objects.filter(pk=match_id, tournament__replaced_by=tournament).exists():
        if wants_json(request):
            detail = _(
                "This event has no such match now. Open the match again, and enter it there."
            )
            return JsonResponse({"detail": detail}, status=404)
        raise Http404
    if request.method == "POST" or wants_json(request):
        raise SetAside
    return redirect("referee:boards", tournament.slug)


def _shut_out(request: HttpRequest, tournament: Tournament, refusal: NotAllowed) -> HttpResponse:
    """Still the referee's page, so that whatever is in the outbox stays in view."""
    if wants_json(request):
        raise refusal
    context = {"slug": tournament.slug, "refusal": refusal, "script_data": script_data()}
    if has_other_divisions(request, tournament):
        context["meeting"] = tournament.meeting
    return render(request, "referee/page.html", context, status=refusal.status)


def _page(
    request: HttpRequest,
    tournament: Tournament,
    scope: Scope,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    live = region(tournament, f"table:{scope}", referee_parts(load_event(tournament.pk), scope))
    frame = {"tournament": tournament, "slug": tournament.slug, "script_data": script_data()}
    context["is_demo"] = settings.IS_DEMO
    context["follows"] = following_at(request, tournament.meeting_id)
    return render(request, "referee/page.html", {**context, **frame, "live": live}, status=status)


def _after_plain_post(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    if request.POST.get("do") == "confirm":
        return redirect("referee:boards", slug)
    return redirect("referee:match", slug, match_id)
