"""Cuts a request off in time. httpx limits only each read, so an answer could drip for ever."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_LOOKS_EVERY_SECONDS = 0.5


class Deadline:
    """For one client, which makes one request at a time."""

    def __init__(self) -> None:
        self._socket: socket.socket | None = None
        self._ends_at = 0.0

    def trace(self, event: str, info: dict[str, Any]) -> None:
        """The request's "trace" extension. Later requests may use the same connection."""
        if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            self._socket = info["return_value"].get_extra_info("socket")

    @property
    def has_passed(self) -> bool:
        return time.monotonic() > self._ends_at

    def restart(self, seconds: float) -> None:
        self._ends_at = time.monotonic() + seconds

    def extend(self, seconds: float) -> None:
        self._ends_at += seconds

    @contextmanager
    def running(self, seconds: float) -> Iterator[None]:
        self.restart(seconds)
        done = threading.Event()
        threading.Thread(target=self._watch, args=[done], name="deadline", daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _watch(self, done: threading.Event) -> None:
        while not done.wait(_LOOKS_EVERY_SECONDS):
            if self.has_passed and self._socket:
                with suppress(OSError):  # Beneath TLS, whose state belongs to the other thread.
                    socket.socket.shutdown(self._socket, socket.SHUT_RDWR)
