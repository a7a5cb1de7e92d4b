"""The few facts about what is watched that say whether its screens or rights changed."""

import asyncio
import time
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from ..models import Meeting, Season, Tournament
from ..models.season import LIVE_IDS_BELOW
from .render_thread import RenderThread, Unavailable


class State(NamedTuple):
    id: int
    version: int
    stamp: int
    is_private: bool
    slug: str
    # Of a meeting or a season, whose id here is its `live_id`.
    tournaments: frozenset[int] = frozenset()

    @property
    def kind(self) -> str:
        return kind_of(self.id)

    def has_same_rights(self, other: "State") -> bool:
        return (self.stamp, self.is_private) == (other.stamp, other.is_private)


_COLUMNS = State._fields[:-1]


def kind_of(live_id: int) -> str:
    """The letter that begins its addresses: t, m or s."""
    return "t" if live_id > 0 else "m" if live_id > LIVE_IDS_BELOW else "s"


def read_states(live_ids: Collection[int]) -> dict[int, State]:
    """An empty list of ids costs no query."""
    states = _of_tournaments(pk__in=[pk for pk in live_ids if kind_of(pk) == "t"])
    states += _of_meetings(pk__in=[-pk for pk in live_ids if kind_of(pk) == "m"])
    states += _of_seasons(pk__in=[LIVE_IDS_BELOW - pk for pk in live_ids if kind_of(pk) == "s"])
    return {state.id: state for state in states}


def _of_tournaments(**which: object) -> list[State]:
    return [
        State(*row) for row in Tournament.objects.filter(**which).order_by().values_list(*_COLUMNS)
    ]


def _of_meetings(**which: object) -> list[State]:
    return _with_their_tournaments(Meeting.objects.filter(**which), "divisions", 0)


def _of_seasons(**which: object) -> list[State]:
    return _with_their_tournaments(Season.objects.filter(**which), "tournaments", LIVE_IDS_BELOW)


def _with_their_tournaments(
    rows: QuerySet[Meeting] | QuerySet[Season], relation: str, ids_below: int
) -> list[State]:
    """Each version and stamp takes in its tournaments', all read in one statement."""
    parts = (f"{relation}__{name}" for name in ("pk", "version", "stamp"))
    found = rows.order_by("pk", f"{relation}__pk").values_list(*_COLUMNS, *parts)
    states = []
    for own, joined in groupby(found, key=lambda row: row[:-3]):
        pk, version, stamp, is_private, slug = own
        tournaments = [row[-3:] for row in joined if row[-3]]
        version += sum(row[1] for row in tournaments)
        stamp = hash((stamp, *(row[2] for row in tournaments)))
        ids = frozenset(row[0] for row in tournaments)
        states.append(State(ids_below - pk, version, stamp, is_private, slug, ids))
    return states


def _read_by_slug(slug: str, kind: str) -> State | None:
    read = {"t": _of_tournaments, "m": _of_meetings, "s": _of_seasons}[kind]
    return next(iter(read(slug=slug)), None)


class Directory:
    """Finds a state by slug: afresh while it is calm, and from one shared read in a rush."""

    WINDOW_SECONDS = 0.5
    FRESH_READS = 10
    # Reads would pile up without end while the database is away.
    MOST_UNFINISHED = 200

    def __init__(self, render_thread: RenderThread) -> None:
        self._render_thread = render_thread
        self._reads: dict[tuple[str, str], asyncio.Future[State | None]] = {}
        self._unfinished: set[asyncio.Future[State | None]] = set()
        self._window_ends = 0.0
        self._asked = 0

    def forget(self) -> None:
        """Something was saved, so reads made until now may not be shared any longer."""
        self._reads.clear()

    async def find(self, slug: str, kind: str = "t") -> State | None:
        key = (slug, kind)
        if (now := time.monotonic()) >= self._window_ends:
            self._window_ends = now + self.WINDOW_SECONDS
            self._asked = 0
            self.forget()
        self._asked += 1
        if self._asked <= self.FRESH_READS or key not in self._reads:
            if len(self._unfinished) >= self.MOST_UNFINISHED:
                raise Unavailable
            read = self._reads[key] = self._render_thread.run(_read_by_slug, *key)
            self._unfinished.add(read)
            read.add_done_callback(self._unfinished.discard)
        return await asyncio.shield(self._reads[key])
