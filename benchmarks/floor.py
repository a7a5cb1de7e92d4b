"""The floor: a bare ASGI app that sends given bytes to every viewer, and does nothing else.

It replays a folder of frames: the first to a viewer who joins, and the next at each POST.
"""

import argparse
import asyncio
import time
from pathlib import Path
from typing import Any

import uvicorn


class Floor:
    def __init__(self, folder: Path) -> None:
        self._frames = [file.read_bytes() for file in sorted(folder.iterdir())]
        self._index = 0
        self._published = asyncio.Event()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "POST":
            now = str(time.time()).encode()
            self._index += 1
            self._published.set()
            self._published = asyncio.Event()
            length = [(b"content-length", b"%d" % len(now))]
            await send({"type": "http.response.start", "status": 200, "headers": length})
            await send({"type": "http.response.body", "body": now})
            return
        await send({"type": "http.response.start", "status": 200, "headers": []})
        while True:
            body = self._frames[self._index]
            await send({"type": "http.response.body", "body": body, "more_body": True})
            await self._published.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--host", required=True)
    parser.add_argument("--port", type=int, required=True)
    options = parser.parse_args()
    uvicorn.run(
        Floor(options.folder),
        host=options.host,
        port=options.port,
        interface="asgi3",
        lifespan="off",
        log_level="critical",
        timeout_graceful_shutdown=0,
    )
