"""Starts a server on a free loopback port, and reads what it is using."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.db import connection

ROOT = Path(__file__).resolve().parents[1]
SERVE = (str(ROOT / "manage.py"), "serve")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def _status(self, name: str) -> int:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))

    @property
    def kilobytes(self) -> int:
        return self._status("VmRSS")

    @property
    def threads(self) -> int:
        return self._status("Threads")

    @property
    def database_connections(self) -> int:
        if connection.vendor == "sqlite":
            files = Path(f"/proc/{self.pid}/fd").iterdir()
            return sum(file.resolve().name.endswith(".sqlite3-wal") for file in files)
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT client_port FROM pg_stat_activity WHERE datname = current_database()"
            )
            ports = {port for (port,) in cursor.fetchall()}
        own = {file.resolve().name for file in Path(f"/proc/{self.pid}/fd").iterdir()}
        sockets = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
        return sum(f"socket:[{s[9]}]" in own and int(s[1][-4:], 16) in ports for s in sockets)


@asynccontextmanager
async def serving(*arguments: str, **variables: str) -> AsyncIterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *(arguments or SERVE), "--host", "127.0.0.1", "--port", str(port)]
    quiet = {**os.environ, "SCOREKEEPER_LOG_LEVEL": "ERROR", **variables}
    with subprocess.Popen(command, cwd=ROOT, env=quiet, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while process.poll() is None and time.monotonic() < deadline:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                await asyncio.sleep(0.01)
            yield Server(port, process.pid)
        finally:
            process.send_signal(signal.SIGINT)
