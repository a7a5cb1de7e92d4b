"""Ends every change to a tournament's setup, so that no way of freeing a place is overlooked.

The entry list says who is in. Registrations follow it, and the waiting list then moves up.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...access.actors import ENTRANT
from ...models import EntryTerms, Registration, Team
from ...queries.info import PlayerInfo, joined_names
from ...queries.register import Party, Register, State, left_out
from ...queries.returning import clubs_agree, is_same_sender, sure_players
from ...queries.roster import Entrant, Person
from ...rules.names import short_list
from ...rules.refusals import Conflict
from ..bulk import update_columns
from ..entrants.teams import enter, pair_up

if TYPE_CHECKING:
    from ..change import Change

_MOST_NAMED = 12


def settle(change: "Change") -> None:
    if change.actor == ENTRANT:  # What they do is not the desk's to reverse.
        change.forget_journal()
    terms = EntryTerms.objects.filter(tournament=change.tournament).first()
    if terms is None or change.tournament.is_set_aside or change.tournament.is_mirror:
        return
    terms.tournament, had_journal = change.tournament, change.has_written
    register = Register(change.tournament, terms)
    _check_none_is_back_twice(register)
    _follow_the_list(change, register)
    register = Register(change.tournament, terms)
    if register.phase in ("soon", "open") and (moved := move_up(change, register)):
        if change.actor.at_the_desk:
            sentence = ngettext(
                "%(teams)s moves up from the waiting list.",
                "These move up from the waiting list: %(teams)s.",
                len(moved),
            )
            change.warn(sentence % {"teams": names_of(moved)})
        register = Register(change.tournament, terms)
    note_news(register)
    if not had_journal:  # Or the log would offer to take back half of the change.
        change.forget_journal()


def _check_none_is_back_twice(register: Register) -> None:
    """The log can bring an entry back. Its `news` is then still that of somebody who was out."""
    for row in register.rows:
        if row.is_live and row.news in (State.CANCELLED, State.REMOVED):
            others = (other for other in register.called(row.name) if other != row)
            if any(_is_repeated_by(register, row, other) for other in others):
                raise Conflict(_("%(name)s has entered again since.") % {"name": row.name})


def _is_repeated_by(register: Register, row: Registration, other: Registration) -> bool:
    if row.contact and other.contact:
        return is_same_sender(row, other)
    if row.is_entered and other.is_entered:  # The entry list has its own check.
        return False
    return other.pk > row.pk and clubs_agree(register.person(row).club, other.club)


def _waiting_as(register: Register, player: PlayerInfo) -> Registration | None:
    """Not a namesake of another club, unless the player is known by that address."""
    known = Registration.objects.filter(player=player.id)
    for row in register.called(player.name):
        if row.is_queued and (
            clubs_agree(row.club, player.club)
            or (row.contact and known.filter(contact__email__iexact=row.contact.email).exists())
        ):
            return row
    return None


def _follow_the_list(change: "Change", register: Register) -> None:
    unaccounted = dict(register.players)
    for row in register.rows:
        if row.is_entered and not unaccounted.pop(row.player_id or 0, None):
            change.set(row, state=State.REMOVED)
        elif row.state == State.PENDING and not register.terms.needs_approval:
            change.set(row, state=State.WAITING)
    others = sorted((row for row in register.rows if not row.is_entered), key=lambda r: -r.pk)
    by_player = {row.player_id: row for row in reversed(others)}
    new: list[Registration] = []
    number = next_number(register)
    for player in unaccounted.values():
        own = _waiting_as(register, player) or by_player.get(player.id)
        if own and not own.is_entered:
            own.player_id = player.id
            own.save(update_fields=["player"])
            change.set(own, state=State.ENTERED)
        else:
            row = Registration(tournament=change.tournament, player_id=player.id, name=player.name)
            row.state, row.source = State.ENTERED, Registration.Source.DESK
            row.number = number + len(new)
            new.append(row)
    Registration.objects.bulk_create(new, batch_size=200)


def next_number(register: Register) -> int:
    return max((row.number for row in register.rows), default=0) + 1


def move_up(change: "Change", register: Register) -> list[Party]:
    """Nobody passes a pair that is waiting for a second seat."""
    seats, moving = register.seats_left, []
    for party in register.waiting:
        seats -= len(party)
        if seats < 0:
            break
        moving.append(party)
    if moving:
        place(change, register, moving)
        change.log("given-a-place", teams=names_of(moving))
    return moving


def place(
    change: "Change", register: Register, parties: Sequence[Party], *, pairs_them: bool = True
) -> None:
    """Enters them, whatever the cap. It `pairs_them` with whom they name, if that is mutual."""
    rows = [row for party in parties for row in party]
    known = {row: row.player_id for row in rows if row.player_id not in (None, *register.players)}
    unknown = [row for row in rows if row not in known]
    sure = sure_players(
        change.tournament, unknown, {*register.players, *filter(None, known.values())}
    )
    for row, pk in zip(unknown, sure, strict=True):
        has_namesake = len(register.called(row.name)) > 1
        known[row], row.is_checked = pk, pk is not None and not has_namesake
    entrants = [
        Entrant(tuple(Person(r.name, r.club, known[r], is_new=not known[r]) for r in party))
        for party in parties
    ]
    _clear_withdrawals(change, [pk for pk in known.values() if pk])
    teams = enter(change, entrants, sees_everyone=True)
    placed = Register(change.tournament, register.terms)
    for party, team in zip(parties, teams, strict=True):
        for row, player in zip(party, placed.lineups[team.pk], strict=True):
            row.player_id = player.id
            row.save(update_fields=["player", "is_checked"])
            change.set(row, state=State.ENTERED)
    alone = [party[0] for party in parties if len(party) == 1 and party[0].partner]
    for row in alone if pairs_them else []:
        now = Register(change.tournament, register.terms)
        if (other := now.answered_by(row)) and other.is_entered and change.tournament.is_doubles:
            pair_up(change, [(team_of(now, other), team_of(now, row))])


def _clear_withdrawals(change: "Change", players: list[int]) -> None:
    """Somebody who comes back does so in a new team, and nobody can be in two."""
    own = left_out(change.tournament).filter(members__player__in=players, members__is_current=True)
    for team in own.distinct():
        change.retire([team])
        for link in team.links.filter(is_revoked=False):
            change.set(link, is_revoked=True)


def team_of(register: Register, row: Registration) -> Team:
    return Team.objects.get(pk=register.team_of[row.player_id or 0])


def names_of(parties: Sequence[Party]) -> str:
    return short_list([joined_names([row.name for row in party]) for party in parties], _MOST_NAMED)


def note_news(register: Register) -> None:
    """After the draw only a place is news: the rest is said in the hall."""
    changed = {}
    for row in register.rows:
        if (news := register.news_for(row)) != row.news:
            gains_a_place = row.is_entered and not row.news.startswith(State.ENTERED)
            is_wanted = row.contact and row.contact.secret
            if not is_wanted or (register.is_drawn and not gains_a_place and row.told == row.news):
                row.told = news
            row.news, changed[row] = news, ("news", "told")
    update_columns(changed)
