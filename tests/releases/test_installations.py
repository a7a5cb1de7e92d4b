"""An installation of the first release, upgraded in place and served, on each database."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.web.referee.tablet import Tablet

from .stored import KEEP_SESSIONS, KEYS, as_far_as, data_folder, sign_in, stored


@pytest.fixture(params=["sqlite", "postgresql"])
def upgraded(request, tmp_path, start_server):
    if request.param == "sqlite":
        return start_server(data_dir=data_folder(tmp_path))
    cluster = request.getfixturevalue("postgres_cluster")
    with psycopg.connect(cluster.url) as database:
        database.execute(stored("postgresql.sql.gz"))
        database.execute(f"SET search_path = public; {KEEP_SESSIONS}")
    variables = {"DATABASE_URL": cluster.url, "SCOREKEEPER_SECRET_KEY": KEYS["secret key"]}
    return start_server(env=variables)


def assert_answers_again(server, said):
    headers = {"Authorization": f"Bearer {KEYS[said['key']]}"} if said["key"] else {}
    body = said["body"] and json.dumps(said["body"])
    reply = server.request(f"/api/v1{said['path']}", said["method"], body, headers)
    answer = as_far_as(said["answer"], json.loads(reply.body))
    assert (reply.status, answer) == (said["status"], said["answer"]), said["path"]


def test_the_api_the_links_and_the_accounts_answer_as_they_did(upgraded):
    conversation = stored("api.json.gz")
    # The first write sends a command id that the first release had already answered.
    for said in (*conversation["reads"], *conversation["writes"]):
        assert_answers_again(upgraded, said)

    links = {name: upgraded.request(f"/r/{KEYS[name]}/").status for name in KEYS if "link" in name}
    assert links == {
        "event link": 200,
        "board link": 200,
        "player link": 200,
        "revoked link": 403,
        "link of the earlier copy": 409,
    }
    assert upgraded.request(f"/invite/{KEYS['invitation']}/").status == 200
    session = {"Cookie": f"sessionid={KEYS['session']}"}
    assert upgraded.request("/t/swiss-night/desk/", headers=session).status == 200
    assert sign_in(upgraded, upgraded.local_url, {}).headers["location"] == "/"


def test_a_tablet_sends_what_waited_in_its_outbox_once_and_keeps_its_draft(upgraded, open_page):
    kept = stored("outbox.json")
    page = open_page("tablet")
    page.context.add_cookies(
        [{"name": n, "value": value, "url": upgraded.url} for n, value in kept["cookies"].items()]
    )
    page.goto(f"{upgraded.url}/time")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", kept["localStorage"])
    page.goto(upgraded.url + kept["page"])
    tablet = Tablet(page)
    tablet.has_sent_everything()
    tablet.shows(30, 35)
    tablet.save()
    tablet.shows(45, 35)

    match = json.loads(upgraded.request(f"/api/v1/matches/{kept['match']}").body)
    assert [each["totals"] for each in match["rounds"]] == [[45, 25], [15, 5], [5, 40], [30, 15]]
    assert match["rounds"][1]["a"]["discs"] == [[55, 0]]


def test_an_upgrade_keeps_every_value_and_makes_a_backup_first(tmp_path, start_server):
    def rows(columns_of):
        with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as database:
            return {
                table: database.execute(f"SELECT {columns} FROM {table} ORDER BY id").fetchall()
                for table, columns in columns_of.items()
            }

    with closing(sqlite3.connect(data_folder(tmp_path) / "scorekeeper.sqlite3")) as database:
        columns_of = dict(
            database.execute(
                """SELECT t.name, group_concat('[' || c.name || ']')
                FROM sqlite_master t, pragma_table_info(t.name) c
                WHERE t.type = 'table' AND t.name GLOB 'scorekeeper_*' GROUP BY t.name"""
            )
        )
    before = rows(columns_of)
    start_server(data_dir=tmp_path).stop()

    assert rows(columns_of) == before
    assert all(before[f"scorekeeper_{name}"] for name in ("disc", "shot", "receipt", "logentry"))
    assert len(list(tmp_path.glob("backups/before-migration-*.zip"))) == 1


def test_each_owner_becomes_the_only_officer_of_an_organization_with_what_they_owned(
    tmp_path, start_server
):
    path = data_folder(tmp_path) / "scorekeeper.sqlite3"
    with closing(sqlite3.connect(path)) as database, database:
        # So that there are two owners, and somebody who owns nothing.
        for pk in (101, 102):
            database.execute(
                """INSERT INTO scorekeeper_organizer (id, username, password, is_superuser,
                is_staff, is_active, first_name, last_name, email, date_joined)
                VALUES (?, ?, '!', 0, 0, 1, '', '', '', '2026-01-01')""",
                [pk, f"user{pk}"],
            )
        database.execute("UPDATE scorekeeper_tournament SET owner_id = 101 WHERE id = 1")
    start_server(data_dir=tmp_path).stop()

    with closing(sqlite3.connect(path)) as database:
        owners = dict(database.execute("SELECT id, owner_id FROM scorekeeper_organization"))
        officers = "SELECT organization_id, organizer_id FROM scorekeeper_organization_officers"
        assert sorted(database.execute(officers)) == sorted(owners.items())
        assert (101 in owners.values(), 102 in owners.values()) == (True, False)
        for table in ("tournament", "player"):
            rows = database.execute(f"SELECT organization_id, owner_id FROM scorekeeper_{table}")
            assert {owners[organization] == owner for organization, owner in rows} == {True}
