"""The desk's page, and the buttons on it that no other page has."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from ...access import networks
from ...access.actors import Actor
from ...access.addresses import hall_address, network_choices
from ...live.region import region
from ...models import Alert, Tournament
from ...models.tournament import MOST_TEAMS
from ...queries.desk import settled_ties
from ...queries.event import load_event
from ...rules.refusals import Conflict
from ...services.events import clock
from ...services.matches import alerts
from ...services.validation import check_range
from ..in_place import is_in_place
from ..lookups import for_its_organizers
from .desk_parts import desk_screen
from .form_handling import go_to, refusal_as_message, whole_number


@require_safe
@for_its_organizers
def desk(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    if is_in_place(request):
        # After one of its buttons. The live region brings whatever has changed.
        return trigger_client_event(render(request, "organizer/parts/answer.html"), "live:outdated")
    event = load_event(tournament.pk)
    context = {
        "tournament": tournament,
        "tab": "desk",
        "has_scorecards": not tournament.is_mirror and bool(event.drawn),
        "has_ties": not tournament.is_mirror and any(settled_ties(event, s) for s in event.drawn),
        "live": region(tournament, "desk", desk_screen(tournament.pk)),
        "address": hall_address(request),
        "networks": network_choices(request),
        "link": tournament.links.filter(is_revoked=False, team=None, boards=[]).first(),
    }
    return render(request, "organizer/desk.html", context)


@require_POST
@for_its_organizers
def choose_network(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    offered = {network.address: network for network, _origin in network_choices(request)}
    with refusal_as_message(request):
        if (network := offered.get(request.POST.get("address", ""))) is None:
            raise Conflict(_("This computer no longer has that address. Choose another."))
        try:
            networks.choose(network)
        except OSError as error:
            raise Conflict(_("The server cannot write to its disk, which may be full.")) from error
        done = _("Links and QR codes now use %(address)s.")
        messages.success(request, done % {"address": hall_address(request)})
    return go_to("desk", tournament)


@require_POST
@for_its_organizers
def set_clock(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        match request.POST.get("action"):
            case "pause":
                clock.pause(actor, tournament)
            case "resume":
                clock.resume(actor, tournament)
            case "extend":
                clock.extend(actor, tournament, 1)
            case "clear":
                clock.clear(actor, tournament)
            case _:
                slot = whole_number(request.POST.get("slot") or "0") or None
                check_range(slot, 1, MOST_TEAMS, _("The slot"))
                clock.start(actor, tournament, whole_number(request.POST.get("minutes", "")), slot)
    return go_to("desk", tournament)


@require_POST
@for_its_organizers
def close_alert(
    request: HttpRequest, actor: Actor, tournament: Tournament, alert_id: int
) -> HttpResponse:
    alerts.close_alert(actor, get_object_or_404(Alert, match__tournament=tournament, pk=alert_id))
    return go_to("desk", tournament)
