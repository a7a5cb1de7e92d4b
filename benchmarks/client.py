"""A small HTTP client on one kept connection, so that the load takes little of the server's CPU."""

import asyncio
import gzip
import json
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

# Spelled out, since this file is also run in the first release.
AS_A_TABLET = "Accept: application/json\r\nAnswers-Version: 2\r\n"
# Well before the server closes an idle connection, which it might do just as a request goes out.
LONGEST_IDLE_SECONDS = 15


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    is_gzipped: bool
    sent_at: float
    seconds: float

    def json(self) -> Any:
        return json.loads(gzip.decompress(self.body) if self.is_gzipped else self.body)


class Client:
    def __init__(self, port: int) -> None:
        self.cookies: dict[str, str] = {}
        self._port = port
        self._used_at = 0.0
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> Reply:
        return await self._ask("GET", path, b"", "")

    async def get_json(self, path: str) -> Reply:
        return await self._ask("GET", path, b"", AS_A_TABLET)

    async def post(self, path: str, **fields: object) -> Reply:
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies.get("csrftoken", "")})
        headers = f"Content-Type: application/x-www-form-urlencoded\r\n{AS_A_TABLET}"
        return await self._ask("POST", path, body.encode(), headers)

    async def upload(self, path: str, body: bytes, token: str) -> Reply:
        return await self._ask("POST", path, body, f"Authorization: Bearer {token}\r\n")

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _ask(self, method: str, path: str, body: bytes, headers: str) -> Reply:
        sent_at = time.time()
        if self._streams is None or sent_at - self._used_at > LONGEST_IDLE_SECONDS:
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        self._used_at = sent_at
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {cookies}\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        )
        writer.write(head.encode() + body)
        async with asyncio.timeout(30):
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            fields = [line.partition(": ")[::2] for line in lines]
            answer = await reader.readexactly(int(dict(fields)["content-length"]))
        for name, value in fields:
            if name == "set-cookie":
                cookie, _equals, rest = value.strip().partition("=")
                self.cookies[cookie] = rest.partition(";")[0]
        is_gzipped = ("content-encoding", "gzip") in fields
        return Reply(int(status.split()[1]), answer, is_gzipped, sent_at, time.time() - sent_at)
