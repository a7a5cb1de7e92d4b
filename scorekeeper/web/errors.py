"""Answers for requests that cannot be met: a page, a notice for htmx, or JSON for the outbox."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from ..exchange.backups.health import Damage
from ..rules.refusals import Refusal
from ..services.change import NeedsConsent
from .in_place import failure_in_place, is_in_place

# SQLite's names, and PostgreSQL's codes for disk_full and io_error.
_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "53100", "58030")

logger = logging.getLogger(__name__)


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json" or request.path.startswith("/api/")


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, NeedsConsent):
        return _ask(request, refusal)
    if wants_json(request):
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    if is_in_place(request):
        return failure_in_place(refusal, refusal.status)
    return render(request, "errors/refused.html", {"reason": refusal}, status=refusal.status)


def _ask(request: HttpRequest, refusal: NeedsConsent) -> HttpResponse:
    """List what a change would affect, in a form that sends the same request again."""
    asked = {"consequences": refusal.consequences, "consent": refusal.token}
    if wants_json(request):
        return JsonResponse({"detail": str(refusal), **asked}, status=refusal.status)
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "consent")
    ]
    asked["consent"] = f"{request.POST.get('consent', '')} {refusal.token}".strip()
    template = "errors/consent_dialog.html" if is_in_place(request) else "errors/consent.html"
    return render(request, template, {**asked, "fields": fields})


def wrong_method(allowed: str) -> HttpResponse:
    detail = _("This address takes only %(methods)s.") % {"methods": allowed}
    return JsonResponse({"detail": detail}, status=405, headers={"Allow": allowed})


def database_fault(request: HttpRequest, error: Exception) -> HttpResponse:
    """Its status says that the fault is temporary, so a tablet keeps its entry and tries again."""
    logger.error("The database failed: %s", error)
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code.startswith(_CANNOT_WRITE):
        status, detail = 507, _("The server cannot write to its disk, which may be full.")
    else:
        status, detail = 503, _("The server cannot reach its database. Try again in a moment.")
    return _without_the_database(request, status, detail)


def database_damaged(request: HttpRequest, damage: Damage) -> HttpResponse:
    """Also answered as temporary: a tablet keeps its rounds until a backup has been restored."""
    logger.error("%s", damage)
    detail = _("The server's database is damaged. Tell the organizer.")
    return _without_the_database(request, 503, detail)


def _without_the_database(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": detail}, status=status)
    if is_in_place(request):
        return failure_in_place(detail, status)
    # Without the request, since its session is in that database.
    return HttpResponse(render_to_string("500.html", {"reason": detail}), status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_in_place(request):
        return failure_in_place(_("This page had expired. Reload it and try again."), 403)
    detail = _("This page had expired, or cookies are off. Go back, reload it and try again.")
    if wants_json(request):
        # Only a script of this origin can read the answer, so the outbox can renew its token here.
        return JsonResponse({"detail": detail, "csrf": get_token(request)}, status=403)
    return render(request, "errors/refused.html", {"reason": detail}, status=403)
