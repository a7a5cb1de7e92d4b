"""uvicorn's HTTP connection, with what live streams and a crowded hall need from it."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .http import Wire
from .open_files import most_kept_alive

HEAD_SECONDS = 30
LARGEST_HEAD = 64 * 1024


class Connection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wire = Wire(transport, self.loop.create_future())
        self._head_timer: asyncio.TimerHandle | None = None
        self._expect_head()
        if len(self.connections) > most_kept_alive():
            self.retire(within=0)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_expecting_head()
        if not self._wire.lost.done():
            self._wire.lost.set_result(None)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_timer:
            self._head_size += len(data)
            if self._head_size > LARGEST_HEAD:
                self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["state"]["line"] = self._wire
        self._expect_head()

    def on_headers_complete(self) -> None:
        self._stop_expecting_head()
        super().on_headers_complete()

    def shutdown(self) -> None:
        """Only a write that has fully arrived is worth waiting for. A stream would never end."""
        cycle = self.cycle
        is_busy = cycle is not None and not cycle.response_complete
        if is_busy and (cycle.scope["method"] == "GET" or cycle.more_body):
            self.transport.abort()
        else:
            super().shutdown()

    def _expect_head(self) -> None:
        if self._head_timer is None:
            self._head_size = 0
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.abort)

    def _stop_expecting_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
