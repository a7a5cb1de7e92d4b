"""The real `serve`, as a process on loopback.

`server` runs on the test database, so what a test marked django_db(transaction=True) arranges is
there to be seen. `start_server` makes others, by default each with a new data folder.
"""

import http.client
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from django.conf import settings
from django.db import connection

from .waiting import PATIENCE, free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
HALL_HOST = "hall.test"


def environment(data_dir, **variables):
    """This process's environment, without anything that would point at another installation."""
    ours = ("SCOREKEEPER_", "DATABASE_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "SCOREKEEPER_DATA_DIR": str(data_dir), **variables}


def manage(data_dir, *arguments, **variables):
    """Runs a command to its end, and returns the CompletedProcess."""
    return subprocess.run(
        [*MANAGE, *arguments],
        env=environment(data_dir, **variables),
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE,
    )


def patched(*lines):
    """A program like MANAGE, which first runs some lines of Python."""
    setup = (
        f"import os, sys, django; sys.path.insert(0, {str(ROOT)!r})",
        "os.environ['DJANGO_SETTINGS_MODULE'] = 'scorekeeper.settings'; django.setup()",
    )
    lines = (*setup, *lines, "from scorekeeper.__main__ import main; main()")
    return sys.executable, "-c", "\n".join(lines)


def on_test_database():
    """The variables that put a process on this test run's database, with the same secret key."""
    name = quote(str(connection.settings_dict["NAME"]))
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        given = urlsplit(os.environ["DATABASE_URL"])
        url = f"postgresql://{given.netloc}/{name}?{given.query}"
    return {"DATABASE_URL": url, "SCOREKEEPER_SECRET_KEY": settings.SECRET_KEY}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Server:
    def __init__(
        self, folder, *arguments, data_dir=None, env=None, program=MANAGE, command="serve"
    ):
        self.data_dir = data_dir or folder / "data"
        self.port = free_port()
        # Plain http under a name, as in a hall: browsers treat 127.0.0.1 as a secure origin.
        self.url = f"http://{HALL_HOST}:{self.port}"
        self.local_url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._log = folder / "server.log"
        self._environment = environment(self.data_dir, **(env or {}))
        address = ("--host", "127.0.0.1", "--port", str(self.port))
        self._command = [*program, command, *address, *arguments]

    @property
    def output(self):
        """Everything that it has written so far, to either stream."""
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        if not self.is_running:
            with self._log.open("ab") as log:
                self.process = subprocess.Popen(
                    self._command,
                    env=self._environment,
                    cwd=self._log.parent,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            wait_until(self._answers, "the server to start")
        return self

    def stop(self):
        """Ctrl-C. Returns the exit status."""
        if self.is_running:
            if os.name == "posix":
                self.process.send_signal(signal.SIGINT)
            else:
                self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        """kill -9, workers included."""
        if self.is_running:
            if os.name == "posix":
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
            self.process.wait()

    @contextmanager
    def frozen(self):
        """Connections stay open and nothing is said on them, as when the wifi drops."""
        if os.name != "posix":
            pytest.skip("This platform cannot pause a process")
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def request(self, path, method="GET", body=None, headers=None):
        """One request, with no redirects followed and nothing decompressed."""
        with closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        ) as client:
            client.request(method, path, body, headers or {})
            response = client.getresponse()
            return Reply(response.status, response.headers, response.read())

    def _answers(self):
        assert self.is_running, f"The server stopped:\n{self.output}"
        with suppress(OSError):
            return self.request("/healthz").status == 200


@pytest.fixture(scope="session")
def server(django_db_setup, tmp_path_factory):
    shared = Server(tmp_path_factory.mktemp("server"), env=on_test_database())
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture(autouse=True)
def _server_left_running(request):
    """A test may stop the shared server. What it logged is shown if the test fails."""
    if "server" not in request.fixturenames:
        yield
        return
    shared = request.getfixturevalue("server").start()
    logged_before = len(shared.output)
    yield
    print(shared.output[logged_before:], end="")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is quicker than migrating a new one for each server."""
    folder = tmp_path_factory.mktemp("empty")
    manage(folder, "migrate").check_returncode()
    return folder / "scorekeeper.sqlite3"


@pytest.fixture
def start_server(tmp_path_factory, empty_database):
    """start_server(*arguments, data_dir=None, env=None, command="serve") gives a running Server.

    For one more server on the test database, pass env=on_test_database().
    """
    started = []

    def start(*arguments, **options):
        started.append(Server(tmp_path_factory.mktemp("server"), *arguments, **options))
        if not {"data_dir", "command"} & set(options):
            started[-1].data_dir.mkdir()
            shutil.copy(empty_database, started[-1].data_dir)
        return started[-1].start()

    yield start
    for each in started:
        each.kill()
        print(each.output, end="")
