"""As web/lookups.py, for the pages under /s/<slug>/."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from ...access.actors import Actor
from ...models import Season
from ..lookups import for_organizers, visitor


def watched_season(request: HttpRequest, slug: str) -> Season:
    season = get_object_or_404(Season.objects.select_related("organization"), slug=slug)
    if season.is_private and not visitor(request).keeps(season):
        raise Http404
    return season


def for_its_officers(
    view: Callable[[HttpRequest, Actor, Season], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @for_organizers
    @wraps(view)
    def guarded(request: HttpRequest, actor: Actor, season: str) -> HttpResponseBase:
        found = watched_season(request, season)
        actor.check_is_officer_of(found.organization_id)
        return view(request, actor, found)

    return guarded
