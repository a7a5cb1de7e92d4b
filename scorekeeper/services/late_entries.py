"""Fits a team into a stage that has been drawn, leaving every game that has begun as it is."""

from collections import defaultdict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..access.actors import Actor
from ..draws.late_entry import fit_in
from ..draws.pairing import Pairing
from ..models import Match, PoolEntry, Stage, Team
from ..queries.cards import MatchCard
from ..queries.plans import DEFAULT_GAMES, pairing_of
from ..queries.views import Event, PoolView
from ..rules.refusals import Conflict
from .boards import float_boards
from .change import STRUCTURE, Change, organizing
from .drawing import missed_slot, new_match
from .entrants import current_team
from .settling import settle_stage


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
        settle_stage(change, stage)
        if not stage.boards_float:
            _find_boards(change, stage)
        change.touch(STRUCTURE)
        change.log("fitted-in", team=team.name, pool=pool.title)


def _pool_for(event: Event, team: Team, pool_id: int | None) -> PoolView:
    view = event.current
    if view is None:
        raise Conflict(_("Nothing has been drawn yet, so they will be in the draw."))
    if view.stage.is_bracket:
        raise Conflict(_("Nobody can be fitted into a bracket. Set its draw aside and draw again."))
    if team.pk in view.teams:
        raise Conflict(_("%(team)s is already in the draw.") % {"team": team.name})
    if len(event.teams[team.pk].players) < event.tournament.team_size:
        raise Conflict(_("%(team)s has no partner.") % {"team": team.name})
    pools = [pool for pool in view.pools if pool_id in (None, pool.id)]
    if not pools:
        raise Conflict(_("That pool is not in the stage being played."))
    return min(pools, key=lambda pool: len(pool.teams))


def _join_swiss(change: Change, stage: Stage, pool: PoolView, team: int) -> None:
    """They miss the slots so far, unless the latest is still on and somebody has its bye."""
    slots = sorted({match.slot for match in pool.matches})
    byes = [m for m in pool.matches if m.ending == Match.Ending.BYE and m.slot == slots[-1]]
    if byes and not pool.is_played_out:
        change.retire(Match.objects.filter(pk=byes[0].id))
        change.add(
            new_match(stage, pool.id, slots.pop(), team_a_id=team, team_b_id=byes[0].team_a_id)
        )
    change.add_all([missed_slot(stage, pool.id, slot, team) for slot in slots])


def _join_schedule(change: Change, stage: Stage, pool: PoolView, team: int) -> None:
    games = (stage.slots or DEFAULT_GAMES) if stage.kind == Stage.Kind.FIXED_GAMES else None

    def is_movable(match: MatchCard) -> bool:
        # With floating boards, a match that has one is sitting down to play.
        if match.has_score or (stage.boards_float and match.board and match.is_open):
            return False
        # In a round robin a withdrawn team's games keep a place, in case it is reinstated.
        return match.is_open or games is None

    begun = [p for match in pool.matches if not is_movable(match) and (p := pairing_of(match))]
    unplayed = {
        p: match for match in pool.matches if is_movable(match) and (p := pairing_of(match))
    }
    opponents = pool.playing if games else pool.teams
    # The same each time, so that the consequences agreed to are the ones that then follow.
    seed = (stage.draw_seed or 0) + team
    wanted = fit_in(team, opponents, begun, list(unplayed), games, seed)
    old = {frozenset((pairing.a, pairing.b)): match for pairing, match in unplayed.items()}
    added: list[Pairing] = []
    moved = 0
    for pairing in wanted:
        match = old.pop(frozenset((pairing.a, pairing.b)), None)
        if match is None:
            added.append(pairing)
            continue
        first_seat = int(match.team_a_id != pairing.a)
        if match.slot != pairing.slot:
            change.set(Match.objects.get(pk=match.id), slot=pairing.slot, board=None)
            moved += 1
        if match.first_seat % 2 != first_seat:
            change.set(Match.objects.get(pk=match.id), first_seat=first_seat)
    for match in old.values():
        change.warn(_("%(match)s is dropped, to make room.") % {"match": match.title})
    if moved:
        sentence = ngettext(
            "%(count)d match not yet begun moves to another slot. Print the cards again.",
            "%(count)d matches not yet begun move to other slots. Print the cards again.",
            moved,
        )
        change.warn(sentence % {"count": moved})
    change.retire(Match.objects.filter(pk__in=[match.id for match in old.values()]))
    change.add_all([new_match(stage, pool.id, p.slot, team_a_id=p.a, team_b_id=p.b) for p in added])


def _find_boards(change: Change, stage: Stage) -> None:
    """Give each new match a board that is free in its slot, or else let the boards float."""
    event = change.event()
    matches = event.view_of(stage.pk).matches
    taken = defaultdict(set)
    for match in matches:
        taken[match.slot].add(match.board)

    def pins(match: MatchCard) -> list[int]:
        return sorted(pin for t in match.teams if t and (pin := event.teams[t].pinned_board))[:1]

    boardless = [match for match in matches if match.board is None and not match.has_score]
    for match in sorted(boardless, key=lambda match: not pins(match)):
        boards = pins(match) or event.tournament.boards(needed=len(event.teams))
        board = next((board for board in boards if board not in taken[match.slot]), None)
        if board is None:
            change.warn(_("Matches not yet begun lose their boards, and take the next free one."))
            float_boards(change, stage)
            return
        taken[match.slot].add(board)
        change.set(Match.objects.get(pk=match.id), board=board)
