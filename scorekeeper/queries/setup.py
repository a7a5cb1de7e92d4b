"""All of an event but its matches: teams, stages, and who is in which pool.

It is kept under the tournament's stamp, which scoring leaves alone, so a save reads none of it.
The model instances in it are shared: never change them.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock

from ..models import Appearance, Member, Pool, PoolEntry, Stage, Team, TieDecision, Tournament
from ..rules.sides import Side
from ..standings.table import Decision
from .event_state import PoolState
from .info import PlayerInfo, TeamInfo, joined_names

_MOST_EVENTS_KEPT = 16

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

    def side(self, match_id: int, side: Side, team_id: int | None) -> tuple[str, Players]:
        """The name and the players of those who really play it."""
        team = self.teams.get(team_id or 0)
        if team is None:
            return "", ()
        former = self.former_lineups.get((match_id, side), team.players)
        if former == team.players:
            return team.name, team.players
        return joined_names([player.name for player in former]), former


_kept: dict[int, Setup] = {}
_keeping = Lock()


def setup_of(tournament: Tournament) -> Setup:
    """As it was when the tournament was read, or as it is now."""
    pk, stamp = tournament.pk, tournament.stamp
    while (setup := _kept.get(pk)) is None or setup.stamp != stamp:
        setup = _read(pk, stamp)
        stamp = Tournament.objects.values_list("stamp", flat=True).get(pk=pk)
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


def _read(pk: int, stamp: int) -> Setup:
    stages = {stage.pk: stage for stage in Stage.objects.current().filter(tournament=pk)}
    pools = Pool.objects.current().filter(stage__in=list(stages))
    stage_of = {pool: stages[stage] for pool, stage in pools.values_list("pk", "stage_id")}
    decisions: dict[int, tuple[Decision, ...]] = defaultdict(tuple)
    for decision in TieDecision.objects.current().filter(stage__in=list(stages)):
        decisions[decision.stage_id] += (Decision(tuple(decision.order), decision.kind),)  # type: ignore[arg-type]
    statuses: dict[int, dict[int, str]] = defaultdict(dict)
    entries = PoolEntry.objects.current().filter(team__tournament=pk)
    for pool_id, team_id, status in entries.values_list("pool_id", "team_id", "status"):
        statuses[pool_id][team_id] = status
    teams, replaced = _read_teams(pk)
    lineups = _read_lineups(pk, replaced) if replaced else {}
    return Setup(stamp, teams, stages, stage_of, dict(decisions), dict(statuses), lineups)


def _read_teams(pk: int) -> tuple[dict[int, TeamInfo], set[int]]:
    players: dict[int, Players] = defaultdict(tuple)
    replaced = set()
    members = Member.objects.filter(team__tournament=pk).values_list(
        "team_id", "is_current", "player_id", "player__name", "player__club"
    )
    for team_id, is_current, player_id, name, club in members:
        if is_current:
            players[team_id] += (PlayerInfo(player_id, name, club),)
        else:
            replaced.add(player_id)
    teams = (
        Team.objects.current()
        .filter(tournament=pk)
        .values_list("id", "name", "seed", "attendance", "pinned_board")
    )
    return {row[0]: TeamInfo(*row, players[row[0]]) for row in teams}, replaced


def _read_lineups(pk: int, players: set[int]) -> dict[tuple[int, str], Players]:
    current = Appearance.objects.current().filter(match__tournament=pk)
    theirs = current.filter(match__in=current.filter(player__in=players).values("match"))
    lineups: dict[tuple[int, str], Players] = defaultdict(tuple)
    for match_id, side, player_id, name, club in theirs.values_list(
        "match_id", "side", "player_id", "player__name", "player__club"
    ):
        lineups[match_id, side] += (PlayerInfo(player_id, name, club),)
    return dict(lineups)
