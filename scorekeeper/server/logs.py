"""One line for each request, no link's secret in any line, and no waiting for the console."""

import logging
import queue
import re
import threading
from contextlib import suppress

from .http import Scope

SLOW_SECONDS = 2.0
MOST_LINES_WAITING = 1000
LAST_LINES_SECONDS = 2

_SECRET = re.compile(
    r"((?:/|%2F)(?:r|g|setup|invite|entry)(?:/|%2F)|game-(?=[0-9a-f]{32}))[\w%-]+", re.IGNORECASE
)
_requests = logging.getLogger("scorekeeper.requests")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' lines are covered."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[secret]", super().format(record))


class BackgroundHandler(logging.Handler):
    """Writes to standard error on a thread of its own.

    A click in a Windows console pauses it, and so does Ctrl-S or a full pipe. Lines then wait, and
    past a limit are counted and dropped. The standard QueueListener would wait for ever at exit.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= MOST_LINES_WAITING:
            self._dropped += 1
            return
        self._report_dropped()
        try:
            self._lines.put(self.format(record))
        except Exception:
            self.handleError(record)

    def close(self) -> None:
        self._report_dropped()
        self._lines.put(None)
        self._writer.join(LAST_LINES_SECONDS)
        super().close()

    def _report_dropped(self) -> None:
        if self._dropped:
            self._lines.put(f"{self._dropped} lines were dropped while the output was paused.")
            self._dropped = 0

    def _write(self) -> None:
        for line in iter(self._lines.get, None):
            rest = f"{line}\n".encode(errors="backslashreplace")
            # Not through sys.stderr, whose lock Python needs in order to exit.
            with suppress(OSError), open(2, "wb", buffering=0, closefd=False) as stderr:
                while rest and (written := stderr.write(rest)):
                    rest = rest[written:]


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
