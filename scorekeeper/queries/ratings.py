"""An organization's ratings. They are never stored, but worked out from its games when asked for.

What was worked out is kept in memory. Each call looks at every tournament's stamp and version,
reads again those that changed, and rates again from the first day whose games are not as they were.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from threading import Lock
from types import MappingProxyType
from typing import NamedTuple

from ..standings import ratings as method
from ..standings.ratings import Game, Ladder
from .plain_sql import fetch
from .rated_games import Played, rated_games

_MOST_ORGANIZATIONS_KEPT = 16
_TOURNAMENTS_IN_A_READ = 100

# Kitchen games belong to no organization.
_TOURNAMENTS = """
    SELECT t.id, t.date, t.stamp, t.version, t.is_private OR COALESCE(m.is_private, FALSE)
    FROM scorekeeper_tournament t LEFT JOIN scorekeeper_meeting m ON m.id = t.meeting_id
    WHERE t.organization_id = %s AND NOT t.is_set_aside AND NOT t.is_quick_match
    ORDER BY t.id DESC
"""

Rating = method.Rating[datetime.date]
Days = dict[datetime.date, list[list[Game]]]


class _Source(NamedTuple):
    """A tournament at one moment."""

    id: int
    date: datetime.date
    stamp: int
    version: int
    is_private: bool


@dataclass
class _Rated:
    """One list of ratings, with what it was worked out from."""

    sources: list[_Source] = field(default_factory=list)
    days: Days = field(default_factory=dict)
    ladder: Ladder[datetime.date] = field(default_factory=Ladder)


@dataclass
class _Kept:
    """For one organization. Whoever asks while it is being worked out waits, and shares it."""

    lock: Lock = field(default_factory=Lock)
    games: dict[_Source, dict[bool, Played]] = field(default_factory=dict)
    rated: dict[tuple[bool, bool], _Rated] = field(default_factory=dict)


def ratings(
    organization_id: int, *, doubles: bool, with_private: bool = False
) -> Mapping[int, Rating]:
    """By player id, for everyone with a rated game."""
    kept = _kept_for(organization_id)
    with kept.lock:
        # Versions are read before games, so whatever is written meanwhile is read again next time.
        every = list(map(_Source._make, fetch(_TOURNAMENTS, organization_id)))
        sources = [source for source in every if with_private or not source.is_private]
        kept.games = {source: kept.games[source] for source in every if source in kept.games}
        kept.games |= _read([source for source in sources if source not in kept.games])
        # Taken out meanwhile, so that a failure leaves nothing half done.
        rated = kept.rated.pop((doubles, with_private), None) or _Rated()
        if sources != rated.sources:
            days = _by_day((source.date, kept.games[source][doubles]) for source in sources)
            _rate_again(rated.ladder, rated.days, days)
            rated.sources, rated.days = sources, days
        kept.rated[doubles, with_private] = rated
        return MappingProxyType(rated.ladder.ratings.copy())


@lru_cache(maxsize=_MOST_ORGANIZATIONS_KEPT)
def _kept_for(organization_id: int) -> _Kept:
    return _Kept()


def _read(sources: list[_Source]) -> dict[_Source, dict[bool, Played]]:
    games: dict[int, dict[bool, Played]] = {}
    for start in range(0, len(sources), _TOURNAMENTS_IN_A_READ):
        games |= rated_games([each.id for each in sources[start : start + _TOURNAMENTS_IN_A_READ]])
    return {source: games[source.id] for source in sources}


def _by_day(latest_made_first: Iterable[tuple[datetime.date, Played]]) -> Days:
    """An archive opened beside its own event brings every game again. The later copy counts."""
    days: Days = defaultdict(list)
    seen: set[int] = set()
    for day, (games, marks) in latest_made_first:
        if not seen.isdisjoint(marks):
            games = [game for game, mark in zip(games, marks, strict=True) if mark not in seen]
        seen.update(marks)
        if games:
            days[day].append(games)
    return dict(days)


def _rate_again(ladder: Ladder[datetime.date], was: Days, days: Days) -> None:
    if changed := [day for day in was.keys() | days.keys() if was.get(day) != days.get(day)]:
        first = min(changed)
        ladder.go_back_to(first)
        for day in sorted(day for day in days if day >= first):
            ladder.add_day(day, chain.from_iterable(days[day]))
