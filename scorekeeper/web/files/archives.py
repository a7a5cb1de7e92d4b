"""Taking a tournament away as an archive, and opening one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from ...access.actors import Actor
from ...exchange.archives.reading import read_archive
from ...exchange.archives.versions import MOST_MEGABYTES
from ...exchange.archives.writing import write_archive
from ...models import Tournament
from ...rules.refusals import Refusal
from ...services.events.replacing import warning_after
from ...services.importing.archive_import import import_archive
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
        event = read_archive(uploaded(request, MOST_MEGABYTES) or b"")
        tournament = import_archive(actor, event, replace=request.POST.get("if_here") == "replace")
    except Refusal as refusal:
        context = {"refusal": refusal}
        return render(request, "files/open_archive.html", context, status=refusal.status)
    if tournament.set_aside_copies.exists():
        done = _("Opened from the archive. Cards that were printed here now score in it.")
    else:
        done = _("Opened from the archive. Its scoring links are new.")
    messages.success(request, done)
    if warning := warning_after(tournament):
        messages.warning(request, warning)
    return redirect("organizer:desk", tournament.slug)
