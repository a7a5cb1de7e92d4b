"""One line for each request, and no link's secret in any line."""

import logging
import re

from ..live.http import Scope

SLOW_SECONDS = 2.0

_SECRET = re.compile(r"((?:/|%2F)(?:r|setup|invite)(?:/|%2F))[\w%-]+", re.IGNORECASE)
_requests = logging.getLogger("scorekeeper.requests")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' lines are covered."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[secret]", super().format(record))


def log_request(scope: Scope, status: int, seconds: float) -> None:
    is_notable = (status >= 400 and status != 404) or seconds > SLOW_SECONDS
    _requests.log(
        logging.WARNING if is_notable else logging.INFO,
        "%s %s %s %d %.0f ms",
        scope["client"][0] if scope["client"] else "-",
        scope["method"],
        # Still percent-encoded, so that a request cannot forge a line.
        scope["raw_path"].decode("ascii", "replace")[:300],
        status,
        seconds * 1000,
    )
