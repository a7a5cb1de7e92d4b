"""Puts a backup in place of what the database holds: all of it, or nothing."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from ...models import Player, Tournament
from ...rules.refusals import Conflict
from ...services.accounts.organizers import setup_secret
from ...services.change import writing
from ..scratch import put_in_place, scratch_folder
from . import health
from .making import back_up_in_turn
from .packing import NotABackup, unpack
from .salvage import Newer, newer_events
from .side_database import copy_rows, migrate, side_database


def restore(path: Path, *, overwrite: bool = False) -> Path | None:
    """Whatever it overwrites is first backed up, to the path that it returns."""
    with scratch_folder(settings.DATA_DIR) as folder, side_database(unpack(path, folder)) as side:
        with _blaming_the_backup():
            migrate(side)
        if has_data() and not overwrite:
            raise Conflict(_("This database is not empty. To replace all of it, add --overwrite."))
        kept = back_up_in_turn("before-restore") if has_data() else None
        with _blaming_the_backup(), writing():
            copy_rows(side.alias, connection.alias)
            _skip_match_ids(connections[connection.alias])
        return kept


class Rescue(NamedTuple):
    damaged_files: Path
    newer: list[Newer]


def replace_damaged(path: Path, *, reads_newer: bool = False) -> Rescue:
    """For SQLite. The damaged files are moved into a new folder.

    The backup's sessions come with it, so tablets that were scoring then need no new scan.
    """
    live = Path(connection.settings_dict["NAME"])
    with scratch_folder(live.parent) as folder, ExitStack() as stack:
        database = unpack(path, folder)
        try:
            stack.enter_context(_server_lock())
        except Timeout:
            raise Conflict(_("The server is still running. Stop it, and try again.")) from None
        with side_database(database) as side:
            with _blaming_the_backup():
                migrate(side)
                _skip_match_ids(side)
            newer = newer_events(side.alias) if reads_newer else []
        connections.close_all()
        prefix = f"damaged-{timezone.now():%Y%m%d-%H%M}-"
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=live.parent))
        # A write-ahead log left behind would be played into the restored database.
        for suffix in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                live.with_name(live.name + suffix).rename(aside / (live.name + suffix))
        put_in_place(database, live)
    health.forget_damage()
    return Rescue(aside, newer)


@contextmanager
def server_running() -> Iterator[None]:
    """Held by `serve`, which would otherwise go on writing to a file that was set aside."""
    with ExitStack() as stack:
        with suppress(Timeout):
            stack.enter_context(_server_lock())
        yield


def is_server_running() -> bool:
    with suppress(Timeout), _server_lock():
        return False
    return True


def has_data() -> bool:
    return Tournament.objects.exists() or Player.objects.exists() or setup_secret() is None


def _skip_match_ids(database: BaseDatabaseWrapper) -> None:
    """A tablet may hold a round for a match that was drawn after the backup, so no other match may
    get that id. The gap is random, since one backup can be restored twice."""
    gap, table = 100_000 + secrets.randbelow(900_000), "scorekeeper_match"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            sequence = "pg_get_serial_sequence(%s, 'id')"
            cursor.execute(
                f"SELECT setval({sequence}, nextval({sequence}) + %s)", [table, table, gap]
            )
            return
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [gap, table])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, gap])


def _server_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "server.lock", blocking=False)


@contextmanager
def _blaming_the_backup() -> Iterator[None]:
    """But not for a full disk or a lost connection."""
    try:
        yield
    except DatabaseError as error:
        is_missing_a_part = str(error).startswith("no such ")
        if isinstance(error, OperationalError) and not is_missing_a_part:
            raise
        raise NotABackup from error
