from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Tournament
from ...services.accounts import organizers
from ..lookups import for_its_organizers
from .form_handling import refusal_as_message


@require_POST
@for_its_organizers
def invite(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    organizers.invite(actor, tournament)
    return _back(tournament)


@require_POST
@for_its_organizers
def cancel_invitation(
    request: HttpRequest, actor: Actor, tournament: Tournament, invitation_id: int
) -> HttpResponse:
    organizers.cancel_invitation(actor, get_object_or_404(tournament.invitations, pk=invitation_id))
    return _back(tournament)


@require_POST
@for_its_organizers
def remove(
    request: HttpRequest, actor: Actor, tournament: Tournament, organizer_id: int
) -> HttpResponse:
    organizer = get_object_or_404(tournament.organizers, pk=organizer_id)
    with refusal_as_message(request):
        organizers.remove_organizer(actor, tournament, organizer)
    return _back(tournament) if actor.organizes(tournament) else redirect("home")


def _back(tournament: Tournament) -> HttpResponse:
    return redirect(reverse("organizer:settings", args=[tournament.slug], fragment="organizers"))
