"""An organizer's form counts once, however often it is sent: by a double click, a retry or Back.

Django masks the CSRF token anew for each page, so the token says which page a form came from. One
that is the same as the last from its page is a repeat. A page that stays in place counts the
answers that it has had in a field, so that pressing a button again is not one. A form with the
field `may_be_meant_again` is a repeat only for as long as a double click takes.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any, cast

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Submission
from ..rules.refusals import Conflict
from ..services import submissions

# A browser shows only the second answer to a double click, so that one says what the first did.
DOUBLE_CLICK = timedelta(seconds=5)
# A script may send the cookie's bare secret instead, which is half as long and names no page.
_MASKED_LENGTH = 64
_WAIT_SECONDS, _TRIES = 0.2, 100


def page_token(request: HttpRequest) -> str:
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token if len(token) == _MASKED_LENGTH else ""


def once(request: HttpRequest, slug: str, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A view has carried its form out if it redirects, and has left no error."""
    if not (token := page_token(request)):
        return view()
    page, form = hashlib.sha256(token.encode()).hexdigest(), _digest(request)
    counts_for = DOUBLE_CLICK if "may_be_meant_again" in request.POST else submissions.KEPT
    if earlier := _earlier(page, form, slug, counts_for):
        return _again(request, earlier)
    answer, waiting = None, len(_messages(request))
    try:
        response = view()
        said = _messages(request)[waiting:]
        is_refused = any(level == messages.ERROR for level, _text in said)
        if response.status_code == HTTPStatus.FOUND and not is_refused:
            answer = {"location": response["Location"], "messages": said}
    finally:
        submissions.settle(page, form, answer)
    return response


def _digest(request: HttpRequest) -> str:
    fields = sorted(request.POST.lists())
    digest = hashlib.sha256(ascii((request.user.pk, request.get_full_path(), fields)).encode())
    for upload in request.FILES.values():
        assert not isinstance(upload, list)
        for chunk in upload.chunks():
            digest.update(chunk)
        upload.seek(0)
    return digest.hexdigest()


def _earlier(page: str, form: str, slug: str, counts_for: timedelta) -> Submission | None:
    for _try in range(_TRIES):
        earlier = submissions.claim(page, form, slug, counts_for)
        if earlier is None or earlier.answer is not None:
            return earlier
        time.sleep(_WAIT_SECONDS)
    raise Conflict(_("That was sent a moment ago, and is not done yet. Reload the page to see."))


def _messages(request: HttpRequest) -> list[tuple[int, str]]:
    storage = cast(BaseStorage, messages.get_messages(request))
    was_used, found = storage.used, list(storage)
    storage.used = was_used
    for each in found:
        each.message = str(each.message)  # Once it has been read, Django stores it as it stands.
    return [(each.level, each.message) for each in found]


def _again(request: HttpRequest, earlier: Submission) -> HttpResponseRedirect:
    answer: Any = earlier.answer
    if timezone.now() - earlier.at > DOUBLE_CLICK:
        messages.info(request, _("That had been sent already, so nothing more was changed."))
    else:
        waiting = _messages(request)
        for level, text in answer["messages"]:
            if (level, text) not in waiting:
                messages.add_message(request, level, text)
    return HttpResponseRedirect(answer["location"])
