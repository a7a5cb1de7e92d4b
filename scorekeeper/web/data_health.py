"""The desk's notice of a damaged database, or of backups that fail.

It needs no sign-in, since sessions are in that database. So it names no folder.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..exchange.backups import health


def notice_context() -> dict[str, Any]:
    damage, backups_fail = health.known_damage(), bool(health.backup_failure())
    return {
        "damage": damage,
        "command": damage and health.restore_command(damage.backup or "FILE"),
        "backups_fail": backups_fail,
        "state": f"damaged:{damage.backup}" if damage else "failing" if backups_fail else "ok",
    }


@never_cache
@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    """204 leaves the page as it is, so that the command can be selected and copied."""
    context = notice_context()
    if request.GET.get("shown") == context["state"]:
        return HttpResponse(status=204)
    return HttpResponse(render_to_string("parts/data_health.html", context))
