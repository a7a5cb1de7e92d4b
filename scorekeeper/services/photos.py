"""Keeps the straightened photos, within bounds. No score ever fails for the sake of one."""

import logging
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from ..models import Match
from ..models.round import PHOTO_NAME_LENGTH
from ..queries.photos import file_name, photo_file, saved_folder, unsaved_folder

MOST_SAVED_MEGABYTES = 500
MOST_UNSAVED = 500
MOST_UNSAVED_OF_A_MATCH = 10
# Long enough for a round that waits overnight in a tablet's outbox.
UNSAVED_HOURS = 24

logger = logging.getLogger(__name__)


def hold_photo(match: Match, picture: bytes) -> str | None:
    """Until a round is saved with the name that this gives. None if it cannot be written."""
    photo, folder = secrets.token_hex(PHOTO_NAME_LENGTH // 2), unsaved_folder()
    path = folder / file_name(match.tournament_id, match.pk, photo)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _make_room(folder.glob(file_name(match.tournament_id, match.pk)), MOST_UNSAVED_OF_A_MATCH)
        _make_room(folder.iterdir(), MOST_UNSAVED)
        path.write_bytes(picture)
    except OSError as error:
        logger.error("A photo could not be kept: %s", error)
        _remove([path])
        return None
    return photo


def claim_photo(match: Match, photo: str) -> str:
    """What a round that is being saved should name: nothing, if its match has no such photo."""
    path = photo_file(match, photo)
    if path is None:
        return ""
    # Anybody can start a kitchen game, so its photos must not push an event's out.
    if path.parent != saved_folder() and not match.tournament.is_kitchen_game:
        transaction.on_commit(partial(_save, path))
    return photo


def delete_photos_on_commit(tournament_id: int) -> None:
    def delete() -> None:
        for folder in (unsaved_folder(), saved_folder()):
            _remove(folder.glob(file_name(tournament_id)))

    transaction.on_commit(delete, robust=True)


def clear_old_photos() -> None:
    expiry = time.time() - UNSAVED_HOURS * 3600
    unsaved = _newest_first(unsaved_folder().glob("*.jpg"))
    _remove(file.path for file in unsaved if file.made_at < expiry)
    room = MOST_SAVED_MEGABYTES * 10**6
    for file in _newest_first(saved_folder().glob("*.jpg")):
        room -= file.size
        if room < 0:
            _remove([file.path])


def _save(path: Path) -> None:
    try:
        saved_folder().mkdir(exist_ok=True)
        path.replace(saved_folder() / path.name)
    except OSError as error:
        logger.error("A photo could not be kept: %s", error)


def _make_room(paths: Iterable[Path], most: int) -> None:
    """For one more."""
    if len(paths := list(paths)) >= most:
        _remove(file.path for file in _newest_first(paths)[most - 1 :])


class _File(NamedTuple):
    made_at: float
    size: int
    path: Path


def _newest_first(paths: Iterable[Path]) -> list[_File]:
    files = []
    for path in paths:
        with suppress(OSError):  # Another worker may have just moved or removed it.
            about = path.stat()
            files.append(_File(about.st_mtime, about.st_size, path))
    return sorted(files, reverse=True)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
