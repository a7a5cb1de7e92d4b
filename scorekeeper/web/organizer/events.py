"""Starting an event, its settings, and deleting it."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...models import Organization, Organizer, Tournament
from ...queries.calendar import sharing_boards, today_in
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...queries.name_order import in_name_order
from ...services.accounts.organizations import organization_for
from ...services.change import check_consent, writing
from ...services.events import deleting, repeating, replacing, tournaments
from ...services.events.presets import PRESETS
from ..lookups import for_its_organizers, for_organizers
from ..seasons.ticks import apply_ticks, season_ticks
from .clashes import clashes_seen
from .event_forms import DivisionSettingsForm, NewEventForm, SettingsForm
from .form_handling import go_to, posted, refusal_beside, signed_in
from .stage_summary import stage_summary

# The first presets have one stage each, and are all that a small club plays.
SMALL_SHAPES = 3


@for_organizers
def new_event(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = NewEventForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            settings = _settings(form)
            stages = PRESETS[form.cleaned_data["preset"]].stages(settings["team_size"])
            names = form.cleaned_data["text"]
            with writing():
                _discard_false_start(request, actor, settings, names)
                own = organization_for(actor, request.POST.get("organization", ""))
                _ask_if_it_exists(actor, own, settings)
                tournament = tournaments.create_tournament(
                    actor, stages, organization=own, **settings
                )
                apply_ticks(request, actor, tournament)
            request.session["new_event"] = [tournament.pk, names and _digest(names)]
            if names:
                # The browser posts the same form on to the preview of the pasted names.
                return redirect("files:entrants", tournament.slug, preserve_request=True)
            return go_to("entrants", tournament)
    shapes = list(PRESETS.items())
    context = {
        "form": form,
        "small_shapes": shapes[:SMALL_SHAPES],
        "large_shapes": shapes[SMALL_SHAPES:],
        "seasons": season_ticks(request, actor),
    }
    return render(request, "organizer/new_event.html", context)


def _discard_false_start(
    request: HttpRequest, actor: Actor, settings: dict[str, Any], names: str
) -> None:
    """After Back, this form makes the same event again. The first is still empty, and gives way."""
    pk, earlier_names = request.session.get("new_event", (None, ""))
    for earlier in Tournament.objects.filter(
        pk=pk, version=1, organization__officers=actor.organizer
    ):
        same = [getattr(earlier, n) == settings[n] for n in ("name", "date", "team_size")]
        # One that was made with names, and has none, never got past their preview.
        if all(same) or (
            names and earlier_names and (all(same[:2]) or _digest(names) == earlier_names)
        ):
            deleting.delete_tournament(actor, earlier)


def _ask_if_it_exists(actor: Actor, organization: Organization, settings: dict[str, Any]) -> None:
    same = {name: settings[name] for name in ("name", "date", "team_size")}
    if organization.tournaments.filter(**same, is_set_aside=False).exists():
        sentence = _("You have an event called %(name)s on that day already. This makes a second.")
        check_consent(actor, [sentence % same])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _settings(form: SettingsForm) -> dict[str, Any]:
    settings = {name: form.cleaned_data[name] for name in SettingsForm.base_fields}
    return {**settings, "date": settings["date"] or today_in(settings["time_zone"])}


@require_POST
@for_its_organizers
def repeat(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    return go_to("entrants", repeating.repeat_tournament(actor, tournament))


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
    kind = DivisionSettingsForm if tournament.meeting else SettingsForm
    form = kind(
        posted(request), initial={name: getattr(tournament, name) for name in kind.base_fields}
    )
    if tournament.meeting and not tournament.meeting.club_best:
        del form.fields["counts_for_clubs"]
    if form.is_valid():
        with refusal_beside(form):
            edited = form.cleaned_data
            edited["date"] = edited["date"] or today_in(
                edited.get("time_zone", tournament.time_zone)
            )
            with writing():
                apply_ticks(request, actor, tournament)
                tournaments.edit_tournament(actor, tournament, **edited)
            messages.success(request, _("The settings are saved."))
            return go_to("settings", tournament)
    event = load_event(tournament.pk)
    day = estimate(event)
    context = {
        "tournament": tournament,
        "tab": "settings",
        "form": form,
        "seasons": season_ticks(request, actor, tournament),
        "estimate": day,
        "stages": [
            (stage_state, stage_summary(stage_state.stage), size)
            for stage_state, size in zip(event.stages, day.stages, strict=True)
        ],
        "overlapping": sharing_boards(tournament, signed_in(actor)),
        "clashes": clashes_seen(actor, tournament),
        "may_delete": deleting.may_delete(actor, tournament),
        **_who_runs(tournament),
        "invitations": tournament.invitations.filter(is_spent=False).order_by("pk"),
        "address": hall_address(request),
    }
    return render(request, "organizer/settings.html", context)


def _who_runs(tournament: Tournament) -> dict[str, Any]:
    """Its own organizers, and those who are so through its organization or its meeting."""

    def those(**which: object) -> list[Organizer]:
        return in_name_order(Organizer.objects.filter(**which), Organizer.get_username)

    officers = those(organizations=tournament.organization_id or 0)
    staff = those(meetings=tournament.meeting_id or 0)
    others = [each for each in dict.fromkeys([*officers, *staff]) if each.pk != tournament.owner_id]
    own = [each for each in those(tournaments=tournament) if each not in others]
    return {"organizers": own, "officers": officers, "through_others": others}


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
