"""What a running server does for mirroring: it sends its own events, and notices a quiet hall."""

import logging
import threading
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from ..exchange.backups import health
from ..exchange.mirroring.far_end import FarEnd, Fault
from ..exchange.mirroring.sending import Sender
from ..models import Uplink
from ..queries.event import load_event
from ..queries.kept import Kept
from ..queries.uplinks import NEEDS_A_DECISION, PASSING, tournaments_of, version_of
from ..rules.refusals import Refusal
from ..services.mirroring.charge import note_the_quiet
from ..services.mirroring.tokens import token_for

TURN_SECONDS = 0.7
HEARTBEAT_SECONDS = 10
# Between tries, after a fault that may pass and after one that needs somebody to act.
RETRY_SECONDS, REST_SECONDS = 2, 5
WATCH_SECONDS = 2
# After the last update, so that the desk hears of a take-over or of a restored site.
AWAKE = timedelta(days=1)

logger = logging.getLogger(__name__)


def keep_mirroring(stopping: threading.Event) -> None:
    senders: dict[int, threading.Thread] = {}
    while not stopping.wait(WATCH_SECONDS):
        if health.known_damage():
            continue
        with suppress(Error, Refusal), closing(connection):
            note_the_quiet()
            for uplink in wanted():
                is_sending = uplink.pk in senders and senders[uplink.pk].is_alive()
                if not is_sending and token_for(uplink.site) and not _is_at_rest(uplink):
                    senders[uplink.pk] = threading.Thread(
                        target=keep_sending, args=[uplink.pk, stopping], name="uplink", daemon=True
                    )
                    senders[uplink.pk].start()


_is_over: Kept[bool] = Kept(most=5000)


def _is_at_rest(uplink: Uplink) -> bool:
    """An event that is over, and was sent a while ago, needs no thread and no heartbeat."""
    if uplink.sent_at and timezone.now() - uplink.sent_at < AWAKE:
        return False
    tournaments = tournaments_of(uplink.subject)
    version = version_of(uplink.subject, tournaments)
    if uplink.fault or uplink.replaces or version != uplink.sent_version or not tournaments:
        return False
    return _is_over.get(
        uplink.pk, version, lambda: all(load_event(each.pk).is_complete for each in tournaments)
    )


def wanted() -> QuerySet[Uplink]:
    own = Uplink.objects.filter(is_on=True).exclude(fault__in=NEEDS_A_DECISION)
    return own.select_related("tournament", "meeting")


def keep_sending(uplink_id: int, stopping: threading.Event) -> None:
    """Until it is at rest, turned off or refused. Of several processes, only one sends."""
    lock = FileLock(Path(settings.DATA_DIR) / f"mirror-{uplink_id}.lock", blocking=False)
    with suppress(Timeout), lock, closing(connection), closing(_Keeper(uplink_id)) as keeper:
        seconds: float | None = 0
        while seconds is not None and not stopping.wait(seconds):
            try:
                seconds = None if health.known_damage() else keeper.take_a_turn()
            except Uplink.DoesNotExist:  # It went in the middle of a turn.
                seconds = None
            except Exception as error:  # The next turn may do better, and scoring goes on.
                logger.error(
                    "Mirroring is held up: %s", error, exc_info=not isinstance(error, Error)
                )
                seconds = REST_SECONDS
            close_old_connections()


class _Keeper:
    def __init__(self, uplink_id: int) -> None:
        self._uplink_id = uplink_id
        self._sender: Sender | None = None

    def close(self) -> None:
        if self._sender:
            self._sender.far_end.close()

    def take_a_turn(self) -> float | None:
        """Gives the seconds until the next, or None if there is to be none."""
        uplink = wanted().filter(pk=self._uplink_id).first()
        if uplink is None or _is_at_rest(uplink):
            return None
        sender, version = (
            self._sender_for(uplink),
            version_of(uplink.subject, tournaments_of(uplink.subject)),
        )
        if version == sender.sent_version and not (uplink.fault or uplink.replaces):
            if version != uplink.sent_version:
                sender.note_that_it_is_level()
            if time.monotonic() - sender.sent_at < HEARTBEAT_SECONDS:
                return TURN_SECONDS
        try:
            sender.send()
        except Fault as fault:
            return RETRY_SECONDS if fault.code in PASSING else REST_SECONDS
        return TURN_SECONDS

    def _sender_for(self, uplink: Uplink) -> Sender:
        token, known = token_for(uplink.site), self._sender
        if known is None or (known.far_end.site, known.far_end.token) != (uplink.site, token):
            self.close()
            known = self._sender = Sender(uplink.pk, FarEnd(uplink.site, token))
        return known
