import pytest

from scorekeeper.models import Tournament
from scorekeeper.queries.kitchen import is_kitchen_open
from scorekeeper.services.kitchen.switching import switch_kitchen
from tests.access.scene import Caller

from .home import NAMES, Home


@pytest.mark.parametrize(
    ("url", "hosts", "default"),
    [
        ("", [], True),
        ("http://192.168.1.20:8000", [], True),
        ("https://scores.example.org", [], False),
        ("", ["tunnel.example.org"], False),
    ],
)
def test_it_starts_off_where_the_server_is_public_and_a_choice_beats_that(
    settings, actor, url, hosts, default
):
    settings.PUBLIC_URL, settings.EXTRA_HOSTS = url, hosts
    assert is_kitchen_open() is default
    for choice in (not default, default):
        switch_kitchen(actor, is_open=choice)
        assert is_kitchen_open() is choice


def test_only_the_first_organizer_sees_the_switch(client, organizer, stranger):
    assert "Turn off" in Caller.signed_in(organizer).ask(client, "GET", "/").text
    assert "Turn off" not in Caller.signed_in(stranger).ask(client, "GET", "/").text


def test_once_it_is_off_nothing_starts_but_a_match_can_end(client, organizer):
    home = Home()
    client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    assert "Turn on" in client.post("/game/switch/", {"turn": "off"}, follow=True).text

    page = home.client.get("/").text
    assert ("Score a game" in page, home.scoring in page) == (False, True)
    refused = home.client.post("/game/", NAMES)
    assert (refused.status_code, "turned off" in refused.text) == (403, True)
    assert home.round(100, 0).status_code == 302
    assert "Play again" not in home.client.get(home.scoring).text
    assert home.play_again().status_code == 403
    assert Tournament.objects.get().matches.count() == 1

    client.post("/game/switch/", {"turn": "on"})
    assert home.play_again().status_code == 200
