"""Teams that leave or come back, and players who stand in for others."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Member, PoolEntry, Stage, Team
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.roster import Entrant, Person, recognise
from ...rules.refusals import Conflict, Invalid
from ..accounts.links import revoke_team_links
from ..change import Change, NeedsConsent, dry_run, organizing
from ..matches.recomputing import recompute_pool
from ..schedule.boards import fill_boards
from ..schedule.late_entries import rejoin_swiss
from ..schedule.rotation import redraw_after_status
from .entering import current_team
from .team_names import rename_teams
from .teams import new_player

Status = PoolEntry.Status


def withdraw(actor: Actor, team: Team, how: str = Status.WALKOVERS) -> None:
    """`how` says what becomes of their games in the stage being played. They enter no later one."""
    if how not in (Status.WALKOVERS, Status.ANNULLED):
        raise Invalid(_("Choose between walkovers and annulling their games."))
    with organizing(actor, team.tournament_id) as change:
        team = current_team(team)
        change.set(team, attendance=Team.Attendance.LEFT)
        current = change.event().current
        rotates = current and current.stage.is_rotating and team.pk in current.teams
        change.log("left-early" if rotates else f"withdrawn-{how}", team=team.name)
        _set_status(change, team, how)


def preview_withdrawal(actor: Actor, team: Team, how: str) -> tuple[Event, NeedsConsent | None]:
    """The event as it would be, and what the actor would be asked."""
    asked = None
    with dry_run():
        try:
            withdraw(actor.agreeing(""), team, how)
        except NeedsConsent as question:
            asked = question
            withdraw(actor.agreeing(), team, how)
        return load_event(team.tournament_id), asked


def reinstate(actor: Actor, team: Team) -> None:
    with organizing(actor, team.tournament_id) as change:
        team = current_team(team)
        change.set(team, attendance=Team.Attendance.HERE)
        change.log("reinstated", team=team.name)
        _set_status(change, team, Status.PLAYING)


def _set_status(change: Change, team: Team, status: str) -> None:
    current = change.event().current
    if current is None:
        return
    for entry in team.entries.current().filter(pool__stage=current.stage):
        annuls_a_bracket = status == Status.ANNULLED and current.stage.is_bracket
        comes_or_goes = (entry.status == Status.PLAYING) != (status == Status.PLAYING)
        change.set(entry, status=Status.WALKOVERS if annuls_a_bracket else status)
        if not current.stage.is_rotating:
            recompute_pool(change, current.stage, entry.pool_id, team.pk)
        elif comes_or_goes:
            redraw_after_status(change, entry.pool_id, is_back=status == Status.PLAYING)
        if status == Status.PLAYING and current.stage.kind == Stage.Kind.SWISS:
            rejoin_swiss(change, entry.pool_id, team.pk)
        fill_boards(change, current.stage)


def substitute(actor: Actor, team: Team, leaving_player_id: int, person: Person) -> None:
    """Matches already begun keep the player who began them."""
    with organizing(actor, team.tournament_id) as change:
        team, tournament = current_team(team), change.tournament
        member = team.members.current().filter(player=leaving_player_id).first()
        if member is None:
            raise Conflict(_("That player is not in this team."))
        (found,) = recognise(
            tournament.organization_id, tournament, [Entrant((person,))], actor.organizer
        )
        if found.status != "new":
            raise Conflict(_("%(name)s is already entered in this event.") % {"name": person.name})
        player = found.players[0] or new_player(tournament, person)
        player.save()
        change.retire([member])
        revoke_team_links(change, team)
        change.add(Member(team=team, player=player, position=member.position))
        if member.player.name in team.title:
            change.set(team, title="")
        rename_teams(tournament.pk)
        change.log("substituted", old=member.player.name, name=player.name)
