"""A full disk, and a process with few files left to open."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from django.db import connection

from tests.events import make_event, match_of, stage
from tests.harness.servers import MANAGE, on_test_database
from tests.web.referee.tablet import open_link, open_tablet

from .scorers import Api, Ledger, random_round

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Sets limits the Linux way")
DISK_IS_FULL = "The server cannot write to its disk, which may be full."


@contextmanager
def full_disk(server):
    """The process can write to no file, not even its log."""
    import resource

    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def postgres_out_of_space():
    """PostgreSQL's own error for a full disk, at the last write of a save."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON scorekeeper_logentry"
            " EXECUTE FUNCTION no_room()"
        )
        try:
            yield
        finally:
            cursor.execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_refuses_a_save_whole_and_takes_it_once_there_is_room(api):
    ledger = Ledger(api.start_event(2))
    (match,) = ledger.matches
    path, version = f"/matches/{match['id']}/rounds", match["version"]
    for number in range(3):
        round = random_round(str(number), version)
        with full_disk(api.server) if connection.vendor == "sqlite" else postgres_out_of_space():
            assert api.send(path, round) == (507, {"detail": DISK_IS_FULL})
            ledger.check_against(api)
        _status, answer = api.send(path, round)
        ledger.acknowledge(match, round, answer)
        version = answer["version"]
    api.server.kill()
    api.server.start()

    assert len(ledger) == 3
    ledger.check_against(api)


def test_a_tablet_keeps_its_rounds_and_says_why_while_the_disk_is_full(start_server, open_page):
    server = start_server()
    api = Api.of_new_installation(server)
    (match,) = api.start_event(2, {"kind": "round_robin", "format": "classic"})
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as database:
        (secret,) = database.execute("SELECT secret FROM scorekeeper_scoringlink").fetchone()
    tablet = open_link(open_page, server, SimpleNamespace(secret=secret))

    def stored():
        return [round["totals"] for round in api.get(f"/matches/{match['id']}")["rounds"]]

    with full_disk(server):
        tablet.save_totals(45, 25)
        tablet.says("#unsent-count", DISK_IS_FULL)
        tablet.save_totals(0, 10)
        tablet.page.reload()
        tablet.says("#unsent-count", DISK_IS_FULL)
        tablet.shows(20, 10, provisional=True)
        assert stored() == []
    tablet.has_sent_everything()

    tablet.shows(20, 10)
    assert stored() == [[45, 25], [0, 10]]


def test_a_referee_gets_in_and_saves_when_viewers_have_all_the_files_they_may(
    transactional_db, start_server, watch, open_page, actor
):
    tournament = make_event(actor, 2, stage(format="classic"))
    limited = ("sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *MANAGE)
    server = start_server(program=limited, env=on_test_database())
    viewers = [watch(server, f"/t/{tournament.slug}/live") for _ in range(300)]
    assert {viewer.status for viewer in viewers} == {200, 503}
    viewers[0].next()

    tablet = open_tablet(open_page, server, actor, tournament)
    tablet.save_totals(85, 10)
    tablet.shows(75, 0)

    assert match_of(tournament).score_a == 75
    assert viewers[0].until("75")
