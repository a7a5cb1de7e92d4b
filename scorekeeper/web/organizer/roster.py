"""The players that an organizer keeps from one event to the next."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...queries.regulars import by_name, likely_duplicates
from ...rules.searching import is_found, spellings
from ...services.entrants.players import edit_player, merge_players
from ..lookups import for_organizers
from .form_handling import posted, refusal_as_message, refusal_beside, signed_in, whole_number
from .people_forms import PlayerForm

PLAYERS_ON_A_PAGE = 150


@for_organizers
def roster(request: HttpRequest, actor: Actor) -> HttpResponse:
    owner, wanted = signed_in(actor), request.GET.get("name", "")[:200]
    players = [p for p in owner.players.all() if is_found(wanted, spellings(f"{p.name} {p.club}"))]
    context = {
        "page": Paginator(by_name(players), PLAYERS_ON_A_PAGE).get_page(request.GET.get("page")),
        "duplicates": likely_duplicates(owner),
    }
    return render(request, "organizer/roster.html", context)


@for_organizers
def player_page(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    players = signed_in(actor).players
    player = get_object_or_404(players, pk=player_id)
    form = PlayerForm(posted(request), initial={"name": player.name, "club": player.club})
    if form.is_valid():
        with refusal_beside(form):
            edit_player(actor, player, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("organizer:roster")
    context = {"player": player, "form": form, "others": by_name([*players.exclude(pk=player.pk)])}
    return render(request, "organizer/player.html", context)


@require_POST
@for_organizers
def merge(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    players = signed_in(actor).players
    keep = get_object_or_404(players, pk=player_id)
    with refusal_as_message(request):
        duplicate = get_object_or_404(players, pk=whole_number(request.POST.get("duplicate", "")))
        merge_players(actor, keep, duplicate)
        words = {"old": duplicate.name, "name": keep.name}
        messages.success(request, _("Merged the player %(old)s into %(name)s.") % words)
    return redirect("organizer:roster")
