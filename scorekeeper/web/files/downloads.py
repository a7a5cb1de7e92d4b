"""The Files page, and what can be downloaded from it."""

import time

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...access.actors import Actor
from ...exchange.backups.making import backup_bytes
from ...exchange.export_cache import export_file, reference_file
from ...exchange.exports import BLANKS, EXPORTS
from ...exchange.reference.workbook import REFERENCE
from ...exchange.tabular.writers import CONTENT_TYPES, file_bytes
from ...models import Meeting, Tournament
from ...rules.refusals import NotAllowed
from ...services.accounts.organizers import is_first_organizer
from ..lookups import for_its_organizers, for_organizers, watched
from ..meetings.lookups import watched_meeting

# Where the server notes, on the monotonic clock, when a request began to wait for a thread.
ARRIVED_AT = "scorekeeper.arrived_at"


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers={**headers, "Cache-Control": "no-store"})


@require_safe
@for_its_organizers
def index(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "tab": "files",
        "exports": [(name, export.label) for name, export in EXPORTS.items()],
        "blanks": [(name, label) for name, (label, _columns) in BLANKS.items()],
        "may_back_up": is_first_organizer(actor.organizer),
    }
    return render(request, "files/index.html", context)


@require_safe
def export(request: HttpRequest, slug: str, name: str, kind: str) -> HttpResponse:
    tournament = watched(request, slug)
    if (name, kind) == (REFERENCE, "xlsx"):
        return _reference(request, tournament)
    if name not in EXPORTS or kind not in CONTENT_TYPES:
        raise Http404
    content = export_file(tournament, name, kind, _asked_at(request))
    return attachment(content, f"{slug}-{name}.{kind}", CONTENT_TYPES[kind])


@require_safe
def meeting_reference(request: HttpRequest, meeting: str) -> HttpResponse:
    return _reference(request, watched_meeting(request, meeting))


def _reference(request: HttpRequest, subject: Tournament | Meeting) -> HttpResponse:
    content = reference_file(subject, _asked_at(request))
    return attachment(content, f"{subject.slug}-{REFERENCE}.xlsx", CONTENT_TYPES["xlsx"])


def _asked_at(request: HttpRequest) -> float:
    return float(request.META.get(ARRIVED_AT, time.monotonic()))


@require_safe
def blank(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    if name not in BLANKS or kind not in CONTENT_TYPES:
        raise Http404
    content = file_bytes(kind, name, BLANKS[name][1], [])
    return attachment(content, f"{name}.{kind}", CONTENT_TYPES[kind])


@require_safe
@for_organizers
def backup(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not is_first_organizer(actor.organizer):
        raise NotAllowed(_("A backup holds everyone's events, so only the first organizer has it."))
    name = f"scorekeeper-backup-{timezone.now():%Y%m%d-%H%M}.zip"
    return attachment(backup_bytes(), name, "application/zip")
