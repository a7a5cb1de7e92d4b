"""The link to watch. Its address is all that it asks for, and it gives no right to score."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...live.parts import Part
from ...models import Tournament
from ...queries.event import load_event
from ...queries.rivalry import rivalry
from ..lookups import visitor
from ..public.match import match_screen
from ..public.pages import live_region
from ..public.parts import template_part


@never_cache
@require_safe
def watch(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug, owner=None)
    context = {
        "tournament": tournament,
        "live": live_region(tournament, "game", game_screen),
        "may_score": bool(visitor(request).actors(tournament)),
    }
    return render(request, "kitchen/watch.html", context)


def game_screen(tournament_id: int, argument: str) -> list[Part]:
    """The latest match, with the tally under its score.

    The stream lets anybody ask for this screen, so it must refuse every other kind of event.
    """
    event = load_event(tournament_id)
    if argument or not event.tournament.is_kitchen_game or not (tally := rivalry(event)):
        raise LookupError(argument)
    score, *rest = match_screen(tournament_id, str(tally.latest.id))
    if not tally.ended:
        return [score, *rest]
    stamp = (event.tournament.stamp, tally.ended)
    return [
        score,
        template_part("tally", stamp, "parts/tally.html", lambda: {"tally": tally}),
        *rest,
    ]
