"""The entry list: adding and removing teams, check-in, seeding, pins and doubles partners."""

from collections.abc import Sequence
from random import Random

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Member, Team, Tournament
from ...queries.roster import Entrant, Person
from ...rules.names import short_list
from ...rules.refusals import Conflict, Invalid
from ..accounts.links import revoke_team_links
from ..change import Change, organizing, writing
from ..schedule.boards import check_board
from ..schedule.pins import move_to_pinned_board
from .players import fill_in_clubs
from .team_names import rename_teams
from .teams import BY_PRESENCE, enter, pair_up


def add_entrants(actor: Actor, tournament: Tournament, entrants: Sequence[Entrant]) -> list[Team]:
    """Gives the teams that were added. Those already entered are passed over."""
    with writing():
        fill_in_clubs(actor, tournament, entrants)
        with organizing(actor, tournament.pk) as change:
            teams = enter(change, entrants)
            if teams:
                change.log("entered", count=len(teams), teams=_some_names(teams))
            return teams


def remove_entrant(actor: Actor, team: Team) -> None:
    with organizing(actor, team.tournament_id) as change:
        team = current_team(team)
        _check_not_drawn(team)
        change.retire([team])
        for link in team.links.filter(is_revoked=False):
            change.set(link, is_revoked=True)
        rename_teams(team.tournament_id)
        change.log("removed", team=team.name)


def check_in(
    actor: Actor, tournament: Tournament, team_ids: Sequence[int], attendance: str
) -> None:
    """Absent teams are left out of the draw. One that has been drawn is withdrawn instead."""
    if attendance not in ("expected", "here", "absent"):
        raise Invalid(_("A team is expected, here or absent."))
    with organizing(actor, tournament.pk) as change:
        teams = tournament.teams.current().exclude(attendance=attendance)
        chosen = set(team_ids)
        changed = [team for team in teams if team.pk in chosen]
        change.edited.teams.update(chosen)
        waiting = Member.objects.current().filter(team__tournament=tournament, awaits_partner=True)
        for member in waiting.select_related("player"):
            if member.team_id in chosen and attendance != Team.Attendance.ABSENT:
                change.set(member, awaits_partner=False)
            elif member.team_id in {team.pk for team in changed}:
                sentence = _("%(name)s has come, but is left out with a partner who has not.")
                change.warn(sentence % {"name": member.player.name})
        for team in changed:
            if attendance == Team.Attendance.ABSENT or team.attendance == Team.Attendance.LEFT:
                _check_not_drawn(team)
            change.set(team, attendance=attendance)
        if changed:
            change.log(f"marked-{attendance}", teams=_some_names(changed))


def reseed(actor: Actor, tournament: Tournament, order: Sequence[int]) -> None:
    """Teams that `order` leaves out follow it, as they stood."""
    with organizing(actor, tournament.pk) as change:
        place = {team_id: index for index, team_id in enumerate(order)}
        teams = tournament.teams.current()
        for seed, team in enumerate(sorted(teams, key=lambda t: place.get(t.pk, len(order))), 1):
            change.set(team, seed=seed)
        change.log("seeded")


def pin(actor: Actor, team: Team, board: int | None) -> None:
    with organizing(actor, team.tournament_id) as change:
        team = current_team(team)
        if board is not None:
            check_board(change.tournament, board)
        change.set(team, pinned_board=board)
        change.log("pinned" if board else "unpinned", team=team.name, board=board)
        if board is not None:
            move_to_pinned_board(change, team.pk)


def pair(actor: Actor, first: Team, second: Team) -> None:
    with organizing(actor, first.tournament_id) as change:
        alone = {team.pk: team for team in _without_partners(change)}
        if first.pk == second.pk or not {first.pk, second.pk} <= set(alone):
            raise Conflict(_("Choose two different players who have no partner yet."))
        pair_up(change, [(alone[first.pk], alone[second.pk])])


def pair_by_lot(actor: Actor, tournament: Tournament, seed: int) -> None:
    with organizing(actor, tournament.pk) as change:
        alone = [team for team in _without_partners(change) if team.attendance in BY_PRESENCE[2:]]
        if len(alone) < 2:
            raise Conflict(_("There are not two players without a partner."))
        Random(seed).shuffle(alone)
        pair_up(change, list(zip(alone[::2], alone[1::2], strict=False)), by_lot=True)


def unpair(actor: Actor, team: Team) -> None:
    with organizing(actor, team.tournament_id) as change:
        team = current_team(team)
        _check_not_drawn(team)
        partner = team.members.current().filter(position=1).select_related("player").first()
        if partner is None:
            raise Conflict(_("%(team)s has no partner.") % {"team": team.name})
        change.retire([partner])
        revoke_team_links(change, team)
        change.set(team, title="")
        alone = Entrant((Person(partner.player.name, player_id=partner.player_id),))
        attendance = team.attendance
        (new,) = enter(change, [alone])
        change.set(new, attendance="here" if partner.awaits_partner else attendance)
        for member in team.members.current().filter(awaits_partner=True):
            change.set(member, awaits_partner=False)
            change.set(team, attendance="here")
        change.log("unpaired", team=team.name)


def _without_partners(change: Change) -> list[Team]:
    if not change.tournament.is_doubles:
        return []
    paired = Member.objects.current().filter(position=1)
    return list(change.tournament.teams.current().exclude(members__in=paired))


def current_team(team: Team) -> Team:
    """The team as it is now that the lock is held."""
    for fresh in Team.objects.current().filter(pk=team.pk):
        return fresh
    raise Conflict(_("%(team)s is not in this event any more.") % {"team": team.name})


def _check_not_drawn(team: Team) -> None:
    if team.entries.current().exists():
        raise Conflict(
            _("%(team)s is in the draw. Withdraw or reinstate them instead.") % {"team": team.name}
        )


def _some_names(teams: list[Team]) -> str:
    return short_list([team.name for team in teams], 12)
