"""The players that an organization keeps from one event to the next."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Organization, Player
from ...queries.name_order import in_name_order
from ...queries.regulars import likely_duplicates
from ...rules.searching import is_found, spellings
from ...services.change import check_consent, writing
from ...services.entrants.players import edit_player, merge_players
from ...services.registrations.contacts import erase_for_player
from ..lookups import for_organizers
from .form_handling import posted, refusal_as_message, refusal_beside, signed_in, whole_number
from .people_forms import PlayerForm

PLAYERS_ON_A_PAGE = 150


@for_organizers
def roster(request: HttpRequest, actor: Actor) -> HttpResponse:
    own = list(Organization.objects.of(signed_in(actor).pk))
    chosen = [each for each in own if each.address == request.GET.get("of")]
    shown, wanted = next(iter(chosen or own), None), request.GET.get("name", "")[:200]
    known = shown.players.all() if shown else []
    players = [p for p in known if is_found(wanted, spellings(f"{p.name} {p.club}"))]
    context = {
        "page": Paginator(in_name_order(players), PLAYERS_ON_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "duplicates": likely_duplicates(shown) if shown else [],
        "organizations": own,
        "shown": shown,
    }
    return render(request, "organizer/roster.html", context)


@for_organizers
def player_page(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    player, players = _on_own_roster(actor, player_id)
    form = PlayerForm(posted(request), initial={"name": player.name, "club": player.club})
    if form.is_valid():
        with refusal_beside(form):
            edit_player(actor, player, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return _to_roster(player)
    context = {
        "player": player,
        "form": form,
        "others": in_name_order(players.exclude(pk=player.pk)),
    }
    context["has_contact"] = player.registrations.exclude(contact=None).exists()
    return render(request, "organizer/player.html", context)


@require_POST
@for_organizers
def erase_contact(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    player, _players = _on_own_roster(actor, player_id)
    erase_for_player(actor, player)
    messages.success(request, _("The contact details are erased."))
    return _to_roster(player)


@require_POST
@for_organizers
def merge(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    keep, players = _on_own_roster(actor, player_id)
    with refusal_as_message(request):
        duplicate = get_object_or_404(players, pk=whole_number(request.POST.get("duplicate", "")))
        words = {"old": duplicate.name, "name": keep.name}
        warning = _("%(old)s becomes %(name)s, with the matches of both. It cannot be undone.")
        with writing():  # Asked last, so that nobody agrees to a merge that is then refused.
            merge_players(actor, keep, duplicate)
            check_consent(actor, [warning % words])
        messages.success(request, _("Merged the player %(old)s into %(name)s.") % words)
    return _to_roster(keep)


def _on_own_roster(actor: Actor, player_id: int) -> tuple[Player, QuerySet[Player]]:
    """The player, and the roster that they are on."""
    player = get_object_or_404(Player, organization__officers=actor.organizer, pk=player_id)
    return player, Player.objects.filter(organization=player.organization_id)


def _to_roster(player: Player) -> HttpResponse:
    assert player.organization
    return redirect(reverse("organizer:roster", query={"of": player.organization.address}))
