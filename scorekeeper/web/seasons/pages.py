"""A season's public pages: its table, projector, printout and exports."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...access.addresses import hall_address
from ...exchange.season_exports import season_file
from ...exchange.tabular.writers import CONTENT_TYPES
from ...live.region import DEFAULT_SCREEN, region
from ...queries.seasons.state import load_season
from ..files.downloads import attachment
from ..lookups import visitor
from . import screens
from .grid import Grid
from .lookups import watched_season
from .wording import rule_sentences

COLUMNS_ON_PAPER = 12


@require_safe
def table(request: HttpRequest, season: str, number: int = 1) -> HttpResponse:
    found = watched_season(request, season)
    try:
        parts = screens.standings(found.live_id, str(number))
    except LookupError:
        return redirect("season:table", found.slug)
    context = {
        "season": found,
        "live": region(found, DEFAULT_SCREEN if number == 1 else f"standings:{number}", parts),
        "number": number,
        "is_officer": visitor(request).keeps(found),
        "address": hall_address(request),
        "description": _("The season's table, with every tournament's scores."),
    }
    return render(request, "season/page.html", context)


@require_safe
def projector(request: HttpRequest, season: str) -> HttpResponse:
    found = watched_season(request, season)
    context = {
        "season": found,
        "live": region(found, "projector", screens.projector(found.live_id, "")),
        "public_address": hall_address(request) + reverse("season:table", args=[found.slug]),
    }
    return render(request, "season/projector.html", context)


@require_safe
def printout(request: HttpRequest, season: str, number: int) -> HttpResponse:
    """Tournaments that do not fit across the paper go on further sheets."""
    found = watched_season(request, season)
    grid = Grid(load_season(found))
    try:
        standings = list(screens.page_of(grid, number))
    except LookupError as error:
        raise Http404 from error
    starts = range(0, len(grid.columns), COLUMNS_ON_PAPER)
    sheets = [grid.columns[start : start + COLUMNS_ON_PAPER] for start in starts]
    context = {
        "season": found,
        "sheets": [(columns, grid.rows(standings, columns)) for columns in sheets],
        "rules": rule_sentences(found),
    }
    return render(request, "season/printout.html", context)


@require_safe
def export(request: HttpRequest, season: str, kind: str) -> HttpResponse:
    found = watched_season(request, season)
    if kind not in CONTENT_TYPES:
        raise Http404
    content = season_file(load_season(found), kind)
    return attachment(content, f"{found.slug}.{kind}", CONTENT_TYPES[kind])
