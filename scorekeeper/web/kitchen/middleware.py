"""What every address of a kitchen game has in common, whichever view it leads to."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ...models.kitchen import GAME_SLUG, KEPT_HOURS
from ...queries.by_key import tournament_at
from ...queries.kitchen import is_kitchen_open
from ..errors import wants_json


class KitchenMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _game_slug(request):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (isinstance(error, Http404) and (slug := _game_slug(request))):
            return None
        tournament = tournament_at(slug)
        if tournament is None:
            return _cleared(request)
        # People pass on what is in the scorer's address bar, too.
        if tournament.is_kitchen_game and request.method == "GET" and not wants_json(request):
            return redirect("kitchen:watch", slug)
        return None


def _game_slug(request: HttpRequest) -> str:
    slug: str = request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""
    return slug if GAME_SLUG.fullmatch(slug) else ""


def _cleared(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": _("This game has been cleared away.")}, status=404)
    context = {"hours": KEPT_HOURS, "is_kitchen_open": is_kitchen_open()}
    return render(request, "kitchen/cleared.html", context, status=404)
