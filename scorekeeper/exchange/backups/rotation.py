"""The backups in the data folder.

A laptop's clock may be years out, in either direction. So each name ends in a serial number, as in
auto-20260314-193000-no57.zip, and only that decides which is newer. The time is there for people.
"""

import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from ...rules.refusals import Invalid
from ..scratch import scratch_folder
from .packing import NotABackup, unpack

KEPT = {"auto": 24, "daily": 30, "before-migration": 5, "before-restore": 5}

_NAME = re.compile(rf"({'|'.join(KEPT)})-([0-9]{{8}}[-0-9]*?)(?:-no([0-9]+))?\.zip")


class Backup(NamedTuple):
    """They sort from oldest to newest. The first release's have no number, and count as 0."""

    number: int
    time: str
    kind: str
    path: Path


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def stored(kind: str = "") -> list[Backup]:
    names = ((_NAME.fullmatch(path.name), path) for path in folder().glob(f"{kind}*.zip"))
    return sorted(Backup(int(name[3] or 0), name[2], name[1], path) for name, path in names if name)


def next_path(kind: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    number = max((backup.number for backup in stored()), default=0) + 1
    return folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S}-no{number}.zip"


def rotate(kind: str) -> None:
    """Call it only once a backup of that kind has passed its checks and is in place."""
    backups = stored(kind)
    if kind == "daily" and len(backups) > 1 and backups[-2].time[:8] == backups[-1].time[:8]:
        backups.pop(-2).path.unlink(missing_ok=True)
    for old in backups[: -KEPT[kind]]:
        old.path.unlink(missing_ok=True)


def newest_good() -> Path | None:
    """One made before a restore holds what somebody chose to replace, so it is the last resort."""

    def preference(backup: Backup) -> tuple[object, ...]:
        return backup.kind != "before-restore", backup.number, backup.time, backup.kind == "auto"

    for backup in sorted(stored(), key=preference, reverse=True):
        try:
            with scratch_folder(folder()) as scratch:
                unpack(backup.path, scratch)
        except NotABackup:
            continue
        except (Invalid, OSError, sqlite3.Error):
            pass  # With no room to check it again, the check made when it was written stands.
        return backup.path
    return None
