"""Previewing, adjusting and publishing a draw. A preview is wholly in its address."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...models import Team, Tournament
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.plans import SizesDoNotFit, Swap, plan_draw
from ...queries.progress import next_step
from ...queries.qualifiers import qualifiers
from ...rules.refusals import Conflict, Invalid
from ...services.change import writing
from ...services.entrants.entering import check_in
from ...services.entrants.withdrawals import withdraw
from ...services.schedule import drawing
from ..lookups import for_its_organizers
from .clashes import clashes_seen
from .draw_sheets import sheets
from .form_handling import go_to, posted_numbers, refusal_as_message, whole_number
from .stage_summary import stage_summary
from .stages import stage_of
from .teams import team_of


def _choices(data: QueryDict) -> tuple[int, list[Swap]]:
    """The random seed, and the swaps so far, which are written "3-7,5-9"."""
    pairs = (pair.partition("-") for pair in data.get("swaps", "").split(",") if pair)
    swaps = [(whole_number(first), whole_number(second)) for first, _dash, second in pairs]
    return whole_number(data.get("seed", "")), swaps


def _written(swaps: Sequence[Swap]) -> str:
    return ",".join(f"{first}-{second}" for first, second in swaps)


def _to_preview(tournament: Tournament, seed: int, swaps: Sequence[Swap] = ()) -> HttpResponse:
    query = {"seed": str(seed), "swaps": _written(swaps)}
    return redirect(reverse("organizer:draw", args=[tournament.slug], query=query))


@require_safe
@for_its_organizers
def preview(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    event = load_event(tournament.pk)
    if next_step(event).kind != "draw":
        return go_to("desk", tournament)
    if "seed" not in request.GET:
        return _to_preview(tournament, drawing.new_seed())
    with refusal_as_message(request):
        seed, swaps = _choices(request.GET)
        try:
            plan = plan_draw(event, seed, swaps)
        except SizesDoNotFit as misfit:
            messages.warning(request, str(misfit))
            page = [tournament.slug, str(misfit.stage.pk)]
            return redirect(reverse("organizer:stage", args=page, query={"then": "draw"}))
        context = {
            "tournament": tournament,
            "tab": "desk",
            "plan": plan,
            "summary": stage_summary(plan.stage_state.stage),
            "sheets": sheets(event, plan),
            "swaps": _written(swaps),
            "clashes": clashes_seen(actor, tournament),
            "is_first": not event.drawn,
            "has_only_places": event.has_only_places,
            "estimate": None if event.drawn else estimate(event),
        }
        return render(request, "organizer/draw.html", context)
    return go_to("desk", tournament)


@require_POST
@for_its_organizers
def swap(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    seed, swaps = _choices(request.POST)
    with refusal_as_message(request):
        ticked = posted_numbers(request, "team")
        if len(ticked) != 2:
            raise Invalid(_("Tick two names to swap them."))
        swaps.append((ticked[0], ticked[1]))
    return _to_preview(tournament, seed, swaps)


@require_POST
@for_its_organizers
def gone_home(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    seed, swaps = _choices(request.POST)
    with refusal_as_message(request), writing():
        gone, before = posted_numbers(request, "team"), load_event(tournament.pk)
        if not gone:
            raise Invalid(_("Tick the names of those who have gone."))
        # The preview that follows shows who takes their places.
        actor = actor.agreeing()
        for team in [team_of(tournament, team_id) for team_id in gone]:
            if before.drawn:
                withdraw(actor, team)
            else:
                check_in(actor, tournament, [team.pk], Team.Attendance.ABSENT)
        after = load_event(tournament.pk)
        messages.info(request, _("Left out: %(teams)s.") % {"teams": before.names(gone)})
        if come_in := sorted(_qualified(after) - _qualified(before)):
            sentence = _("Next in rank, and now in the draw: %(teams)s.")
            messages.success(request, sentence % {"teams": after.names(come_in)})
        if swaps:
            messages.warning(request, _("The places have moved, so your swaps were undone."))
        swaps = []
    return _to_preview(tournament, seed, swaps)


def _qualified(event: Event) -> set[int]:
    step = next_step(event)
    groups = qualifiers(event, step.stage).groups if step.kind == "draw" and step.stage else []
    return {team for group in groups for team in group}


@require_POST
@for_its_organizers
def publish(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    seed, swaps = _choices(request.POST)
    previewed = request.POST.get("fingerprint", "")
    try:
        # The preview has told of every rematch, and nothing else can be published.
        agreed = actor.agreeing() if previewed else actor
        drawing.draw(agreed, tournament, seed=seed, swaps=swaps, previewed=previewed)
    except (Conflict, Invalid) as refusal:
        # After a double tap there is nothing left to draw, and the desk shows the first tap's.
        if next_step(load_event(tournament.pk)).kind == "draw":
            messages.error(request, str(refusal))
            return _to_preview(tournament, seed)
    return go_to("desk", tournament)


@require_POST
@for_its_organizers
def set_aside(
    request: HttpRequest, actor: Actor, tournament: Tournament, stage_id: int
) -> HttpResponse:
    stage = stage_of(tournament, stage_id)
    with refusal_as_message(request):
        last_slot = next(iter(posted_numbers(request, "last_slot")), None)
        drawing.set_aside_draw(actor, stage, last_slot=last_slot)
        messages.info(request, _("The draw is set aside. The log can bring it back."))
    return go_to("draw", tournament)


@require_POST
@for_its_organizers
def let_stand(
    request: HttpRequest, actor: Actor, tournament: Tournament, stage_id: int
) -> HttpResponse:
    with refusal_as_message(request):
        drawing.let_draw_stand(actor, stage_of(tournament, stage_id))
    return go_to("desk", tournament)
