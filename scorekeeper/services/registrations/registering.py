"""Takes one person's entry, from the page or from the API."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ...models import Contact, Registration, Tournament
from ...models.fields import new_secret
from ...queries.register import Register, State
from ...queries.spellings import likeness, name_words
from ...rules.names import same_name_key
from ...rules.refusals import Invalid
from .details import Details, partners_name
from .entrant import as_entrant, check_open, confirm, holding, send_link
from .limits import check_room, digest
from .partners import add_named_partner, check_is_somebody_else
from .respelling import respell
from .settling import next_number

Source = Registration.Source


@dataclass(frozen=True)
class Sender:
    network: str
    site: str  # where their private link is to lead
    form_token: str = ""
    language: str = field(default_factory=lambda: get_language() or settings.LANGUAGE_CODE)


@dataclass(frozen=True)
class Registered:
    """A name and an address prove nothing, so a repeat has a `contact` only as a double tap."""

    contact: Contact | None
    rows: list[Registration]
    repeats: list[Registration]


def register(details: Details, wanted: Mapping[Tournament, str], sender: Sender) -> Registered:
    """`wanted` gives the partner that they name for each tournament, or an empty text."""
    details, network = details.checked(), digest(sender.network)
    partners = {tournament.pk: partners_name(name) for tournament, name in wanted.items()}
    if not wanted:
        raise Invalid(_("Choose what to enter."))
    check_room(wanted, details.email, network)  # A flood is turned away before the lock.
    with holding(partners) as tournaments:
        check_room(tournaments, details.email, network)
        contact, rows, repeats = _contact(details, sender), [], []
        for tournament in tournaments:
            book = Register(tournament)
            if row := same_entry(book, details):
                if row.contact != contact:  # Or any event would confirm a guessed address.
                    check_open(book)
                repeats.append(row)
            else:
                contact.save()
                row = enter_once(book, details, partners[tournament.pk], contact, network)
            rows.append(row)
        if len(repeats) < len(rows):
            respell(contact, details)
            confirm(contact)
        for earlier in {row.contact for row in repeats if row.contact}:
            if earlier.pk != contact.pk:
                _remind(earlier, sender)
        return Registered(contact if contact.pk else None, rows, repeats)


def _contact(details: Details, sender: Sender) -> Contact:
    who = (same_name_key(details.name), details.email.lower())
    form = digest(sender.form_token, *who) if sender.form_token else ""
    earlier = Contact.objects.filter(form_digest=form).first() if form else None
    return earlier or Contact(
        email=details.email,
        secret=new_secret(),
        site=sender.site,
        language=sender.language,
        form_digest=form,
    )


def same_entry(book: Register, details: Details) -> Registration | None:
    own = (row for row in book.called(details.name) if row.contact)
    email = details.email.lower()
    return next((row for row in own if row.contact and row.contact.email.lower() == email), None)


def _remind(contact: Contact, sender: Sender) -> None:
    """Their link goes to their own address. Somebody from an imported list has had none yet."""
    if not contact.secret:
        contact.secret, contact.site, contact.language = new_secret(), sender.site, sender.language
        contact.save(update_fields=["secret", "site", "language"])
    send_link(contact)


def enter_once(
    book: Register, details: Details, partner: str, contact: Contact, network: str
) -> Registration:
    """Somebody whom their partner or the desk has entered already takes that entry over."""
    tournament = book.tournament
    check_open(book)
    if partner and not tournament.is_doubles:
        raise Invalid(_("%(name)s is entered alone, with no partner.") % {"name": tournament.name})
    check_is_somebody_else(details.name, partner)
    with as_entrant(tournament, "registered", details.name):
        if row := _named_already(book, details, partner):
            row.source = Source.ONLINE
        elif row := _entered_by_the_desk(book, details):
            row.is_checked = False
        else:
            state = State.PENDING if book.terms.needs_approval else State.WAITING
            row = Registration(tournament=tournament, name=details.name, club=details.club)
            row.state, row.source, row.number = state, Source.ONLINE, next_number(book)
            row.is_checked = False
        is_new = row.pk is None
        row.contact, row.partner, row.network_digest = contact, partner, network
        row.save()
        if is_new and partner and not book.called(partner):
            add_named_partner(row, row.state, row.number)
    return row


def _named_already(book: Register, details: Details, partner: str) -> Registration | None:
    """By their partner. Where each names the other, a slip in either spelling is no matter."""
    named = [row for row in book.rows if row.is_live and row.source == Source.PARTNER]
    for row in sorted(named, key=lambda row: name_words(row.name) != name_words(details.name)):
        mate = book.name_of(book.partner_of(row))
        is_them = row in book.called(details.name)
        if is_them and not (partner and mate):
            return row
        is_mutual = partner and mate and likeness(partner, mate)
        if is_mutual and (is_them or likeness(details.name, row.name)):
            return row
    return None


def _entered_by_the_desk(book: Register, details: Details) -> Registration | None:
    for row in book.called(details.name):
        clubs = {same_name_key(details.club), same_name_key(book.person(row).club)} - {""}
        if row.source == Source.DESK and not row.contact and len(clubs) < 2:
            return row
    return None
