"""Loads an Event in at most ten queries, and in two or three where little has changed.

What was read is kept under the stamps of the tournament and of each pool, so a round on one board
re-reads only that board's pool. The model instances in an Event are shared: never change them.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

from ..models import (
    Appearance,
    Match,
    Member,
    Pool,
    PoolEntry,
    Stage,
    Team,
    TieDecision,
    Tournament,
)
from ..standings.table import Decision
from .cards import MATCH_COLUMNS, MatchCard, PlayerCard, TeamCard, joined_names
from .views import Event, PoolView, StageView, playing_order

_MOST_EVENTS_KEPT = 16


@dataclass(frozen=True)
class _Kept:
    stamp: int
    teams: Mapping[int, TeamCard]
    stages: Mapping[int, Stage]
    decisions: Mapping[int, tuple[Decision, ...]]  # by stage
    statuses: Mapping[int, Mapping[int, str]]  # by pool, then team
    former_names: Mapping[tuple[int, str], str]  # by match and side
    pools: Mapping[int, PoolView]


_kept: dict[int, _Kept] = {}
_keeping = Lock()


def load_event(tournament_id: int) -> Event:
    while True:
        tournament = Tournament.objects.get(pk=tournament_id)
        if kept := _read(tournament):
            break
    with _keeping:
        _kept.pop(tournament_id, None)
        _kept[tournament_id] = kept
        if len(_kept) > _MOST_EVENTS_KEPT:
            del _kept[next(iter(_kept))]
    return Event(tournament, kept.teams, _stage_views(kept))


def _read(tournament: Tournament) -> _Kept | None:
    """None if the event's structure changed between the queries, so that they may not agree."""
    known = _kept.get(tournament.pk)
    kept = known if known and known.stamp == tournament.stamp else _read_setup(tournament)
    current = Pool.objects.filter(stage__tournament=tournament, is_current=True)
    heads = list(current.values_list("id", "stage_id", "name", "stamp"))
    stamps = {pool.id: pool.stamp[1] for pool in kept.pools.values()}
    stale = {pool_id for pool_id, _stage, _name, stamp in heads if stamps.get(pool_id) != stamp}
    if kept is known and not stale and len(heads) == len(stamps):
        return kept
    matches = Match.objects.filter(pool__in=stale, is_current=True).order_by()
    rows = list(matches.values_list(*MATCH_COLUMNS))
    if not Tournament.objects.filter(pk=tournament.pk, stamp=tournament.stamp).exists():
        return None
    cards = _cards_by_pool(rows, kept)
    pools = {
        pool_id: PoolView(
            id=pool_id,
            name=name,
            stage=kept.stages[stage_id],
            stamp=(kept.stamp, stamp),
            statuses=kept.statuses.get(pool_id, {}),
            matches=tuple(sorted(cards[pool_id], key=playing_order)),
            decisions=kept.decisions.get(stage_id, ()),
        )
        if pool_id in stale
        else kept.pools[pool_id]
        for pool_id, stage_id, name, stamp in heads
    }
    return replace(kept, pools=pools)


def _read_setup(tournament: Tournament) -> _Kept:
    stages = Stage.objects.filter(tournament=tournament, is_current=True)
    decisions: dict[int, tuple[Decision, ...]] = defaultdict(tuple)
    for decision in TieDecision.objects.filter(stage__tournament=tournament, is_current=True):
        decisions[decision.stage_id] += (Decision(tuple(decision.order), decision.kind),)  # type: ignore[arg-type]
    statuses: dict[int, dict[int, str]] = defaultdict(dict)
    entries = PoolEntry.objects.filter(team__tournament=tournament, is_current=True)
    for pool_id, team_id, status in entries.values_list("pool_id", "team_id", "status"):
        statuses[pool_id][team_id] = status
    teams, former_players = _read_teams(tournament)
    return _Kept(
        stamp=tournament.stamp,
        teams=teams,
        stages={stage.pk: stage for stage in stages},
        decisions=dict(decisions),
        statuses=dict(statuses),
        former_names=_read_former_names(tournament, former_players),
        pools={},
    )


def _read_teams(tournament: Tournament) -> tuple[dict[int, TeamCard], set[int]]:
    players: dict[int, tuple[PlayerCard, ...]] = defaultdict(tuple)
    former = set()
    members = Member.objects.filter(team__tournament=tournament).values_list(
        "team_id", "is_current", "player_id", "player__name", "player__club"
    )
    for team_id, is_current, player_id, name, club in members:
        if is_current:
            players[team_id] += (PlayerCard(player_id, name, club),)
        else:
            former.add(player_id)
    teams = Team.objects.filter(tournament=tournament, is_current=True).values_list(
        "id", "name", "seed", "attendance", "pinned_board"
    )
    return {row[0]: TeamCard(*row, players[row[0]]) for row in teams}, former


def _read_former_names(tournament: Tournament, players: set[int]) -> dict[tuple[int, str], str]:
    """Matches played before a substitution keep the names of those who really played."""
    current = Appearance.objects.filter(match__tournament=tournament, is_current=True)
    theirs = current.filter(match__in=current.filter(player__in=players).values("match"))
    lineups: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for match_id, side, player_id, name in theirs.values_list(
        "match_id", "side", "player_id", "player__name"
    ):
        lineups[match_id, side][player_id] = name
    return {
        key: joined_names(list(lineup.values()))
        for key, lineup in lineups.items()
        if players & set(lineup)
    }


def _cards_by_pool(rows: list[tuple[Any, ...]], kept: _Kept) -> dict[int, list[MatchCard]]:
    names: dict[int | None, str] = {None: "", **{t.id: t.name for t in kept.teams.values()}}
    team_a, team_b = MATCH_COLUMNS.index("team_a_id"), MATCH_COLUMNS.index("team_b_id")
    cards = defaultdict(list)
    for row in rows:
        name_a = kept.former_names.get((row[0], "a")) or names[row[team_a]]
        name_b = kept.former_names.get((row[0], "b")) or names[row[team_b]]
        card = MatchCard._make((*row, name_a, name_b))
        cards[card.pool_id].append(card)
    return cards


def _stage_views(kept: _Kept) -> tuple[StageView, ...]:
    views = []
    is_tiered = False
    for stage in kept.stages.values():
        if stage.grouping != Stage.Grouping.SAME_POOLS:
            is_tiered = stage.grouping == Stage.Grouping.TIERS
        pools = tuple(pool for pool in kept.pools.values() if pool.stage is stage)
        views.append(StageView(stage, pools, kept.decisions.get(stage.pk, ()), is_tiered))
    return tuple(views)
