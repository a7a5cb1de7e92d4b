import gzip
import secrets

import pytest

from scorekeeper.access.actors import OPERATOR
from scorekeeper.models import Tournament
from scorekeeper.services.change import changing
from tests.harness.waiting import wait_until

from .showing import LIVE, counts, open_streams, show

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("headers", [{}, GZIP])
def test_a_stream_begins_with_the_present_and_then_sends_only_what_changed(toy, watch, headers):
    show(toy, one="first", two="second")
    stream = watch(toy, LIVE, headers)
    assert stream.headers["content-type"].startswith("text/event-stream")
    assert stream.headers["content-encoding"] == headers.get("Accept-Encoding")
    layout = stream.next()
    assert layout.name == "layout"
    assert '<div id="part-two" class="part">second</div>' in layout.data

    version = show(toy, one="first", two="Iñaki\nwins")
    change = stream.next()
    assert (change.name, change.data, change.id) == ("two", "Iñaki\nwins", str(version))


def test_a_new_list_of_parts_is_sent_as_a_layout(toy, watch):
    show(toy, one="first")
    stream = watch(toy, LIVE)
    stream.next()
    show(toy, one="first", two="second")
    assert [event.name for event in stream.until("second")] == ["layout"]


def test_text_cannot_forge_an_event(toy, watch):
    show(toy, one="first")
    stream = watch(toy, LIVE)
    stream.next()
    show(toy, one="a\r\revent: two\r\ndata: b")
    event = stream.next()
    assert (event.name, event.data) == ("one", "a\n\nevent: two\ndata: b")


def test_a_quiet_stream_has_a_heartbeat(toy, watch):
    show(toy, one="first")
    stream = watch(toy, LIVE)
    stream.next()
    assert stream.next(heartbeats=True).name == "heartbeat"


def test_a_write_by_another_process_reaches_viewers(toy, watch):
    show(toy, one="first")
    stream = watch(toy, LIVE)
    stream.next()
    with changing(OPERATOR, Tournament.objects.get().pk) as change:
        change.log("toy", parts=[["one", "from a command"]])
    assert stream.next().data == "from a command"


def test_a_burst_is_merged_and_ends_on_the_last_value(toy, watch):
    show(toy, one="start")
    stream = watch(toy, LIVE)
    stream.next()
    for number in range(40):
        show(toy, one=f"value {number}")
    assert len(stream.until("value 39")) < 40


def test_a_part_is_rendered_once_for_all_streams_screens_and_pages(toy, watch):
    html = secrets.token_hex()
    show(toy, one="first")
    streams = [watch(toy, f"{LIVE}?screen={name}") for name in ["standings", "table:one"] * 5]
    show(toy, one=html)
    for stream in streams:
        stream.until(html)
    assert html in toy.request("/toy/toy/").text
    assert counts(toy)[html] == 1


def test_a_rush_of_anonymous_viewers_shares_its_queries(toy, watch):
    show(toy, one="first")
    before = counts(toy)["queries"]
    assert {watch(toy, LIVE).status for _ in range(200)} == {200}
    assert counts(toy)["queries"] - before < 150


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "fr, eu;q=0.8, en;q=0.5"}, "eu"),
        ({"Accept-Language": "eu", "Cookie": "django_language=es"}, "es"),
        ({"Cookie": "django_language=nonsense"}, "en"),
    ],
)
def test_the_language_is_the_cookies_or_else_the_browsers(toy, watch, headers, language):
    show(toy, one="in LANGUAGE")
    assert f"in {language}<" in watch(toy, LIVE, headers).next().data


@pytest.mark.parametrize(
    "path",
    [
        "/t/missing/live",
        f"{LIVE}?screen=missing",
        f"{LIVE}?screen=table:missing",
        f"{LIVE}?screen=table:%00",
        f"{LIVE}?screen=table:{'9' * 5000}",
    ],
    ids=lambda path: path[:40],
)
def test_what_does_not_exist_is_not_found(toy, path):
    show(toy, one="first")
    assert toy.request(path).status == 404


def test_a_stream_takes_only_get(toy):
    assert toy.request(LIVE, "POST").status == 405


def test_a_poll_gets_the_layout_only_when_the_version_has_moved(toy):
    version = show(toy, one="first")
    assert toy.request(f"{LIVE}?poll={version}").status == 204
    newer = show(toy, one="second")
    reply = toy.request(f"{LIVE}?poll={version}", headers=GZIP)
    assert (reply.status, reply.headers["live-version"]) == (200, str(newer))
    assert b">second<" in gzip.decompress(reply.body)


def test_a_broken_screen_ends_its_own_streams_and_no_others(toy, watch):
    show(toy, one="first", two="second")
    broken, sound = watch(toy, f"{LIVE}?screen=table:one"), watch(toy, f"{LIVE}?screen=table:two")
    broken.next()
    show(toy, one="BROKEN", two="still here")
    assert broken.next() is None
    assert sound.until("still here")
    assert toy.request(f"{LIVE}?screen=table:one").status == 503
    wait_until(lambda: "broken on purpose" in toy.output, "the log")


def test_a_viewer_who_leaves_is_forgotten(toy, watch):
    show(toy, one="first")
    stream = watch(toy, LIVE)
    wait_until(lambda: open_streams(toy) == 1)
    stream.close()
    assert wait_until(lambda: open_streams(toy) == 0)


def test_a_viewer_who_stops_reading_holds_nobody_up_and_later_gets_only_the_latest(toy, watch):
    show(toy, one="start")
    stalled, reading = watch(toy, LIVE, receive_buffer=4096), watch(toy, LIVE)
    for number in range(6):
        show(toy, one=f"value {number} {secrets.token_hex(250_000)}")
        reading.until(f"value {number} ")
    events = stalled.until("value 5 ")
    assert [event.name for event in events] == ["layout", "one", "layout"]
