from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Stage, Tournament
from ...queries.event import load_event
from ...queries.progress import next_step
from ...services.events import stages
from ...services.schedule.shortening import shorten_stage
from ..lookups import for_its_organizers
from .form_handling import go_to, posted, refusal_as_message, refusal_beside
from .stage_form import ShortenForm, StageForm
from .tier_form import tiers_on_offer


def stage_of(tournament: Tournament, stage_id: int) -> Stage:
    return get_object_or_404(tournament.stages, pk=stage_id, is_current=True)


@require_POST
@for_its_organizers
def add_top_four(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        stages.add_top_four(actor, tournament, paired_up="paired_up" in request.POST)
    is_ready = next_step(load_event(tournament.pk)).kind == "draw"
    return go_to("draw" if is_ready else "desk", tournament)


@for_its_organizers
def shorten(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    form = ShortenForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            shorten_stage(actor, tournament, form.cleaned_data["games"])
            return go_to("desk", tournament)
    context = {"tournament": tournament, "tab": "desk", "form": form}
    return render(request, "organizer/shorten.html", context)


@for_its_organizers
def add(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    event = load_event(tournament.pk)
    suggested = Stage(kind=Stage.Kind.ROUND_ROBIN, format="classic")
    if event.stages:
        suggested = stages.top_four(event)
    form = StageForm(
        posted(request),
        suggested,
        tournament.team_size,
        is_first=not event.stages,
        is_alone=not event.stages,
        tiers=tiers_on_offer(event, suggested, len(event.stages)),
    )
    if form.is_valid():
        with refusal_beside(form):
            stages.add_stage(actor, tournament, form.edited())
            return go_to("desk" if event.is_complete else "settings", tournament)
    context = {"tournament": tournament, "tab": "settings", "form": form}
    return render(request, "organizer/stage.html", context)


@for_its_organizers
def edit(request: HttpRequest, actor: Actor, tournament: Tournament, stage_id: int) -> HttpResponse:
    stage, event = stage_of(tournament, stage_id), load_event(tournament.pk)
    stage_state = event.state_of(stage.pk)
    form = StageForm(
        posted(request),
        stage,
        tournament.team_size,
        is_first=event.before(stage_state) is None,
        is_drawn=stage_state.is_drawn,
        is_alone=len(event.stages) == 1,
        tiers=tiers_on_offer(event, stage, event.stages.index(stage_state)),
    )
    if form.is_valid():
        with refusal_beside(form):
            stages.edit_stage(actor, stage, form.edited())
            return go_to("draw" if request.GET.get("then") == "draw" else "settings", tournament)
    context = {
        "tournament": tournament,
        "tab": "settings",
        "form": form,
        "stage_state": stage_state,
    }
    return render(request, "organizer/stage.html", context)


@require_POST
@for_its_organizers
def remove(
    request: HttpRequest, actor: Actor, tournament: Tournament, stage_id: int
) -> HttpResponse:
    with refusal_as_message(request):
        stages.remove_stage(actor, stage_of(tournament, stage_id))
    return go_to("settings", tournament)
