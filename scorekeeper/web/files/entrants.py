"""Pasting or uploading an entry list. Nothing is saved that the preview did not show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from ...access.actors import Actor
from ...exchange.entry_lists.columns import ROLES
from ...exchange.entry_lists.reading import EntryList, read_entry_list, save_entry_list
from ...exchange.tabular.grid import Source, whole_number
from ...exchange.tabular.headings import UnclearColumns
from ...models import Tournament
from ...rules.refusals import Invalid, Refusal
from ..lookups import for_its_organizers
from .uploads import chosen_columns, fingerprint, pasted_text, reading, source_of

# Each row is two fields, and a form may have 10,000.
MOST_MENDABLE = 4000


@require_http_methods(["GET", "HEAD", "POST"])
@for_its_organizers
def import_entrants(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "tab": "entrants"}
    if request.method != "POST":
        return render(request, "files/entrants.html", context)
    if "again" in request.POST:
        return render(request, "files/entrants.html", {**context, "text": pasted_text(request)})
    try:
        source = source_of(request)
        entries, read = _read(request, source, actor, tournament, context)
    except UnclearColumns as refusal:
        context |= {"refusal": refusal, **reading(request, source, refusal.layout, ROLES)}
        return render(request, "files/entrants_preview.html", context, status=refusal.status)
    except Refusal as refusal:
        context |= {"refusal": refusal, "text": request.POST.get("text", "")}
        return render(request, "files/entrants.html", context, status=refusal.status)
    previewed = fingerprint(entries.entrants)
    is_as_shown = request.POST.get("previewed") == previewed
    if is_as_shown and (mended := _mended(request, entries)):
        entries = read(mended=mended)
    ticked = _ticked(request if is_as_shown else None, entries)
    try:
        if "save" in request.POST and "refusal" not in context:
            _check_ready(request, entries, is_as_shown)
            return _save(request, actor, tournament, entries, ticked)
    except Refusal as refusal:
        context["refusal"] = refusal
    context |= reading(request, source, entries.layout, ROLES)
    context |= {"entries": entries, "previewed": previewed, "ticked": ticked}
    context["most_mendable"] = MOST_MENDABLE
    context["entered"] = sum(listed.is_entered for listed in entries.entrants)
    status = context["refusal"].status if "refusal" in context else 200
    return render(request, "files/entrants_preview.html", context, status=status)


def _read(
    request: HttpRequest,
    source: Source,
    actor: Actor,
    tournament: Tournament,
    context: dict[str, Any],
) -> tuple[EntryList, Callable[..., EntryList]]:
    """The list, and a way to read it again with mended names.

    If the preview's choices are refused, puts the refusal in `context` and ignores them.
    """
    read = partial(
        read_entry_list,
        organization_id=tournament.organization_id,
        tournament=tournament,
        viewer=actor.organizer,
    )
    chosen = partial(read, source, roles=chosen_columns(request, source))
    try:
        return chosen(), chosen
    except UnclearColumns:
        raise
    except Invalid as refusal:
        context["refusal"] = refusal
        plain = partial(read, Source(source.content))
        return plain(), plain


def _mended(request: HttpRequest, entries: EntryList) -> dict[int, str]:
    """By index, the names that were typed over, or whose suggestion was taken."""
    mended = {}
    for n, listed in enumerate(entries.entrants):
        text = request.POST.get(f"likely-{n}") or request.POST.get(f"name-{n}")
        if text and text != listed.names:
            mended[n] = text
    return mended


def _ticked(request: HttpRequest | None, entries: EntryList) -> set[int]:
    addable = {
        n: each for n, each in enumerate(entries.entrants) if not (each.problem or each.is_entered)
    }
    if request is None:
        return {n for n, each in addable.items() if not (each.is_remark or each.is_repeat)}
    sent = set(map(whole_number, request.POST.getlist("line")))
    return {n for n in addable if n in sent}


def _check_ready(request: HttpRequest, entries: EntryList, is_as_shown: bool) -> None:
    if not is_as_shown:
        raise Invalid(_("The preview has changed. Look it over, then save again."))
    if entries.problems and "without_bad_rows" not in request.POST:
        raise Invalid(_("Mend the rows that cannot be read, or choose to leave them out."))


def _save(
    request: HttpRequest, actor: Actor, tournament: Tournament, entries: EntryList, ticked: set[int]
) -> HttpResponse:
    count = len(save_entry_list(actor, tournament, entries, ticked))
    text = ngettext("Added %(count)d entrant.", "Added %(count)d entrants.", count)
    messages.success(request, text % {"count": count})
    return redirect("organizer:entrants", tournament.slug)
