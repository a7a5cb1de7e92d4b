"""The organizer's small actions, which htmx sends so that the page stays where it is.

Their views are written for a plain form: they act, leave a message and redirect. On a page that
extends organizer/in_place.html, htmx follows a redirect to that same page, and takes from it the
messages and the regions marked hx-swap-oob. A redirect to any other page takes the browser there.
"""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, reselect, reswap
from django_htmx.middleware import HtmxDetails


class _HtmxRequest(HttpRequest):
    htmx: HtmxDetails


def is_in_place(request: HttpRequest) -> bool:
    htmx = cast(_HtmxRequest, request).htmx
    return bool(htmx) and htmx.target == "answer"


def failure_in_place(reason: object, status: int) -> HttpResponse:
    """The swap header tells static/js/organizer/in-place.js that this error is fit to show."""
    # Without the request, since its session is in a database that may be what failed.
    context: dict[str, Any] = {"failure": reason}
    response = HttpResponse(render_to_string("organizer/parts/answer.html", context), status=status)
    return reswap(response, "innerHTML")


class InPlaceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not is_in_place(request):
            return response
        if response.status_code == HTTPStatus.FOUND:
            response = _redirected(cast(_HtmxRequest, request), response)
        # Or the Back button might show this answer in place of the whole page.
        add_never_cache_headers(response)
        # Not hx-select, which a button no longer inherits once a live update has replaced it.
        return reselect(response, "#answer > *")


def _redirected(request: _HtmxRequest, response: HttpResponse) -> HttpResponse:
    shown, wanted = request.htmx.current_url_abs_path or "", response["Location"]
    if urlsplit(wanted).path == resolve_url(settings.LOGIN_URL):
        messages.error(request, _("You had been signed out. Sign in, and then try again."))
        # Afterwards back to the page, since the action's own address takes only a POST.
        return HttpResponseClientRedirect(redirect_to_login(shown or "/").url)
    if urlsplit(wanted).path != urlsplit(shown).path:
        return HttpResponseClientRedirect(wanted)
    # With its query, so that a long list stays on its page.
    response["Location"] = shown
    return response
