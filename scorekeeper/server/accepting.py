"""An event loop for Windows that goes on accepting connections after an accept has failed.

Windows fails an accept when the connection was reset first, which hall wifi causes. asyncio's own
server then closes the listening socket for good (CPython's gh-93821). Its other Windows loop takes
only 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

# A fault that lasts, such as a lack of sockets, must not make the loop spin.
RETRY_SECONDS = 0.01
# Windows' codes for a vanished peer that Python does not count as a ConnectionError:
# ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and ERROR_SEM_TIMEOUT.
_NETWORK_GONE = (59, 64, 121)

logger = logging.getLogger(__name__)

if sys.platform == "win32":
    _PlatformLoop = asyncio.ProactorEventLoop
else:
    _PlatformLoop = asyncio.SelectorEventLoop


class Acceptor:
    """As much of an `asyncio.Server` as uvicorn uses."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept(listener, protocol))

    def close(self) -> None:
        self._accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])

    @staticmethod
    async def _accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _address = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(protocol, connection)
            except OSError as error:
                logger.info("A connection could not be accepted: %s", error)
                await asyncio.sleep(RETRY_SECONDS)


class AcceptingLoop(_PlatformLoop):
    async def create_server(self, protocol_factory: Any, *args: Any, **options: Any) -> Any:
        return Acceptor(options["sock"], protocol_factory)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        # Windows' loop also reports each failed accept and each reset, with a traceback.
        error = context.get("exception")
        is_network_gone = getattr(error, "winerror", None) in _NETWORK_GONE
        if not (isinstance(error, ConnectionError) or is_network_gone):
            super().default_exception_handler(context)
