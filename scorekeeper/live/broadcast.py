"""Keeps the channels of one tournament current.

Each pass reads the tournament's state, cuts off whoever may no longer watch, and draws the
channels that anyone wants. An isolated change starts a pass at once; a burst is merged.
"""

import asyncio
import logging
import time
from collections.abc import Mapping

from django.db import InterfaceError, OperationalError

from ..queries.event import loading_once
from .admission import refused
from .channel import Channel
from .parts import Screen
from .render_thread import RenderThread, Unavailable
from .snapshots import NoSuchScreen, View, draw
from .states import State, read_states
from .writes import Writes

FRAME_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 1
# How long a pass waits for saves to finish.
SAVE_SECONDS, RUSH_SECONDS = 0.05, 2
RETRY_SECONDS = 1
OUTAGE = (OperationalError, InterfaceError)

logger = logging.getLogger(__name__)


class Broadcast:
    def __init__(
        self,
        state: State,
        screens: Mapping[str, Screen],
        render_thread: RenderThread,
        writes: Writes,
    ) -> None:
        self.state = state
        self.channels: dict[View, Channel] = {}
        self._screens = screens
        self._render_thread = render_thread
        self._writes = writes
        self._asked: set[View] = set()
        self._is_failing = False
        self._due = asyncio.Event()
        self._next_pass = asyncio.Event()
        self._passes = asyncio.create_task(self._run())

    def refresh(self) -> None:
        self._due.set()

    async def channel(self, view: View, found: State) -> Channel:
        """The view's channel, drawn no earlier than `found` unless it has a failure instead."""
        channel = self.channels.get(view) or self.channels.setdefault(view, Channel(self._writes))
        channel.keep()
        is_known = found == self.state or found.version < self.state.version
        if not (is_known and channel.snapshot and channel.snapshot.state == self.state):
            self._asked.add(view)
            self.refresh()
            await self._next_pass.wait()
            if self._is_failing:
                raise Unavailable
            if channel.failure and self.channels.get(view) is channel:
                del self.channels[view]
        return channel

    def tick(self) -> None:
        for view, channel in list(self.channels.items()):
            if channel.is_unused and view not in self._asked:
                del self.channels[view]
            elif not self._is_failing:
                # With no heartbeat, pages say that they are stale.
                channel.tick()

    def close(self) -> None:
        self._passes.cancel()
        self._is_failing = True
        self._next_pass.set()

    async def _run(self) -> None:
        while True:
            await self._due.wait()
            await self._writes.give_way(SAVE_SECONDS)
            is_in_a_rush = self._writes.is_rush
            self._due.clear()
            this_pass, self._next_pass = self._next_pass, asyncio.Event()
            asked, self._asked = self._asked, set()
            began = time.monotonic()
            version = self.state.version
            try:
                await self._make_pass(asked)
                self._is_failing = False
            except Exception as error:
                if not self._is_failing:
                    is_bug = not isinstance(error, OUTAGE)
                    logger.error("Live screens are held up: %s", error, exc_info=is_bug)
                self._is_failing = True
                self.refresh()
            finally:
                this_pass.set()
            if self._is_failing:
                await asyncio.sleep(RETRY_SECONDS)
            elif self.state.version != version:
                # A slow pass means a busy server, where saves matter more than frames.
                took = time.monotonic() - began
                await asyncio.sleep(max(FRAME_SECONDS - took, min(took, LONGEST_PAUSE_SECONDS)))
                if is_in_a_rush and self._writes.is_rush:
                    # What was saved before the rush is out. More frames would only prolong it.
                    await self._writes.give_way(RUSH_SECONDS)

    async def _make_pass(self, asked: set[View]) -> None:
        state = (await self._render_thread.run(read_states, [self.state.id])).get(self.state.id)
        if state is None:
            for channel in self.channels.values():
                channel.fail(NoSuchScreen())
            return
        before, self.state = self.state, state
        if state.slug != before.slug:
            # They asked for an address, which now belongs to another copy of the event.
            for channel in self.channels.values():
                for viewer in list(channel.viewers):
                    viewer.hang_up()
        if self._is_failing or not state.has_same_rights(before):
            await self._cut_off_the_unwelcome()
        stale = [
            (view, channel)
            for view, channel in self.channels.items()
            if (channel.viewers or view in asked)
            and not (channel.snapshot and channel.snapshot.state == state)
        ]
        if stale:
            stale.sort(key=lambda pair: -len(pair[1].viewers))
            await self._render_thread.run(self._draw, stale, state, asyncio.get_running_loop())

    async def _cut_off_the_unwelcome(self) -> None:
        viewers = [viewer for channel in self.channels.values() for viewer in channel.viewers]
        unwelcome = await refused(
            self._render_thread, self.state, {viewer.claim for viewer in viewers}
        )
        for viewer in viewers:
            if viewer.claim in unwelcome:
                viewer.hang_up()

    @loading_once()
    def _draw(
        self, stale: list[tuple[View, Channel]], state: State, loop: asyncio.AbstractEventLoop
    ) -> None:
        """Runs in the studio. Each picture goes out as soon as it is ready."""
        for view, channel in stale:
            try:
                snapshot = draw(self._screens[view.screen], view, state, channel.snapshot)
            except OUTAGE:
                raise
            except NoSuchScreen as failure:
                loop.call_soon_threadsafe(channel.fail, failure)
            except Exception:
                logger.exception("The live screen %r could not be drawn.", view.screen)
                loop.call_soon_threadsafe(channel.fail, Unavailable())
            else:
                loop.call_soon_threadsafe(channel.show, snapshot)
