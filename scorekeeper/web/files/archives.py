"""Taking a tournament away as an archive, and opening one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from ...access.actors import Actor
from ...exchange.archives.reading import read_any_archive
from ...exchange.archives.versions import MOST_MEGABYTES
from ...exchange.archives.writing import write_archive
from ...models import Meeting, Tournament
from ...rules.refusals import Refusal
from ...services.events.replacing import warning_after
from ...services.importing.meeting_import import events_in, open_any
from ..lookups import for_its_organizers, for_organizers
from .downloads import attachment
from .uploads import uploaded


@require_safe
@for_its_organizers
def download(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    return attachment(write_archive(tournament), f"{tournament.slug}.json", "application/json")


@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def open_archive(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method != "POST":
        return render(request, "files/open_archive.html")
    try:
        archived = read_any_archive(uploaded(request, MOST_MEGABYTES) or b"")
        chosen = request.POST.get("organization", "")
        opened = open_any(actor, archived, chosen, replace=request.POST.get("if_here") == "replace")
    except Refusal as refusal:
        context = {"refusal": refusal}
        return render(request, "files/open_archive.html", context, status=refusal.status)
    events = events_in(opened)
    if any(event.set_aside_copies.exists() for event in events):
        done = _("Opened from the archive. Cards that were printed here now score in it.")
    else:
        done = _("Opened from the archive. Its scoring links are new.")
    messages.success(request, done)
    for warning in filter(None, map(warning_after, events)):
        messages.warning(request, warning)
    return redirect("staff:desk" if isinstance(opened, Meeting) else "organizer:desk", opened.slug)
