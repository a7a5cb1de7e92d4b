"""Loads an Event in a fixed number of queries: two where nothing has changed.

Each pool is kept under its own stamp, so a round on one board re-reads only that board's pool.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..models import Match, Pool, Stage, Tournament
from ..models.match import SIDE_COLUMNS
from ..rules.sides import Pair
from .event_state import Event, PoolState, StageState, playing_order
from .info import BRACKET_COLUMNS, MATCH_COLUMNS, MatchInfo, joined_names
from .plain_sql import fetch, placeholders
from .setup import Setup, setup_of

_POOL, _COMPLETE = map(MATCH_COLUMNS.index, ("pool_id", "twenties_complete"))
_TEAM_A, _PARTNER_A, _TEAM_B, _PARTNER_B = map(MATCH_COLUMNS.index, SIDE_COLUMNS)
_NO_PARTNERS: Pair[tuple[str, ...]] = Pair((), ())
_NOT_IN_A_BRACKET = tuple(getattr(Match(), name) for name in BRACKET_COLUMNS)

_held: ContextVar[dict[int, Event]] = ContextVar("held")


@contextmanager
def loading_once(*just_read: Tournament) -> Iterator[None]:
    """For code that only reads: within it each event is loaded once, however often it is asked.

    The events of `just_read` are loaded at once, without reading those rows again.
    """
    token = _held.set({row.pk: event for row in just_read if (event := _event(row))})
    try:
        yield
    finally:
        _held.reset(token)


def load_event(tournament_id: int) -> Event:
    held = _held.get({})
    while tournament_id not in held:
        if event := _event(Tournament.objects.get(pk=tournament_id)):
            held[tournament_id] = event
    return held[tournament_id]


def _event(tournament: Tournament) -> Event | None:
    """None if the event's setup changed between the queries, so that they may not agree."""
    setup = setup_of(tournament)
    if setup.stamp != tournament.stamp or (pools := _pools(tournament, setup)) is None:
        return None
    return Event(tournament, setup.teams, _stage_states(setup, pools))


def _pools(tournament: Tournament, setup: Setup) -> list[PoolState] | None:
    heads = _read_pools(list(setup.stage_of))
    states = dict(setup.pools)
    stale = [head for head in heads if head[0] not in states or states[head[0]].stamp[1] != head[2]]
    if stale:
        matches = _read_matches(tournament, setup, [head[0] for head in stale])
        if not (matches or Tournament.objects.filter(pk=tournament.pk, stamp=setup.stamp).exists()):
            return None
        for pool_id, name, stamp in stale:
            stage = setup.stage_of[pool_id]
            states[pool_id] = setup.pools[pool_id] = PoolState(
                id=pool_id,
                name=name,
                stage=stage,
                stamp=(setup.stamp, stamp),
                statuses=setup.statuses.get(pool_id, {}),
                matches=tuple(sorted(matches[pool_id], key=playing_order)),
                decisions=setup.decisions.get(stage.pk, ()),
            )
    return [states[head[0]] for head in heads]


def _read_pools(ids: list[int]) -> list[tuple[int, str, int]]:
    if not ids:
        return []
    sql = f"SELECT id, name, stamp FROM {Pool._meta.db_table} WHERE id IN ({placeholders(ids)})"
    return fetch(f'{sql} ORDER BY "position"', *ids)


def _read_matches(
    tournament: Tournament, setup: Setup, pools: list[int]
) -> defaultdict[int, list[MatchInfo]]:
    """By pool. Empty if the tournament's stamp is no longer that of `setup`."""
    has_bracket = any(setup.stage_of[pool].is_bracket for pool in pools)
    unread = () if has_bracket else _NOT_IN_A_BRACKET
    columns = ", ".join(f'"{name}"' for name in MATCH_COLUMNS[: len(MATCH_COLUMNS) - len(unread)])
    rows = fetch(
        f"SELECT {columns} FROM {Match._meta.db_table}"
        f" WHERE is_current AND pool_id IN ({placeholders(pools)})"
        f" AND EXISTS (SELECT 1 FROM {Tournament._meta.db_table} WHERE id = %s AND stamp = %s)",
        *pools,
        tournament.pk,
        setup.stamp,
    )
    names = {team.id: team.name for team in setup.teams.values()}
    with_former_players = {match_id for match_id, _side in setup.former_lineups}
    matches = defaultdict(list)
    for row in rows:
        name_a, name_b = names.get(row[_TEAM_A], ""), names.get(row[_TEAM_B], "")
        values = [*row, *unread, name_a, name_b, _NO_PARTNERS]
        values[_COMPLETE] = bool(row[_COMPLETE])  # SQLite gives 0 or 1.
        has_partners = row[_PARTNER_A] or row[_PARTNER_B]
        if has_partners or row[0] in with_former_players:
            a, _players = setup.side(row[0], "a", (row[_TEAM_A], row[_PARTNER_A]))
            b, _players = setup.side(row[0], "b", (row[_TEAM_B], row[_PARTNER_B]))
            people = Pair(a, b) if has_partners else _NO_PARTNERS
            values[-3:] = joined_names(a), joined_names(b), people
        matches[row[_POOL]].append(MatchInfo._make(values))
    return matches


def _stage_states(setup: Setup, pools: list[PoolState]) -> tuple[StageState, ...]:
    states = []
    is_tiered = False
    for stage in setup.stages.values():
        if stage.grouping != Stage.Grouping.SAME_POOLS:
            is_tiered = stage.grouping == Stage.Grouping.TIERS
        own = tuple(pool for pool in pools if pool.stage is stage)
        states.append(StageState(stage, own, setup.decisions.get(stage.pk, ()), is_tiered))
    return tuple(states)
