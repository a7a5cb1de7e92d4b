"""Photos wait in a short queue of their own, and the server never loads what counts them."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from scorekeeper.photos.found import MOST_BYTES
from scorekeeper.server.lanes import MOST_AT_ONCE
from scorekeeper.services.accounts.tokens import make_token
from tests.events import make_event, match_of
from tests.harness.servers import on_test_database, patched
from tests.harness.waiting import wait_until
from tests.pictures import DARK, LIGHT, blank, photo_of

pytestmark = pytest.mark.django_db(transaction=True)

ROUND = '{"command_id": "1", "version": 0, "a": {"total": 45}, "b": {"total": 25}}'


@pytest.fixture
def route(actor):
    return f"/api/v1/matches/{match_of(make_event(actor, 2)).pk}"


@pytest.fixture
def bearer(organizer):
    return {"Authorization": f"Bearer {make_token(organizer)}"}


def slow_counts(begun, gate):
    """A server that finishes no count until the file `gate` exists."""
    return patched(
        "import time",
        "from scorekeeper.exchange.pictures import proposals",
        "count = proposals.count_photo",
        "def slow_count(picture):",
        f"    open({str(begun)!r}, 'w').close()",
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.01)",
        "    return count(picture)",
        "proposals.count_photo = slow_count",
    )


def test_a_full_queue_holds_up_no_save_and_has_no_place_for_a_stranger(
    start_server, route, bearer, tmp_path
):
    begun, gate, most = tmp_path / "begun", tmp_path / "gate", MOST_AT_ONCE["photos"]
    server = start_server(env=on_test_database(), program=slow_counts(begun, gate))
    tablets = f"/t/test-open/score/{route.rpartition('/')[2]}/photos/count/"
    with ThreadPoolExecutor(most + 1) as threads:

        def send():
            return threads.submit(server.request, f"{route}/photo", "POST", b"text", bearer)

        try:
            first = send()
            wait_until(begun.exists, "the first count")
            assert server.request(f"{route}/photo", "POST", bytes(2_000_000)).status == 401
            assert server.request(tablets, "POST", blank()).status == 403
            rest = [send() for _photo in range(most)]
            refused = next(as_completed(rest)).result()
            assert (refused.status, refused.headers["retry-after"]) == (503, "5")
            assert "Many photos" in refused.text
            assert server.request(f"{route}/photo", "POST", bytes(5_000_000), bearer).status == 503
            assert server.request(f"{route}/rounds", "POST", ROUND, bearer).status == 200
        finally:
            gate.touch()
    assert sorted(each.result().status for each in (first, *rest)) == [422] * most + [503]


def test_a_body_past_the_limit_is_refused(server, route, bearer):
    reply = server.request(f"{route}/photo", "POST", bytes(MOST_BYTES + 1), bearer)
    assert (reply.status, "15 MB" in reply.text) == (413, True)


def test_the_server_starts_and_counts_without_loading_a_library_for_pictures(
    start_server, route, bearer
):
    watchful = patched(
        "import atexit",
        "atexit.register(lambda: print('Loaded:', {'cv2', 'numpy', 'PIL'} & set(sys.modules)))",
    )
    server = start_server(env=on_test_database(), program=watchful)
    large = photo_of(*LIGHT, *DARK) + bytes(3_000_000)
    assert server.request(f"{route}/photo", "POST", large, bearer).status == 200
    server.stop()
    assert "Loaded: set()" in server.output
