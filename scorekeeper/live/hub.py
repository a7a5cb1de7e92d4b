"""Learns of new versions, and passes the word to the broadcast of whatever is watched.

Saves in this process are heard at once, and on PostgreSQL so are everyone else's. Versions are
also read at intervals: often on SQLite, where a command in another process cannot say that it
wrote, and seldom on PostgreSQL, in case a notification is lost.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress

from django.db import Error, connection

from ..services import announcing
from .broadcast import Broadcast
from .parts import Screen
from .render_thread import RenderThread
from .states import Directory, State, read_states
from .writes import Writes

TICK_SECONDS = 0.5
READ_SECONDS = {"sqlite": 0.2, "postgresql": 5.0}


class Hub:
    def __init__(self, screens: Mapping[str, Mapping[str, Screen]]) -> None:
        """`screens` are by `State.kind`, and then by name."""
        self.screens = screens
        self.render_thread = RenderThread()
        self.writes = Writes()
        self.directory = Directory(self.render_thread)
        self._broadcasts: dict[int, Broadcast] = {}

    def broadcast(self, state: State) -> Broadcast:
        if state.id not in self._broadcasts:
            self._broadcasts[state.id] = Broadcast(
                state, self.screens[state.kind], self.render_thread, self.writes
            )
        return self._broadcasts[state.id]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def from_any_thread(callback: Callable[..., None]) -> Callable[..., None]:
            def call(*arguments: int) -> None:
                # The loop may have closed a moment ago.
                with suppress(RuntimeError):
                    loop.call_soon_threadsafe(callback, *arguments)

            return call

        hear = from_any_thread(self._hear)
        with ExitStack() as at_the_end:
            at_the_end.callback(self._close)
            announcing.listeners.append(hear)
            at_the_end.callback(announcing.listeners.remove, hear)
            if connection.vendor == "postgresql":
                from .listening import PostgresListener

                address = connection.get_connection_params()
                listener = PostgresListener(address, hear, from_any_thread(self._refresh_all))
                listener.start()
                at_the_end.callback(listener.stop)
            for chore in (self._tick(), self._read_versions(READ_SECONDS[connection.vendor])):
                at_the_end.callback(asyncio.create_task(chore).cancel)
            yield

    def _hear(self, live_id: int, version: int) -> None:
        self.directory.forget()
        for broadcast in self._broadcasts.values():
            state = broadcast.state
            is_news = state.id == live_id and (state.kind != "t" or state.version != version)
            if is_news or live_id in state.tournaments:
                broadcast.refresh()

    def _refresh_all(self) -> None:
        for broadcast in self._broadcasts.values():
            broadcast.refresh()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for tournament_id, broadcast in list(self._broadcasts.items()):
                broadcast.tick()
                if not broadcast.channels:
                    self._broadcasts.pop(tournament_id).close()

    async def _read_versions(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            if not (watched := dict(self._broadcasts)):
                continue
            try:
                states = await self.render_thread.run(read_states, list(watched))
            except Error:
                # Each broadcast will meet the same fault, report it, and keep trying.
                states = {}
            for tournament_id, broadcast in watched.items():
                if states.get(tournament_id) != broadcast.state:
                    broadcast.refresh()

    def _close(self) -> None:
        for broadcast in self._broadcasts.values():
            broadcast.close()
        self.render_thread.close()
