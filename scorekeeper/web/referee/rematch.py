from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ...services.matches.rematches import play_again
from .holders import holder, scope_of


@require_POST
def rematch(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, actors = holder(request, slug)
    scope_of(actors)
    return redirect("referee:match", slug, play_again(actors[0], tournament).pk)
