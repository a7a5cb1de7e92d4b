"""The few facts about a tournament that say whether its screens, or who may see them, changed."""

import asyncio
import time
from collections.abc import Collection
from typing import NamedTuple

from ..models import Tournament
from .render_thread import RenderThread, Unavailable


class State(NamedTuple):
    id: int
    version: int
    stamp: int
    is_private: bool
    slug: str

    def has_same_rights(self, other: "State") -> bool:
        return (self.stamp, self.is_private) == (other.stamp, other.is_private)


def read_states(tournament_ids: Collection[int]) -> dict[int, State]:
    rows = Tournament.objects.filter(pk__in=tournament_ids).order_by().values_list(*State._fields)
    return {row[0]: State(*row) for row in rows}


def _read_by_slug(slug: str) -> State | None:
    rows = Tournament.objects.filter(slug=slug).order_by().values_list(*State._fields)
    return next((State(*row) for row in rows), None)


class Directory:
    """Finds a tournament by slug: afresh while it is calm, and from one shared read in a rush."""

    WINDOW_SECONDS = 0.5
    FRESH_READS = 10
    # Reads would pile up without end while the database is away.
    MOST_UNFINISHED = 200

    def __init__(self, render_thread: RenderThread) -> None:
        self._render_thread = render_thread
        self._reads: dict[str, asyncio.Future[State | None]] = {}
        self._unfinished: set[asyncio.Future[State | None]] = set()
        self._window_ends = 0.0
        self._asked = 0

    def forget(self) -> None:
        """Something was saved, so reads made until now may not be shared any longer."""
        self._reads.clear()

    async def find(self, slug: str) -> State | None:
        if (now := time.monotonic()) >= self._window_ends:
            self._window_ends = now + self.WINDOW_SECONDS
            self._asked = 0
            self.forget()
        self._asked += 1
        if self._asked <= self.FRESH_READS or slug not in self._reads:
            if len(self._unfinished) >= self.MOST_UNFINISHED:
                raise Unavailable
            read = self._reads[slug] = self._render_thread.run(_read_by_slug, slug)
            self._unfinished.add(read)
            read.add_done_callback(self._unfinished.discard)
        return await asyncio.shield(self._reads[slug])
