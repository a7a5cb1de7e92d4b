"""Pasting or uploading past tournaments' final places: a preview, and then the import."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from ...access.actors import Actor
from ...exchange.places.columns import ROLES, lay_out_places
from ...exchange.places.reading import UnclearDates, read_places
from ...models import Organization, Season
from ...rules.refusals import Refusal
from ...services.accounts.organizations import organization_for, usual_organization
from ...services.change import writing
from ...services.importing.parsed_results import BadRows
from ...services.importing.places.parsed import first_few
from ...services.importing.places.plan import plan_places
from ...services.importing.places.saving import PlacesImport
from ..lookups import for_organizers
from ..seasons.lookups import watched_season
from .uploads import chosen_columns, near_miss_answers, pasted_text, reading, source_of


@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def import_places(request: HttpRequest, actor: Actor) -> HttpResponse:
    season = _season(request, actor)
    context: dict[str, Any] = {"season": season}
    if request.method != "POST":
        return render(request, "files/places.html", context)
    if "again" in request.POST:
        return render(request, "files/places.html", {**context, "text": pasted_text(request)})
    source, layout, work, status = None, None, None, 200
    answers, date_order = near_miss_answers(request), request.POST.get("date_order", "")
    try:
        source = source_of(request)
        layout, context["notes"] = lay_out_places(source, chosen_columns(request, source))
        places = read_places(layout, date_order)
        context["notes"] += places.notes
        organization = _organization(request, actor, season)
        planner = partial(
            plan_places,
            given=places.tournaments,
            answers=answers,
            replaces="replace" in request.POST,
        )
        work = PlacesImport(organization.pk if organization else None, planner)
        if "save" in request.POST:
            with writing():
                owner = organization or organization_for(actor)
                work.save(actor, owner, season, request.POST.get("previewed", ""))
            messages.success(request, str(work.plan))
            return redirect("season:settings", season.slug) if season else redirect("home")
    except BadRows as refusal:
        context["problems"], status = refusal.problems, refusal.status
        context["has_unclear_dates"] = isinstance(refusal, UnclearDates)
    except Refusal as refusal:
        context["refusal"], status = refusal, refusal.status
    if source is None or (layout is None and "held" not in request.POST):
        context["text"] = request.POST.get("text", "")
        return render(request, "files/places.html", context, status=status)
    if work:
        plan = work.plan
        context |= {
            "plan": plan,
            "previewed": plan.fingerprint,
            "changes": first_few(plan.changes),
            "keeps_any": any(own.kept for own in plan.tournaments),
            "near_misses": [(miss, answers.get(miss.name)) for miss in plan.near_misses],
        }
    own = Organization.objects.of(request.user.pk or 0)
    context["seasons"] = Season.objects.filter(organization__in=own.values("pk"))
    context |= reading(request, source, layout, ROLES)
    return render(request, "files/places_preview.html", context, status=status)


def _season(request: HttpRequest, actor: Actor) -> Season | None:
    slug = request.POST.get("season", request.GET.get("season", ""))
    if not slug:
        return None
    season = watched_season(request, slug)
    actor.check_is_officer_of(season.organization_id)
    return season


def _organization(request: HttpRequest, actor: Actor, season: Season | None) -> Organization | None:
    """None for somebody who has none yet. It is made as they save."""
    if season:
        return season.organization
    address = request.POST.get("organization", "")
    return organization_for(actor, address) if address else usual_organization(actor.organizer)
