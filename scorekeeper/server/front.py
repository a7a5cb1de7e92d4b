"""The ASGI application: checks the host, answers the thin routes, and passes the rest to Django."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, close_old_connections, connection
from django.utils.translation import gettext as _

from ..exchange.backups import health
from ..live.hub import Hub
from ..web.screens import MEETING_SCREENS, OPEN_SCREENS, ORGANIZER_SCREENS, SCREENS, SEASON_SCREENS
from .background import in_background
from .bridge import Bridge
from .clearing import keep_clearing
from .entries import keep_entry_times, keep_mailing
from .hosts import is_our_host
from .http import Receive, Request, Scope, Send, json_answer, respond
from .live_route import LIVE_PATH, LiveRoute
from .logs import log_request
from .mirroring import keep_mirroring
from .open_files import stream_capacity

REFEREE_SCREENS = {"table"}


class Front:
    def __init__(self, listening_on: str) -> None:
        self._hub = Hub({"t": SCREENS, "m": MEETING_SCREENS, "s": SEASON_SCREENS})
        self._bridge = Bridge(listening_on, self._hub.writes)
        # Its own thread, so that busy pages do not make the server look dead.
        self._health_thread = ThreadPoolExecutor(1, "health")
        self._live = LiveRoute(
            self._hub, stream_capacity(), ORGANIZER_SCREENS, REFEREE_SCREENS, OPEN_SCREENS
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        request = Request(scope)
        if not is_our_host(request.header(b"host")):
            with request.translating():
                detail = _("This server does not answer to that name. Add it to SCOREKEEPER_HOSTS.")
            log_request(scope, 400, 0)
            await respond(send, request.refusal(400, detail))
        elif live := LIVE_PATH.fullmatch(request.path):
            await self._live(request, live["slug"], send)
        elif answer := self.THIN_ROUTES.get(request.path):
            await answer(self, send)
        else:
            await self._bridge(request, receive, send)

    async def _tell_time(self, send: Send) -> None:
        await respond(send, json_answer(200, {"now": time.time_ns() // 1_000_000}))

    async def _report_health(self, send: Send) -> None:
        loop = asyncio.get_running_loop()
        code, status = await loop.run_in_executor(self._health_thread, _health)
        await respond(send, json_answer(code, {"status": status, "streams": self._live.streams}))

    THIN_ROUTES = {"/time": _tell_time, "/healthz": _report_health}

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        async with self._hub.running():
            chores = [asyncio.create_task(chore()) for chore in (keep_clearing, keep_entry_times)]
            with in_background("mail", keep_mailing), in_background("mirrors", keep_mirroring):
                await send({"type": "lifespan.startup.complete"})
                await receive()
            for chore in chores:
                chore.cancel()
        await send({"type": "lifespan.shutdown.complete"})


def _health() -> tuple[int, str]:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
            cursor.fetchall()
    except Error as error:
        if not health.notice_damage(error):
            return 503, "no database"
    finally:
        close_old_connections()
    if health.known_damage():
        return 503, "database damaged"
    # Scores are still being saved, so a proxy must go on sending them.
    return 200, "backups failing" if health.backup_failure() else "ok"
