"""What somebody can do with their private link."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from ...models import Contact, Registration, Tournament
from ...queries.register import Register, State
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from .details import Details, partners_name
from .entrant import check_open, confirm, holding
from .limits import check_may_change, check_room, digest
from .partners import change_partner, take_out
from .registering import Sender, enter_once, same_entry
from .respelling import respell


@contextmanager
def _amending(contact: Contact, more: Collection[int] = ()) -> Iterator[dict[int, Register]]:
    with holding([*contact.registrations.values_list("tournament", flat=True), *more]) as held:
        if not Contact.objects.filter(pk=contact.pk).exists():
            raise Conflict(_("This link no longer works. Ask the organizer."))
        contact.refresh_from_db()
        yield {tournament.pk: Register(tournament) for tournament in held}


def live_row(book: Register, contact: Contact) -> Registration | None:
    return next((row for row in book.rows if row.contact_id == contact.pk and row.is_live), None)


def change_entry(
    contact: Contact, details: Details, wanted: Mapping[Tournament, str], sender: Sender
) -> None:
    """They join any of `wanted` that they are not in, at the back of its queue. None is left."""
    details, network = details.checked(), digest(sender.network)
    partners = {tournament.pk: partners_name(name) for tournament, name in wanted.items()}
    with _amending(contact, partners) as books:
        check_may_change(contact)
        for book in books.values():
            if row := live_row(book, contact):
                _check_may_respell(book, row, details)
                _check_is_no_other_entry(book, row, details)
        if contact.registrations.exclude(name=details.name).exists():
            contact.form_digest = ""  # The name that the form had is somebody else's now.
        if contact.email != details.email:  # Otherwise these are for the mail alone to write.
            contact.email = details.email
            contact.mail_after, contact.mail_failures = timezone.now(), 0
            contact.save(update_fields=["email", "mail_after", "mail_failures"])
        contact.language = sender.language
        contact.save(update_fields=["form_digest", "language"])
        respell(contact, details)
        for pk, partner in partners.items():
            book = Register(books[pk].tournament)
            if (row := live_row(book, contact)) is None:
                check_room([book.tournament], details.email, network)
                _check_may_join(book, contact, details)
                enter_once(book, details, partner, contact, network)
            elif book.tournament.is_doubles and not row.is_unproven:
                check_open(book)
                change_partner(book, row, partner)
        confirm(contact)


def _check_may_respell(book: Register, row: Registration, details: Details) -> None:
    if (row.name, row.club) == (details.name, details.club) or row.is_unproven:
        return
    check_open(book)
    is_renamed = same_name_key(row.name) != same_name_key(details.name)
    if is_renamed and book.terms.needs_approval and row.state != State.PENDING:
        raise Conflict(_("Entries need approval here, so ask the organizer to change the name."))


def _check_is_no_other_entry(book: Register, row: Registration, details: Details) -> None:
    """As when one of a family's links is filled in for another of them."""
    if book.phase == "open" and same_entry(book, details) not in (None, row):
        message = _("You had entered %(name)s already. That entry has its own link.")
        raise Conflict(message % {"name": book.tournament.name})


def _check_may_join(book: Register, contact: Contact, details: Details) -> None:
    if same_entry(book, details):
        message = _("You had entered %(name)s already. That entry has its own link.")
        raise Conflict(message % {"name": book.tournament.name})
    if any(row.contact_id == contact.pk and row.state == State.REMOVED for row in book.rows):
        message = _("The organizer took you off the list of %(name)s. Ask them to put you back.")
        raise Conflict(message % {"name": book.tournament.name})


def why_not_cancel(book: Register, row: Registration) -> str:
    if row.is_unproven:
        return _("The organizer had entered you already. Ask them to change or cancel it.")
    if row.is_entered and book.is_drawn:
        return _("The draw has been made. If you cannot come, tell the organizer.")
    return ""


def cancel(contact: Contact, registration_id: int) -> None:
    """With a partner whom they entered. Cancelling twice does no more."""
    with _amending(contact) as books:
        for book in books.values():
            row = live_row(book, contact)
            if row and row.pk == registration_id:
                if why := why_not_cancel(book, row):
                    raise Conflict(why)
                named = [each for each in book.party_of(row) if each.source == each.Source.PARTNER]
                take_out(row, *named)
                confirm(contact)
