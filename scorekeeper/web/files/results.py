"""Pasting or uploading results. The preview is the real import, carried out and rolled back."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from ...access.actors import Actor
from ...exchange.results.columns import ROLES
from ...exchange.results.reading import lay_out_results, read_results
from ...exchange.tabular.headings import Layout
from ...models import Tournament
from ...rules.refusals import Conflict, Refusal
from ...services.change import NeedsConsent, dry_run, writing
from ...services.importing import results as importing
from ...services.importing.parsed_results import BadRows, Report
from ...standings.tiebreaks import parse_tiebreaks
from ..lookups import for_its_organizers
from .uploads import chosen_columns, fingerprint, reading, source_of


@require_http_methods(["GET", "HEAD", "POST"])
@for_its_organizers
def import_results(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "tab": "files"}
    if request.method != "POST":
        return render(request, "files/results.html", context)
    source, layout, status = None, None, 200
    try:
        source = source_of(request)
        layout, context["notes"] = lay_out_results(source, chosen_columns(request, source))
        if "save" in request.POST and (report := _save(request, actor, tournament, layout)):
            messages.success(request, str(report))
            return redirect("organizer:desk", tournament.slug)
        with dry_run():
            report = _carry_out(request, actor.agreeing(), tournament, layout)
        context |= {"report": report, "previewed": _seen(request, layout, report)}
        if "save" in request.POST:
            raise Conflict(_("The preview has changed. Look it over, then save again."))
    except NeedsConsent:
        raise
    except BadRows as refusal:
        context["problems"], status = refusal.problems, refusal.status
    except Refusal as refusal:
        context["refusal"], status = refusal, refusal.status
    if source is None or (layout is None and "held" not in request.POST):
        context["text"] = request.POST.get("text", "")
        return render(request, "files/results.html", context, status=status)
    context |= reading(source, layout, {role: role for role in ROLES})
    return render(request, "files/results_preview.html", context, status=status)


def _save(
    request: HttpRequest, actor: Actor, tournament: Tournament, layout: Layout
) -> Report | None:
    """None, with nothing saved, if it would not do just what the preview said."""
    with writing():
        report = _carry_out(request, actor, tournament, layout)
        if _seen(request, layout, report) == request.POST.get("previewed"):
            return report
        transaction.set_rollback(True)
    return None


def _carry_out(
    request: HttpRequest, actor: Actor, tournament: Tournament, layout: Layout
) -> Report:
    tiebreaks = parse_tiebreaks(request.POST.get("tiebreaks", "").split(","))
    results = read_results(layout, tournament, request.POST.get("format", "").strip())
    report = importing.import_results(actor, tournament, results.stages, tiebreaks)
    report.notes[:0] = results.notes
    return report


def _seen(request: HttpRequest, layout: Layout, report: Report) -> str:
    return fingerprint(layout.roles, report, request.POST.get("format", ""))
