"""Takes the port, and runs uvicorn on it in this process or in several workers."""

import errno
import gc
import logging
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import django
import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import get_resolver
from django.utils.translation import gettext as _
from uvicorn.supervisors import Multiprocess

from ..rules.refusals import Conflict, Invalid
from .pool import close_pool
from .protocol import Connection

_BACKLOG = 4096


class PortInUse(Conflict):
    pass


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Invalid(_("The port must be between 0 and 65535."))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            busy = _("Port %(port)d is in use. Stop what is using it, or pick another with --port.")
            raise PortInUse(busy % {"port": port}) from error
        raise Invalid(
            _("Cannot listen on %(host)s, port %(port)d: %(reason)s")
            % {"host": host, "port": port, "reason": getattr(error, "strerror", error)}
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, workers: int = 1) -> None:
    """Serves until Ctrl-C or SIGTERM, and then returns."""
    config = uvicorn.Config(
        partial(_application, listener.getsockname()[0]),
        factory=True,
        interface="asgi3",
        http=Connection,
        loop=_loop(workers),
        ws="none",
        lifespan="on",
        workers=workers,
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        # With no proxy in front, forwarded addresses could only be forged ones.
        proxy_headers=bool(settings.PUBLIC_URL),
        timeout_keep_alive=20,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,
    )
    connections.close_all()
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            close_pool()
            Multiprocess(config, [listener]).run()


def _loop(workers: int) -> str:
    # Several workers on Windows share the socket, so uvicorn gives them a loop that polls it.
    is_proactor = sys.platform == "win32" and workers == 1
    return "scorekeeper.server.accepting:AcceptingLoop" if is_proactor else "auto"


def _application(listening_on: str) -> Any:
    """A worker is a new process, in which nothing that needs models can be imported until now."""
    django.setup(set_prefix=False)
    logging.captureWarnings(True)
    from .front import Front

    front = Front(listening_on)
    get_resolver().check()
    # Collections need not walk what start-up made, nor run as often as thousands of viewers cause.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # A save and a fan-out take turns at the interpreter; short turns keep both quick.
    sys.setswitchinterval(0.001)
    return front
