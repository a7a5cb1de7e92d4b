"""The form that starts a game, and the first organizer's switch for it."""

import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from ...access.actors import Actor
from ...access.addresses import client_network
from ...models.kitchen import KEPT_HOURS
from ...queries.kitchen import is_kitchen_open
from ...rules.refusals import Refusal
from ...services.kitchen.caps import check_open
from ...services.kitchen.games import start_game
from ...services.kitchen.switching import switch_kitchen
from ..lookups import for_organizers, visitor
from ..organizer.event_forms import QuickMatchForm
from ..organizer.form_handling import posted


def kitchen_context(request: HttpRequest) -> dict[str, Any]:
    """What templates/kitchen/offer.html needs, apart from `form`."""
    games = visitor(request).kitchen_games()
    return {"is_kitchen_open": is_kitchen_open(), "games": games, "hours": KEPT_HOURS}


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" or not visitor(request).kitchen_games():
        check_open()
    form, status = QuickMatchForm(posted(request)), 200
    if form.is_valid():
        # Django masks the token anew for each page, so only a double tap sends one twice.
        token = request.POST.get("csrfmiddlewaretoken") or secrets.token_hex()
        try:
            link = start_game(
                form.names("a"),
                form.names("b"),
                form.cleaned_data["format"],
                form_token=token,
                address=client_network(request),
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            visitor(request).redeem(link)
            assert link.tournament
            return redirect("referee:boards", link.tournament.slug)
    context = {"form": form, **kitchen_context(request)}
    return render(request, "kitchen/start.html", context, status=status)


@require_POST
@for_organizers
def switch(request: HttpRequest, actor: Actor) -> HttpResponse:
    is_open = request.POST.get("turn") == "on"
    switch_kitchen(actor, is_open=is_open)
    if is_open:
        messages.success(request, _("Visitors can now score a game from the home page."))
    else:
        messages.success(request, _("Visitors can start no more games. Those under way can end."))
    return redirect("home")
