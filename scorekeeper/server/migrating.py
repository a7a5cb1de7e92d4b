"""Brings the database up to date, safely when several processes start together."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_ADVISORY_LOCK = 0x63726F6B


def migrate_if_needed() -> None:
    if not is_behind():
        return
    with _only_migrator():
        if is_behind():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _try_postgresql() -> None:
    """The pool would wait for seconds, and then not say what was wrong."""
    if connection.vendor == "postgresql":
        import psycopg

        with connection.wrap_database_errors:
            psycopg.connect(**connection.get_connection_params()).close()


def is_behind() -> bool:
    _try_postgresql()
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _only_migrator() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
    else:
        with FileLock(settings.DATA_DIR / "migration.lock"):
            yield
