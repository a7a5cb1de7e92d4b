"""Downloads wait in a lane of their own, and a large event's are built in another process."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from scorekeeper.exchange.export_cache import MOST_MATCHES_IN_THREAD, export_file
from scorekeeper.server.lanes import MOST_AT_ONCE
from tests.events import make_event
from tests.harness.servers import on_test_database, patched

pytestmark = pytest.mark.django_db(transaction=True)


def slow_workbooks(gate):
    """A server that finishes no workbook until the file `gate` exists."""
    return patched(
        "import time, openpyxl",
        "save = openpyxl.Workbook.save",
        "def slow_save(*arguments):",
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.01)",
        "    save(*arguments)",
        "openpyxl.Workbook.save = slow_save",
    )


def test_a_full_queue_of_downloads_holds_up_nobody_else(
    start_server, actor, organizer, client, tmp_path
):
    make_event(actor, ["Elm", "Yew"])
    client.force_login(organizer, "django.contrib.auth.backends.ModelBackend")
    signed_in = {"Cookie": f"sessionid={client.session.session_key}"}
    gate, most = tmp_path / "gate", MOST_AT_ONCE["downloads"]
    server = start_server(env=on_test_database(), program=slow_workbooks(gate))
    csv, xlsx = "/t/test-open/export/results.csv", "/t/test-open/export/results.xlsx"
    with ThreadPoolExecutor(most + 1) as threads:
        downloads = [threads.submit(server.request, xlsx) for _visitor in range(most + 1)]
        try:
            refused = next(as_completed(downloads)).result()
            assert (refused.status, refused.headers["retry-after"]) == (503, "60")
            assert server.request(csv, headers={"Cookie": "sessionid=madeup123"}).status == 503
            for path in ("/healthz", "/t/test-open/", "/t/test-open/paper/by-name/"):
                assert server.request(path).status == 200
            for path in ("/t/test-open/desk/", "/t/test-open/files/archive.json", csv):
                assert server.request(path, headers=signed_in).status == 200
        finally:
            gate.touch()
    assert sorted(each.result().status for each in downloads) == [200] * most + [503]
    assert server.request(xlsx).status == 200


def test_a_large_events_file_is_the_same_from_another_process(server, actor, monkeypatch):
    tournament = make_event(actor, [f"Iñaki {number}" for number in range(33)])
    assert tournament.matches.count() > MOST_MATCHES_IN_THREAD
    downloaded = server.request("/t/test-open/export/schedule.csv").body
    monkeypatch.setattr("scorekeeper.exchange.export_cache.MOST_MATCHES_IN_THREAD", 10_000)
    assert downloaded == export_file(tournament, "schedule", "csv", asked_at=0)
