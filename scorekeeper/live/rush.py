"""Lets frames give way to a long queue of saves, as when every board saves at the horn.

Drawing and sending a frame takes the interpreter from referees who are waiting, and the frame
would be out of date before it arrived.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

WRITES_IN_A_RUSH = 10
LONGEST_WAIT_SECONDS = 2


class Rush:
    """It begins when enough writes are in hand at once, and ends when none is."""

    def __init__(self) -> None:
        self._writes = 0
        self._is_over = asyncio.Event()
        self._is_over.set()

    @contextmanager
    def counting_a_write(self) -> Iterator[None]:
        self._writes += 1
        if self._writes >= WRITES_IN_A_RUSH:
            self._is_over.clear()
        try:
            yield
        finally:
            self._writes -= 1
            if not self._writes:
                self._is_over.set()

    async def give_way(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await self._is_over.wait()
