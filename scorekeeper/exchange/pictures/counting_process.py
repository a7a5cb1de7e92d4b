"""A program that reads a photo on standard input, and prints its count, or a refusal, as JSON.

OpenCV is slow to load, and a decoder can be crashed by a file, so the server itself does neither.
The argument is the locale that a refusal is worded in.
"""

import base64
import gettext
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...rules import wording
from ...rules.refusals import Refusal

_CATALOGUES = Path(__file__).resolve().parents[2] / "locale"


def answer(picture: bytes, locale: str) -> dict[str, Any]:
    from ...photos.counting import count

    words = gettext.translation("django", _CATALOGUES, [locale], fallback=True)
    wording.translate_with(words.gettext, words.ngettext)
    try:
        found = count(picture)
    except Refusal as refusal:
        return {"status": refusal.status, "detail": str(refusal)}
    return {**asdict(found), "straightened": base64.b64encode(found.straightened).decode()}


if __name__ == "__main__":
    json.dump(answer(sys.stdin.buffer.read(), sys.argv[1]), sys.stdout)
