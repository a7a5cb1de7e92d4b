import re

from django.urls import reverse

from scorekeeper.queries.desk import find_matches
from scorekeeper.queries.event import load_event
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.services.accounts.links import player_links, revoke_link
from scorekeeper.services.entrants.entering import add_entrants, pair, remove_entrant
from scorekeeper.services.entrants.withdrawals import withdraw
from tests.events import make_event, match_of, play_by_seed, result, stage, team
from tests.web.public.hall import words


def own_page(client, tournament, name):
    return words(client, "player:team", tournament.slug, team(tournament, name).pk)


def test_the_page_begins_with_the_board_the_opponent_and_who_starts(client, actor):
    tournament = make_event(actor, 2, first_board=7)
    match = match_of(tournament, "P1")
    a, b = match.team_a.name, match.team_b.name

    assert f"Next · Slot 1 Board 7 against {b} You start" in own_page(client, tournament, a)
    assert f"Board 7 against {a} Your opponent starts" in own_page(client, tournament, b)


def test_a_player_without_a_board_is_told_to_wait(client, actor):
    tournament = make_event(actor, 4, stage("single_elimination"), board_count=1)

    assert "Waiting for a free board against P3" in own_page(client, tournament, "P2")


def test_a_player_who_sits_out_is_told_so(client, actor):
    tournament = make_event(actor, 3)
    first = tournament.matches.first()
    (idle,) = {"P1", "P2", "P3"} - {first.team_a.name, first.team_b.name}

    assert "You sit out until then." in own_page(client, tournament, idle)
    assert "until then" not in own_page(client, tournament, first.team_a.name)


def test_the_card_has_each_game_from_the_players_own_side(client, actor):
    tournament = make_event(actor, 2)
    result(actor, tournament, "P1", "P2", (6, 2), (5, 1))

    assert "6–2 5 6" in own_page(client, tournament, "P1")
    assert "2–6 1 2" in own_page(client, tournament, "P2")


def test_with_nothing_left_to_play_the_page_says_why(client, actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    result(actor, tournament, "P1", "P4")
    assert "No match for you just now." in own_page(client, tournament, "P4")
    withdraw(actor.agreeing(), team(tournament, "P4"))
    assert "No longer in this event." in own_page(client, tournament, "P4")

    play_by_seed(actor, tournament)

    assert "Final place: 2" in own_page(client, tournament, "P2")


def test_only_the_holder_of_the_teams_link_is_offered_scoring(client, actor):
    tournament = make_event(actor, 2, player_scoring="on")
    link = player_links(actor, tournament)[team(tournament, "P1").pk]
    assert "Score my match" not in own_page(client, tournament, "P1")

    client.post(reverse("referee:redeem", args=[link.secret]))
    assert "Score my match" in own_page(client, tournament, "P1")
    assert "Score my match" not in own_page(client, tournament, "P2")

    revoke_link(actor, link)
    assert "Score my match" not in own_page(client, tournament, "P1")


def test_a_record_leaves_out_private_events_that_the_reader_may_not_see(client, actor, organizer):
    public = make_event(actor, ["Ann", "Bob"])
    private = make_event(actor, ["Ann", "Hidden"], name="Secret Cup", is_private=True)
    result(actor, public, "Ann", "Bob")
    result(actor, private, "Hidden", "Ann")
    ann = team(public, "Ann").players.get()

    text = words(client, "player:record", public.slug, ann.pk)
    assert "Won 1 Drawn 0 Lost 0" in text
    assert "Secret" not in text
    assert "Hidden" not in text

    client.force_login(organizer)
    assert "Won 1 Drawn 0 Lost 1" in words(client, "player:record", public.slug, ann.pk)


def test_a_persons_address_and_their_dissolved_teams_lead_to_their_pair(client, actor):
    tournament = make_event(actor, ["Ann", "Bob"], team_size=2, drawn=False)
    ann, bob = team(tournament, "Ann"), team(tournament, "Bob")
    addresses = [
        reverse("player:person", args=[tournament.slug, bob.players.get().pk]),
        reverse("player:team", args=[tournament.slug, bob.pk]),
    ]
    pair(actor, ann, bob)
    for address in addresses:
        assert "<title>Ann / Bob ·" in client.get(address, follow=True).text

    remove_entrant(actor, ann)

    for address in addresses:
        assert "no longer in this event" in client.get(address, follow=True).text


def found(client, tournament, typed):
    html = client.get(reverse("player:find", args=[tournament.slug]), {"q": typed}).text
    return re.findall(r'<li data-key="[^"]*"><a [^>]*>(.*?) <', html)


def test_one_of_a_pair_is_found_by_their_own_name_and_both_by_their_title(client, actor):
    tournament = make_event(actor, ["Ann/Bob"], drawn=False)
    add_entrants(actor, tournament, [Entrant((Person("Cy"), Person("Di")), title="The Flicks")])

    assert found(client, tournament, "bob") == ["Bob"]
    assert found(client, tournament, "flicks") == ["Cy", "Di"]


def test_the_search_forms_find_a_name_in_plain_letters(client, actor, organizer):
    tournament = make_event(actor, ["Søren O’Brien", "Łukasz", "Ann", "Bob"], stage("swiss"))
    client.force_login(organizer)

    roster = client.get(reverse("organizer:roster"), {"name": "lukasz"}).text
    (match,) = find_matches(load_event(tournament.pk).matches, name="o'brien")

    assert found(client, tournament, "soren obrien") == ["Søren O’Brien"]
    assert ("Łukasz" in roster, "Bob" in roster) == (True, False)
    assert "Søren O’Brien" in (match.name_a, match.name_b)
