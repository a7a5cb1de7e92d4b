"""The far ends' API tokens. They are kept beside the database, and so are in no backup."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from ...rules.refusals import Invalid

_LONGEST = 200


def checked_token(text: str) -> str:
    token = text.strip()
    if not (0 < len(token) <= _LONGEST and token.isascii() and token.isprintable()) or " " in token:
        raise Invalid(
            _("That is not an API token. Make one on the hosted site, and paste it whole.")
        )
    return token


def keep_token(site: str, token: str) -> None:
    descriptor, draft = tempfile.mkstemp(dir=settings.DATA_DIR)  # Only this user can read it.
    with os.fdopen(descriptor, "w") as file:
        file.write(token)
    Path(draft).replace(_path(site))


def token_for(site: str) -> str:
    with suppress(OSError, ValueError):
        return _path(site).read_text(encoding="ascii")
    return ""


def forget_token(site: str) -> None:
    _path(site).unlink(missing_ok=True)


def _path(site: str) -> Path:
    name = hashlib.sha256(site.encode()).hexdigest()[:16]
    return Path(settings.DATA_DIR) / f"mirror-token-{name}"
