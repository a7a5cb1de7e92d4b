"""Says in plain words where an entry stands, alike on its page and in its mail."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.formats import date_format, number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..models import Contact, Registration, Tournament
from .register import Register, State


class Standing(NamedTuple):
    book: Register
    row: Registration
    headline: str
    sentences: list[str]
    owed: str

    @property
    def title(self) -> str:
        return full_name(self.book.tournament)

    @property
    def named_partner(self) -> str:
        """One who has not entered in person."""
        mate = self.book.partner_of(self.row)
        return self.book.name_of(mate) if mate and mate.source == mate.Source.PARTNER else ""

    @property
    def when_and_where(self) -> str:
        tournament = self.book.tournament
        return " · ".join(filter(None, (start_text(tournament), venue_of(self.book))))


def standings_of(contact: Contact) -> list[Standing]:
    """One for each tournament: the entry that stands, or else the latest."""
    rows = sorted(contact.registrations.all(), key=lambda row: (row.is_live, row.pk))
    latest = {row.tournament_id: row for row in rows}
    return [standing(Register(row.tournament), row) for _pk, row in sorted(latest.items())]


def standing(book: Register, row: Registration) -> Standing:
    sentences = []
    match row.state:
        case State.ENTERED:
            headline = _("You are in")
        case State.WAITING:
            headline = _("You are on the waiting list")
            sentences.append(_("You are number %(number)d on it.") % {"number": book.position(row)})
            if book.phase == "open":
                sentences.append(_("When a place comes free, the list moves up by itself."))
            else:
                sentences.append(_("Entries have closed, so only the organizer can let you in."))
        case State.PENDING:
            headline = _("You are waiting for approval")
            sentences.append(_("You have no place until the organizer approves your entry."))
        case State.CANCELLED:
            headline = _("Your entry is cancelled")
        case _:
            headline = _("The organizer has taken you off the list")
    if row.is_live and book.tournament.is_doubles:
        sentences.append(_about_the_partner(book, row))
    if row.has_paid:
        sentences.append(_("The organizer has noted that you have paid."))
    payers = [each for each in book.party_of(row) if each == row or each.source == "partner"]
    owed = sum(map(book.owed, payers), Decimal(0))
    return Standing(
        book, row, headline, sentences, money(owed, book.terms.currency) if owed else ""
    )


def _about_the_partner(book: Register, row: Registration) -> str:
    if mate := book.partner_of(row):
        return _("Your partner is %(name)s.") % {"name": book.name_of(mate)}
    if not row.partner:
        return _("You have no partner yet. Name one, or the organizer will pair you.")
    if book.answered_by(row):
        sentence = _("You and %(name)s become a pair as soon as you both have a place.")
    else:
        sentence = _("You asked to play with %(name)s. You become a pair when they name you too.")
    return sentence % {"name": row.partner}


def full_name(tournament: Tournament) -> str:
    meeting = tournament.meeting
    if meeting and not meeting.is_private:
        return f"{meeting.name}: {tournament.name}"
    return tournament.name


def venue_of(book: Register) -> str:
    meeting = book.tournament.meeting
    return book.terms.venue or (meeting.venue if meeting and not meeting.is_private else "")


def start_text(tournament: Tournament) -> str:
    parts = {"weekday": date_format(tournament.date, "l"), "date": date_format(tournament.date)}
    day = capfirst(_("%(weekday)s, %(date)s") % parts)
    return f"{day}, {tournament.starts_at:%H:%M}" if tournament.starts_at else day


def moment_text(at: datetime, time_zone: str) -> str:
    local = at.astimezone(ZoneInfo(time_zone))
    return f"{date_format(local.date())}, {local:%H:%M} ({time_zone.replace('_', ' ')})"


def money(amount: Decimal, currency: str) -> str:
    """
    >>> money(Decimal("12.50"), "€"), money(Decimal("20.00"), "CA$"), money(Decimal(5), "")
    ('12.50\\xa0€', 'CA$20', '5')
    """
    figure = number_format(amount, decimal_pos=2 if amount % 1 else 0)
    is_before = currency.endswith(("$", "£"))
    return f"{currency}{figure}" if is_before or not currency else f"{figure}\N{NBSP}{currency}"
