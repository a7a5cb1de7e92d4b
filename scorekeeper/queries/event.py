"""Loads an Event in a fixed number of queries: two where nothing has changed.

Each pool is kept under its own stamp, so a round on one board re-reads only that board's pool.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..models import Match, Pool, Stage, Tournament
from .event_state import Event, PoolState, StageState, playing_order
from .info import MATCH_COLUMNS, MatchInfo
from .setup import Setup, setup_of

_POOL, _TEAM_A, _TEAM_B = map(MATCH_COLUMNS.index, ("pool_id", "team_a_id", "team_b_id"))

_held: ContextVar[dict[int, Event]] = ContextVar("held")


@contextmanager
def loading_once() -> Iterator[None]:
    """For code that only reads: within it each event is loaded once, however often it is asked."""
    token = _held.set({})
    try:
        yield
    finally:
        _held.reset(token)


def load_event(tournament_id: int) -> Event:
    held = _held.get({})
    while tournament_id not in held:
        tournament = Tournament.objects.get(pk=tournament_id)
        setup = setup_of(tournament)
        if setup.stamp == tournament.stamp and (pools := _pools(tournament, setup)) is not None:
            held[tournament_id] = Event(tournament, setup.teams, _stage_states(setup, pools))
    return held[tournament_id]


def _pools(tournament: Tournament, setup: Setup) -> list[PoolState] | None:
    """None if the event's setup changed between the queries, so that they may not agree."""
    drawn = Pool.objects.filter(pk__in=list(setup.stage_of))
    heads = list(drawn.values_list("id", "name", "stamp"))
    states = dict(setup.pools)
    stale = [head for head in heads if head[0] not in states or states[head[0]].stamp[1] != head[2]]
    if stale:
        matches = Match.objects.current().filter(pool__in=[head[0] for head in stale])
        rows = list(matches.order_by().values_list(*MATCH_COLUMNS))
        if not Tournament.objects.filter(pk=tournament.pk, stamp=setup.stamp).exists():
            return None
        cards = _matches_by_pool(rows, setup)
        for pool_id, name, stamp in stale:
            stage = setup.stage_of[pool_id]
            states[pool_id] = setup.pools[pool_id] = PoolState(
                id=pool_id,
                name=name,
                stage=stage,
                stamp=(setup.stamp, stamp),
                statuses=setup.statuses.get(pool_id, {}),
                matches=tuple(sorted(cards[pool_id], key=playing_order)),
                decisions=setup.decisions.get(stage.pk, ()),
            )
    return [states[head[0]] for head in heads]


def _matches_by_pool(rows: list[tuple[Any, ...]], setup: Setup) -> dict[int, list[MatchInfo]]:
    cards = defaultdict(list)
    for row in rows:
        name_a, _players = setup.side(row[0], "a", row[_TEAM_A])
        name_b, _players = setup.side(row[0], "b", row[_TEAM_B])
        cards[row[_POOL]].append(MatchInfo._make((*row, name_a, name_b)))
    return cards


def _stage_states(setup: Setup, pools: list[PoolState]) -> tuple[StageState, ...]:
    states = []
    is_tiered = False
    for stage in setup.stages.values():
        if stage.grouping != Stage.Grouping.SAME_POOLS:
            is_tiered = stage.grouping == Stage.Grouping.TIERS
        own = tuple(pool for pool in pools if pool.stage is stage)
        states.append(StageState(stage, own, setup.decisions.get(stage.pk, ()), is_tiered))
    return tuple(states)
