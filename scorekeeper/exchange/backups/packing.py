"""The zip that a backup is, and the checks that the database in it must pass."""

import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid

DATABASE_INSIDE = "crokinole-scorekeeper.sqlite3"

# SQLite's errors that say nothing about what a file holds.
_CIRCUMSTANCES = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOMEM", "PERM", "READONLY")
_UNREADABLE = ("SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError)


class NotABackup(Invalid):
    def __init__(self) -> None:
        super().__init__(_("That is not a backup, or it is damaged. Nothing was changed."))


def pack(database: Path, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(database, DATABASE_INSIDE)
    path.chmod(0o600)  # It holds password hashes and scoring links.
    try:
        with zipfile.ZipFile(path) as packed:
            is_whole = packed.testzip() is None
    except _BAD_ZIP:
        is_whole = False
    if not is_whole:
        raise OSError(_("What was written to the disk does not read back the same"))


def unpack(path: Path, folder: Path) -> Path:
    """The database from a backup, once it has passed its checks."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as packed:
                if packed.getinfo(DATABASE_INSIDE).file_size > shutil.disk_usage(folder).free:
                    raise Invalid(_("There is not enough room on the disk to unpack that backup."))
                database = Path(packed.extract(DATABASE_INSIDE, folder))
        except _BAD_ZIP as error:
            raise NotABackup from error
    if damage_in(database) or not _is_ours(database):
        raise NotABackup
    return database


def damage_in(path: Path) -> str:
    """The first fault in an SQLite file that would stop it from being restored, or ""."""
    try:
        with closing(sqlite3.connect(path, timeout=20)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return " ".join(verdict.split())
            if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
                return f"a row of {orphan[0]} refers to one that is missing"
            # Text that is not UTF-8 passes both of SQLite's checks.
            tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB ?"
            for (table,) in database.execute(tables, ["scorekeeper_*"]).fetchall():
                rows = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
                while rows.fetchmany(1000):
                    pass
    except UnicodeDecodeError:  # In SQLite's own report of the fault.
        return "unreadable text"
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        # Python would quote the text that it cannot decode, which may be private.
        return str(error).partition(" with text ")[0]
    return ""


def is_damage(error: sqlite3.Error) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return name in _UNREADABLE or not name.removeprefix("SQLITE_").startswith(_CIRCUMSTANCES)


def _is_ours(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        try:
            ours = "SELECT 1 FROM django_migrations WHERE app = 'scorekeeper'"
            return database.execute(ours).fetchone() is not None
        except sqlite3.OperationalError:
            return False
