from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.models import Receipt, Tournament
from scorekeeper.services.kitchen import caps
from scorekeeper.services.kitchen.switching import switch_kitchen
from tests.harness.servers import on_test_database

from .home import NAMES, Home, a_game, age

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("cap", "said", "is_for_everyone", "passes_with_time"),
    [
        ("MOST_GAMES", "no room for another game", True, False),
        ("MOST_IN_AN_HOUR", "Many games have been started", True, True),
        ("MOST_GAMES_OF_AN_ADDRESS", "Your network has too many", False, False),
        ("MOST_IN_AN_HOUR_OF_AN_ADDRESS", "Your network has started many", False, True),
    ],
)
def test_each_cap_refuses_plainly_and_without_a_write(
    client, monkeypatch, cap, said, is_for_everyone, passes_with_time
):
    monkeypatch.setattr(caps, cap, 1)
    game = a_game("192.0.2.1")
    with CaptureQueriesContext(connection) as queries:
        refused = client.post("/game/", NAMES, REMOTE_ADDR="192.0.2.1")
    assert (refused.status_code, said in refused.text) == (429, True)
    assert 'value="Ane Quill"' in refused.text
    assert all(query["sql"].startswith("SELECT") for query in queries)

    other = client.post("/game/", NAMES, REMOTE_ADDR="192.0.2.2")
    assert other.status_code == (429 if is_for_everyone else 302)
    age(game, minutes=61)
    later = client.post("/game/", NAMES, REMOTE_ADDR="192.0.2.1")
    assert later.status_code == (302 if passes_with_time else 429)


def test_the_addresses_of_one_home_count_together(client, monkeypatch):
    monkeypatch.setattr(caps, "MOST_IN_AN_HOUR_OF_AN_ADDRESS", 1)
    addresses = {
        "2001:db8::1": 302,
        "2001:db8::2": 429,
        "2001:db8:0:1::1": 302,
        "::ffff:192.0.2.1": 302,
        "::ffff:192.0.2.2": 302,
        "192.0.2.1": 429,
    }
    got = {each: client.post("/game/", NAMES, REMOTE_ADDR=each).status_code for each in addresses}
    assert got == addresses


def start_through(server, forwarded, name):
    token = "t" * 32
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "Origin": "https://scores.example.org",
        "Host": "scores.example.org",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": forwarded,
    }
    form = urlencode(NAMES | {"a": name, "csrfmiddlewaretoken": token})
    return server.request("/game/", "POST", form, headers).status


def test_behind_a_proxy_each_address_has_its_own_cap_however_many_start_at_once(
    transactional_db, start_server, actor
):
    public = {"SCOREKEEPER_PUBLIC_URL": "https://scores.example.org"}
    server = start_server(env=on_test_database() | public)
    assert start_through(server, "192.0.2.1", "Ane") == 403
    switch_kitchen(actor, is_open=True)

    with ThreadPoolExecutor(4) as pool:
        taps = pool.map(lambda _tap: start_through(server, "192.0.2.2", "Twin"), range(4))
        assert (list(taps), Tournament.objects.count()) == ([302] * 4, 1)
        starts = pool.map(lambda n: start_through(server, "192.0.2.1", f"P{n}"), range(13))
        assert sorted(starts) == [302] * 10 + [429] * 3
    assert start_through(server, "192.0.2.2", "Ane") == 302


def test_a_game_takes_only_so_many_matches(monkeypatch):
    monkeypatch.setattr(caps, "MOST_MATCHES", 2)
    home = Home()
    home.round(100, 0)
    home.play_again()
    home.round(100, 0)
    refused = home.play_again()
    assert (refused.status_code, "This game is full" in refused.text) == (413, True)
    assert home.match.slot == 2


def test_a_game_takes_only_so_many_commands_even_of_those_that_change_nothing():
    home = Home()
    saved = {"command_id": "first", "version": home.match.version}
    home.round(100, 0, **saved)
    Receipt.objects.bulk_create(
        Receipt(match=home.match, command_id=str(number), answer={})
        for number in range(caps.MOST_ENTRIES - 2)
    )
    assert home.play_again().status_code == 413
    assert home.send("call").status_code == 302
    for refused in (home.send("call"), home.send("undo")):
        assert (refused.status_code, "This game is full" in refused.text) == (413, True)
    assert (Receipt.objects.count(), home.match.score_a) == (caps.MOST_ENTRIES, 100)
    assert home.round(100, 0, **saved).status_code == 302
