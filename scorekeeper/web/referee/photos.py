"""Photos of a match's board, for those who may score it: counting one, and seeing those kept."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...exchange.pictures.proposals import propose
from ...models import Match
from ...queries.by_key import match_in
from ...queries.info import match_title
from ...queries.lineups import lineup
from ...queries.photos import photographed_rounds
from ...queries.scorecards import round_values
from ...services.matches.rounds import figures
from ..photo_files import photo_response
from .holders import holder, scorer


@require_POST
def count(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    """By colour and not by side, since a swap of colours may still be in the tablet's outbox."""
    proposal = propose(_match_to_score(request, slug, match_id), request.body)
    found = asdict(proposal.count)
    del found["straightened"]
    return JsonResponse({**found, "photo": proposal.photo})


@require_safe
def photo(request: HttpRequest, slug: str, match_id: int, name: str) -> HttpResponse:
    return photo_response(request, _match_to_score(request, slug, match_id), name)


@never_cache
@require_safe
def photos(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    match = _match_to_score(request, slug, match_id)
    rows = photographed_rounds(match)
    rounds = round_values(rows)
    context = {
        "tournament": match.tournament,
        "match": match,
        "title": match_title(*lineup(match).names),
        "rounds": [(row, figures(rounds[row.pk])) for row in rows],
    }
    with timezone.override(match.tournament.time_zone):
        return render(request, "referee/photos.html", context)


def _match_to_score(request: HttpRequest, slug: str, match_id: int) -> Match:
    tournament, actors = holder(request, slug)
    try:
        match = match_in(tournament, match_id)
    except Match.DoesNotExist as error:
        raise Http404 from error
    scorer(actors, tournament, match)
    return match
