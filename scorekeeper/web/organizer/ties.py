"""Shoot-outs and rulings, for ties that hold up a draw and for those that only share a place."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import TieDecision, Tournament
from ...queries.desk import settled_ties
from ...queries.event import load_event
from ...queries.event_state import StageState
from ...queries.progress import next_step
from ...queries.qualifiers import Tie
from ...rules.refusals import Invalid
from ...services.schedule.drawing import decide_tie
from ..in_place import is_in_place
from ..lookups import for_its_organizers
from .form_handling import go_to, refusal_beside
from .seeding import OrderForm


def tie_key(stage_state: StageState, tie: Tie) -> str:
    return "-".join(map(str, (stage_state.stage.pk, *tie)))


def _order(form: OrderForm, winner: str | None) -> list[int]:
    """Of two teams, one is picked as the winner. More are numbered."""
    places = form.places()
    if len(set(places.values())) < len(places):
        raise Invalid(_("Give each of the level teams a place of its own."))
    return sorted(form.order(), key=lambda team: str(team) != winner)


@for_its_organizers
def ties(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """A tie that is sent with no places keeps the order that it is listed in."""
    event = load_event(tournament.pk)
    blocking, sent = next_step(event).ties, request.POST.get("tie")
    shown = []
    for stage_state in reversed(event.drawn):
        for tie in settled_ties(event, stage_state):
            key = tie_key(stage_state, tie)
            form = OrderForm(
                request.POST if key == sent else None, map(event.teams.__getitem__, tie)
            )
            if form.is_valid():
                # The desk's button has no form to show a refusal in: web.errors answers it.
                with nullcontext() if is_in_place(request) else refusal_beside(form):
                    order = _order(form, request.POST.get("winner"))
                    kind = request.POST.get("kind", TieDecision.Kind.RULING.value)
                    decide_tie(actor, stage_state.stage, order, kind, request.POST.get("note", ""))
                    sentence = _("Decided, in this order: %(teams)s.")
                    messages.success(request, sentence % {"teams": event.names(order)})
                    return go_to("desk", tournament)
            pool = next(pool for pool in stage_state.pools if tie[0] in pool.teams)
            shown.append(
                {
                    "key": key,
                    "form": form,
                    "stage": stage_state.stage,
                    "pool": pool if pool.name and set(tie) <= set(pool.teams) else None,
                    "teams": [event.teams[team] for team in tie],
                    "names": event.names(tie),
                    "is_blocking": stage_state is event.current and tie in blocking,
                }
            )
    if sent and sent not in {tie["key"] for tie in shown}:
        messages.info(request, _("That tie is not open any more."))
        return go_to("desk", tournament)
    return render(
        request, "organizer/ties.html", {"tournament": tournament, "tab": "desk", "ties": shown}
    )
