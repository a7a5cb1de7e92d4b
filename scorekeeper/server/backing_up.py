"""The automatic backups of a running server, on a thread of their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from ..exchange.backups import back_up_if_changed

BACKUP_SECONDS = 5 * 60


@contextmanager
def backing_up(every: float = BACKUP_SECONDS) -> Iterator[None]:
    """Only on SQLite. A backup that is under way at the end is allowed to finish."""
    stopping = threading.Event()

    def keep_backing_up() -> None:
        while connection.vendor == "sqlite" and not stopping.wait(every):
            back_up_if_changed()
            connection.close()

    thread = threading.Thread(target=keep_backing_up, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
