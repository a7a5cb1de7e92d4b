"""Fits a team into a stage that has been drawn, leaving every game that has begun as it is."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...draws.late_entry import fit_in
from ...models import Match, PoolEntry, Stage, Team
from ...queries.event_state import Event, PoolState
from ...queries.plans import DEFAULT_GAMES
from ...rules.refusals import Conflict
from ..change import Change, organizing
from ..entrants.entering import current_team
from ..matches.recomputing import recompute_stage
from .drawing import missed_slot, new_match
from .rescheduling import find_boards, reschedule, schedule_of


def fit_in_team(actor: Actor, team: Team, pool_id: int | None = None) -> None:
    """Without a pool, the team joins the smallest."""
    with organizing(actor, team.tournament_id) as change:
        team, event = current_team(team), change.event()
        pool = _pool_for(event, team, pool_id)
        stage = Stage.objects.get(pk=pool.stage.pk)
        change.set(team, attendance=Team.Attendance.HERE)
        change.add(PoolEntry(pool_id=pool.id, team=team, seed=len(pool.teams) + 1))
        if stage.kind == Stage.Kind.SWISS:
            _join_swiss(change, stage, pool, team.pk)
        else:
            _join_schedule(change, stage, pool, team.pk)
        recompute_stage(change, stage)
        find_boards(change, stage)
        change.log("fitted-in", team=team.name, pool=pool.title)


def _pool_for(event: Event, team: Team, pool_id: int | None) -> PoolState:
    stage_state = event.current
    if stage_state is None:
        raise Conflict(_("Nothing has been drawn yet, so they will be in the draw."))
    if stage_state.stage.is_bracket:
        raise Conflict(_("Nobody can be fitted into a bracket. Set its draw aside and draw again."))
    if team.pk in stage_state.teams:
        raise Conflict(_("%(team)s is already in the draw.") % {"team": team.name})
    if len(event.teams[team.pk].players) < event.tournament.team_size:
        raise Conflict(_("%(team)s has no partner.") % {"team": team.name})
    pools = [pool for pool in stage_state.pools if pool_id in (None, pool.id)]
    if not pools:
        raise Conflict(_("That pool is not in the stage being played."))
    return min(pools, key=lambda pool: len(pool.teams))


def _join_swiss(change: Change, stage: Stage, pool: PoolState, team: int) -> None:
    """They miss the slots so far, unless the latest is still on and somebody has its bye."""
    slots = sorted({match.slot for match in pool.matches})
    byes = [m for m in pool.matches if m.ending == Match.Ending.BYE and m.slot == slots[-1]]
    if byes and not pool.is_played_out:
        change.retire(Match.objects.filter(pk=byes[0].id))
        change.add(
            new_match(stage, pool.id, slots.pop(), team_a_id=team, team_b_id=byes[0].team_a_id)
        )
    change.add_all([missed_slot(stage, pool.id, slot, team) for slot in slots])


def _join_schedule(change: Change, stage: Stage, pool: PoolState, team: int) -> None:
    games = (stage.slots or DEFAULT_GAMES) if stage.kind == Stage.Kind.FIXED_GAMES else None
    # In a round robin a withdrawn team's games keep a place, in case it is reinstated.
    begun, unplayed = schedule_of(pool, with_walkovers=games is None)
    opponents = pool.playing if games else pool.teams
    # The same each time, so that the consequences agreed to are the ones that then follow.
    seed = (stage.draw_seed or 0) + team
    wanted = fit_in(team, opponents, begun, list(unplayed), games, seed)
    for match in reschedule(change, stage, pool, unplayed, wanted):
        change.warn(_("%(match)s is dropped, to make room.") % {"match": match.title})
