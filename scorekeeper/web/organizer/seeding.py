from collections.abc import Iterable
from random import SystemRandom

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Tournament
from ...queries.event import load_event
from ...queries.info import TeamInfo
from ...queries.regulars import last_event, order_by_places
from ...services.entrants.entering import reseed
from ..lookups import for_its_organizers
from .form_handling import go_to, posted, signed_in


class OrderForm(forms.Form):
    """A number for each team. Of two with the same, the one that was changed goes first."""

    def __init__(self, data: QueryDict | None, teams: Iterable[TeamInfo]) -> None:
        super().__init__(data)
        self._was = {}
        for place, team in enumerate(teams, 1):
            self._was[team.id] = place
            self.fields[f"place-{team.id}"] = forms.IntegerField(
                label=team.name, initial=place, min_value=1, required=False
            )

    def places(self) -> dict[int, int]:
        return {team: self.cleaned_data[f"place-{team}"] or was for team, was in self._was.items()}

    def order(self) -> list[int]:
        places = self.places()
        return sorted(places, key=lambda team: (places[team], places[team] - self._was[team]))


@for_its_organizers
def seeding(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    event, earlier = load_event(tournament.pk), last_event(tournament, signed_in(actor))
    form = OrderForm(posted(request), event.teams.values())
    if form.is_valid():
        order = form.order()
        if "by_lot" in request.POST:
            SystemRandom().shuffle(order)
        elif "by_places" in request.POST and earlier:
            order = order_by_places(event, earlier)
        reseed(actor, tournament, order)
        messages.success(request, _("The seeding is saved."))
        return go_to("entrants", tournament)
    context = {
        "tournament": tournament,
        "tab": "entrants",
        "form": form,
        "earlier": earlier,
        "is_drawn": bool(event.drawn),
    }
    return render(request, "organizer/seeding.html", context)
