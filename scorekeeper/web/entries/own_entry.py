"""An entrant's private page. Its address is the proof, and only a POST changes anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from ...access.addresses import hall_address
from ...models import Contact, Tournament
from ...queries.entry_wording import Standing, standings_of
from ...queries.register import Register
from ...rules.refusals import Refusal
from ...services.registrations import amending
from ...services.registrations.contacts import erase_own
from ...services.registrations.mailing import has_mail_server
from ..organizer.form_handling import posted, refusal_as_message, whole_number
from .entering import sender_of
from .forms import EntryForm


class NoSuchEntry(Refusal):
    status = 404


def _contact(secret: str) -> Contact:
    for contact in Contact.objects.filter(secret=secret, registrations__isnull=False)[:1]:
        return contact
    raise NoSuchEntry(
        _("This link leads to no entry. It may be cut short, or its contact details were erased.")
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_entry(request: HttpRequest, secret: str) -> HttpResponse:
    contact = _contact(secret)
    standings = standings_of(contact)
    form, status = _form(request, contact, standings), 200
    if form.is_valid():
        try:
            amending.change_entry(contact, form.details, form.wanted, sender_of(request))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status, contact = refusal.status, _contact(secret)
        else:
            messages.success(request, _("Saved."))
            return redirect("entries:own", secret)
    context = {
        "contact": contact,
        "name": _latest(standings).row.name,
        "standings": [
            (own, amending.why_not_cancel(own.book, own.row), own.book.suitors(own.row))
            for own in standings
        ],
        "form": form,
        "may_enter_again": standings[0].book.phase == "open"
        and not any(own.row.is_live for own in standings),
        "has_mail": has_mail_server(),
        "link": hall_address(request) + request.path,
        "tournament": standings[0].book.tournament,
    }
    return render(request, "entries/own.html", context, status=status)


def _latest(standings: list[Standing]) -> Standing:
    return max(standings, key=lambda own: (own.row.is_live, not own.row.is_unproven, own.row.pk))


def _form(request: HttpRequest, contact: Contact, standings: list[Standing]) -> EntryForm:
    live = [own for own in standings if own.row.is_live]
    partners = {
        own.row.tournament_id: own.book.name_of(own.book.partner_of(own.row)) or own.row.partner
        for own in live
    }
    tournaments = [own.book.tournament for own in standings]
    meetings = [each.meeting_id for each in tournaments if each.meeting_id and not each.is_private]
    beside = Tournament.objects.filter(meeting__in=meetings, is_private=False).order_by("pk")
    locked = {own.row.tournament_id for own in live if own.row.is_unproven}
    books = [Register(each) for each in dict.fromkeys([*tournaments, *beside])]
    books = [book for book in books if book.tournament.pk not in locked]
    # What has closed since the page was opened is refused by name, and not passed over.
    sent = {name.partition("-")[2] for name in request.POST}
    books = [book for book in books if book.phase == "open" or book.tournament.slug in sent]
    row = _latest(standings).row
    initial = {"name": row.name, "club": row.club, "email": contact.email}
    return EntryForm(posted(request), books, has_choice=True, partners=partners, initial=initial)


@require_POST
def cancel(request: HttpRequest, secret: str) -> HttpResponse:
    contact = _contact(secret)
    with refusal_as_message(request):
        amending.cancel(contact, whole_number(request.POST.get("entry", "")))
    return redirect("entries:own", secret)


@require_POST
def erase(request: HttpRequest, secret: str) -> HttpResponse:
    """A second tap finds nothing, and is answered alike."""
    for contact in Contact.objects.filter(secret=secret):
        erase_own(contact)
    return render(request, "entries/erased.html")
