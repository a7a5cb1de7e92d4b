from django.urls import reverse

from scorekeeper.services.accounts.links import player_links, revoke_link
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
