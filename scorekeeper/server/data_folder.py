r"""Where the SQLite file, the secret key and backups are kept.

The Microsoft Store's Python is given a private copy of AppData, which Windows deletes along with
that Python: AppData\Local\Packages\PythonSoftwareFoundation.Python.*\LocalCache\Local. Data that
would land there goes in the home folder instead, and data that is there already is moved out.
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

NAME = "crokinole-scorekeeper"
DATABASE_FILE = "scorekeeper.sqlite3"

_STORE_COPIES = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{NAME}"


def data_folder() -> Path:
    """Its real path. It is made if it is missing."""
    folder = Path(os.environ.get("SCOREKEEPER_DATA_DIR") or _usual()).expanduser()
    try:
        if sys.platform == "win32" and not os.environ.get("SCOREKEEPER_DATA_DIR"):
            folder = lasting_folder(folder, Path.home() / f"{NAME}-data")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unusable(folder, error) from error
    return folder.resolve()


def lasting_folder(usual: Path, in_home: Path) -> Path:
    """On Windows: the folder that has this user's data, or else the one to start in."""
    if _has_data(in_home):
        return in_home
    usual.mkdir(parents=True, exist_ok=True)
    # Resolving a path is the documented way to see where it was redirected.
    real = usual.resolve()
    found = [folder for folder in (real, *_store_copies(usual)) if _has_data(folder)]
    if not found:
        return in_home if is_deleted_with_python(real) else real
    if is_deleted_with_python(found[0]):
        # It fails while a server has the database open, and is tried again at the next start.
        with suppress(OSError):
            return found[0].rename(in_home)
    return found[0]


def is_deleted_with_python(folder: Path) -> bool:
    return folder.match(_STORE_COPIES)


def other_databases(in_use: Path) -> list[Path]:
    """Folders in which another Python on this Windows computer kept a database of its own."""
    if sys.platform == "win32" and not os.environ.get("SCOREKEEPER_DATA_DIR"):
        folders = {folder.resolve() for folder in (_usual(), *_store_copies(_usual()))}
        return sorted(folder for folder in folders - {in_use} if (folder / DATABASE_FILE).exists())
    return []


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder}: {error.strerror}. "
        "Set SCOREKEEPER_DATA_DIR to a folder that you can write to."
    )


def _usual() -> Path:
    return platformdirs.user_data_path(NAME, appauthor=False)


def _store_copies(usual: Path) -> list[Path]:
    """The one that was used last comes first."""
    copies = usual.parent.glob(_STORE_COPIES)
    return sorted(copies, key=lambda folder: folder.stat().st_mtime, reverse=True)


def _has_data(folder: Path) -> bool:
    return (folder / DATABASE_FILE).exists() or (folder / "secret-key").exists()
