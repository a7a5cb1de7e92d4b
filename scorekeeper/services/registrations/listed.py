"""Keeps what an imported list says of people, beyond their names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...access.actors import Actor
from ...models import Contact, Registration, Tournament
from ...queries.register import Register, terms_of
from ...queries.roster import Entrant, recognise
from ..change import organizing
from .terms import set_terms


class Particulars(NamedTuple):
    """An address for each of a team's two players. What is empty or None changes nothing."""

    emails: tuple[str, str] = ("", "")
    division: str = ""
    has_paid: bool | None = None


NO_PARTICULARS = Particulars()
Listed = Sequence[tuple[Entrant, Particulars]]


def keep_particulars(actor: Actor, tournament: Tournament, teams: Listed, partners: Listed) -> None:
    """A team's row speaks for both its players, but for one who has a row in `partners`.

    A list that is read again unticks no payment, and replaces no address that was given online.
    """
    if all(own == NO_PARTICULARS for _entrant, own in (*teams, *partners)):
        return
    if not terms_of(tournament).pk:
        set_terms(actor, tournament)
    with organizing(actor, tournament.pk) as change:
        said = dict(_by_player(actor, tournament, teams))
        alone = [(Entrant(entrant.people[:1]), own) for entrant, own in partners]
        for player, own in _by_player(actor, tournament, alone):
            is_silent = own.has_paid is None
            said[player] = (
                own._replace(has_paid=said.get(player, own).has_paid) if is_silent else own
            )
        rows = [row for row in Register(change.tournament).rows if row.is_entered]
        if count := sum(_keep(row, said[row.player_id]) for row in rows if row.player_id in said):
            change.log("registrations-listed", count=count)


def _by_player(
    actor: Actor, tournament: Tournament, rows: Listed
) -> Iterator[tuple[int | None, Particulars]]:
    """Each with their own address first."""
    entrants = [entrant for entrant, _own in rows]
    found = recognise(tournament.organization_id, tournament, entrants, actor.organizer)
    for each, (_entrant, own) in zip(found, rows, strict=True):
        for player, email in zip(each.players, own.emails, strict=False):
            if player:
                yield player.pk, own._replace(emails=(email, ""))


def _keep(row: Registration, own: Particulars) -> bool:
    email, contact = own.emails[0], row.contact
    was = (contact and contact.email, row.division, row.has_paid)
    if email and not (contact and (contact.secret or contact.email == email)):
        row.contact = contact or Contact()
        row.contact.email = email
        row.contact.save()
    row.division, row.has_paid = own.division or row.division, row.has_paid or bool(own.has_paid)
    is_changed = was != (row.contact and row.contact.email, row.division, row.has_paid)
    if is_changed:
        row.save()
    return is_changed
