"""How these pages call a service and show its refusal.

A change that needs consent is never caught here: web.errors answers it with its own page.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Organizer, Tournament
from ...rules.refusals import Invalid, Refusal
from ...services.change import NeedsConsent
from ...services.matches.commands import Command


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def refusal_beside(form: BaseForm) -> AbstractContextManager[None]:
    return _refusal_to(lambda reason: form.add_error(None, reason))


def refusal_as_message(request: HttpRequest) -> AbstractContextManager[None]:
    return _refusal_to(lambda reason: messages.error(request, reason))


@contextmanager
def _refusal_to(show: Callable[[str], None]) -> Iterator[None]:
    try:
        yield
    except NeedsConsent:
        raise
    except Refusal as refusal:
        show(str(refusal))


def go_to(page: str, tournament: Tournament, *arguments: int) -> HttpResponse:
    return redirect(f"organizer:{page}", tournament.slug, *arguments)


def signed_in(actor: Actor) -> Organizer:
    assert actor.organizer is not None
    return actor.organizer


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Invalid(_("That is not a whole number."))
    return int(text)


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    return [whole_number(text) for text in request.POST.getlist(name)]


def posted_command(request: HttpRequest) -> Command:
    """Always a new one: web.once passes over a repeat, and any other must meet the version."""
    return Command(secrets.token_hex(16), whole_number(request.POST.get("version", "")))
