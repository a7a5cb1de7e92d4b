"""The writes that this process has in hand, so that frames can give way to them.

Frames and saves share one interpreter, and a referee is waiting for each save. Every wait here
has a limit, so no write can stop the frames.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# So many at once make a rush, as when every board saves at the horn. It lasts until none is left.
RUSH = 10


class Writes:
    def __init__(self) -> None:
        self.is_rush = False
        self._count = 0
        self._all_done = asyncio.Event()

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self._count += 1
        self._all_done.clear()
        self.is_rush |= self._count >= RUSH
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self.is_rush = False
                self._all_done.set()

    async def give_way(self, most_seconds: float) -> None:
        """The event loop gets a turn even when there is nothing to wait for."""
        await asyncio.sleep(0)
        if self._count and most_seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(most_seconds):
                    await self._all_done.wait()
