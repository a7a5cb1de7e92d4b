from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...models import LogEntry, Tournament
from ...queries.log import describe
from ...services.take_back import take_back
from ..lookups import for_its_organizers
from .form_handling import go_to, refusal_as_message

ENTRIES_ON_A_PAGE = 50


def log_page(request: HttpRequest, entries: QuerySet[LogEntry]) -> dict[str, Any]:
    """The context for organizer/parts/log.html. A journal can be large, so none is read."""
    undoable = ExpressionWrapper(Q(journal__isnull=False, taken_back=False), BooleanField())
    listed = entries.defer("journal").annotate(can_be_taken_back=undoable)
    page = Paginator(listed, ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "entries": [(entry, describe(entry)) for entry in page]}


@require_safe
@for_its_organizers
def log(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "tab": "log", **log_page(request, tournament.log.all())}
    return render(request, "organizer/log.html", context)


@require_POST
@for_its_organizers
def take_entry_back(
    request: HttpRequest, actor: Actor, tournament: Tournament, entry_id: int
) -> HttpResponse:
    entry = get_object_or_404(tournament.log, pk=entry_id)
    with refusal_as_message(request):
        take_back(actor, entry)
        messages.success(request, _("Took back: %(what)s") % {"what": describe(entry)})
    if entry.match_id and "to_match" in request.POST:
        return go_to("match", tournament, entry.match_id)
    return go_to("log", tournament)
