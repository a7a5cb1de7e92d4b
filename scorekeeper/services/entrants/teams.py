"""Makes teams, inside a change that the caller has opened."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db.models import Max
from django.utils.translation import gettext as _

from ...models import Member, Organizer, Player, Team, Tournament
from ...models.tournament import MOST_TEAMS
from ...queries.info import joined_names
from ...queries.roster import Entrant, Person, recognise
from ...rules.names import checked_name, tidy
from ...rules.refusals import Conflict, Invalid, TooLarge
from ..bulk import insert_rows
from ..validation import check_fields
from .team_names import rename_teams

if TYPE_CHECKING:
    from ..change import Change

BY_PRESENCE = ("absent", "left", "expected", "here")


def new_teams(
    tournament: Tournament, entrants: Sequence[Entrant], viewer: Organizer | None = None
) -> list[tuple[Team, list[Player]]]:
    """An unsaved team, with its players, for each entrant that is not entered yet."""
    current = tournament.teams.current()
    new = []
    for found in recognise(tournament.organization_id, tournament, entrants, viewer):
        names = joined_names([person.name for person in found.entrant.people])
        if not 0 < len(found.players) <= tournament.team_size:
            raise Invalid(_("“%(names)s” is not a team of this event's size.") % {"names": names})
        if found.status == "clash":
            raise Conflict(_("One of %(names)s is already in another team.") % {"names": names})
        if found.status == "new":
            new.append(found)
    if current.count() + len(new) > MOST_TEAMS:
        raise TooLarge(_("An event has at most %(most)d entrants.") % {"most": MOST_TEAMS})
    lineups = [
        [
            known or new_player(tournament, person)
            for known, person in zip(found.players, found.entrant.people, strict=True)
        ]
        for found in new
    ]
    first_seed = (current.aggregate(last=Max("seed"))["last"] or 0) + 1
    teams = []
    for seed, (found, lineup) in enumerate(zip(new, lineups, strict=True), first_seed):
        title = tidy(found.entrant.title)
        name = title or joined_names([player.name for player in lineup])
        teams.append(Team(tournament=tournament, title=title, name=name, seed=seed))
        check_fields(teams[-1], ["title"])
    return list(zip(teams, lineups, strict=True))


def enter(
    change: "Change", entrants: Sequence[Entrant], *, sees_everyone: bool = False
) -> list[Team]:
    """Unless it `sees_everyone`, it knows only the players that the actor may know of."""
    viewer = None if sees_everyone else change.actor.organizer
    new = new_teams(change.tournament, entrants, viewer)
    if unknown := [player for _team, lineup in new for player in lineup if not player.pk]:
        insert_rows(unknown)
    teams = change.add_all([team for team, _lineup in new])
    change.add_all(
        [
            Member(team=team, player=player, position=position)
            for team, lineup in new
            for position, player in enumerate(lineup)
        ]
    )
    rename_teams(change.tournament.pk)
    return teams


def new_player(tournament: Tournament, person: Person) -> Player:
    club = checked_name(person.club) if tidy(person.club) else ""
    return Player(
        organization_id=tournament.organization_id,
        owner_id=tournament.owner_id,
        name=checked_name(person.name),
        club=club,
    )


def pair_up(change: "Change", pairs: list[tuple[Team, Team]], *, by_lot: bool = False) -> None:
    for team, partner in pairs:
        player_id = partner.members.get(is_current=True).player_id
        change.retire([partner])
        # A pair is only as present as its less present half.
        attendance = min(team.attendance, partner.attendance, key=BY_PRESENCE.index)
        # A meeting's door goes on showing the one who has come.
        halves = (team, partner) if change.tournament.meeting_id else ()
        waiting = [half for half in halves if half.attendance == "here" != attendance]
        if team in waiting:
            change.set(team.members.get(is_current=True), awaits_partner=True)
        change.add(
            Member(team=team, player_id=player_id, position=1, awaits_partner=partner in waiting)
        )
        pinned_board = team.pinned_board or partner.pinned_board
        change.set(team, title="", attendance=attendance, pinned_board=pinned_board)
        change.set(team, categories=[c for c in team.categories if c in partner.categories])
    rename_teams(change.tournament.pk)
    named = "; ".join(f"{team.name} / {other.name}" for team, other in pairs)
    change.log("paired", teams=named, by_lot=by_lot)
