"""Starting an event, its settings, and deleting it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Tournament
from ...queries.calendar import sharing_boards, today_in
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...services.events import deleting, replacing, tournaments
from ...services.events.presets import PRESETS
from ..addresses import hall_address
from ..lookups import for_its_organizers, for_organizers
from .event_forms import NewEventForm, SettingsForm
from .form_handling import go_to, posted, refusal_beside, signed_in
from .stage_summary import stage_summary


@for_organizers
def new_event(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = NewEventForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            settings = _settings(form)
            stages = PRESETS[form.cleaned_data["preset"]].stages(settings["team_size"])
            tournament = tournaments.create_tournament(actor, stages, **settings)
            if form.cleaned_data["text"]:
                # The browser posts the same form on to the preview of the pasted names.
                return redirect("files:entrants", tournament.slug, preserve_request=True)
            return go_to("entrants", tournament)
    return render(request, "organizer/new_event.html", {"form": form, "presets": PRESETS})


def _settings(form: SettingsForm) -> dict[str, Any]:
    settings = {name: form.cleaned_data[name] for name in SettingsForm.base_fields}
    return {**settings, "date": settings["date"] or today_in(settings["time_zone"])}


@require_POST
@for_its_organizers
def repeat(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    return go_to("entrants", tournaments.repeat_tournament(actor, tournament))


@require_POST
@for_its_organizers
def put_back(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    tournament = replacing.put_back(actor, tournament)
    messages.success(request, _("This copy is the event again."))
    if warning := replacing.warning_after(tournament):
        messages.warning(request, warning)
    return go_to("desk", tournament)


@for_its_organizers
def settings(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    initial = {name: getattr(tournament, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_beside(form):
            tournaments.edit_tournament(actor, tournament, **_settings(form))
            messages.success(request, _("The settings are saved."))
            return go_to("settings", tournament)
    event = load_event(tournament.pk)
    day = estimate(event)
    context = {
        "tournament": tournament,
        "tab": "settings",
        "form": form,
        "estimate": day,
        "stages": [
            (stage_state, stage_summary(stage_state.stage), size)
            for stage_state, size in zip(event.stages, day.stages, strict=True)
        ],
        "overlapping": sharing_boards(tournament, signed_in(actor)),
        "organizers": tournament.organizers.order_by("username"),
        "invitations": tournament.invitations.filter(is_spent=False).order_by("pk"),
        "address": hall_address(request),
    }
    return render(request, "organizer/settings.html", context)


@for_its_organizers
def delete(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    deleting.check_owns(actor, tournament)
    if request.method == "POST":
        deleting.delete_tournament(actor, tournament)
        messages.success(request, _("Deleted %(name)s.") % {"name": tournament.name})
        return redirect("home")
    event = load_event(tournament.pk)
    context = {
        "tournament": tournament,
        "tab": "settings",
        "entrants": len(event.teams),
        "scored": sum(match.has_score for match in event.matches),
        "players": [player.name for player in deleting.players_only_in(tournament).order_by("pk")],
    }
    return render(request, "organizer/delete.html", context)
