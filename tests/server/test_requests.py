import gzip
import json
import socket
import time
from contextlib import ExitStack

import pytest

from tests.harness.servers import Server
from tests.harness.waiting import wait_until
from tests.live.showing import TOY, show

MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    variables = {"SCOREKEEPER_LOG_LEVEL": "info", "SCOREKEEPER_HOSTS": "scores.example.org"}
    server = Server(tmp_path_factory.mktemp("toy"), env=variables, program=TOY)
    yield server.start()
    server.kill()


def connect(server, opening):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(opening)
    return client


def test_the_time_is_the_servers_own_and_is_never_cached(toy):
    before = time.time_ns() // 1_000_000
    reply = toy.request("/time")
    assert before <= json.loads(reply.body)["now"] <= time.time_ns() // 1_000_000
    assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8000", 200),
        ("[fe80::1]:8000", 200),
        ("laptop", 200),
        ("Laptop.local.", 200),
        ("desk.home.arpa", 200),
        ("scores.example.org", 200),
        ("other.example.org", 400),
        ("hall.test.example.org", 400),
        ("192.168.1.20.example.org", 400),
        ("laptop@example.org", 400),
        ("", 400),
    ],
)
def test_only_names_that_no_stranger_can_own_are_answered(toy, host, status):
    assert toy.request("/counts/", headers={"Host": host}).status == status


def test_pages_are_compressed_and_carry_the_strict_policy(toy):
    show(toy, one="first")
    reply = toy.request("/toy/toy/", headers={"Accept-Encoding": "gzip"})
    assert b">first<" in gzip.decompress(reply.body)
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    assert "unsafe" not in reply.headers["content-security-policy"]
    assert reply.headers["referrer-policy"] == "strict-origin"


@pytest.mark.parametrize(("path", "megabytes"), [("/toy/toy/", 1), ("/import/", 64)])
def test_a_body_past_the_limit_is_refused_before_it_is_sent(toy, path, megabytes):
    reply = toy.request(path, "POST", headers={"Content-Length": megabytes * MEGABYTE + 1})
    assert reply.status == 413
    assert f"{megabytes} MB" in json.loads(reply.body)["detail"]


def test_a_sender_who_does_not_wait_still_hears_the_refusal(toy):
    assert (
        toy.request("/toy/toy/", "POST", bytes(20 * MEGABYTE), {"Connection": "close"}).status
        == 413
    )


def test_a_body_of_no_stated_length_is_held_to_the_same_limit(toy):
    assert toy.request("/toy/toy/", "POST", iter([bytes(MEGABYTE)] * 2)).status == 413
    assert toy.request("/import/", "POST", iter([bytes(MEGABYTE)] * 3)).text == str(3 * MEGABYTE)


def test_stalled_uploads_hold_no_thread(toy):
    opening = b"POST /import/ HTTP/1.1\r\nHost: hall\r\nContent-Length: 4\r\n\r\nab"
    with ExitStack() as stack:
        uploads = [stack.enter_context(connect(toy, opening)) for _ in range(20)]
        assert show(toy, one="saved meanwhile")
        uploads[0].sendall(b"cd")
        assert uploads[0].recv(100).startswith(b"HTTP/1.1 200")


def test_endless_headers_are_cut_off(toy):
    with connect(toy, b"GET / HTTP/1.1\r\nX: ") as client, pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(10_000):
            client.sendall(b"x" * 10_000)


def test_a_query_that_is_not_ascii_is_refused_without_a_fault(toy):
    with connect(toy, "GET /counts/?é HTTP/1.1\r\nHost: hall\r\n\r\n".encode()) as client:
        assert client.recv(100).startswith(b"HTTP/1.1 400")


def test_the_log_tells_of_requests_but_not_of_their_secrets(toy):
    for kind in ("r", "setup", "invite"):
        toy.request(f"/{kind}/Top-Secret_1/")
        toy.request(f"/{kind}/Top-Secret_1/", "POST")
    toy.request("/sign-in/?next=%2Finvite%2FTop-Secret_1%2F")
    wait_until(lambda: "GET /sign-in/ " in toy.output, "the log")
    assert all(f"GET /{kind}/[secret]/ " in toy.output for kind in ("r", "setup", "invite"))
    assert "Secret_1" not in toy.output


def test_a_forwarded_address_is_not_believed_without_a_proxy(toy):
    toy.request("/forwarded/", headers={"X-Forwarded-For": "203.0.113.9"})
    wait_until(lambda: "/forwarded/" in toy.output, "the log")
    assert "127.0.0.1 GET /forwarded/" in toy.output
