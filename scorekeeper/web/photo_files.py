"""Sends a straightened photo, to somebody whose right to see it has been checked."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from ..models import Match
from ..queries.photos import photo_file


def photo_response(request: HttpRequest, match: Match, photo: str) -> HttpResponse:
    """No proxy may keep it, and a browser asks each time, since the right can be taken away."""
    if path := photo_file(match, photo):
        with suppress(OSError):
            headers = {"Cache-Control": "private, no-cache", "ETag": f'"{photo}"'}
            whole = HttpResponse(path.read_bytes(), content_type="image/jpeg", headers=headers)
            return get_conditional_response(request, headers["ETag"], response=whole) or whole
    raise Http404
