"""Files that appear whole or not at all, and the temporary folders in which they are made.

Such a folder may hold a copy of the database, on any disk. So each is noted in the data folder,
under a lock that dies with its process, and whatever a killed process left is removed later.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    remove_leftovers(parent)
    name = secrets.token_hex(6)
    folder, note = parent.resolve() / f".unfinished-{name}", _notes() / f"{name}.path"
    with ExitStack() as stack:
        stack.callback(_remove, folder, note)
        # A full data disk must not stop a backup to another one.
        with suppress(OSError):
            note.parent.mkdir(exist_ok=True)
            stack.enter_context(_lock(note))
            note.write_bytes(os.fsencode(folder))
        folder.mkdir(mode=0o700)
        yield folder


def remove_leftovers(*also_in: Path) -> None:
    for note in _notes().glob("*.path"):
        with suppress(OSError):  # Which includes the timeout of a lock that is held.
            with _lock(note):
                folder = Path(os.fsdecode(note.read_bytes()))
            # A memory stick may be out just now.
            if folder.parent.exists():
                _remove(folder, note)
    # The first release made these, and noted them nowhere.
    for parent in (settings.DATA_DIR, settings.DATA_DIR / "backups", *also_in):
        for copy in parent.glob(".backup-*/crokinole-scorekeeper.sqlite3"):
            shutil.rmtree(copy.parent, ignore_errors=True)


def write_whole(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # A pipe, or standard output.
        path.write_bytes(content)
        return
    path = path.resolve()
    with scratch_folder(path.parent) as folder:
        (folder / "draft").write_bytes(content)
        put_in_place(folder / "draft", path)


def put_in_place(draft: Path, path: Path) -> None:
    """Once this returns, a power cut leaves the whole file."""
    with draft.open("r+b") as file:
        _flush(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves data in the drive's own cache. Not every disk can do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _remove(folder: Path, note: Path) -> None:
    if folder.name == f".unfinished-{note.stem}":
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():
            return
    for file in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()


def _lock(note: Path) -> FileLock:
    return FileLock(note.with_suffix(".lock"), blocking=False)


def _notes() -> Path:
    return Path(settings.DATA_DIR) / "unfinished"
