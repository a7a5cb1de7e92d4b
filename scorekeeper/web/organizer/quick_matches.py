"""One match with no tournament: scored on this device, or handed to the players by QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...models import Tournament
from ...queries.calendar import today_in
from ...queries.event import load_event
from ...queries.rights import events_run_by
from ...services.events import tournaments
from ..lookups import for_its_organizers, for_organizers
from .event_forms import QuickMatchForm
from .form_handling import go_to, posted, refusal_beside, signed_in

_RECENT_EVENTS = 20


@for_organizers
def start(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = QuickMatchForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            format = form.cleaned_data["format"]
            match = tournaments.quick_match(actor, form.names("a"), form.names("b"), format)
            if "hand_over" in request.POST:
                return go_to("hand-over", match.tournament)
            return redirect("referee:match", match.tournament.slug, match.pk)
    return render(request, "organizer/quick_match.html", {"form": form})


@require_safe
@for_its_organizers
def hand_over(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """Shows the match's QR code, and a form for another match between the same people."""
    if not tournament.is_quick_match:
        return go_to("links", tournament)
    event = load_event(tournament.pk)
    names = {
        field: player.name
        for side, team in zip("ab", event.teams.values(), strict=False)
        for field, player in zip((side, f"partner_{side}"), team.players, strict=False)
    }
    events = events_run_by(signed_in(actor)).filter(is_quick_match=False)[:_RECENT_EVENTS]
    context = {
        "todays": next((each for each in events if each.date == today_in(each.time_zone)), None),
        "tournament": tournament,
        "link": tournament.links.filter(is_revoked=False, team=None, boards=[]).first(),
        "address": hall_address(request),
        "matches": [match for match in event.matches if match.has_score],
        "form": QuickMatchForm(initial=names),
    }
    return render(request, "organizer/hand_over.html", context)
