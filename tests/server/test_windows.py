"""Faults of Windows, as far as any system can show them."""

import os
import socket
import struct
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from scorekeeper.server.data_folder import NAME, lasting_folder
from tests.harness.servers import MANAGE, environment, patched
from tests.harness.waiting import PATIENCE, free_port, wait_until

WINDOWS_LOOP = (
    "from scorekeeper.server import running",
    "running._loop = lambda workers: 'scorekeeper.server.accepting:AcceptingLoop'",
    # Linux hands over a connection that was reset. Windows fails the accept instead.
    "import socket; accept = socket.socket.accept",
    "def accept_as_windows(listener):",
    "    connection, address = accept(listener); connection.getpeername()",
    "    return connection, address",
    "socket.socket.accept = accept_as_windows",
)


def test_connections_reset_before_they_are_accepted_stop_no_others(start_server):
    server = start_server(program=patched(*WINDOWS_LOOP), env={"SCOREKEEPER_LOG_LEVEL": "info"})
    with server.frozen():
        for _ in range(5):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert server.request("/").status == 200
    assert server.stop() == 0
    assert server.output.count("could not be accepted") == 5
    assert "Traceback" not in server.output


@pytest.mark.parametrize("is_resumed", [True, False])
def test_a_console_that_is_paused_holds_up_no_request_and_no_exit(tmp_path, is_resumed):
    port = free_port()
    with subprocess.Popen(
        [*MANAGE, "serve", "--host", "127.0.0.1", "--port", str(port)],
        env=environment(tmp_path),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            assert any("Ctrl-C" in line for line in server.stdout)
            with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as client:
                # Each is logged, and they are far more than the unread pipe can hold.
                for _ in range(1500):
                    client.request("GET", f"/{'x' * 300}", headers={"Host": "elsewhere.example"})
                    response = client.getresponse()
                    assert (response.status, bool(response.read())) == (400, True)
            server.terminate()
            if is_resumed:
                assert "lines were dropped" in server.stderr.read()
            wait_until(lambda: server.poll() is not None, "the server to stop")
            assert server.returncode == 0 or os.name == "nt"
        finally:
            server.kill()


def test_the_demo_has_closed_its_database_before_it_deletes_it(start_server, watch, tmp_path):
    if not os.path.isdir("/proc/self/fd"):  # noqa: PTH112
        pytest.skip("Lists open files the Linux way")
    (tmp_path / "sitecustomize.py").write_text(
        "import glob, os, sys\n"
        "def tell(event, arguments):\n"
        "    if event == 'shutil.rmtree':\n"
        "        files = map(os.path.realpath, glob.glob('/proc/self/fd/*'))\n"
        "        print('Still open:', [f for f in files if f.startswith(str(arguments[0]))])\n"
        "sys.addaudithook(tell)\n"
    )
    demo = start_server(command="demo", env={"PYTHONPATH": str(tmp_path)})
    assert demo.request("/t/demo/").status == 200
    assert demo.request("/api/v1/tournaments", "POST", "{}", {"Authorization": "Bearer x"}).status
    watch(demo, "/t/demo/live").next()
    assert demo.stop() == 0
    assert "Still open: []" in demo.output


class Profile:
    """A Windows user's folders."""

    def __init__(self, home):
        self.in_home = home / f"{NAME}-data"
        self.usual = home / "AppData" / "Local" / NAME
        self.usual.parent.mkdir(parents=True)

    def store_copy(self, version="3.12"):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.usual.parent / "Packages" / package / "LocalCache" / "Local" / NAME

    def redirect(self):
        self.store_copy().mkdir(parents=True, exist_ok=True)
        self.usual.symlink_to(self.store_copy())

    def folder(self):
        return lasting_folder(self.usual, self.in_home)


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path.resolve())


def put_database(folder, text="the hall's"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "scorekeeper.sqlite3").write_text(text)


def test_new_data_goes_where_it_outlasts_the_python(profile):
    assert profile.folder() == profile.usual
    profile.usual.rmdir()
    profile.redirect()
    assert profile.folder() == profile.in_home


@pytest.mark.parametrize("is_the_stores", [True, False], ids=["same Python", "another Python"])
def test_data_that_the_stores_python_kept_is_found_and_moved_to_safety(profile, is_the_stores):
    if is_the_stores:
        profile.redirect()
    put_database(profile.store_copy())
    for _start in range(2):
        assert profile.folder() == profile.in_home
        assert (profile.in_home / "scorekeeper.sqlite3").read_text() == "the hall's"


def test_data_that_cannot_be_moved_is_used_where_it_is(profile):
    put_database(profile.store_copy())
    (profile.in_home / "something else").mkdir(parents=True)
    assert profile.folder() == profile.store_copy()


def test_data_in_the_usual_folder_stays_and_comes_first(profile):
    put_database(profile.usual)
    put_database(profile.store_copy(), "another")
    assert profile.folder() == profile.usual
    assert profile.store_copy().exists()
