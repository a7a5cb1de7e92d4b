"""Where the qualifying cuts fall in a pool, and who is sure to be above or below them.

It allows for any result of the remaining games, forfeits and walkovers among them. It does not
allow for a correction, a late entry or a withdrawal: after one, it is worked out afresh.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..draws.grouping import even_tiers, tiers_of
from ..models import Stage
from ..rules.score import NIL
from ..standings.advancement import Ranking, without
from ..standings.outlook import OUT, THROUGH, Outlook, outlook
from ..standings.results import Result
from .event_state import Event, PoolState, StageState, decided
from .info import NO_TWENTIES, MatchInfo
from .qualifiers import pool_count, stage_ranking


class Prospects(NamedTuple):
    """Where the next stage has tiers, "through" means the top one, and "out" means none of them.

    `enough` counts from the points in the table, so 0 means that a match has only to be finished.
    A team of which nothing is certain has no outlook.
    """

    cuts: tuple[int | None, ...]  # for each, from the top, the team that stands just above it
    outlooks: Mapping[int, Outlook]
    has_tiers: bool


NO_PROSPECTS = Prospects((), {}, False)

_known: WeakKeyDictionary[PoolState, tuple[object, Prospects]] = WeakKeyDictionary()


def prospects(event: Event, pool: PoolState) -> Prospects:
    """Worked out once for each state of the pools that compete for the same places."""
    stage_state = event.state_of(pool.stage.pk)
    following = event.after(stage_state)
    if following is None or pool.stage.is_bracket:
        return NO_PROSPECTS
    rivals = stage_state.pools if _is_cut_across_pools(stage_state, following.stage) else (pool,)
    state = [rival.stamp for rival in rivals]
    known = _known.get(pool)
    if known and known[0] == state:
        return known[1]
    found = _prospects(event, stage_state, following, rivals)
    _known.update({rival: (state, own) for rival, own in found.items()})
    return found[pool]


def _cuts_each_pool(following: Stage) -> bool:
    per_pool = bool(following.cut) and following.cut_by == Stage.CutBy.PER_POOL
    return per_pool or following.grouping == Stage.Grouping.SAME_POOLS


def _is_cut_across_pools(stage_state: StageState, following: Stage) -> bool:
    return len(stage_state.pools) > 1 and not _cuts_each_pool(following)


def _prospects(
    event: Event, stage_state: StageState, following: StageState, pools: Sequence[PoolState]
) -> dict[PoolState, Prospects]:
    stage = following.stage
    if stage.grouping == Stage.Grouping.SAME_POOLS:
        stage = stage.for_pool(pools[0].name)
    if stage.cut == 0:  # With no playoff to reach, nobody is out: the table gives their places.
        return dict.fromkeys(pools, NO_PROSPECTS)
    gone = {team for pool in pools for team in pool.teams if event.teams[team].is_gone}
    gone -= set(following.teams)
    order = stage_ranking(stage_state, stage.cut_by) if len(pools) > 1 else pools[0].ranking
    order = decided(without(order, gone) if gone else order, stage_state.decisions)
    field = [team for group in order for team in group]
    cuts, drops_the_rest = _cut_sizes(stage, field)
    if not cuts:
        return dict.fromkeys(pools, NO_PROSPECTS)

    has_tiers = len(cuts) > 1 or not drops_the_rest
    if following.is_drawn:
        outlooks = _as_drawn(field, following)
    else:
        top = _outlooks(stage_state, stage, pools, order, cuts[0])
        outlooks = {team: own for team, own in top.items() if own != OUT}
        if drops_the_rest:
            last = _outlooks(stage_state, stage, pools, order, cuts[-1]) if has_tiers else top
            outlooks |= {team: OUT for team, own in last.items() if own == OUT}
    above = [set(field[:cut]) for cut in cuts]
    return {
        pool: Prospects(
            _last_above(pool, above),
            {team: outlooks[team] for team in pool.teams if team in outlooks},
            has_tiers,
        )
        for pool in pools
    }


def _cut_sizes(following: Stage, field: list[int]) -> tuple[list[int], bool]:
    """How many teams stand above each cut, and whether those below the last one go home."""
    cut, size = following.cut, len(field)
    if following.grouping != Stage.Grouping.TIERS:
        ends = [cut or size]
    elif following.pool_sizes:
        sizes = [size] if _cuts_each_pool(following) else following.pool_sizes
        ends = list(accumulate(map(len, tiers_of(field[:cut], sizes)))) or [size]
    elif not cut:
        tiers = even_tiers(field, pool_count(following, size)) if field else [field]
        ends = list(accumulate(map(len, tiers)))
    else:
        count = following.pool_count or (size // cut + 1 if _cuts_each_pool(following) else 1)
        ends = [cut * tier for tier in range(1, count + 1)]
    return [end for end in ends if end < size], ends[-1] < size


def _last_above(pool: PoolState, above: list[set[int]]) -> tuple[int | None, ...]:
    upwards = [row.team for row in reversed(pool.rows)]
    return tuple(next((team for team in upwards if team in teams), None) for teams in above)


def _as_drawn(field: list[int], following: StageState) -> dict[int, Outlook]:
    drawn = set(following.teams)
    top = set(following.pools[0].teams) if following.stage.grouping == "tiers" else drawn
    return {team: THROUGH if team in top else OUT for team in field if team not in drawn - top}


def _outlooks(
    stage_state: StageState,
    following: Stage,
    pools: Sequence[PoolState],
    order: Ranking,
    places: int,
) -> dict[int, Outlook]:
    matches = (match for pool in pools for match in pool.matches)
    if not stage_state.swiss_slots_to_come and all(map(_is_settled, matches)):
        return _at_the_end(order, places)
    field = {team for group in order for team in group}
    if field - {team for pool in pools for team in pool.playing}:
        return {}
    if len(pools) > 1 and stage_state.is_tiered:
        outlooks: dict[int, Outlook] = {}
        for pool in pools:
            own = [group for group in order if group[0] in pool.statuses]
            teams = [team for group in own for team in group]
            if 0 < places < len(teams):
                outlooks |= _outlooks(stage_state, following, [pool], own, places)
            else:
                outlooks |= dict.fromkeys(teams, THROUGH if places > 0 else OUT)
            places -= len(teams)
        return outlooks
    if len(pools) > 1 and following.cut_by != Stage.CutBy.OVERALL:
        # Pools are then merged place by place, which points alone do not foretell.
        return {}
    return _in_play(stage_state, pools, sorted(field), places)


def _is_settled(match: MatchInfo) -> bool:
    return match.state == "finished" and not match.awaiting


def _at_the_end(order: Ranking, places: int) -> dict[int, Outlook]:
    outlooks: dict[int, Outlook] = {}
    for group in order:
        if places <= 0 or len(group) <= places:
            outlooks |= dict.fromkeys(group, THROUGH if places > 0 else OUT)
        places -= len(group)
    return outlooks


def _in_play(
    stage_state: StageState, pools: Sequence[PoolState], teams: list[int], places: int
) -> dict[int, Outlook]:
    """A match that is not settled counts as not begun, since a forfeit would wipe its points."""
    walkover = stage_state.stage.walkover_points or 0

    def to_come(a: int, b: int | None, full_win: int) -> Result:
        most = max(full_win, walkover)
        return Result(a, b, NIL, NIL, NO_TWENTIES, True, False, None, most, most)

    results = []
    provisional: Counter[int | None] = Counter()
    for match, result in chain.from_iterable(pool.counted for pool in pools):
        if (match.state == "ready" and result.most_to_come >= walkover) or _is_settled(match):
            results.append(result)
        else:
            results.append(to_come(result.a, result.b, match.match_format.full_win))
            provisional[result.a] += result.points.a
            provisional[result.b] += result.points.b
    for _slot in range(stage_state.swiss_slots_to_come):
        results += [to_come(team, None, stage_state.stage.match_format.full_win) for team in teams]
    outlooks = _outlook(pools[0].stamp[0], tuple(teams), tuple(results), places)
    return {
        team: own._replace(enough=max(own.enough - provisional[team], 0))
        if own.enough and team in provisional
        else own
        for team, own in outlooks.items()
        if own.status != "open" or own.enough is not None
    }


@lru_cache(maxsize=128)
def _outlook(
    stamp: int, teams: tuple[int, ...], results: tuple[Result, ...], places: int
) -> Mapping[int, Outlook]:
    """A round that does not end its match changes none of these. `stamp` is the event's."""
    return outlook(teams, results, places)
