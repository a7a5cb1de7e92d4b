"""Keeps people's entries whole when they, or their tournament, move."""

from ...access.actors import Actor
from ...models import Registration, Tournament
from ...queries.register import Register, State, terms_of
from ...queries.returning import is_same_sender
from ...queries.spellings import name_words
from .settling import next_number
from .terms import set_terms

_STAYS_HERE = ("contact_id", "network_digest")


def hand_entries_over(old: Tournament, new: Tournament) -> None:
    """To the copy that takes its place, since an archive has no contact details.

    Whoever entered online after the archive was made joins the back of the copy's queue.
    """
    book, terms = Register(new), terms_of(old)
    if terms.pk and not book.terms.pk:
        terms.pk, terms.tournament = None, new
        terms.save()
    by_uid = {row.uid: row for row in book.rows}
    by_player = {row.player_id: row for row in book.rows if row.is_entered and row.player_id}
    first = next_number(book)
    for row in old.registrations.all():
        if own := by_uid.get(row.uid) or (
            by_player.get(row.player_id or 0) if row.is_entered else None
        ):
            for name in _STAYS_HERE:
                setattr(own, name, getattr(row, name) or getattr(own, name))
            if own.is_queued and row.state == State.CANCELLED:
                own.state = row.state
            own.has_paid |= row.has_paid
            own.told = own.news if book.is_drawn else row.told
            own.save()
        elif row.contact_id or row.source != Registration.Source.DESK:
            row.pk, row.tournament, row.player = None, new, None
            row.state = State.WAITING if row.is_entered else row.state
            row.number += first
            _take_earlier_place(book, row)
            row.save()
    old.registrations.update(contact=None, network_digest="")


def _take_earlier_place(book: Register, row: Registration) -> None:
    """They have cancelled and entered again, but the copy still has them in."""
    for own in book.called(row.name):
        if row.is_queued and own.is_entered and is_same_sender(own, row):
            row.state, row.player_id = State.ENTERED, own.player_id
            row.has_paid |= own.has_paid
            own.state, own.has_paid = State.CANCELLED, False
            own.save()


def changed_since(old: Tournament, new: Tournament) -> list[str]:
    """Those who have a place in only one of two copies, by their own doing."""
    placed = set(new.registrations.filter(state=State.ENTERED).values_list("uid", flat=True))
    return [
        row.name
        for row in old.registrations.exclude(source=Registration.Source.DESK)
        if row.state != State.REMOVED and row.is_entered != (row.uid in placed)
    ]


def carry_payment(row: Registration) -> None:
    """To a new entry, from one that the same person had paid for and given up."""
    paid = row.tournament.registrations.filter(has_paid=True).select_related("contact")
    for old in paid.filter(state__in=(State.CANCELLED, State.REMOVED)):
        if name_words(old.name) == name_words(row.name) and is_same_sender(old, row):
            Registration.objects.filter(pk=old.pk).update(has_paid=False)
            row.has_paid = True
            row.save(update_fields=["has_paid"])
            return


def carry_entry(actor: Actor, player_id: int, source: Tournament, target: Tournament) -> None:
    """For somebody whom the desk has moved to another division. They have paid there too."""
    old = source.registrations.filter(player=player_id).order_by("pk").last()
    if old and (old.contact_id or old.has_paid):
        if not terms_of(target).pk:  # Without any, it keeps no entries.
            set_terms(actor, target)
        if new := target.registrations.filter(player=player_id, state=State.ENTERED).first():
            _carry(old, new)


def _carry(old: Registration, new: Registration) -> None:
    """They may have waited there, with a link or a payment of its own. Then both are kept."""
    if not new.contact:
        new.contact, new.source, new.is_checked = old.contact, old.source, old.is_checked
    if not new.has_paid:
        new.has_paid, old.has_paid = old.has_paid, False
    if new.contact and new.contact.secret:
        new.told = ""
    new.save()
    if old.has_paid or old.contact not in (None, new.contact):
        old.save(update_fields=["has_paid"])
    else:
        old.delete()
