"""The little HTTP that routes outside Django need: reading a request, and short answers."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import translation

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

COMMON_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Wire:
    """The connection under a request, which the server puts in the scope's state.

    ASGI's `send` waits for a slow reader, so it needs a task to be woken for every viewer and
    frame. With the transport, one loop writes to them all, and can see who is behind.
    """

    transport: asyncio.Transport
    lost: asyncio.Future[None]


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Request:
    scope: Scope

    @property
    def method(self) -> str:
        return str(self.scope["method"])

    @property
    def path(self) -> str:
        return str(self.scope["path"])

    @property
    def wire(self) -> Wire:
        wire: Wire = self.scope["state"]["line"]
        return wire

    def header(self, name: bytes) -> str:
        values = [value for key, value in self.scope["headers"] if key == name]
        return (b"; " if name == b"cookie" else b",").join(values).decode("latin-1")

    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.scope["query_string"].decode("latin-1"), keep_blank_values=True))

    def cookies(self) -> dict[str, str]:
        return parse_cookie(self.header(b"cookie"))

    def language(self) -> str:
        request = HttpRequest()
        request.COOKIES = self.cookies()
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        return translation.get_language_from_request(request)

    def translating(self) -> AbstractContextManager[None]:
        return translation.override(self.language())

    def refusal(self, status: int, detail: str) -> Answer:
        """Text for a person at a browser, and the API's form of error for everyone else."""
        if "text/html" in self.header(b"accept"):
            return Answer(status, detail.encode(), {"content-type": "text/plain; charset=utf-8"})
        return json_answer(status, {"detail": detail})


def json_answer(status: int, content: Mapping[str, object]) -> Answer:
    return Answer(status, json.dumps(content).encode(), {"content-type": "application/json"})


async def start_response(send: Send, status: int, headers: Mapping[str, str]) -> None:
    pairs = [(name.encode(), text.encode()) for name, text in {**COMMON_HEADERS, **headers}.items()]
    await send({"type": "http.response.start", "status": status, "headers": pairs})


async def respond(send: Send, answer: Answer, *, more_body: bool = False) -> None:
    length = {} if answer.status == 204 else {"content-length": str(len(answer.body))}
    await start_response(send, answer.status, {**answer.headers, **length})
    await send({"type": "http.response.body", "body": answer.body, "more_body": more_body})
