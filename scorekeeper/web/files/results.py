"""Pasting or uploading results: a preview, and then the import."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from ...access.actors import Actor
from ...exchange.results.names import NameCheck
from ...exchange.results.reading import lay_out_results, read_results
from ...exchange.results.roles import READ_ROLES
from ...models import Tournament
from ...rules.refusals import Refusal
from ...services.change import NeedsConsent
from ...services.importing import results as importing
from ...services.importing.parsed_results import BadRows
from ...standings.tiebreaks import parse_tiebreaks
from ..lookups import for_its_organizers
from .progress import reporting
from .uploads import chosen_columns, fingerprint, near_miss_answers, pasted_text, reading, source_of


@require_http_methods(["GET", "HEAD", "POST"])
@for_its_organizers
def import_results(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "tab": "files"}
    if request.method != "POST":
        return render(request, "files/results.html", context)
    if "again" in request.POST:
        return render(request, "files/results.html", {**context, "text": pasted_text(request)})
    source, layout, report, status = None, None, None, 200
    format = request.POST.get("format", "").strip()
    names = NameCheck(tournament.organization_id, actor.organizer, near_miss_answers(request))
    try:
        with reporting(request, tournament) as progress:
            source = source_of(request)
            layout, context["notes"] = lay_out_results(source, chosen_columns(request, source))
            tiebreaks = parse_tiebreaks(request.POST.get("tiebreaks", "").split(","))
            results = read_results(layout, tournament, format, progress, names)
            # A preview is known by how the file was read, and by what importing it would do.
            read_as = fingerprint(layout.roles, format, results.notes, names.answers)
            given = (actor, tournament, results.stages, tiebreaks)
            if "save" in request.POST and not names.unanswered:
                seen_as, _dot, seen = request.POST.get("previewed", "").partition(".")
                previewed = seen if seen_as == read_as else ""
                saved = importing.import_results(*given, previewed=previewed, progress=progress)
                messages.success(request, str(saved))
                return redirect("organizer:desk", tournament.slug)
            if not names.unanswered:
                report = importing.preview_results(*given, progress=progress)
    except NeedsConsent:
        raise
    except BadRows as refusal:
        context["problems"], status = refusal.problems, refusal.status
    except importing.PreviewChanged as refusal:
        context["refusal"], status, report = refusal, refusal.status, refusal.report
    except Refusal as refusal:
        context["refusal"], status = refusal, refusal.status
    if report:
        context |= {"report": report, "previewed": f"{read_as}.{report.fingerprint}"}
        report.notes[:0] = results.notes
    if source is None or (layout is None and "held" not in request.POST):
        context["text"] = request.POST.get("text", "")
        return render(request, "files/results.html", context, status=status)
    context |= reading(request, source, layout, {role: role for role in READ_ROLES})
    context["unanswered"] = names.unanswered
    context["near_misses"] = [(miss, names.answers.get(miss.name)) for miss in names.near_misses]
    return render(request, "files/results_preview.html", context, status=status)
