"""Partners in doubles. Naming somebody who has not entered enters them too.

Somebody who has entered in person is paired only with whom they name, or by the organizer.
"""

from django.db.models import F
from django.utils.translation import gettext as _

from ...access.actors import ENTRANT
from ...models import Registration
from ...queries.register import Register, State
from ...queries.spellings import name_words
from ...rules.refusals import Conflict, Invalid
from ..change import Change
from ..entrants import entering
from ..entrants.teams import pair_up
from .carrying import carry_payment
from .entrant import as_entrant
from .settling import next_number, place, team_of

Source = Registration.Source


def check_is_somebody_else(name: str, partner: str) -> None:
    if partner and name_words(name) == name_words(partner):
        raise Invalid(_("Your partner has your own name. Add something to tell you apart."))


def add_named_partner(row: Registration, state: str, number: int) -> Registration:
    named = Registration.objects.create(
        tournament=row.tournament,
        name=row.partner,
        partner=row.name,
        state=state,
        source=Source.PARTNER,
        number=number,
        is_checked=False,
    )
    carry_payment(named)
    return named


def give_named_partner(change: Change, book: Register, row: Registration) -> None:
    """Whom they named had to wait until the organizer confirmed who had sent the entry."""
    if not row.partner or book.partner_of(row) or book.is_drawn:
        return
    if book.called(row.partner):
        _join_if_mutual(change, row.pk, book.seats_left > 0)
    else:
        state = State.PENDING if book.terms.needs_approval else State.WAITING
        add_named_partner(row, state, next_number(book))


def change_partner(book: Register, row: Registration, name: str) -> None:
    """A partner who was only named is cancelled. One who entered in person stays, alone."""
    check_is_somebody_else(row.name, name)
    mate = book.partner_of(row)
    is_same = mate in book.called(name) if mate else name_words(name) == name_words(row.partner)
    if is_same:
        return
    if name and book.terms.needs_approval and row.state != State.PENDING and not book.called(name):
        raise Conflict(_("Entries need approval here, so ask the organizer to add a partner."))
    dropped = mate if mate and mate.source == Source.PARTNER else None
    has_seat = book.seats_left + bool(dropped) > 0
    if mate and row.is_entered:
        entering.unpair(ENTRANT, team_of(book, row))
    with as_entrant(row.tournament, "registration-changed", row.name) as change:
        row.partner = name
        row.save(update_fields=["partner"])
        if mate:
            _part_from(book, mate, is_dropped=bool(dropped))
        if name and not book.called(name):
            if row.is_entered and not has_seat:
                raise Conflict(
                    _("There is no room for another player. Name somebody who has a place already.")
                )
            add_named_partner(
                row, row.state if row.is_queued else State.WAITING, next_number(book) + 1
            )
        _join_if_mutual(change, row.pk, has_seat)
    # Last, so that the waiting list does not take the new partner's seat.
    if dropped and dropped.is_entered:
        take_out(dropped)


def _part_from(book: Register, mate: Registration, *, is_dropped: bool) -> None:
    own = Registration.objects.filter(pk=mate.pk)
    if not is_dropped:  # One who is dropped keeps it, to be known if they are named again.
        own.update(partner="")
    if mate.is_queued and is_dropped:
        own.update(state=State.CANCELLED)
    elif mate.is_queued:  # They keep their turn, and everyone behind makes room for its number.
        rows = book.tournament.registrations
        rows.filter(number__gt=mate.number).update(number=F("number") + 1)
        own.update(number=mate.number + 1)


def _join_if_mutual(change: Change, pk: int, has_seat: bool) -> None:
    book = Register(change.tournament)
    row = book.row(pk)
    if not (other := book.answered_by(row)):
        return
    if row.is_queued and row.state == other.state:
        wait_together(row, other)
    elif {row.state, other.state} == {State.ENTERED, State.WAITING} and has_seat:
        place(change, book, [[other if row.is_entered else row]])  # Which pairs them too.
    elif row.is_entered and other.is_entered:
        pair_up(change, [(team_of(book, other), team_of(book, row))])


def wait_together(row: Registration, other: Registration) -> None:
    both = Registration.objects.filter(pk__in=(row.pk, other.pk))
    both.update(number=min(row.number, other.number))


def take_out(row: Registration, *others: Registration) -> None:
    """Cancels one person, or a whole pair. A partner who is not cancelled stays, alone."""
    book, leaving = Register(row.tournament), [row, *others]
    own = Registration.objects.filter(pk__in=[each.pk for each in leaving])
    if (mate := book.partner_of(row)) and mate not in leaving:
        Registration.objects.filter(pk=mate.pk).update(partner="")
        if row.is_entered:
            entering.unpair(ENTRANT, team_of(book, row))
            book = Register(row.tournament)
    if row.is_entered:
        entering.remove_entrant(ENTRANT, team_of(book, row))
    with as_entrant(row.tournament, "registration-cancelled", " / ".join(map(str, leaving))):
        own.update(state=State.CANCELLED)
