"""The automatic backups of a running server, on a thread of their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from ..exchange.backups.making import back_up_if_changed
from .background import in_background

BACKUP_SECONDS = 5 * 60
FIRST_BACKUP_SECONDS = 30


@contextmanager
def backing_up() -> Iterator[None]:
    """Only on SQLite. A last one is made at the end, so that the night's last rounds are in it."""
    with in_background("backups", _keep_backing_up, is_waited_for=True):
        yield
    back_up_if_changed()


def _keep_backing_up(stopping: threading.Event) -> None:
    # The first comes soon, in case the last server had no time for one as it was closed.
    seconds = min(FIRST_BACKUP_SECONDS, BACKUP_SECONDS)
    while connection.vendor == "sqlite" and not stopping.wait(seconds):
        seconds = BACKUP_SECONDS
        back_up_if_changed()
        connection.close()
