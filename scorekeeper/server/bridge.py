"""Hands a whole request to Django on a fixed pool of threads, none of which waits on a client."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from a2wsgi.wsgi import WSGIResponder
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _

from ..live.http import Message, Receive, Request, Send, respond
from ..live.writes import Writes
from ..web.addresses import LISTENING_ON
from .bodies import MEGABYTE, BodyTooLarge, read_body, refuse_body
from .logs import log_request


class _Responder(WSGIResponder):
    def send(self, message: Any) -> None:
        # a2wsgi would wait for the event loop, and through it for a slow reader, at every piece.
        self.loop.call_soon_threadsafe(self.send_queue.put_nowait, message)


class Bridge:
    def __init__(self, listening_on: str, writes: Writes) -> None:
        self._django = WSGIHandler()
        self._listening_on = listening_on
        self._writes = writes
        self.readers = ThreadPoolExecutor(settings.READING_THREADS, "reading")
        self._writers = ThreadPoolExecutor(settings.WRITING_THREADS, "writing")

    async def __call__(self, request: Request, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                log_request(request.scope, message["status"], time.monotonic() - began)
            await send(message)

        with SpooledTemporaryFile(MEGABYTE) as body:
            try:
                await read_body(request, receive, body)
            except BodyTooLarge:
                await refuse_body(request, receive, send_and_log)
            except TimeoutError:
                with request.translating():
                    refusal = request.refusal(408, _("The upload stopped. Please try again."))
                await respond(send_and_log, refusal)
            except ConnectionError:
                return
            else:
                is_read = request.method in {"GET", "HEAD"}
                threads = self.readers if is_read else self._writers
                responder = _Responder(self._application, threads, send_queue_size=0)
                scope = cast(Any, {**request.scope, "body": body})
                with nullcontext() if is_read else self._writes.one_more():
                    await responder(scope, cast(Any, receive), cast(Any, send_and_log))

    def close(self) -> None:
        for threads in (self.readers, self._writers):
            threads.shutdown(wait=False, cancel_futures=True)

    def _application(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        body = environ["wsgi.input"] = environ["asgi.scope"]["body"]
        environ["CONTENT_LENGTH"] = str(body.tell())
        environ[LISTENING_ON] = self._listening_on
        body.seek(0)
        return cast(Iterable[bytes], self._django(environ, start_response))
