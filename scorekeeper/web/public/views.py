"""The spectators' pages."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ...live.parts import Screen
from ..lookups import watched
from .pages import spectator_page


@require_safe
def spectate(
    request: HttpRequest, slug: str, name: str, screen: Screen, stage: int | str = ""
) -> HttpResponse:
    return spectator_page(request, watched(request, slug), name, screen, stage)
