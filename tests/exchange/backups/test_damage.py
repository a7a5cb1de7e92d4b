"""A damaged database, a full disk and a killed backup, through the real commands."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import zipfile
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from scorekeeper.exchange.backups.packing import DATABASE_INSIDE, damage_in, unpack
from tests.harness.servers import MANAGE, Server, environment, manage, patched
from tests.harness.waiting import PATIENCE, wait_until
from tests.releases.stored import KEYS, V1, data_folder, stored

from . import damage

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's limits and signals")
DATABASE = "scorekeeper.sqlite3"
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0")
OFTEN = "from scorekeeper.server import backing_up; backing_up.BACKUP_SECONDS = 0.2"


@pytest.fixture(scope="module")
def _after_a_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("night")
    assert Server(folder, data_dir=data_folder(folder / "data")).start().stop() == 0
    return folder / "data"


@pytest.fixture
def hall(_after_a_night, tmp_path):
    """A data folder with several events, and the backups that a server made of them."""
    return shutil.copytree(_after_a_night, tmp_path / "the data")


def backups(hall):
    return {path.name: path.read_bytes() for path in hall.glob("backups/*.zip")}


def newest(hall):
    return max(hall.glob("backups/auto-*.zip"))


def health(server):
    reply = server.request("/healthz")
    return reply.status, json.loads(reply.body)["status"]


def score(server, command_id):
    version = json.loads(server.request("/api/v1/tournaments/bad-wifi/matches").body)["matches"]
    body = {"command_id": command_id, "version": version[0]["version"]}
    body = json.dumps({**body, "a": {"total": 5}, "b": {"total": 0}})
    token = {"Authorization": f"Bearer {KEYS['token']}"}
    return server.request(f"/api/v1/matches/{version[0]['id']}/rounds", "POST", body, token)


def refusal(result):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    "spoil",
    [
        damage.overwrite_page,
        damage.overwrite_header,
        damage.cut_short,
        damage.garble_a_name,
        damage.lose_a_row,
    ],
)
def test_each_kind_of_damage_is_found(hall, spoil):
    assert damage_in(hall / DATABASE) == ""
    spoil(hall / DATABASE)
    assert damage_in(hall / DATABASE)


def test_damage_in_play_is_told_at_once_and_displaces_no_backup(hall, start_server, open_page):
    server = start_server(data_dir=hall, program=patched(OFTEN))
    desk = open_page()
    desk.context.add_cookies([{"name": "sessionid", "value": KEYS["session"], "url": server.url}])
    desk.goto(f"{server.url}/t/bad-wifi/desk/")
    expect(desk.locator("#data-health")).to_be_hidden()
    good = backups(hall)

    damage.overwrite_page(hall / DATABASE, "scorekeeper_invitation")
    wait_until(lambda: health(server) == (503, "database damaged"), "/healthz to tell")
    assert score(server, "after the damage").status == 200
    expect(desk.locator("#data-health")).to_contain_text(f"restore {newest(hall).name} --overwrite")
    assert "still running" in refusal(manage(hall, "restore", newest(hall), "--overwrite"))
    assert server.stop() == 0

    assert backups(hall) == good
    assert f"restore {shlex.quote(str(newest(hall)))} --overwrite" in server.output


@pytest.mark.parametrize("spoil", [damage.overwrite_page, damage.overwrite_header])
def test_a_backup_rescues_a_damaged_database_which_is_set_aside(hall, start_server, spoil):
    spoil(hall / DATABASE)
    damaged, good = (hall / DATABASE).read_bytes(), newest(hall)
    assert good.name in refusal(manage(hall, "backup", hall / "no.zip"))
    assert "--overwrite" in refusal(manage(hall, "restore", good))
    assert "not a backup" in refusal(manage(hall, "restore", V1 / "keys.json", "--overwrite"))
    assert (hall / DATABASE).read_bytes() == damaged

    assert manage(hall, "restore", good.name, "--overwrite").returncode == 0
    assert [path.read_bytes() for path in hall.glob(f"damaged-*/{DATABASE}")] == [damaged]
    server = start_server(data_dir=hall)
    session = {"Cookie": f"sessionid={KEYS['session']}"}
    assert server.request("/t/swiss-night/desk/", headers=session).status == 200
    assert (health(server), score(server, "after the rescue").status) == ((200, "ok"), 200)
    assert not (hall / "no.zip").exists()


def test_play_since_the_backup_is_kept_and_a_held_round_still_arrives(hall, start_server):
    good, server = newest(hall), start_server(data_dir=hall)
    scored = json.loads(score(server, "since the backup").body)
    server.kill()
    damage.overwrite_page(hall / DATABASE, "scorekeeper_receipt")
    said = manage(hall, "restore", good, "--overwrite", "--keep-newer").stdout
    assert said.count("Kept the later play") == said.count("Bad Wifi") == 1

    cookies = stored("outbox.json")["cookies"]
    held = {"do": "round", "mode": "totals", "total_a": 10, "number": 3, "command_id": "held"}
    form = {**held, "version": scored["version"], "csrfmiddlewaretoken": cookies["csrftoken"]}
    headers = {
        "Cookie": "; ".join(map("=".join, cookies.items())),
        "Accept": "application/json",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    server.start().request(f"/t/bad-wifi/score/{scored['id']}/", "POST", urlencode(form), headers)
    (match,) = json.loads(server.request("/api/v1/tournaments/bad-wifi/matches").body)["matches"]
    assert (match["rounds_played"], match["score_a"]) == (3, 35)


@linux_only
def test_closing_the_terminal_makes_a_last_backup(hall, start_server):
    # Under nohup, the server would inherit the order to ignore it.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    before, server = newest(hall), start_server(data_dir=hall)
    signal.signal(signal.SIGHUP, inherited)
    score(server, "the final")
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(PATIENCE) == 0
    assert newest(hall) != before


def test_no_file_is_written_over_the_database(hall):
    for command in (["backup"], ["export_archive", "spring-open"]):
        assert "the database itself" in refusal(manage(hall, *command, hall / DATABASE))


def test_a_server_that_cannot_start_names_the_newest_backup_that_is_good(hall, tmp_path):
    good, bad = newest(hall), hall / "backups" / "auto-20000101-000000-no99.zip"
    damage.overwrite_page(inside := unpack(good, tmp_path))
    with zipfile.ZipFile(bad, "w") as packed:
        packed.write(inside, DATABASE_INSIDE)
    damage.overwrite_header(hall / DATABASE)

    said = refusal(manage(hall, *SERVE))
    assert f"python run.py restore {shlex.quote(str(good))} --overwrite" in said


def test_a_page_that_meets_damage_says_so_and_a_tablet_is_told_to_wait(hall, start_server):
    server = start_server(data_dir=hall)
    damage.overwrite_page(hall / DATABASE, "scorekeeper_round")
    reply = score(server, "into the damage")
    assert (reply.status, "damaged" in reply.text) == (503, True)
    assert health(server) == (503, "database damaged")


def test_a_database_that_has_vanished_is_not_passed_over_in_silence(hall, start_server):
    (hall / DATABASE).write_bytes(b"")
    assert newest(hall).name in start_server(data_dir=hall).output


@linux_only
def test_a_start_by_double_click_offers_to_restore(hall):
    import pty

    damage.overwrite_header(hall / DATABASE)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"yes\n")
    with subprocess.Popen(
        [*MANAGE, *SERVE, "--open"],
        env=environment(hall, BROWSER="true"),
        stdin=terminal,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        is_running = any("Ctrl-C" in line for line in server.stdout)
        server.terminate()
    os.close(keyboard), os.close(terminal)
    assert is_running
    assert damage_in(hall / DATABASE) == ""
    assert len(list(hall.glob("damaged-*"))) == 1


@linux_only
@pytest.mark.parametrize(
    "command", [["backup"], ["export_archive", "spring-open"], ["export", "spring-open", "results"]]
)
def test_a_full_disk_is_a_plain_message_and_leaves_the_earlier_file(hall, tmp_path, command):
    (target := tmp_path / "stick" / "file.csv").parent.mkdir()
    target.write_text("yesterday's")
    # The database is opened first, since its own disk is not the one that is full.
    full = patched(
        "from django.db import connection; connection.cursor().execute('PRAGMA quick_check')",
        "sys.dont_write_bytecode = True",
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))",
    )
    result = subprocess.run(
        [*full, *command, target], env=environment(hall), capture_output=True, text=True
    )
    assert ("could not be written" in refusal(result)) or "File too large" in result.stderr
    assert {path.name: path.read_text() for path in target.parent.iterdir()} == {
        "file.csv": "yesterday's"
    }


@linux_only
def test_what_a_killed_backup_left_is_removed_but_not_one_under_way(hall, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    stalling = patched(
        "import time; from scorekeeper.exchange.backups import making",
        "making.pack = lambda *files: (print(flush=True), time.sleep(60))",
    )
    command = [*stalling, "backup", stick / "never.zip"]
    with subprocess.Popen(command, env=environment(hall), stdout=subprocess.PIPE) as stalled:
        stalled.stdout.readline()
        assert manage(hall, "backup", tmp_path / "one.zip").returncode == 0
        assert list(stick.glob(f"*/{DATABASE_INSIDE}"))
        stalled.send_signal(signal.SIGKILL)
        stalled.wait(PATIENCE)
    (of_the_first_release := hall / "backups" / ".backup-a1b2c3d4").mkdir()
    (of_the_first_release / DATABASE_INSIDE).touch()

    assert manage(hall, "backup", tmp_path / "two.zip").returncode == 0
    assert [*stick.iterdir(), *hall.glob("unfinished/*")] == []
    assert not of_the_first_release.exists()


def test_backups_that_fail_are_told_until_one_succeeds(hall, start_server):
    shutil.rmtree(hall / "backups")
    (hall / "backups").touch()
    server = start_server(data_dir=hall, program=patched(OFTEN))
    wait_until(lambda: health(server) == (200, "backups failing"), "/healthz to tell")
    assert "backups are failing" in server.request("/data-health/").text
    assert server.request("/data-health/?shown=failing").status == 204

    (hall / "backups").unlink()
    wait_until(lambda: health(server) == (200, "ok"), "a backup")
    assert newest(hall)
