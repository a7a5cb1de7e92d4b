"""Clears what visitors leave behind while the server runs, so that no timer has to be set up."""

import asyncio
import logging
from contextlib import closing

from django.db import Error, connection

from ..exchange.backups import health
from ..services.kitchen.clearing import clear_abandoned_games
from ..services.photos import clear_old_photos
from ..services.registrations.limits import forget_networks

CLEARING_SECONDS = 5 * 60

logger = logging.getLogger(__name__)


async def keep_clearing() -> None:
    """The first time is at once: a laptop may have been off for a week."""
    while True:
        await asyncio.to_thread(_clear)
        await asyncio.sleep(CLEARING_SECONDS)


def _clear() -> None:
    clear_old_photos()
    if health.known_damage():
        return
    try:
        with closing(connection):
            clear_abandoned_games()
            forget_networks()
    except Error as error:
        logger.error("Old games could not be cleared: %s", error)
