"""Reads a request's body before Django sees it, so that a slow upload holds no thread."""

import asyncio
import math
import re
from contextlib import closing, suppress
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from ..access.visitors import Visitor
from ..exchange.archives.versions import MOST_MEGABYTES
from ..photos.found import MOST_BYTES
from .http import Answer, Receive, Request, Send, respond
from .lanes import TAKES_A_PHOTO

MEGABYTE = 1024 * 1024
STALL_SECONDS = 30
_LINGER_SECONDS = 5
_TAKES_FILES = re.compile(r"(/t/[^/]+)?/(import|archive)/(?!progress/)|/api/v1/mirrors/update$")


class BodyTooLarge(Exception):
    def __init__(self, largest: int) -> None:
        self.largest = largest


def largest_body(path: str) -> int:
    """From anybody. An organizer may send a larger archive."""
    if TAKES_A_PHOTO.match(path):
        return MOST_BYTES
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if _TAKES_FILES.match(path) else MEGABYTE


async def read_body(request: Request, receive: Receive, body: IO[bytes]) -> None:
    """Raises BodyTooLarge, TimeoutError, or ConnectionError if the sender has gone."""
    largest = largest_body(request.path)
    if request.path == "/archive/" and await asyncio.to_thread(is_signed_in, request):
        # With room for the rest of the form.
        largest = (MOST_MEGABYTES + 1) * MEGABYTE
    if int(request.header(b"content-length") or 0) > largest:
        raise BodyTooLarge(largest)
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        if body.tell() + len(message["body"]) > largest:
            raise BodyTooLarge(largest)
        body.write(message["body"])
        if not message["more_body"]:
            return


def is_signed_in(request: Request) -> bool:
    with closing(connection), suppress(DatabaseError):
        session_key = request.cookies().get(settings.SESSION_COOKIE_NAME, "")
        return Visitor.with_session(session_key).user.is_authenticated
    return False


async def refuse_body(request: Request, error: BodyTooLarge, receive: Receive, send: Send) -> None:
    with request.translating():
        detail = _("That is too large to send. The limit is %(size)d MB.") % {
            "size": math.ceil(error.largest / MEGABYTE)
        }
    await refuse_unread(request.refusal(413, detail), receive, send)


async def refuse_unread(refusal: Answer, receive: Receive, send: Send) -> None:
    await respond(send, refusal, more_body=True)
    # Closing on a sender who is still sending would reset the connection, and lose the answer.
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
