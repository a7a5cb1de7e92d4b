"""Brings the entry list in line with what somebody says their name and club are.

A stranger never edits a player who has been in any other event: their entry takes another player.
"""

from ...access.actors import ENTRANT
from ...models import Contact, Member, Player, Registration
from ...queries.register import Register
from ...queries.returning import sure_players
from ...queries.roster import Person
from ...rules.names import same_name_key
from ..entrants.players import edit_player
from ..entrants.teams import new_player
from ..entrants.withdrawals import substitute
from .details import Details
from .entrant import as_entrant
from .settling import team_of


def respell(contact: Contact, details: Details) -> None:
    own = [row for row in contact.registrations.order_by("tournament") if row.is_live]
    for row in own:
        if (row.name, row.club) == (details.name, details.club) or row.is_unproven:
            continue
        is_renamed = same_name_key(row.name) != same_name_key(details.name)
        book = Register(row.tournament)
        if is_renamed and book.terms.needs_approval and row.state != row.State.PENDING:
            continue  # The organizer approved the name that it has.
        with as_entrant(row.tournament, "registration-changed", details.name):
            row.name, row.club = details.name, details.club
            row.is_checked = row.is_checked and not is_renamed
            row.player = row.player if row.is_entered else None
            row.save(update_fields=["name", "club", "is_checked", "player"])
        if row.player:
            _follow(book, row, row.player, own, is_renamed)


def _follow(
    book: Register, row: Registration, player: Player, own: list[Registration], is_renamed: bool
) -> None:
    (sure,) = sure_players(row.tournament, [row], set(book.players) - {player.pk})
    if sure in (None, player.pk) and _is_only_theirs(player, own):
        edit_player(ENTRANT, player, row.name, row.club, remembers=False)
    elif is_renamed and sure != player.pk:
        if sure is None:
            new = new_player(row.tournament, Person(row.name, row.club))
            new.save()
            sure = new.pk
        team = team_of(book, row)
        Registration.objects.filter(pk=row.pk).update(player=sure)
        substitute(ENTRANT, team, player.pk, Person(row.name, player_id=sure))


def _is_only_theirs(player: Player, own: list[Registration]) -> bool:
    """They put the player on the roster themselves, or their partner did, with this entry."""
    tournaments = [row.tournament_id for row in own if row.source != row.Source.DESK]
    elsewhere = Member.objects.filter(player=player).exclude(team__tournament__in=tournaments)
    others = player.registrations.exclude(pk__in=[row.pk for row in own])
    return not elsewhere.exists() and not others.exists()
