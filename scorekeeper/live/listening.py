"""Hears from PostgreSQL what other workers and servers have saved."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from ..services.announcing import CHANNEL, Listener

RETRY_SECONDS = 0.5
PING_SECONDS = 10

logger = logging.getLogger(__name__)


class PostgresListener(threading.Thread):
    """Calls `on_connect` whenever it starts to listen, since anything before then was missed."""

    def __init__(
        self, address: dict[str, Any], on_version: Listener, on_connect: Callable[[], None]
    ) -> None:
        super().__init__(name="listening", daemon=True)
        self._address = {**address, "application_name": "scorekeeper listener"}
        self._on_version = on_version
        self._on_connect = on_connect
        self._stopping = threading.Event()
        self._was_cut_off = False

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except psycopg.Error as error:
                if not self._was_cut_off:
                    logger.warning("Lost PostgreSQL, and will keep trying: %s", error)
                self._was_cut_off = True
                self._stopping.wait(RETRY_SECONDS)

    def _listen(self) -> None:
        # A connection of its own, outside the pool: LISTEN lasts only as long as its session.
        with psycopg.connect(**self._address, autocommit=True) as database:
            database.execute(f"LISTEN {CHANNEL}")
            if self._was_cut_off:
                self._was_cut_off = False
                logger.warning("PostgreSQL is back.")
                # Left to itself, the pool would pause for longer at each dead connection.
                if pool := getattr(connection, "pool", None):
                    pool.check()
            self._on_connect()
            while not self._stopping.is_set():
                for notice in database.notifies(timeout=PING_SECONDS):
                    with suppress(ValueError):
                        tournament_id, version = notice.payload.split(":")
                        self._on_version(int(tournament_id), int(version))
                database.execute("SELECT 1")
