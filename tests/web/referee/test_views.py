"""The referee's pages as a browser without JavaScript uses them."""

import pytest
from django.urls import reverse

from scorekeeper.services.accounts import links
from scorekeeper.web.referee.scope import Scope
from tests.events import make_event, match_of, play, stage, totals


@pytest.fixture
def match(actor, client, classic):
    client.post(f"/r/{links.make_link(actor, classic, [1]).secret}/")
    return match_of(classic)


def url_of(match):
    return reverse("referee:match", args=[match.tournament.slug, match.pk])


def send(client, match, **fields):
    match.refresh_from_db()
    head = {"command_id": f"c{match.version}", "version": match.version, "do": "round"}
    return client.post(url_of(match), {**head, "mode": "counts", **fields}, follow=True)


def test_a_link_gives_nothing_until_it_is_redeemed_by_post(actor, client, classic):
    url = f"/r/{links.make_link(actor, classic).secret}/"
    assert client.get(url).status_code == 200
    assert client.get(url_of(match_of(classic))).status_code == 403
    assert client.post(url, follow=True).redirect_chain[-1][0] == url_of(match_of(classic))


def test_a_refused_entry_comes_back_with_its_reason_and_its_values(client, match):
    response = send(client, match, tens_a=13)
    assert response.status_code == 422
    assert "That is 13 discs" in response.text
    assert 'name="tens_a" value="13"' in response.text


def test_a_round_that_another_device_has_scored_is_not_stored_as_the_next(actor, client, match):
    play(actor, match, totals(45, 25))
    response = send(client, match, number=1, tens_a=1)
    assert response.status_code == 409
    assert "This is round 1, but the match is at round 2" in response.text
    assert 'name="number" value="1"' in response.text


def test_an_earlier_round_is_corrected_through_its_link(actor, client, match):
    play(actor, match, totals(45, 25))
    assert 'name="total_a" value="45"' in client.get(url_of(match), {"correct": 1}).text
    assert (
        "40 − 25 = 15"
        in send(client, match, do="correct", number=1, mode="totals", total_a=40, total_b=25).text
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"mode": "board", "discs_a": "[[NaN, 0]]"},
        {"mode": "board", "discs_a": "[[0, NaN]]"},
        {"mode": "board", "discs_a": f"[[{10**400}, 0]]"},
        {"mode": "board", "discs_a": "[" * 5000},
        {"mode": "board", "discs_a": '{"x": 1}'},
        {"mode": "points"},
        {"mode": "other"},
        {"tens_a": "1.5"},
        {"tens_a": 10**30},
        {"starter": 7},
        {"command_id": "x" * 65},
        {"version": ""},
        {"do": "shot", "moved": '{"²": "hole"}'},
        {"do": "shot", "moved": '{"1": [1]}'},
        {"do": "incident", "seat": 9, "breach": "left-chair", "penalty": "warning"},
        {"do": "walkover"},
        {"do": "arrange", "light_side": "a", "first_seat": -1},
        {"do": "dance"},
    ],
)
def test_bad_input_is_refused_and_changes_nothing(client, match, fields):
    assert send(client, match, tens_b=1, twenties_b=1, **fields).status_code == 422
    assert not match.receipts.exists()


def test_names_stay_text(actor, client):
    tournament = make_event(actor, ["<b>Ane", "<!--Bo"], stage(format="classic"))
    page = client.post(f"/r/{links.make_link(actor, tournament).secret}/", follow=True).text
    assert "&lt;b&gt;Ane" in page
    assert "<b>Ane" not in page
    assert "<!--" not in page


def test_the_list_of_matches_holds_only_the_links_own(actor, client):
    tournament = make_event(actor, 4)
    client.post(f"/r/{links.make_link(actor, tournament, [2]).secret}/")
    page = client.get(reverse("referee:matches", args=[tournament.slug])).text
    listed = {match.board for match in tournament.matches.all() if url_of(match) in page}
    assert listed == {2}


@pytest.mark.parametrize("scope", [Scope(), Scope(frozenset({1, 2, 3, 9}), frozenset({40}))])
def test_a_scope_survives_its_trip_through_the_streams_address(scope):
    assert Scope.parse(str(scope)) == scope
