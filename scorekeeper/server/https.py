"""Which requests must use https, where a server has both a public name and a hall.

Only the public name has a certificate. The laptop itself and the hall's tablets reach the same
server over plain http, so they get no redirect, and cookies that a browser will keep there.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect

from .hosts import is_hall_host


class HttpsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        host = request.META.get("HTTP_HOST", "")
        if request.META.get("HTTP_ORIGIN") == f"https://{host}":
            # The browser's word for it, behind a tunnel that forwards no scheme.
            request.META["wsgi.url_scheme"] = "https"
        if request.is_secure() or not settings.SECURE_SSL_REDIRECT:
            return self.get_response(request)
        if "HTTP_X_FORWARDED_PROTO" in request.META or not is_hall_host(host):
            return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
        response = self.get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = False
        return response
