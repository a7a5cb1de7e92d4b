"""Takes a backup. None is kept, and none is removed for it, until it has passed its checks."""

import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from ...models import Meeting, Tournament
from ...queries.consistent import consistent_read
from ...rules.refusals import Refusal
from ..scratch import put_in_place, scratch_folder
from . import health, rotation
from .packing import DATABASE_INSIDE, damage_in, is_damage, pack
from .side_database import copy_rows, migrate, side_database

logger = logging.getLogger(__name__)


class BackupFailed(Refusal):
    status = 507

    def __init__(self, reason: object) -> None:
        self.reason = str(reason).rstrip(".")
        message = _("The backup could not be written: %(reason)s. Check that the disk is not full.")
        super().__init__(message % {"reason": self.reason})


def back_up(path: Path) -> None:
    """Safe during play: it holds one moment, and makes no writer wait. No half file is left."""
    with scratch_folder(path.parent) as folder:
        copy, packed = folder / DATABASE_INSIDE, folder / "backup.zip"
        try:
            _copy_sqlite(copy) if connection.vendor == "sqlite" else _copy_postgresql(copy)
            pack(copy, packed)
            put_in_place(packed, path)
        except (OSError, sqlite3.Error) as error:
            raise BackupFailed(getattr(error, "strerror", None) or error) from error


def backup_bytes() -> bytes:
    with scratch_folder(settings.DATA_DIR) as folder:
        back_up(folder / "backup.zip")
        return (folder / "backup.zip").read_bytes()


def back_up_in_turn(kind: str) -> Path:
    path = rotation.next_path(kind)
    back_up(path)
    rotation.rotate(kind)
    return path


def back_up_before_migration() -> Path | None:
    """On SQLite, unless the database is new."""
    if connection.vendor != "sqlite":
        return None
    applied = MigrationRecorder(connection).applied_migrations()
    is_new = not any(app == "scorekeeper" for app, _name in applied)
    return None if is_new else back_up_in_turn("before-migration")


def back_up_if_changed() -> Path | None:
    """On SQLite, if an event has changed since the last automatic backup. It never raises."""
    if connection.vendor != "sqlite":
        return None
    try:
        path = _back_up_if_changed()
    except health.DatabaseDamaged as refusal:
        logger.error("%s", refusal)
        return None
    except (BackupFailed, OSError, DatabaseError) as error:
        reason = error.reason if isinstance(error, BackupFailed) else str(error)
        logger.error("The automatic backup failed: %s", reason)
        health.note_backup_failure(reason)
        return None
    health.note_backup_failure("")
    return path


def _back_up_if_changed() -> Path | None:
    # A disk can fail while nobody is scoring.
    _refuse_damage()
    # Visitors' games call for no backup, so they cannot push an event's out of the rotation.
    events = list(
        Tournament.objects.exclude(owner=None).order_by("pk").values_list("pk", "version", "stamp")
    )
    events += Meeting.objects.order_by("pk").values_list("pk", "version", "stamp")
    state, marker = repr(events).encode(), rotation.folder() / "last-state"
    if not events or (rotation.stored("auto") and marker.exists() and marker.read_bytes() == state):
        return None
    path = back_up_in_turn("auto")
    with scratch_folder(path.parent) as folder:
        copy = Path(shutil.copy(path, folder))
        put_in_place(copy, path.with_name(path.name.replace("auto", "daily", 1)))
    rotation.rotate("daily")
    marker.write_bytes(state)
    return path


def _refuse_damage() -> None:
    if damage := health.check_database():
        raise health.DatabaseDamaged(damage)


def _copy_sqlite(path: Path) -> None:
    try:
        with (
            closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as live,
            closing(sqlite3.connect(path)) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        fault = damage_in(path)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        fault = str(error)
    if fault:
        _refuse_damage()
        raise BackupFailed(fault)


def _copy_postgresql(path: Path) -> None:
    try:
        with side_database(path) as side:
            migrate(side)
            with consistent_read(), transaction.atomic(using=side.alias):
                copy_rows(connection.alias, side.alias)
    except DatabaseError as error:
        if isinstance(error.__cause__, sqlite3.Error):
            raise BackupFailed(error) from error
        raise
    if fault := damage_in(path):
        raise BackupFailed(fault)
