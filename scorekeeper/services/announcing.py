"""Says that a tournament has a new version, once that is committed. It knows nothing of streams."""

from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

# On PostgreSQL other processes hear too, with the payload "<tournament id>:<version>".
CHANNEL = "scorekeeper_versions"

Listener = Callable[[int, int], None]
listeners: list[Listener] = []


def announce(tournament_id: int, version: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{tournament_id}:{version}"])
    for listener in listeners:
        transaction.on_commit(partial(listener, tournament_id, version), robust=True)
