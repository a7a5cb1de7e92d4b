"""Takes one person's entry, from the page or from the API."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ...models import Contact, Registration, Tournament
from ...models.fields import new_secret
from ...queries.register import Register, State
from ...queries.returning import clubs_agree
from ...queries.spellings import likeness, name_words
from ...rules.names import same_name_key
from ...rules.refusals import Invalid
from .carrying import carry_payment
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
    form_token: str = ""  # the same whenever one browser sends one event's form
    language: str = field(default_factory=lambda: get_language() or settings.LANGUAGE_CODE)


@dataclass(frozen=True)
class Registered:
    """A name and an address prove nothing, so only the same browser's repeat has a `contact`."""

    contact: Contact | None
    rows: list[Registration]
    repeats: list[Registration]
    # It was sent again with something corrected, which only their private link can do.
    is_correction: bool = False


def register(details: Details, wanted: Mapping[Tournament, str], sender: Sender) -> Registered:
    """`wanted` gives the partner that they name for each tournament, or an empty text."""
    details, network = details.checked(), digest(sender.network)
    partners = {tournament.pk: partners_name(name) for tournament, name in wanted.items()}
    if not wanted:
        raise Invalid(_("Choose what to enter."))
    check_room(wanted, details.email, network)  # A flood is turned away before the lock.
    # Their earlier entries may be respelt.
    earlier_ids = [row.tournament_id for row in _live_rows(_contact(details, sender))]
    with holding([*partners, *earlier_ids]) as held:
        tournaments = [tournament for tournament in held if tournament.pk in partners]
        check_room(tournaments, details.email, network)
        contact, rows, repeats = _contact(details, sender), [], []
        if not _is_same_address(contact, details):
            return Registered(contact, _live_rows(contact), [], is_correction=True)
        for tournament in tournaments:
            book = Register(tournament)
            if row := same_entry(book, details):
                if row.contact != contact:  # Or any event would confirm a guessed address.
                    check_open(book)
                repeats.append(row)
            else:
                if not contact.pk:  # A stored one has columns that only the mail may write.
                    contact.save()
                row = enter_once(book, details, partners[tournament.pk], contact, network)
            rows.append(row)
        if len(repeats) < len(rows):
            respell(contact, details)
            confirm(contact)
        for earlier in {row.contact for row in repeats if row.contact}:
            if earlier.pk != contact.pk:
                _remind(earlier, sender)
        own = contact.registrations.filter(pk__in=[row.pk for row in repeats]) if contact.pk else []
        is_correction = any(_differs(row, details, partners[row.tournament_id]) for row in own)
        return Registered(contact if contact.pk else None, rows, repeats, is_correction)


def _differs(row: Registration, details: Details, partner: str) -> bool:
    return not row.is_unproven and (row.club, row.partner) != (details.club, partner)


def _contact(details: Details, sender: Sender) -> Contact:
    """The one that this form made in the last hour or two, if it was for the same person."""
    hour, name = int(timezone.now().timestamp()) // 3600, same_name_key(details.name)
    forms = [digest(sender.form_token, name, at) for at in (hour, hour - 1) if sender.form_token]
    earlier = list(Contact.objects.filter(form_digest__in=forms))
    same = [each for each in earlier if _is_same_address(each, details)]
    same = same or [each for each in earlier if _is_of_the_same_club(each, details)]
    if same:
        return same[0]
    return Contact(
        email=details.email,
        secret=new_secret(),
        site=sender.site,
        language=sender.language,
        form_digest=forms[0] if forms else "",
    )


def _is_same_address(contact: Contact, details: Details) -> bool:
    return contact.email.lower() == details.email.lower()


def _is_of_the_same_club(contact: Contact, details: Details) -> bool:
    return any(clubs_agree(row.club, details.club) for row in _live_rows(contact))


def _live_rows(contact: Contact) -> list[Registration]:
    return [row for row in contact.registrations.all() if row.is_live] if contact.pk else []


def same_entry(book: Register, details: Details) -> Registration | None:
    own = (row for row in book.called(details.name) if row.contact)
    return next((r for r in own if r.contact and _is_same_address(r.contact, details)), None)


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
        if not row.has_paid:
            carry_payment(row)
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
        may_be_them = clubs_agree(details.club, book.person(row).club)
        if row.source == Source.DESK and not row.contact and may_be_them:
            return row
    return None
