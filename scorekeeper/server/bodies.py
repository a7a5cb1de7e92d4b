"""Reads a request's body before Django sees it, so that a slow upload holds no thread."""

import asyncio
import re
from contextlib import suppress
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from ..live.http import Receive, Request, Send, respond

MEGABYTE = 1024 * 1024
STALL_SECONDS = 30
_LINGER_SECONDS = 5
_TAKES_FILES = re.compile(r"(/t/[^/]+)?/(import|archive)/")


class BodyTooLarge(Exception):
    pass


def largest_body(path: str) -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if _TAKES_FILES.match(path) else MEGABYTE


async def read_body(request: Request, receive: Receive, body: IO[bytes]) -> None:
    """Raises BodyTooLarge, TimeoutError, or ConnectionError if the sender has gone."""
    largest = largest_body(request.path)
    if int(request.header(b"content-length") or 0) > largest:
        raise BodyTooLarge
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        if body.tell() + len(message["body"]) > largest:
            raise BodyTooLarge
        body.write(message["body"])
        if not message["more_body"]:
            return


async def refuse_body(request: Request, receive: Receive, send: Send) -> None:
    with request.translating():
        detail = _("That is too large to send. The limit is %(size)d MB.") % {
            "size": largest_body(request.path) // MEGABYTE
        }
    await respond(send, request.refusal(413, detail), more_body=True)
    # Closing on a sender who is still sending would reset the connection, and lose the answer.
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
