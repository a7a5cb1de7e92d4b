"""All of an event but its matches: teams, stages, and who is in which pool.

It is kept under the tournament's stamp, which scoring leaves alone, so a save reads none of it.
The model instances in it are shared: never change them.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from threading import Lock

from ..models import Appearance, Stage, Tournament
from ..rules.sides import Side
from ..standings.table import Decision
from .event_state import PoolState
from .info import PlayerInfo, TeamInfo, joined_names
from .plain_sql import fetch

# Room for every division of two large meetings.
_MOST_EVENTS_KEPT = 32

Players = tuple[PlayerInfo, ...]


@dataclass(frozen=True)
class Setup:
    stamp: int
    teams: Mapping[int, TeamInfo]
    stages: Mapping[int, Stage]
    stage_of: Mapping[int, Stage]  # by pool
    decisions: Mapping[int, tuple[Decision, ...]]  # by stage
    statuses: Mapping[int, Mapping[int, str]]  # by pool, then team
    # By match and side, for matches of a player who has since been replaced.
    former_lineups: Mapping[tuple[int, str], Players]
    # Where queries.event keeps the latest view of each pool.
    pools: dict[int, PoolState] = field(default_factory=dict)

    def side(
        self, match_id: int, side: Side, team_ids: Iterable[int | None]
    ) -> tuple[tuple[str, ...], Players]:
        """A name for each of its teams, and the players, of those who really play it."""
        teams = [self.teams[pk] for pk in team_ids if pk and pk in self.teams]
        players = tuple(player for team in teams for player in team.players)
        former = self.former_lineups.get((match_id, side), players)
        if former == players or not teams:
            return tuple(team.name for team in teams), players
        names = tuple(player.name for player in former)
        return names if len(teams) > 1 else (joined_names(names),), former


_kept: dict[int, Setup] = {}
_keeping = Lock()


def setup_of(tournament: Tournament) -> Setup:
    """As it was when the tournament was read, or as it is now."""
    pk, stamp = tournament.pk, tournament.stamp
    while (setup := _kept.get(pk)) is None or setup.stamp != stamp:
        setup = _read(pk, stamp)
        stamp = _stamp_of(pk)
        # If it changed between the queries, they may not agree with one another.
        if stamp == setup.stamp:
            _keep(pk, setup)
            break
    return setup


def _keep(pk: int, setup: Setup) -> None:
    with _keeping:
        _kept.pop(pk, None)
        _kept[pk] = setup
        if len(_kept) > _MOST_EVENTS_KEPT:
            del _kept[next(iter(_kept))]


def _stamp_of(pk: int) -> int:
    for (stamp,) in fetch("SELECT stamp FROM scorekeeper_tournament WHERE id = %s", pk):
        return int(stamp)
    raise Tournament.DoesNotExist


_STAGES = """
    SELECT * FROM scorekeeper_stage WHERE is_current AND tournament_id = %s ORDER BY "position"
"""
_POOLS = """
    SELECT p.id, p.stage_id FROM scorekeeper_pool p JOIN scorekeeper_stage s ON s.id = p.stage_id
    WHERE p.is_current AND s.is_current AND s.tournament_id = %s ORDER BY p."position"
"""
_DECISIONS = """
    SELECT d.stage_id, CAST(d."order" AS text), d.kind
    FROM scorekeeper_tiedecision d JOIN scorekeeper_stage s ON s.id = d.stage_id
    WHERE d.is_current AND s.is_current AND s.tournament_id = %s ORDER BY d.id
"""
_ENTRIES = """
    SELECT e.pool_id, e.team_id, e.status
    FROM scorekeeper_poolentry e JOIN scorekeeper_team t ON t.id = e.team_id
    WHERE e.is_current AND t.tournament_id = %s ORDER BY e.seed
"""
_MEMBERS = """
    SELECT m.team_id, m.is_current, p.id, p.name, p.club
    FROM scorekeeper_member m JOIN scorekeeper_team t ON t.id = m.team_id
    JOIN scorekeeper_player p ON p.id = m.player_id
    WHERE t.tournament_id = %s ORDER BY m."position", m.id
"""
_TEAMS = """
    SELECT id, name, seed, attendance, pinned_board, CAST(categories AS text),
    final_place, final_tier FROM scorekeeper_team
    WHERE is_current AND tournament_id = %s ORDER BY seed, id
"""


def _read(pk: int, stamp: int) -> Setup:
    stages = {stage.pk: stage for stage in Stage.objects.raw(_STAGES, [pk])}
    # A stage that was added since the last query is left out: the stamp will have changed too.
    stage_of = {pool: stages[stage] for pool, stage in fetch(_POOLS, pk) if stage in stages}
    decisions: dict[int, tuple[Decision, ...]] = defaultdict(tuple)
    for stage_id, order, kind in fetch(_DECISIONS, pk):
        decisions[stage_id] += (Decision(tuple(json.loads(order)), kind),)
    statuses: dict[int, dict[int, str]] = defaultdict(dict)
    for pool_id, team_id, status in fetch(_ENTRIES, pk):
        statuses[pool_id][team_id] = status
    teams, replaced = _read_teams(pk)
    lineups = _read_lineups(pk, replaced) if replaced else {}
    return Setup(stamp, teams, stages, stage_of, dict(decisions), dict(statuses), lineups)


def _read_teams(pk: int) -> tuple[dict[int, TeamInfo], set[int]]:
    players: dict[int, Players] = defaultdict(tuple)
    replaced = set()
    for team_id, is_current, player_id, name, club in fetch(_MEMBERS, pk):
        if is_current:
            players[team_id] += (PlayerInfo(player_id, name, club),)
        else:
            replaced.add(player_id)
    teams = {
        row[0]: TeamInfo._make((*row, players[row[0]], tuple(json.loads(categories)), place, tier))
        for *row, categories, place, tier in fetch(_TEAMS, pk)
    }
    return teams, replaced


def _read_lineups(pk: int, players: set[int]) -> dict[tuple[int, str], Players]:
    current = Appearance.objects.current().filter(match__tournament=pk)
    theirs = current.filter(match__in=current.filter(player__in=players).values("match"))
    lineups: dict[tuple[int, str], Players] = defaultdict(tuple)
    for match_id, side, player_id, name, club in theirs.values_list(
        "match_id", "side", "player_id", "player__name", "player__club"
    ):
        lineups[match_id, side] += (PlayerInfo(player_id, name, club),)
    return dict(lineups)
