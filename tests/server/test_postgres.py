"""Several processes on one PostgreSQL, in a cluster that each test starts for itself."""

import queue
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from scorekeeper.live.listening import PostgresListener
from scorekeeper.services.announcing import CHANNEL
from tests.harness.waiting import wait_until
from tests.live.showing import LIVE, TOY, open_streams, show


@pytest.fixture
def start_toy(postgres_cluster, start_server):
    variables = {"DATABASE_URL": postgres_cluster.url, "SCOREKEEPER_SECRET_KEY": "shared"}
    return lambda *arguments: start_server(*arguments, env=variables, program=TOY)


def sessions(cluster, application="%"):
    with psycopg.connect(cluster.url) as database:
        query = """SELECT count(*) FROM pg_stat_activity WHERE application_name LIKE %s
            AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        return database.execute(query, [application]).fetchone()[0]


def listeners(cluster):
    return sessions(cluster, "scorekeeper listener")


def test_servers_start_together_and_a_save_through_one_reaches_viewers_on_both(start_toy, watch):
    with ThreadPoolExecutor(2) as threads:
        servers = [start.result() for start in [threads.submit(start_toy) for _ in range(2)]]
    show(servers[0], one="first")
    streams = [watch(server, LIVE) for server in servers]
    for number, server in enumerate(servers):
        show(server, one=f"through {number}")
        assert all(stream.until(f"through {number}") for stream in streams)


def test_a_save_reaches_the_viewers_of_every_worker(postgres_cluster, start_toy, watch):
    server = start_toy("--workers", "2")
    wait_until(lambda: listeners(postgres_cluster) == 2, "both workers")
    show(server, one="first")
    streams = []

    def both_workers_have_viewers():
        streams.extend(watch(server, LIVE) for _ in range(4))
        return 0 < open_streams(server) < len(streams)

    wait_until(both_workers_have_viewers)
    show(server, one="for everyone")
    assert all(stream.until("for everyone") for stream in streams)
    assert sessions(postgres_cluster) <= 2 * 11
    assert server.stop() == 0
    assert "Traceback" not in server.output
    wait_until(lambda: sessions(postgres_cluster) == 0, "the workers to go")


def test_servers_and_their_viewers_outlast_a_restart(postgres_cluster, start_toy, watch):
    saving, showing = start_toy(), start_toy()
    show(saving, one="first")
    stream = watch(showing, LIVE)
    postgres_cluster.stop()
    assert showing.request("/healthz").status == 503
    postgres_cluster.start()
    wait_until(lambda: listeners(postgres_cluster) == 2, "the listeners to return")
    wait_until(lambda: saving.request("/healthz").status == 200)
    show(saving, one="after the restart")
    assert stream.until("after the restart")
    wait_until(lambda: "PostgreSQL is back" in showing.output, "the log")


def test_the_listener_hears_versions_and_says_when_it_may_have_missed_some(postgres_cluster):
    heard = queue.Queue()
    listener = PostgresListener(
        {"conninfo": postgres_cluster.url},
        on_version=lambda *version: heard.put(version),
        on_connect=lambda: heard.put("read again"),
    )
    listener.start()
    try:
        for version in (1, 2):
            assert heard.get(timeout=60) == "read again"
            with psycopg.connect(postgres_cluster.url) as database:
                for payload in ("nonsense", f"7:{version}"):
                    database.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
            assert heard.get(timeout=60) == (7, version)
            postgres_cluster.restart()
    finally:
        listener.stop()
