"""Hands a whole request to Django on the threads of its lane, none of which waits on a client."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _

from ..access.addresses import LISTENING_ON
from ..live.writes import Writes
from ..web.files.downloads import ARRIVED_AT
from .bodies import MEGABYTE, BodyTooLarge, is_signed_in, read_body, refuse_body, refuse_unread
from .http import Answer, Message, Receive, Request, Send, respond
from .lanes import FOR_ORGANIZERS, MOST_AT_ONCE, lane_for
from .logs import log_request
from .photos import may_queue_a_photo


class Bridge:
    def __init__(self, listening_on: str, writes: Writes) -> None:
        self._django = WSGIHandler()
        self._listening_on = listening_on
        self._writes = writes
        self._lanes: dict[str, Any] = {
            # With a limit on what it may have to send, a thread would wait for a slow reader.
            lane: WSGIMiddleware(self._application, workers=threads, send_queue_size=0)
            for lane, threads in settings.LANE_THREADS.items()
        }
        self._in_lane = Counter[str]()
        self._session_thread = ThreadPoolExecutor(1, "sessions")

    async def __call__(self, request: Request, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                log_request(request.scope, message["status"], time.monotonic() - began)
            await send(message)

        lane = await self._lane_of(request)
        if lane == "photos" and self._is_full(lane):
            await refuse_unread(_busy(request, lane), receive, send_and_log)
            return
        with SpooledTemporaryFile(MEGABYTE) as body:
            try:
                await read_body(request, receive, body)
            except BodyTooLarge as refusal:
                await refuse_body(request, refusal, receive, send_and_log)
            except TimeoutError:
                with request.translating():
                    answer = request.refusal(408, _("The upload stopped. Please try again."))
                await respond(send_and_log, answer)
            except ConnectionError:
                return
            else:
                await self._serve(request, lane, body, receive, send_and_log)

    async def _serve(
        self, request: Request, lane: str, body: IO[bytes], receive: Receive, send: Send
    ) -> None:
        scope = {**request.scope, "body": body, "arrived_at": time.monotonic()}
        if lane == "photos" and not await self._look_up(may_queue_a_photo, request):
            # Django words the refusal. Without the picture, it cannot count one in that lane.
            lane = "public"
            body.seek(0)
            body.truncate()
        if self._is_full(lane):
            await respond(send, _busy(request, lane))
            return
        self._in_lane[lane] += 1
        try:
            with self._writes.one_more() if lane == "writes" else nullcontext():
                await self._lanes[lane](scope, receive, send)
        finally:
            self._in_lane[lane] -= 1

    async def _lane_of(self, request: Request) -> str:
        lane = lane_for(request.method, request.path)
        has_session = lane in FOR_ORGANIZERS and settings.SESSION_COOKIE_NAME in request.cookies()
        if has_session and await self._look_up(is_signed_in, request):
            return FOR_ORGANIZERS[lane]
        return lane

    async def _look_up(self, question: Callable[[Request], bool], request: Request) -> bool:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._session_thread, question, request)

    def _is_full(self, lane: str) -> bool:
        return lane in MOST_AT_ONCE and self._in_lane[lane] >= MOST_AT_ONCE[lane]

    def _application(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        body = environ["wsgi.input"] = environ["asgi.scope"]["body"]
        environ["CONTENT_LENGTH"] = str(body.tell())
        environ[LISTENING_ON] = self._listening_on
        environ[ARRIVED_AT] = environ["asgi.scope"]["arrived_at"]
        body.seek(0)
        return cast(Iterable[bytes], self._django(environ, start_response))


def _busy(request: Request, lane: str) -> Answer:
    with request.translating():
        detail, seconds = _("Many downloads are waiting. Try again in a minute."), 60
        if lane == "entries":
            detail = _("Many entries are waiting. Send yours again in a minute.")
        elif lane == "photos":
            detail, seconds = _("Many photos are waiting. Try again soon, or tap the discs."), 5
        busy = request.refusal(503, detail)
    return replace(busy, headers={**busy.headers, "retry-after": str(seconds)})
