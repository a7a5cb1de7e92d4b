"""Sends one view of a tournament to all of its viewers.

Nothing is queued for anyone. A viewer whose connection is backed up is passed over, and is sent
the whole present layout once it has cleared.
"""

import asyncio
import time
from dataclasses import dataclass

from .admission import Claim
from .frames import GZIP_OPENING, HEARTBEAT, Frame
from .snapshots import Snapshot
from .writes import Writes

HEARTBEAT_SECONDS = 4
STALLED_SECONDS = 120
UNUSED_SECONDS = 20
# Any save goes first after each batch of viewers, until the round has lasted this long.
_BATCH = 50
_GIVING_WAY_SECONDS = 0.25


@dataclass(eq=False, slots=True)
class Viewer:
    transport: asyncio.Transport
    claim: Claim
    takes_gzip: bool
    serial: int | None = None
    stalled_since: float | None = None

    def send(self, frame: Frame) -> bool:
        if self.transport.is_closing():
            return False
        if self.transport.get_write_buffer_size():
            self.stalled_since = self.stalled_since or time.monotonic()
            if time.monotonic() - self.stalled_since > STALLED_SECONDS:
                self.hang_up()
            return False
        self.stalled_since = None
        self.transport.write(frame.gzipped if self.takes_gzip else frame.plain)
        return True

    def hang_up(self) -> None:
        self.transport.abort()


class Channel:
    def __init__(self, writes: Writes) -> None:
        self._writes = writes
        self.viewers: set[Viewer] = set()
        self.snapshot: Snapshot | None = None
        self.failure: Exception | None = None
        self._used_at = self._sent_at = time.monotonic()
        self._is_anyone_behind = False
        self._is_round_due = False
        self._rounds: asyncio.Task[None] | None = None

    @property
    def is_unused(self) -> bool:
        return not self.viewers and time.monotonic() - self._used_at > UNUSED_SECONDS

    def keep(self) -> None:
        self._used_at = time.monotonic()

    def join(self, viewer: Viewer, snapshot: Snapshot) -> None:
        frame = snapshot.layout
        viewer.transport.write(GZIP_OPENING + frame.gzipped if viewer.takes_gzip else frame.plain)
        viewer.serial = snapshot.serial
        self.viewers.add(viewer)

    def show(self, snapshot: Snapshot) -> None:
        is_new = self.snapshot is None or snapshot.serial != self.snapshot.serial
        self.snapshot, self.failure = snapshot, None
        if is_new and self.viewers:
            self._go_round()

    def fail(self, failure: Exception) -> None:
        self.snapshot, self.failure = None, failure
        for viewer in list(self.viewers):
            viewer.hang_up()

    def tick(self) -> None:
        if self.viewers and (self._is_anyone_behind or self._is_heartbeat_due):
            self._go_round()

    @property
    def _is_heartbeat_due(self) -> bool:
        return time.monotonic() - self._sent_at >= HEARTBEAT_SECONDS

    def _go_round(self) -> None:
        self._is_round_due = True
        if self._rounds is None or self._rounds.done():
            self._rounds = asyncio.create_task(self._send_rounds())

    async def _send_rounds(self) -> None:
        while self._is_round_due:
            self._is_round_due = self._is_anyone_behind = False
            if with_heartbeat := self._is_heartbeat_due:
                self._sent_at = time.monotonic()
            viewers = list(self.viewers)
            # A rush would outlast the wait.
            give_way_until = time.monotonic() + (0 if self._writes.is_rush else _GIVING_WAY_SECONDS)
            for start in range(0, len(viewers), _BATCH):
                if start:
                    await self._writes.give_way(give_way_until - time.monotonic())
                self._send(viewers[start : start + _BATCH], with_heartbeat)

    def _send(self, viewers: list[Viewer], with_heartbeat: bool) -> None:
        if (snapshot := self.snapshot) is None:
            return
        for viewer in viewers:
            if viewer.serial == snapshot.serial:
                if with_heartbeat:
                    viewer.send(HEARTBEAT)
                continue
            patch = snapshot.patch if viewer.serial == snapshot.serial - 1 else None
            if viewer.send(patch or snapshot.layout):
                viewer.serial = snapshot.serial
            else:
                self._is_anyone_behind = True
