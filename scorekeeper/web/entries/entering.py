"""The pages on which anyone enters. They need no account and no script."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from ...access.addresses import client_network, hall_address
from ...queries.entry_wording import standing
from ...queries.event import load_event
from ...queries.meetings.state import load_meeting
from ...queries.register import Register
from ...rules.refusals import Refusal
from ...services.registrations.mailing import has_mail_server
from ...services.registrations.registering import Registered, Sender, register
from ..lookups import watched
from ..meetings.lookups import watched_meeting
from ..once import page_token
from ..organizer.form_handling import posted
from .announcement import Announcement, announcement, days_text
from .forms import EntryForm


def sender_of(request: HttpRequest) -> Sender:
    # Not the page's own token, since Back fetches the form anew, with another.
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or page_token(request)
    form = browser and f"{request.path} {browser}"
    return Sender(client_network(request), hall_address(request), form)


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    meeting = tournament.meeting
    if meeting and not (meeting.is_private or tournament.is_private) and request.method != "POST":
        return redirect(reverse("entries:meeting", args=[meeting.slug], query={"for": slug}))
    own = announcement(load_event(tournament.pk))
    context = {
        "title": tournament.name,
        "facts": [own.when, own.where, own.fee, own.places],
        "back": reverse("public:standings", args=[slug]),
    }
    return _form_page(request, [own], context, has_choice=False)


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def enter_meeting(request: HttpRequest, meeting: str) -> HttpResponse:
    found = watched_meeting(request, meeting)
    context = {
        "title": found.name,
        "facts": [days_text(found), found.venue],
        "back": reverse("meeting:programme", args=[meeting]),
    }
    divisions = [announcement(event) for event in load_meeting(found).divisions]
    return _form_page(request, divisions, context, has_choice=True)


def _form_page(
    request: HttpRequest, shown: list[Announcement], context: dict[str, Any], *, has_choice: bool
) -> HttpResponse:
    is_open = any(own.book.phase == "open" for own in shown)
    # One that has closed since it was ticked is refused by name, and not passed over.
    books = [
        own.book
        for own in shown
        if own.book.phase == "open"
        or f"enters-{own.book.tournament.slug}" in request.POST
        or not has_choice
    ]
    only = books[0].tournament.slug if len(books) == 1 else ""
    initial = {f"enters-{request.GET.get('for', only)}": True}
    form, status = EntryForm(posted(request), books, has_choice=has_choice, initial=initial), 200
    if form.is_valid():
        try:
            return _answer(
                request, register(form.details, form.wanted, sender_of(request)), context
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context |= {
        "form": form if is_open else None,
        "deadlines": list(dict.fromkeys(own.deadline for own in shown if own.deadline)),
        "needs_approval": any(book.terms.needs_approval for book in books),
    }
    return render(request, "entries/enter.html", context, status=status)


def _answer(request: HttpRequest, done: Registered, context: dict[str, Any]) -> HttpResponse:
    elsewhere = [row for row in done.repeats if row.contact != done.contact]
    if done.contact is None:
        books = [(Register(row.tournament), row.pk) for row in elsewhere]
        context["standings"] = [standing(book, book.row(pk)) for book, pk in books]
        context["has_mail"] = has_mail_server()
        return render(request, "entries/entered_already.html", context)
    for row in elsewhere:
        sentence = _("You had entered %(name)s already. That entry has its own link.")
        messages.info(request, sentence % {"name": row.tournament.name})
    if done.is_correction:
        sentence = _(
            "You had entered already, and that entry stands as it was. To correct it, choose "
            "“Change your entry” below."
        )
        namesake = _("To enter somebody else of the same name, add something to tell them apart.")
        messages.warning(request, f"{sentence} {namesake}")
    return redirect("entries:own", done.contact.secret)
