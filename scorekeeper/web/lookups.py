"""Each of these both fetches and authorises, so that a view cannot do one without the other."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from ..access.actors import Actor, as_organizer
from ..access.visitors import Visitor
from ..models import Organizer, Tournament
from .once import once

P = ParamSpec("P")


def visitor(request: HttpRequest) -> Visitor:
    return Visitor(request.user, request.session)


def watched(request: HttpRequest, slug: str) -> Tournament:
    """A private event does not exist, as far as an outsider can tell."""
    tournament = get_object_or_404(Tournament, slug=slug)
    if not visitor(request).may_watch(tournament):
        raise Http404
    return tournament


def consenting(request: HttpRequest, actor: Actor) -> Actor:
    return actor.agreeing(request.POST.get("consent", ""))


def for_organizers(
    view: Callable[Concatenate[HttpRequest, Actor, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """For a view that any signed-in organizer may use. It is given them as an actor."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not isinstance(request.user, Organizer):
            return redirect_to_login(request.get_full_path())
        actor = consenting(request, as_organizer(request.user).sitting_at_the_desk())
        slug = str(kwargs.get("slug", ""))
        return once(request, slug, lambda: view(request, actor, *args, **kwargs))

    return guarded


def for_its_organizers(
    view: Callable[Concatenate[HttpRequest, Actor, Tournament, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """For a view under /t/<slug>/. It is given the actor and the tournament, in its time zone."""

    @for_organizers
    @wraps(view)
    def guarded(
        request: HttpRequest, actor: Actor, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponseBase:
        tournament = watched(request, str(kwargs.pop("slug")))
        actor.check_organizes(tournament)
        with timezone.override(tournament.time_zone):
            response = view(request, actor, tournament, *args, **kwargs)
        return _back_to_the_meeting(request, tournament, response)

    return guarded


def _back_to_the_meeting(
    request: HttpRequest, tournament: Tournament, response: HttpResponseBase
) -> HttpResponseBase:
    """A division's buttons also stand on its meeting's pages, whose forms say which page it is."""
    page = request.POST.get("meeting_page")
    if page in ("desk", "check-in") and tournament.meeting:
        own = [
            reverse(f"organizer:{name}", args=[tournament.slug]) for name in ("desk", "entrants")
        ]
        if response.get("Location") in own:
            response["Location"] = reverse(f"staff:{page}", args=[tournament.meeting.slug])
    return response
