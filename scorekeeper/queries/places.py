"""The full list of places, and the prizes beside it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ..models import Stage
from ..standings.advancement import Ranking, without
from ..standings.places import followed_by, numbered
from .event_state import Event, PoolState, StageState
from .info import TeamInfo
from .loose_playoffs import loose_playoffs
from .qualifiers import stage_ranking


@dataclass(frozen=True)
class Place:
    place: int
    shared: bool
    team: TeamInfo
    reached: PoolState  # the last pool or bracket that the team was in


@dataclass(frozen=True)
class Twenties:
    place: int
    shared: bool
    team: TeamInfo
    twenties: int
    rounds: int


def places(event: Event) -> list[Place]:
    """Everyone who was drawn. It is final once the event is complete."""
    if event.has_only_places:
        return _listed(event)
    reached = {team: pool for pool in event.pools.values() for team in pool.teams}
    order: Ranking = []
    playoffs = loose_playoffs(event)
    for stage_state in event.drawn:
        if stage_state not in playoffs.stages:
            order = followed_by(_stage_order(event, stage_state, order), order)
    if playoffs.stages:
        by_tier = [
            group
            for tier in playoffs.tiers
            for group in followed_by(tier.ranking, without(order, set(event.teams) - tier.teams))
        ]
        order = followed_by(followed_by(by_tier, order), [tuple(reached)])
    return [
        Place(place, shared, event.teams[team], reached[team])
        for team, place, shared in numbered(order, _runners_up(event, reached))
    ]


def _listed(event: Event) -> list[Place]:
    """Each tier stands as an empty pool, in a stage that has no name."""
    placed = [(team.final_place, team) for team in event.teams.values() if team.final_place]
    counts, stage = Counter(place for place, _team in placed), Stage(name="")
    tiers = {
        tier: PoolState(0, tier, stage, (event.tournament.stamp, 0), {}, (), ())
        for tier in {team.final_tier for _place, team in placed}
    }
    return [
        Place(place, counts[place] > 1, team, tiers[team.final_tier])
        for place, team in sorted(placed, key=lambda each: each[0])
    ]


def _runners_up(event: Event, reached: Mapping[int, PoolState]) -> set[int]:
    """Absent finalists, unless the winner of an equal bracket fills the place above them."""
    return {
        team
        for stage_state in event.drawn
        if stage_state.is_tiered or all(pool.absent_finalists for pool in stage_state.pools)
        for pool in stage_state.pools
        for team in pool.absent_finalists
        if reached[team] is pool
    }


def _stage_order(event: Event, stage_state: StageState, so_far: Ranking) -> Ranking:
    if stage_state.is_tiered and stage_state.stage.grouping == Stage.Grouping.SAME_POOLS:
        # Places run through all of tier A, those who missed its playoffs too, before tier B.
        order: Ranking = []
        for tier in _tiers(event, stage_state):
            own = [
                group
                for pool in stage_state.pools
                if tier & set(pool.teams)
                for group in pool.ranking
            ]
            order += followed_by(own, without(so_far, set(event.teams) - tier))
        return followed_by(order, stage_ranking(stage_state))
    after = event.after(stage_state)
    return stage_ranking(stage_state, after.stage.cut_by) if after else stage_ranking(stage_state)


def _tiers(event: Event, stage_state: StageState) -> list[set[int]]:
    while stage_state.stage.grouping == Stage.Grouping.SAME_POOLS and (
        before := event.before(stage_state)
    ):
        stage_state = before
    return [set(pool.teams) for pool in stage_state.pools]


def pool_winners(event: Event) -> list[tuple[PoolState, list[TeamInfo]]]:
    """The top of each pool and bracket that has been played out, and won."""
    return [
        (pool, [event.teams[team] for team in pool.ranking[0]])
        for stage_state in event.drawn
        for pool in stage_state.pools
        if pool.teams and pool.is_played_out and not stage_state.swiss_slots_to_come
        if not pool.absent_finalists
    ]


def twenties_stages(event: Event) -> list[StageState]:
    """Those that count for the twenties prize."""
    return [stage_state for stage_state in event.stages if stage_state.stage.counts_for_twenties]


def twenties_race(event: Event, stage_state: StageState | None = None) -> list[Twenties]:
    """Recorded twenties, most first, in one stage or in those that count for the prize."""
    counts: dict[int, int] = {}
    rounds: dict[int, int] = {}
    stages = [stage_state] if stage_state else twenties_stages(event)
    for match in (match for each in stages for match in each.matches):
        if match.was_played or match.state == "playing":
            for team in match.everyone:
                count = match.twenties_a if match.side_of(team) == "a" else match.twenties_b
                if count is not None:
                    counts[team] = counts.get(team, 0) + count
                    rounds[team] = rounds.get(team, 0) + match.rounds_played
    level: dict[int, tuple[int, ...]] = {}
    for team in sorted(counts, key=lambda team: -counts[team]):
        level[counts[team]] = (*level.get(counts[team], ()), team)
    return [
        Twenties(place, shared, event.teams[team], counts[team], rounds[team])
        for team, place, shared in numbered(list(level.values()))
    ]
