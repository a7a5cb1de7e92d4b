"""Counts a photo within limits, without loading OpenCV into this process."""

import base64
import json
import logging
import subprocess
from typing import Any

from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from ...photos.found import Count, FoundDisc, check_file
from ...rules.board import Point
from ...rules.refusals import Invalid, Refusal, TooLarge
from ..confined import run_confined
from . import counting_process

MOST_MEGABYTES_OF_MEMORY = 800
MOST_SECONDS = 30

logger = logging.getLogger(__name__)


class NotCounted(Refusal):
    """The server is at fault, as far as it can tell, and not the picture."""

    status = 503


def count_photo(picture: bytes) -> Count:
    check_file(picture)  # Before a process is spent on it.
    found = _answer_to(picture)
    if "detail" in found:
        raise (TooLarge if found["status"] == TooLarge.status else Invalid)(found["detail"])
    return Count(
        discs=tuple(map(_disc, found["discs"])),
        in_hole=found["in_hole"] and _disc(found["in_hole"]),
        one_colour=found["one_colour"],
        straightened=base64.b64decode(found["straightened"]),
    )


def _answer_to(picture: bytes) -> Any:
    try:
        done = run_confined(
            counting_process.__name__,
            to_locale(get_language() or "en"),
            given=picture,
            megabytes=MOST_MEGABYTES_OF_MEMORY,
            seconds=MOST_SECONDS,
            gives_way=True,
        )
    except subprocess.TimeoutExpired as error:
        raise NotCounted(_("Counting the photo took too long. Tap the discs instead.")) from error
    except OSError as error:
        raise _cannot_count(error) from error
    if not done.returncode:
        return json.loads(done.stdout)
    complaint = done.stderr.decode(errors="replace").strip()[-2000:]
    if complaint.rpartition("\n")[2].startswith(("ImportError", "ModuleNotFoundError")):
        raise _cannot_count(complaint)
    logger.error("Counting a photo ended with status %d: %s", done.returncode, complaint)
    raise Invalid(_("That picture could not be counted. Take another, or tap the discs."))


def _cannot_count(cause: object) -> NotCounted:
    logger.error("Photos cannot be counted: %s", cause)
    return NotCounted(_("This server cannot count photos. Tap the discs instead."))


def _disc(fields: dict[str, Any]) -> FoundDisc:
    return FoundDisc(**{**fields, "place": Point(*fields["place"])})
