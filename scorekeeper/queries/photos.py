"""Where the straightened photos are. They are files, so that the database and backups stay small.

A round names its photo. A file's name also holds the match, so no other match can claim it, and
its random part keeps it from being taken for another's after a restore.
"""

import re
from pathlib import Path

from django.conf import settings

from ..models import Match, Round
from ..models.round import PHOTO_NAME_LENGTH

PHOTO_NAME = re.compile(f"[0-9a-f]{{{PHOTO_NAME_LENGTH}}}")


def saved_folder() -> Path:
    return Path(settings.DATA_DIR) / "photos" / "saved"


def unsaved_folder() -> Path:
    return Path(settings.DATA_DIR) / "photos" / "unsaved"


def file_name(tournament_id: int, match_id: int | str = "*", photo: str = "*") -> str:
    """With parts left out, a pattern for all such files."""
    return f"{tournament_id}-{match_id}-{photo}.jpg"


def photo_file(match: Match, photo: str) -> Path | None:
    """None unless this match has such a photo, saved or not."""
    if not PHOTO_NAME.fullmatch(photo):
        return None
    name = file_name(match.tournament_id, match.pk, photo)
    # In this order, one that is being saved just now is not missed.
    paths = (folder / name for folder in (unsaved_folder(), saved_folder()))
    return next((path for path in paths if _is_there(path)), None)


def photographed_rounds(match: Match) -> list[Round]:
    """One for each photo that is still kept: the current round, or else the last that had it."""
    rows = match.rounds.exclude(photo="").order_by("is_current", "pk")
    latest = {row.photo: row for row in rows}
    kept = [row for row in latest.values() if photo_file(match, row.photo)]
    return sorted(kept, key=lambda row: (row.number, not row.is_current, -row.pk))


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
