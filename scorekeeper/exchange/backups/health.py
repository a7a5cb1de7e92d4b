"""What is wrong with an SQLite database or its backups.

None of it is kept in that database. Damage is also noted in a file, so that a running server hears
of what a command found.
"""

import json
import shlex
import sqlite3
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from ...rules.refusals import Conflict
from . import rotation
from .packing import damage_in


@dataclass(frozen=True)
class Damage:
    cause: str
    # The name of the newest good backup, or "" if there is none.
    backup: str

    def __str__(self) -> str:
        found = _("The database is damaged (%(cause)s).") % {"cause": self.cause}
        if not self.backup:
            advice = _("There is no good backup in %(folder)s. To restore one from elsewhere, run:")
            return f"{found} {advice % {'folder': rotation.folder()}}\n  {restore_command('FILE')}"
        advice = _("The newest good backup is %(name)s. To restore it, stop the server and run:")
        command = restore_command(rotation.folder() / self.backup)
        return f"{found} {advice % {'name': self.backup}}\n  {command}"


class DatabaseDamaged(Conflict):
    def __init__(self, damage: Damage) -> None:
        super().__init__(str(damage))


_damage: Damage | None = None
_backup_failure = ""


def known_damage() -> Damage | None:
    """It reads no database."""
    if _damage is None and connection.vendor == "sqlite":
        with suppress(OSError, ValueError, TypeError):
            return Damage(**json.loads(_note().read_bytes()))
    return _damage


def backup_failure() -> str:
    """Why the last automatic backup failed, or "" if it did not."""
    return _backup_failure


def check_database() -> Damage | None:
    """Reads all of the database, and notes what it finds."""
    if connection.vendor != "sqlite":
        return None
    with connection.wrap_database_errors:
        cause = damage_in(Path(connection.settings_dict["NAME"]))
    if cause:
        return _note_damage(cause)
    forget_damage()
    return None


def notice_damage(error: BaseException) -> Damage | None:
    """For any error of a query. If it shows damage, that is noted."""
    cause = error.__cause__
    name = getattr(cause, "sqlite_errorname", "") if isinstance(cause, sqlite3.Error) else ""
    if not name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return None
    return known_damage() or _note_damage(str(cause))


def forget_damage() -> None:
    global _damage
    _damage = None
    with suppress(OSError):
        _note().unlink()


def note_backup_failure(reason: str) -> None:
    global _backup_failure
    _backup_failure = reason


def restore_command(backup: Path | str) -> str:
    program = "scorekeeper" if settings.ASSET_DIR == settings.PACKAGE_DIR else "python run.py"
    quoted = f'"{backup}"' if sys.platform == "win32" else shlex.quote(str(backup))
    return f"{program} restore {quoted} --overwrite --keep-newer"


def _note_damage(cause: str) -> Damage:
    global _damage
    backup = rotation.newest_good()
    _damage = damage = Damage(cause[:200], backup.name if backup else "")
    with suppress(OSError):
        _note().write_text(json.dumps(asdict(damage)))
    return damage


def _note() -> Path:
    return Path(settings.DATA_DIR) / "damage.json"
