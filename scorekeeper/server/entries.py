"""What a running server does for online entries by itself: their times, and their mail."""

import asyncio
import logging
import threading
from contextlib import closing, suppress
from datetime import datetime

from django.db import Error, connection
from django.utils import timezone

from ..exchange.backups import health
from ..models import Meeting, Tournament
from ..queries.register import with_new_phase
from ..services.registrations.mailing import has_mail_server, send_next, try_again_now
from ..services.restamping import restamp

MAIL_SECONDS = 2

logger = logging.getLogger(__name__)


async def keep_entry_times() -> None:
    """Pages are kept until their event changes, so opening and closing count as changes."""
    since = timezone.now()
    while True:
        await asyncio.sleep(60.05 - timezone.now().timestamp() % 60)
        until = timezone.now()
        with suppress(Error):  # The next turn covers this minute too.
            await asyncio.to_thread(announce_times, since, until)
            since = until


def announce_times(since: datetime, until: datetime) -> None:
    with closing(connection):
        if not health.known_damage() and (ids := with_new_phase(since, until)):
            restamp(Meeting.objects.none(), Tournament.objects.filter(pk__in=ids))


def keep_mailing(stopping: threading.Event) -> None:
    if not has_mail_server():
        return
    with suppress(Error), closing(connection):
        try_again_now()
    while not stopping.wait(MAIL_SECONDS):
        try:
            with closing(connection):
                while not (stopping.is_set() or health.known_damage()) and send_next():
                    pass
        except Exception as error:  # One entry's fault must not end everyone's mail.
            logger.error("Mail is held up: %s", type(error).__name__)
