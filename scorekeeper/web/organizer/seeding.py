from collections.abc import Iterable
from random import SystemRandom

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Organizer, Tournament
from ...queries import seeds
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.info import TeamInfo
from ...queries.regulars import last_event
from ...queries.rights import is_officer
from ...rules.refusals import Invalid
from ...services.entrants.entering import reseed
from ..lookups import for_its_organizers
from .form_handling import go_to, posted, refusal_as_message, signed_in, whole_number

_MOST_NAMED = 10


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


def _order_by(source: str, event: Event, organizer: Organizer) -> list[int]:
    """`source` is a choice of the page's list: its kind, a colon, and which one."""
    tournament, (kind, _colon, which) = event.tournament, source.partition(":")
    if kind == "ratings":
        # A public draw goes by the ratings that everyone can see.
        with_private = tournament.is_private and is_officer(organizer, tournament.organization_id)
        return seeds.order_by_ratings(event, doubles=which == "doubles", with_private=with_private)
    if kind == "season":
        seasons = seeds.seasons_to_seed_by(tournament, organizer)
        if season := seasons.filter(pk=whole_number(which)).first():
            return seeds.order_by_season(event, season)
    elif kind == "event":
        events = seeds.tournaments_to_seed_by(tournament, organizer)
        if earlier := events.filter(pk=whole_number(which)).first():
            return seeds.order_by_places(event, earlier)
    raise Invalid(_("Choose what to seed by."))


def _seed(request: HttpRequest, actor: Actor, event: Event, order: list[int]) -> None:
    if not order:
        raise Invalid(_("None of the entrants is in that list, so the seeding is as it was."))
    reseed(actor, event.tournament, order)
    messages.success(request, _("The seeding is saved."))
    if rest := [team for team in event.teams if team not in order]:
        names = event.names(rest[:_MOST_NAMED]) + ", …" * (len(rest) > _MOST_NAMED)
        messages.info(
            request, _("Not in that list, and so seeded last: %(names)s.") % {"names": names}
        )


@for_its_organizers
def seeding(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    event, organizer = load_event(tournament.pk), signed_in(actor)
    earlier = last_event(tournament, organizer)
    form = OrderForm(posted(request), event.teams.values())
    if form.is_valid():
        with refusal_as_message(request):
            order = form.order()
            if "by_lot" in request.POST:
                SystemRandom().shuffle(order)
            elif "by_places" in request.POST and earlier:
                order = seeds.order_by_places(event, earlier)
            elif "by_source" in request.POST:
                order = _order_by(request.POST.get("source", ""), event, organizer)
            _seed(request, actor, event, order)
            return go_to("entrants", tournament)
        return go_to("seeding", tournament)
    events = seeds.tournaments_to_seed_by(tournament, organizer)
    context = {
        "tournament": tournament,
        "tab": "entrants",
        "form": form,
        "earlier": earlier,
        "seasons": seeds.seasons_to_seed_by(tournament, organizer),
        "events": events.values_list("pk", "meeting__name", "meeting__is_private", "name", "date"),
        "is_drawn": bool(event.drawn),
    }
    return render(request, "organizer/seeding.html", context)
