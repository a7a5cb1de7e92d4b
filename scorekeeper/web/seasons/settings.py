"""Where officers make a season, change it, and say which tournaments count in it."""

from decimal import Decimal, InvalidOperation
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Season, Tournament
from ...queries.finishes import finishes_of
from ...queries.seasons.state import Held, held_in
from ...rules.refusals import Invalid
from ...rules.searching import is_found, spellings
from ...services.accounts.organizations import organization_for
from ...services.change import writing
from ...services.seasons import joining, seasons
from ...services.seasons.finals import start_final
from ...services.seasons.publishing import publish_history, unpublished_history
from ...standings.scales import BY_POINTS
from ..lookups import for_organizers
from ..organizer.form_handling import (
    go_to,
    posted,
    posted_numbers,
    refusal_as_message,
    refusal_beside,
    signed_in,
    whole_number,
)
from .forms import FinalForm, SeasonForm, initial_for
from .lookups import for_its_officers

MOST_OFFERED = 60


@for_organizers
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SeasonForm(posted(request))
    if form.is_valid():
        with refusal_beside(form), writing():
            organization = organization_for(actor, request.POST.get("organization", ""))
            season = seasons.create_season(actor, organization, **form.settings())
            return redirect("season:settings", season.slug)
    own = Season.objects.filter(organization__officers=signed_in(actor))
    return render(request, "season/overview.html", {"form": form, "seasons": own})


@for_its_officers
def settings(request: HttpRequest, actor: Actor, season: Season) -> HttpResponse:
    form = SeasonForm(posted(request), initial=initial_for(season))
    if form.is_valid():
        with refusal_beside(form):
            seasons.change_season(actor, season, **form.settings())
            messages.success(request, _("The settings are saved."))
            return redirect("season:settings", season.slug)
    context = {
        "season": season,
        "form": form,
        "final_form": FinalForm(),
        "events": [(each, _remark(season, each)) for each in held_in([season])[season.pk][::-1]],
        "has_private_history": unpublished_history(season).exists(),
        **_offered(season, request.GET.get("q", "")[:200]),
    }
    return render(request, "season/settings.html", context)


def _remark(season: Season, event: Held) -> str:
    """Why it does not count."""
    if event.is_private and not season.is_private:
        return _("It is private, so does not count in a public season.")
    finishes = finishes_of(event)
    if not finishes.is_final:
        return _("It counts once it is finished.")
    if season.scale == BY_POINTS and all(f.finish.per_game is None for f in finishes.finishers):
        return _("It has only places, so gives no points per game.")
    return ""


def _offered(season: Season, query: str) -> dict[str, Any]:
    others = season.organization.tournaments.filter(is_quick_match=False, is_set_aside=False)
    found = [
        each
        for each in others.exclude(seasons=season).select_related("meeting")
        if not query or is_found(query, spellings(f"{each.meeting or ''} {each} {each.date.year}"))
    ]
    is_long = query or len(found) > MOST_OFFERED
    return {"offered": found[:MOST_OFFERED], "query": query, "is_long": is_long}


@require_POST
@for_its_officers
def change_events(request: HttpRequest, actor: Actor, season: Season) -> HttpResponse:
    own, form = season.organization.tournaments.all(), request.POST
    with refusal_as_message(request):
        if "event" not in form:
            ticked = own.filter(pk__in=posted_numbers(request, "tournament"))
            if not ticked:
                raise Invalid(_("Tick the tournaments to add."))
            joining.join(actor, season, ticked)
        else:
            tournament: Tournament = get_object_or_404(own, pk=whole_number(form["event"]))
            if "leave" in form:
                joining.leave(actor, season, tournament)
            else:
                joining.weigh(actor, season, tournament, _weight(form.get("weight", "")))
        messages.success(request, _("Saved."))
    return redirect("season:settings", season.slug)


def _weight(text: str) -> Decimal:
    """What is no number is refused as one out of range is."""
    try:
        weight = Decimal(text[:20].replace(",", "."))
    except InvalidOperation:
        return Decimal()
    return weight if weight.is_finite() else Decimal()


@require_POST
@for_its_officers
def publish(request: HttpRequest, actor: Actor, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        publish_history(actor, season)
        messages.success(request, _("Saved."))
    return redirect("season:settings", season.slug)


@require_POST
@for_its_officers
def final(request: HttpRequest, actor: Actor, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        count = whole_number(request.POST.get("count", ""))
        return go_to("entrants", start_final(actor, season, count))
    return redirect("season:settings", season.slug)


@require_POST
@for_its_officers
def delete(request: HttpRequest, actor: Actor, season: Season) -> HttpResponse:
    seasons.delete_season(actor, season)
    messages.success(request, _("Deleted %(name)s.") % {"name": season.name})
    return redirect("seasons")
