"""The few facts about a tournament or a meeting that say whether its screens or rights changed."""

import asyncio
import time
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from ..models import Meeting, Tournament
from .render_thread import RenderThread, Unavailable


class State(NamedTuple):
    id: int
    version: int
    stamp: int
    is_private: bool
    slug: str
    # A meeting's id here is its `live_id`, and these are its tournaments.
    divisions: frozenset[int] = frozenset()

    @property
    def is_meeting(self) -> bool:
        return self.id < 0

    def has_same_rights(self, other: "State") -> bool:
        return (self.stamp, self.is_private) == (other.stamp, other.is_private)


_COLUMNS = State._fields[:-1]


def read_states(live_ids: Collection[int]) -> dict[int, State]:
    """An empty list of ids costs no query."""
    states = _of_tournaments(pk__in=[pk for pk in live_ids if pk > 0])
    states += _of_meetings(pk__in=[-pk for pk in live_ids if pk < 0])
    return {state.id: state for state in states}


def _of_tournaments(**which: object) -> list[State]:
    return [
        State(*row) for row in Tournament.objects.filter(**which).order_by().values_list(*_COLUMNS)
    ]


def _of_meetings(**which: object) -> list[State]:
    """Its version and stamp take in its divisions', all read in one statement."""
    rows = Meeting.objects.filter(**which).order_by("pk", "divisions")
    parts = ("divisions", "divisions__version", "divisions__stamp")
    states = []
    for own, joined in groupby(rows.values_list(*_COLUMNS, *parts), key=lambda row: row[:-3]):
        pk, version, stamp, is_private, slug = own
        divisions = [row[-3:] for row in joined if row[-3]]
        version += sum(row[1] for row in divisions)
        stamp = hash((stamp, *(row[2] for row in divisions)))
        ids = frozenset(row[0] for row in divisions)
        states.append(State(-pk, version, stamp, is_private, slug, ids))
    return states


def _read_by_slug(slug: str, is_meeting: bool) -> State | None:
    return next(iter(_of_meetings(slug=slug) if is_meeting else _of_tournaments(slug=slug)), None)


class Directory:
    """Finds a state by slug: afresh while it is calm, and from one shared read in a rush."""

    WINDOW_SECONDS = 0.5
    FRESH_READS = 10
    # Reads would pile up without end while the database is away.
    MOST_UNFINISHED = 200

    def __init__(self, render_thread: RenderThread) -> None:
        self._render_thread = render_thread
        self._reads: dict[tuple[str, bool], asyncio.Future[State | None]] = {}
        self._unfinished: set[asyncio.Future[State | None]] = set()
        self._window_ends = 0.0
        self._asked = 0

    def forget(self) -> None:
        """Something was saved, so reads made until now may not be shared any longer."""
        self._reads.clear()

    async def find(self, slug: str, *, is_meeting: bool = False) -> State | None:
        key = (slug, is_meeting)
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
