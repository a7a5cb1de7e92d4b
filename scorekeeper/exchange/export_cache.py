"""Export files, built from a snapshot and kept until the event changes."""

import os
import subprocess
import sys
import time
from threading import Lock
from typing import NamedTuple

from django.conf import settings

from ..models import Tournament
from .exports import EXPORTS, export_records
from .scratch import scratch_folder
from .tabular.writers import file_bytes

# The files of an event with more matches take longer to build than a process takes to start.
MOST_MATCHES_IN_THREAD = 500
_MOST_KEPT_BYTES = 32 * 2**20
_MOST_KEPT_FILES = 64


class _File(NamedTuple):
    version: int
    read_at: float
    content: bytes


_kept: dict[tuple[int, int, str, str], _File] = {}
_keeping = Lock()


def export_file(tournament: Tournament, name: str, kind: str, asked_at: float) -> bytes:
    """With everything that was saved before `asked_at`, a time on the monotonic clock.

    So requests that queued together share a file, though scoring has gone on meanwhile.
    """
    # Nothing in an export is translated, so all languages share it.
    key = (tournament.pk, tournament.stamp, name, kind)
    file = _kept.get(key)
    if file is None or not (file.version == tournament.version or file.read_at > asked_at):
        read_at = time.monotonic()
        file = _File(tournament.version, read_at, _build(tournament, name, kind))
    _keep(key, file)
    return file.content


def _build(tournament: Tournament, name: str, kind: str) -> bytes:
    if tournament.matches.current().count() <= MOST_MATCHES_IN_THREAD:
        return file_bytes(kind, name, EXPORTS[name].columns, export_records(tournament, name))
    # A thread that is busy for seconds makes every other wait its turn at each row that it reads
    # from the database, so the `export` command does the work in another process.
    import_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")]
    with scratch_folder(settings.DATA_DIR) as folder:
        path = folder / f"{name}.{kind}"
        subprocess.run(
            [sys.executable, "-Pm", "scorekeeper", "export", "--", tournament.slug, name, path],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, import_path))},
            stdin=subprocess.DEVNULL,
            check=True,
        )
        return path.read_bytes()


def _keep(key: tuple[int, int, str, str], file: _File) -> None:
    """The least recently used go first. The newest stays whatever its size."""
    with _keeping:
        _kept.pop(key, None)
        while _kept and (
            len(_kept) >= _MOST_KEPT_FILES
            or sum(len(each.content) for each in (file, *_kept.values())) > _MOST_KEPT_BYTES
        ):
            del _kept[next(iter(_kept))]
        _kept[key] = file
