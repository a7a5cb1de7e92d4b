"""The spectators' pages, the projector and the score strip."""

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...live.parts import Screen
from ...models import Round
from ..lookups import watched
from ..mirroring.public import spectators_address
from ..photo_files import photo_response
from .match import WatchedMatch, match_screen
from .pages import frame_context, live_region, spectator_page
from .projector import projector_screen, strip_screen
from .rule_sheet import rule_sheet


@require_safe
def spectate(
    request: HttpRequest, slug: str, name: str, screen: Screen, stage: int | str = ""
) -> HttpResponse:
    return spectator_page(request, watched(request, slug), name, screen, stage)


@require_safe
def match(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    tournament = watched(request, slug)
    context = {
        "match": _watched_match(tournament.pk, match_id).info,
        "live": live_region(tournament, "watch", match_screen, match_id),
        **frame_context(request, tournament, "matches"),
    }
    return render(request, "public/match.html", context)


@require_safe
def replay(request: HttpRequest, slug: str, match_id: int, number: int) -> HttpResponse:
    tournament = watched(request, slug)
    shown = _watched_match(tournament.pk, match_id)
    if not (frames := shown.frames(number)):
        raise Http404
    context = {"match": shown.info, "number": number, "frames": frames}
    context["correction"] = shown.correction(number)
    return render(
        request, "public/replay.html", context | frame_context(request, tournament, "matches")
    )


@require_safe
def photo(request: HttpRequest, slug: str, match_id: int, name: str) -> HttpResponse:
    """Only of a round that counts now."""
    tournament = watched(request, slug)
    match = _watched_match(tournament.pk, match_id).stored
    if not (tournament.shows_photos and Round.objects.current().filter(match=match, photo=name)):
        raise Http404
    return photo_response(request, match, name)


def _watched_match(tournament_id: int, match_id: int) -> WatchedMatch:
    try:
        return WatchedMatch(tournament_id, match_id)
    except (LookupError, ObjectDoesNotExist) as error:
        raise Http404 from error


@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    context = {
        "tournament": tournament,
        "live": live_region(tournament, "projector", projector_screen),
        "public_address": spectators_address(request, tournament),
    }
    return render(request, "public/projector.html", context)


@require_safe
def strip(request: HttpRequest, slug: str, board: int) -> HttpResponse:
    tournament = watched(request, slug)
    live = live_region(tournament, "strip", strip_screen, board)
    return render(request, "public/strip.html", {"tournament": tournament, "live": live})


@require_safe
def rules(request: HttpRequest, slug: str = "") -> HttpResponse:
    if not slug:
        return render(request, "public/rules.html", {"frame": "base.html", **rule_sheet(None)})
    context = frame_context(request, watched(request, slug), "rules")
    context |= {"frame": "public/base.html", **rule_sheet(context["event"])}
    return render(request, "public/rules.html", context)
