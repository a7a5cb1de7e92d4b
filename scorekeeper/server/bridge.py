"""Hands a whole request to Django on a fixed pool of threads, none of which waits on a client."""

import time
from collections.abc import Iterable
from contextlib import nullcontext
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _

from ..live.writes import Writes
from ..web.addresses import LISTENING_ON
from .bodies import MEGABYTE, BodyTooLarge, read_body, refuse_body
from .http import Message, Receive, Request, Send, respond
from .logs import log_request


class Bridge:
    def __init__(self, listening_on: str, writes: Writes) -> None:
        self._django = WSGIHandler()
        self._listening_on = listening_on
        self._writes = writes
        self._readers = self._on_threads(settings.READING_THREADS)
        self._writers = self._on_threads(settings.WRITING_THREADS)

    def _on_threads(self, count: int) -> Any:
        # With a limit on its queue, a thread would wait for a slow reader.
        return WSGIMiddleware(self._application, workers=count, send_queue_size=0)

    async def __call__(self, request: Request, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                log_request(request.scope, message["status"], time.monotonic() - began)
            await send(message)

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
                is_read = request.method in {"GET", "HEAD"}
                django = self._readers if is_read else self._writers
                with nullcontext() if is_read else self._writes.one_more():
                    await django({**request.scope, "body": body}, receive, send_and_log)

    def _application(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        body = environ["wsgi.input"] = environ["asgi.scope"]["body"]
        environ["CONTENT_LENGTH"] = str(body.tell())
        environ[LISTENING_ON] = self._listening_on
        body.seek(0)
        return cast(Iterable[bytes], self._django(environ, start_response))
