"""The whole installation as one file, and the automatic backups.

A backup is a zip that holds one SQLite database, whichever database it was taken from. The zip's
checksum shows any damage, and an old backup can be migrated like any database before it is read.
"""

import logging
import os
import shutil
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Player, Tournament
from ..rules.refusals import Conflict, Invalid, Refusal
from ..services.accounts import setup_secret
from ..services.change import writing
from .side_database import copy_rows, migrate, side_database

KEPT = {"auto": 24, "daily": 30, "before-migration": 5, "before-restore": 5}
_INSIDE = "crokinole-scorekeeper.sqlite3"

logger = logging.getLogger(__name__)


def back_up(path: Path) -> None:
    """Safe during play: it holds one moment, and makes no writer wait. No half file is left."""
    with _scratch(path.parent) as folder:
        copy, packed = folder / _INSIDE, folder / "backup.zip"
        _copy_sqlite(copy) if connection.vendor == "sqlite" else _copy_postgresql(copy)
        with packed.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(copy, _INSIDE)
            file.flush()
            os.fsync(file.fileno())
        packed.chmod(0o600)  # It holds password hashes and scoring links.
        packed.replace(path)


def backup_bytes() -> bytes:
    with _scratch(settings.DATA_DIR) as folder:
        back_up(folder / "backup.zip")
        return (folder / "backup.zip").read_bytes()


def _copy_sqlite(path: Path) -> None:
    with (
        closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as live,
        closing(sqlite3.connect(path)) as copy,
    ):
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _copy_postgresql(path: Path) -> None:
    with side_database(path) as side:
        migrate(side)
        is_outermost = not connection.in_atomic_block
        with transaction.atomic(), transaction.atomic(using=side.alias):
            if is_outermost:
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_rows(connection.alias, side.alias)


def restore(path: Path, *, overwrite: bool = False) -> Path | None:
    """All or nothing. Whatever it overwrites is first backed up, to the path that it returns."""
    with _scratch(settings.DATA_DIR) as folder, side_database(_unpacked(path, folder)) as side:
        try:
            migrate(side)
        except DatabaseError as error:
            raise _damaged() from error
        if _has_data() and not overwrite:
            raise Conflict(_("This database is not empty. To replace all of it, add --overwrite."))
        kept = _back_up_in_turn("before-restore") if _has_data() else None
        try:
            with writing():
                copy_rows(side.alias, connection.alias)
        except DatabaseError as error:
            raise _damaged() from error
        return kept


def _has_data() -> bool:
    return Tournament.objects.exists() or Player.objects.exists() or setup_secret() is None


def _unpacked(path: Path, folder: Path) -> Path:
    copy = folder / _INSIDE
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if archive.getinfo(_INSIDE).file_size > shutil.disk_usage(folder).free:
                    raise Invalid(_("There is not enough room on the disk to unpack that backup."))
                archive.extract(_INSIDE, folder)
            with closing(sqlite3.connect(copy)) as database:
                is_sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                ours = "SELECT name FROM django_migrations WHERE app = 'scorekeeper'"
                is_ours = database.execute(ours).fetchone()
        except Refusal:
            raise
        except Exception as error:  # The zip, zlib and SQLite layers each fail in many ways.
            raise _damaged() from error
    if not (is_sound and is_ours):
        raise _damaged()
    return copy


def _damaged() -> Invalid:
    return Invalid(_("That is not a backup, or it is damaged. Nothing was changed."))


def back_up_before_migration() -> Path | None:
    """On SQLite, unless the database is new."""
    if connection.vendor != "sqlite":
        return None
    applied = MigrationRecorder(connection).applied_migrations()
    is_new = not any(app == "scorekeeper" for app, _name in applied)
    return None if is_new else _back_up_in_turn("before-migration")


def back_up_if_changed() -> Path | None:
    """On SQLite, if an event has changed since the last automatic backup. It never raises."""
    if connection.vendor != "sqlite":
        return None
    try:
        events = list(Tournament.objects.order_by("pk").values_list("pk", "version", "stamp"))
        state, marker = repr(events), _folder() / "last-state"
        if not events or (marker.exists() and marker.read_text() == state):
            return None
        path = _back_up_in_turn("auto")
        shutil.copy(path, _folder() / f"daily-{timezone.now():%Y%m%d}.zip")
        _rotate("daily")
        marker.write_text(state)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        logger.warning("The automatic backup failed: %s", error)
        return None
    return path


def _back_up_in_turn(kind: str) -> Path:
    path = _folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    back_up(path)
    _rotate(kind)
    return path


def _rotate(kind: str) -> None:
    for old in sorted(_folder().glob(f"{kind}-[0-9]*.zip"))[: -KEPT[kind]]:
        old.unlink(missing_ok=True)


def _folder() -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=parent) as name:
        yield Path(name)
