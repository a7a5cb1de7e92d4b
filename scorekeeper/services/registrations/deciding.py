"""What an organizer does with entries: approving, letting in, pairing, and noting who has paid."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db.models import F
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Player, Registration, Tournament
from ...queries.register import Register, State
from ...rules.refusals import Conflict
from ..change import Change, organizing, writing
from ..entrants.players import merge_players
from ..entrants.teams import pair_up
from .partners import give_named_partner, wait_together
from .settling import move_up, names_of, place, team_of


@contextmanager
def _deciding(
    actor: Actor, tournament: Tournament, ids: Collection[int]
) -> Iterator[tuple[Change, Register, list[Registration]]]:
    with organizing(actor, tournament.pk) as change:
        book = Register(change.tournament)
        rows = [row for row in book.rows if row.pk in ids]
        if len(rows) < len(set(ids)):
            raise Conflict(_("That entry is not in this event."))
        yield change, book, rows


def approve(actor: Actor, tournament: Tournament, ids: Collection[int]) -> None:
    """They take their turn as of when they entered, also after entries have closed."""
    with _deciding(actor, tournament, ids) as (change, book, rows):
        parties = [party for party in book.parties[State.PENDING] if set(party) & set(rows)]
        for row in (row for party in parties for row in party):
            change.set(row, state=State.WAITING)
        if parties:
            change.log("approved", teams=names_of(parties))
        if parties and not book.is_drawn:
            move_up(change, Register(change.tournament))


def decline(actor: Actor, tournament: Tournament, pk: int) -> None:
    """Somebody who has a place is removed from the entry list instead."""
    with _deciding(actor, tournament, [pk]) as (change, book, (row,)):
        if row.is_entered:
            raise Conflict(_("%(name)s has a place by now.") % {"name": row.name})
        if row.is_queued:
            party = book.party_of(row)
            for each in party:
                change.set(each, state=State.REMOVED)
            change.log("declined", teams=names_of([party]))


def let_in(actor: Actor, tournament: Tournament, pk: int) -> None:
    """Out of turn, or after a cancellation. Once the draw is made, they are a latecomer."""
    with _deciding(actor, tournament, [pk]) as (change, book, (row,)):
        if row.is_entered:
            return
        if not row.is_live and (row.player_id in book.players or book.called(row.name)):
            raise Conflict(_("%(name)s has entered again since.") % {"name": row.name})
        party = book.party_of(row)
        _warn_if_over(change, book, len(party))
        change.log("let-in", teams=names_of([party]))
        place(change, book, [party])


def _warn_if_over(change: Change, book: Register, people: int) -> None:
    if people > max(book.seats_left, 0):
        change.warn(
            _("That is more than the %(count)d places.") % {"count": book.terms.capacity or 0}
        )


def pair(actor: Actor, tournament: Tournament, ids: Collection[int]) -> None:
    """If one of the two has a place, the other is let in."""
    with _deciding(actor, tournament, ids) as (change, book, rows):
        alone = [row for row in rows if row.is_live and not book.partner_of(row)]
        if len(alone) != 2 or len(rows) != 2 or not change.tournament.is_doubles:
            raise Conflict(_("Choose two different players who have no partner yet."))
        queued = [row for row in alone if row.is_queued]
        if len(queued) == 2 and queued[0].state == queued[1].state:
            wait_together(*queued)
            change.log("paired", teams=names_of([queued]), by_lot=False)
            return
        if queued:
            _warn_if_over(change, book, len(queued))
            place(change, book, [[row] for row in queued], pairs_them=False)
            change.log("let-in", teams=names_of([queued]))
            book = Register(change.tournament)
        first, second = (team_of(book, row) for row in alone)
        pair_up(change, [(first, second)])


def set_paid(actor: Actor, tournament: Tournament, ids: Collection[int], has_paid: bool) -> None:
    with _deciding(actor, tournament, ids) as (change, book, rows):
        if changed := [row for row in rows if row.has_paid != has_paid]:
            for row in changed:
                change.set(row, has_paid=has_paid)
            names = ", ".join(map(book.name_of, changed))
            change.log("marked-paid" if has_paid else "marked-unpaid", teams=names)


def note_told(actor: Actor, tournament: Tournament, pk: int, news: str) -> None:
    """`news` is what the organizer saw, so that anything newer is still to be told."""
    actor.check_organizes(tournament)
    with writing():
        tournament.registrations.filter(pk=pk, news=news).update(told=F("news"))


def resolve_doubt(actor: Actor, tournament: Tournament, pk: int, player: Player | None) -> None:
    """They are that `player` of the roster. With none, they are who the entry says."""
    with writing():
        row = tournament.registrations.filter(pk=pk).first()
        if player and row and row.player and row.player != player:
            merge_players(actor, player, row.player)
        with _deciding(actor, tournament, [pk]) as (change, book, (row,)):
            if row.is_unproven and row.is_entered and change.tournament.is_doubles:
                give_named_partner(change, book, row)
            if not row.is_checked:
                Registration.objects.filter(pk=pk).update(is_checked=True)
                change.log("registration-checked", name=row.name)
