import re

import pytest
from django.test import Client

from scorekeeper.models import Organizer, Player, Tournament
from scorekeeper.services.accounts.organizers import set_up, setup_path, setup_secret
from scorekeeper.services.events.tournaments import quick_match
from scorekeeper.services.matches.rematches import play_again
from tests.events import play, totals

from .home import NAMES, Home, token_in

pytestmark = pytest.mark.django_db


def tally_in(page):
    return " – ".join(re.findall(r'wins-line.*?class="figure">(.*?)<', page.text))


def test_a_visitor_scores_and_plays_again_with_a_tally(client):
    assert "48 hours" in client.get("/").text
    home = Home()
    assert "48 hours" in home.page.text
    first_seat = home.match.first_seat
    home.round(45, 25)
    assert (home.match.score_a, home.match.score_b) == (20, 0)
    home.round(80, 0)
    assert tally_in(home.client.get(home.send("confirm").url)) == "1 – 0"

    home.play_again()
    home.play_again()
    assert (home.match.slot, home.match.first_seat) == (2, 1 - first_seat)
    home.round(0, 100)
    assert tally_in(home.client.get(home.scoring)) == "1 – 1"
    assert tally_in(client.get(home.watching)) == "1 – 1"
    home.send("undo")
    assert tally_in(client.get(home.watching)) == "1 – 0"


def test_a_drawn_match_is_counted_apart():
    home = Home(format="tournament")
    for _round in range(4):
        home.round(20, 20)
    page = home.client.get(home.scoring)
    assert (tally_in(page), "Drawn: 1" in page.text) == ("0 – 0", True)


def test_an_organizers_quick_match_has_the_tally_too(client, actor, organizer):
    match = play(actor, quick_match(actor, ["Ane"], ["Bo"]), totals(0, 100))
    play(actor, play_again(actor, match.tournament), totals(0, 100))
    client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    for page in ("score/", "desk/hand-over/"):
        assert tally_in(client.get(f"/t/{match.tournament.slug}/{page}")) == "0 – 2"


def test_four_names_make_doubles_and_three_are_refused_with_the_names_kept(client):
    refused = client.post("/game/", NAMES | {"partner_a": "Cy"})
    assert refused.status_code == 422
    assert "two a side for doubles" in refused.text
    assert 'value="Cy"' in refused.text
    assert not Tournament.objects.exists()

    home = Home(partner_a="<b>Cy", partner_b="Di")
    assert home.game.is_doubles
    assert "Ane Quill / &lt;b&gt;Cy" in home.page.text
    assert "<b>Cy" not in home.page.text + client.get(home.watching).text


@pytest.mark.parametrize("bad", [{"a": " "}, {"a": "\u200b"}, {"b": "x" * 101}, {"format": "no"}])
def test_a_bad_form_stores_nothing(client, bad):
    assert "errorlist" in client.post("/game/", NAMES | bad).text
    assert (Tournament.objects.count(), Player.objects.count()) == (0, 0)


def test_a_double_tap_makes_one_game_though_the_first_answer_is_lost():
    client = Client(enforce_csrf_checks=True)
    form = NAMES | {"csrfmiddlewaretoken": token_in(client.get("/").text)}
    first = client.post("/game/", form)
    del client.cookies["sessionid"]
    assert client.post("/game/", form).url == first.url
    assert "Ane Quill" in client.get(first.url, follow=True).text
    assert Tournament.objects.count() == 1

    # Back, and other names; and then the same names from a fresh page.
    client.post("/game/", form | {"b": "Cy"})
    client.post("/game/", form | {"csrfmiddlewaretoken": token_in(client.get("/").text)})
    assert Tournament.objects.count() == 3


def test_only_the_starter_finds_the_game_on_the_home_page(client):
    home = Home()
    assert f'href="{home.scoring}"' in home.client.get("/").text
    assert "Quill" not in client.get("/").text


def test_the_menu_has_nothing_that_needs_an_organizer():
    page = Home().page.text
    menu = re.search(r'<details id="menu">.*?</details>', page, re.DOTALL)[0]
    assert re.findall(r">([^<]+)</(?:a|button)>", menu) == ["Link to watch", "Rules", "Home"]


def test_a_game_makes_no_account_and_leaves_the_set_up_link_good(client):
    path = setup_path()
    home = Home()
    assert not Organizer.objects.exists()
    assert "Score a game" in client.get(path).text
    organizer = set_up(setup_secret(), "olga", "a long test password")
    assert (organizer.players.count(), organizer.tournaments.count()) == (0, 0)
    assert home.round(45, 25).status_code == 302
