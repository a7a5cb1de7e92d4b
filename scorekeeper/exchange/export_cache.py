"""Export files, built from a snapshot and kept until the event changes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Hashable
from threading import Lock
from typing import NamedTuple

from django.conf import settings

from ..models import Match, Meeting, Tournament
from .exports import EXPORTS, export_records
from .reference.workbook import REFERENCE, reference_workbook, tournaments_in
from .scratch import scratch_folder
from .tabular.writers import file_bytes

# The files of an event with more matches take longer to build than a process takes to start.
MOST_MATCHES_IN_THREAD = 500
_MOST_KEPT_BYTES = 32 * 2**20
_MOST_KEPT_FILES = 64


class _File(NamedTuple):
    versions: tuple[int, ...]
    read_at: float
    content: bytes


_kept: dict[Hashable, _File] = {}
_keeping = Lock()


def export_file(tournament: Tournament, name: str, kind: str, asked_at: float) -> bytes:
    """With everything that was saved before `asked_at`, a time on the monotonic clock.

    So requests that queued together share a file, though scoring has gone on meanwhile.
    """

    def build() -> bytes:
        if _is_large([tournament]):
            return _from_another_process(tournament, name, kind)
        return file_bytes(kind, name, EXPORTS[name].columns, export_records(tournament, name))

    return _kept_or_built((name, kind), [tournament], asked_at, build)


def reference_file(subject: Tournament | Meeting, asked_at: float) -> bytes:
    """As `export_file`, for the workbook in the CrokinoleReference layout."""
    tournaments = tournaments_in(subject)

    def build() -> bytes:
        if _is_large(tournaments):
            return _from_another_process(subject, REFERENCE, "xlsx")
        return reference_workbook(subject)

    # It also shows what belongs to meetings, seasons and their organizations.
    beyond = Tournament.objects.filter(pk__in=[each.pk for each in tournaments]).values_list(
        "pk", "meeting__stamp", "seasons__stamp", "seasons__organization__name"
    )
    return _kept_or_built((REFERENCE, frozenset(beyond)), tournaments, asked_at, build)


def _kept_or_built(
    what: Hashable, tournaments: list[Tournament], asked_at: float, build: Callable[[], bytes]
) -> bytes:
    # Nothing in an export is translated, so all languages share it.
    key = (what, *((each.pk, each.stamp) for each in tournaments))
    versions = tuple(each.version for each in tournaments)
    file = _kept.get(key)
    if file is None or not (file.versions == versions or file.read_at > asked_at):
        read_at = time.monotonic()
        file = _File(versions, read_at, build())
    _keep(key, file)
    return file.content


def _is_large(tournaments: list[Tournament]) -> bool:
    matches = Match.objects.current().filter(tournament__in=tournaments)
    return matches.count() > MOST_MATCHES_IN_THREAD


def _from_another_process(subject: Tournament | Meeting, name: str, kind: str) -> bytes:
    # A thread that is busy for seconds makes every other wait its turn at each row that it reads
    # from the database, so the `export` command does the work in another process.
    import_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")]
    options = ["--meeting"] if isinstance(subject, Meeting) else []
    command = [sys.executable, "-Pm", "scorekeeper", "export", *options, "--", subject.slug, name]
    with scratch_folder(settings.DATA_DIR) as folder:
        path = folder / f"{name}.{kind}"
        subprocess.run(
            [*command, path],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, import_path))},
            stdin=subprocess.DEVNULL,
            check=True,
        )
        return path.read_bytes()


def _keep(key: Hashable, file: _File) -> None:
    """The least recently used go first. The newest stays whatever its size."""
    with _keeping:
        _kept.pop(key, None)
        while _kept and (
            len(_kept) >= _MOST_KEPT_FILES
            or sum(len(each.content) for each in (file, *_kept.values())) > _MOST_KEPT_BYTES
        ):
            del _kept[next(iter(_kept))]
        _kept[key] = file
