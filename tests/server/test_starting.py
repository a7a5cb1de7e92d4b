import os
import re
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.servers import manage, on_test_database
from tests.harness.waiting import wait_until
from tests.live.showing import LIVE, TOY, show

SERVE = ("serve", "--host", "127.0.0.1", "--port", "0")
posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals and file modes")


def refusal(result):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    assert result.stdout == ""
    return result.stderr


def test_a_first_start_prints_the_address_a_qr_code_and_the_set_up_link(start_server, tmp_path):
    server = start_server(data_dir=tmp_path / "new")
    assert f"running at {server.local_url}/" in server.output
    assert "█▄▄▄█" in server.output
    assert re.search(rf"{server.local_url}/setup/\w+/", server.output)
    assert f"The data folder is {server.data_dir.resolve()}\n" in server.output


@posix_only
def test_open_shows_the_set_up_link_and_a_second_start_shows_the_first(start_server, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    server = start_server("--open", env={"BROWSER": str(browser)})
    link = re.search(r"http\S+/setup/\w+/", server.output)[0]
    wait_until(lambda: opened.exists() and opened.read_text().split() == [link], "the browser")

    again = (*SERVE, "--port", str(server.port), "--open")
    assert "already running" in manage(server.data_dir, *again, BROWSER=str(browser)).stdout
    assert opened.read_text().split() == [link, link]


def test_the_set_up_link_is_not_printed_once_an_organizer_can_sign_in(
    transactional_db, organizer, start_server
):
    assert "/setup/" not in start_server(env=on_test_database()).output


def test_the_public_url_is_the_address_that_is_printed(start_server):
    server = start_server("--public-url", "http://192.168.1.20:8000/")
    assert "http://192.168.1.20:8000/setup/" in server.output


@posix_only
def test_ctrl_c_stops_a_server_with_a_stream_and_an_upload_open(start_server, watch):
    server = start_server(program=TOY)
    show(server, one="first")
    stream = watch(server, LIVE)
    stream.next()
    with socket.create_connection(("127.0.0.1", server.port)) as upload:
        upload.sendall(b"POST /import/ HTTP/1.1\r\nHost: hall\r\nContent-Length: 99\r\n\r\n")
        server.request("/healthz")
        assert server.stop() == 0
    assert stream.next() is None
    assert "ERROR" not in server.output
    assert "Traceback" not in server.output


def test_runserver_is_serve(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = manage(tmp_path, "runserver", f"127.0.0.1:{taken.getsockname()[1]}")
    assert "pick another with --port" in refusal(result)


def test_a_busy_port_is_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = manage(tmp_path, "serve", "--host", "127.0.0.1", "--port", port)
    assert f"Port {port} is in use" in refusal(result)


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        ([*SERVE, "--workers", "2"], {}, "need PostgreSQL"),
        ([*SERVE, "--workers", "0"], {}, "at least one"),
        ([*SERVE, "--port", "70000"], {}, "65535"),
        ([*SERVE, "--public-url", "scores.example.org"], {}, "public URL"),
        ([*SERVE, "--public-url=https://example.org/scores"], {}, "no path"),
        (SERVE, {"SCOREKEEPER_MOST_STREAMS": "many"}, "whole number"),
        (SERVE, {"DATABASE_URL": "nonsense"}, "DATABASE_URL"),
        (["migrate"], {"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/scores"}, "DATABASE_URL"),
        (["migrate"], {"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:x/db"}, "DATABASE_URL"),
    ],
)
def test_a_wrong_option_or_variable_is_a_plain_message(tmp_path, arguments, variables, message):
    said = refusal(manage(tmp_path, *arguments, **variables))
    assert message in said
    assert "hunter2" not in said


@pytest.mark.parametrize("command", [SERVE, ["migrate"]])
def test_an_unwritable_data_folder_is_a_plain_message(tmp_path, command):
    (tmp_path / "file").touch()
    assert "SCOREKEEPER_DATA_DIR" in refusal(manage(tmp_path / "file" / "data", *command))


@pytest.mark.parametrize("command", [SERVE, ["migrate"]])
def test_an_unreachable_database_is_a_plain_message(tmp_path, command):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        url = f"postgresql://me@127.0.0.1:{never_listening.getsockname()[1]}/scores"
        assert "Cannot use the database" in refusal(manage(tmp_path, *command, DATABASE_URL=url))


def test_a_damaged_database_is_a_plain_message(tmp_path):
    (tmp_path / "scorekeeper.sqlite3").write_text("Not a database. " * 100)
    assert "not a database" in refusal(manage(tmp_path, *SERVE))


@posix_only
def test_processes_that_start_together_agree_on_one_key_and_one_schema(tmp_path):
    script = (
        "from scorekeeper.server.migrating import migrate_if_needed; migrate_if_needed();"
        "from django.conf import settings; print(settings.SECRET_KEY)"
    )
    with ThreadPoolExecutor(3) as threads:
        runs = [threads.submit(manage, tmp_path, "shell", "-v0", "-c", script) for _ in range(3)]
    key = tmp_path / "secret-key"
    assert [run.result().stderr for run in runs] == [""] * 3
    assert {run.result().stdout.strip() for run in runs} == {key.read_text()}
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_djangos_deployment_check_is_clean_with_an_https_public_url(tmp_path):
    result = manage(tmp_path, "check", "--deploy", SCOREKEEPER_PUBLIC_URL="https://example.org")
    assert "no issues (0 silenced)" in result.stdout, result.stderr


@posix_only
def test_the_demo_plays_on_in_a_database_of_its_own_and_removes_it(start_server, watch, tmp_path):
    variables = {"DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3", "TMPDIR": str(tmp_path)}
    demo = start_server(command="demo", env=variables)
    links = dict(re.findall(rf"^  (\w+) +{demo.local_url}(\S+)", demo.output, re.MULTILINE))
    roles = ["Spectator", "Projector", "Referee", "Player", "Organizer"]
    assert list(links) == [*roles, "Club", "Season", "Meeting", "Photo"]
    assert {demo.request(path).status for path in links.values()} == {200}
    home = demo.request("/").text
    assert links["Referee"] in home
    assert links["Organizer"] not in home
    stream = watch(demo, f"{links['Spectator']}live")
    assert int(stream.next().id) < int(stream.next().id)
    assert demo.stop() == 0
    assert list(tmp_path.iterdir()) == []
    assert not demo.data_dir.exists()
