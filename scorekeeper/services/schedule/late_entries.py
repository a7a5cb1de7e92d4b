"""Fits a team into a stage that has been drawn, leaving every game that has begun as it is."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...draws.late_entry import fit_in
from ...models import PoolEntry, Stage, Team
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ...queries.plans import DEFAULT_GAMES
from ...rules.refusals import Conflict
from ..change import Change, organizing
from ..draft import attempts
from ..entrants.entering import current_team
from .drawing import missed_slot, new_match
from .rescheduling import ScheduleDraft, schedule_of
from .rotation import redraw


def fit_in_team(actor: Actor, team: Team, pool_id: int | None = None) -> None:
    """Without a pool, the team joins the smallest."""
    for _attempt in attempts():
        with consistent_read():
            event = load_event(team.tournament_id)
            actor.check_organizes(event.tournament)
            team = current_team(team)
            pool = _pool_for(event, team, pool_id)
            draft = ScheduleDraft(event, event.state_of(pool.stage.pk))
        draft.set(team, attendance=Team.Attendance.HERE)
        draft.add(PoolEntry(pool_id=pool.id, team=team, seed=len(pool.teams) + 1))
        if pool.stage.kind == Stage.Kind.SWISS:
            _join_swiss(draft, pool, team.pk)
        elif pool.stage.is_rotating:
            _join_rotation(draft, event, pool, team)
        else:
            _join_schedule(draft, pool, team.pk)
        draft.find_boards()
        with organizing(actor, team.tournament_id) as change:
            if draft.still_holds(change):
                draft.write(change)
                change.log("fitted-in", team=team.name, pool=pool.title)
                return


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


def _join_rotation(draft: ScheduleDraft, event: Event, pool: PoolState, team: Team) -> None:
    """With no game, they would still take a place, and its points in a season."""
    playing = [*pool.playing, team.pk]
    # With too few to play, they wait for the next to come.
    if not redraw(draft, event, pool, playing) and len(playing) >= pool.stage.fewest_teams:
        sentence = _("The last slot has begun, so there is no game left for %(team)s.")
        raise Conflict(sentence % {"team": team.name})


def _join_swiss(draft: ScheduleDraft, pool: PoolState, team: int) -> None:
    """They miss the slots so far. If the latest is still on, they play whoever has its bye."""
    stage, slots = pool.stage, sorted({match.slot for match in pool.matches})
    if bye := _open_bye(pool):
        _play_instead_of(bye, draft, pool, team)
        slots.remove(bye.slot)
    for slot in slots:
        draft.add_match(pool, missed_slot(stage, pool.id, slot, team))


def rejoin_swiss(change: Change, pool_id: int, team: int) -> None:
    """A reinstated team that was left out of the slot still on plays whoever has its bye."""
    event = change.event()
    pool = event.pools[pool_id]
    bye = _open_bye(pool)
    missed = [m for m in pool.matches if m.teams == (team, None) and m.ending == "absent"]
    if bye and missed and missed[-1].slot == bye.slot:
        draft = ScheduleDraft(event, event.state_of(pool.stage.pk))
        draft.drop(missed[-1:])
        _play_instead_of(bye, draft, pool, team)
        draft.find_boards()
        draft.write(change)


def _open_bye(pool: PoolState) -> MatchInfo | None:
    """The bye of the latest slot, while that is still on and its holder is there to play."""
    if pool.is_played_out:
        return None
    latest = (match for match in pool.matches if match.slot == pool.matches[-1].slot)
    return next((m for m in latest if m.ending == "bye" and m.team_a_id in pool.playing), None)


def _play_instead_of(bye: MatchInfo, draft: ScheduleDraft, pool: PoolState, team: int) -> None:
    draft.drop([bye])
    match = new_match(pool.stage, pool.id, bye.slot, team_a_id=team, team_b_id=bye.team_a_id)
    draft.add_match(pool, match)


def _join_schedule(draft: ScheduleDraft, pool: PoolState, team: int) -> None:
    stage = pool.stage
    games = (stage.slots or DEFAULT_GAMES) if stage.kind == Stage.Kind.FIXED_GAMES else None
    # In a round robin a withdrawn team's games keep a place, in case it is reinstated.
    begun, unplayed = schedule_of(pool, with_walkovers=games is None)
    opponents = pool.playing if games else pool.teams
    # The same each time, so that the consequences agreed to are the ones that then follow.
    seed = (stage.draw_seed or 0) + team
    wanted = fit_in(team, opponents, begun, list(unplayed), games, seed)
    draft.reschedule(pool, unplayed, wanted)
