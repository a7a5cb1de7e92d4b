import re

import pytest
from django.urls import reverse

from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, match_of, play_by_seed, result, stage, team
from tests.web.public.hall import organizers_pages_of, words


def printed(client, tournament, name):
    return client.get(reverse(f"paper:{name}", args=[tournament.slug])).text


def test_cards_with_secrets_are_for_the_events_organizers_only(client, actor, stranger):
    tournament = make_event(actor, player_scoring="on")
    pages = organizers_pages_of(tournament)
    assert {client.get(page).status_code for page in pages} == {302}
    assert "Scorecards" not in words(client, "paper:index", tournament.slug)

    client.force_login(stranger)

    assert {client.get(page).status_code for page in pages} == {403}
    assert not tournament.links.exclude(boards=[], team=None).exists()


def test_each_board_gets_a_card_with_the_same_link_at_every_printing(client, actor, organizer):
    tournament = make_event(actor, 6, first_board=5)
    client.force_login(organizer)

    first = printed(client, tournament, "boards")

    assert printed(client, tournament, "boards") == first
    assert [link.boards for link in tournament.links.all() if link.secret in first] == [
        [5],
        [6],
        [7],
    ]
    tournament.refresh_from_db()
    assert tournament.printed_address == "http://testserver"


@pytest.mark.parametrize(("player_scoring", "links"), [("off", 0), ("on", 2)])
def test_a_scorecard_links_to_scoring_only_where_players_may_score(
    client, actor, organizer, player_scoring, links
):
    tournament = make_event(actor, 2, player_scoring=player_scoring)
    client.force_login(organizer)

    html = printed(client, tournament, "scorecards")

    assert sum(link.secret in html for link in tournament.links.all()) == links
    assert html.count('class="qr"') == 2 + links
    assert f"/team/{team(tournament, 'P1').pk}/#me" in html


def test_a_scorecard_is_filled_in(client, actor, organizer):
    tournament = make_event(actor, 2, first_board=7)
    match = match_of(tournament, "P1")
    result(actor, tournament, match.team_a.name, match.team_b.name, (6, 2), (5, 1))
    client.force_login(organizer)

    text = words(client, "paper:scorecards", tournament.slug)

    heading = "Game Board Against Starts R1 R2 R3 R4 Points 20s Initials"
    assert f"{heading} 1 7 {match.team_b} You 6 5 Total" in text
    assert f"{heading} 1 7 {match.team_a} They 2 1 Total" in text


def test_pairings_by_name_are_in_the_readers_alphabet_and_leave_nobody_out(client, actor):
    tournament = make_event(actor, ["Zoe", "Ñuño", "Nuria", "álvaro", "Oscar"])
    page = reverse("paper:by-name", args=[tournament.slug])

    html = client.get(page, headers={"accept-language": "es"}).text

    names = re.findall(r'<th scope="row">(.*?)</th>', html)
    assert names == ["álvaro", "Nuria", "Ñuño", "Oscar", "Zoe"]


def test_pairings_are_of_the_next_slot_unless_another_is_asked_for(client, actor):
    tournament = make_event(actor, 3)
    first = tournament.matches.first()
    result(actor, tournament, first.team_a.name, first.team_b.name)

    def slots(**query):
        return re.findall(r", slot (\d)", words(client, "paper:by-board", tournament.slug, **query))

    assert slots() == slots(slot="nonsense") == ["2"]
    assert slots(slot="3") == ["3"]
    assert slots(slot="all") == ["1", "2", "3"]


@pytest.mark.django_db(transaction=True)
def test_each_printout_takes_as_many_sheets_on_a4_as_on_letter(server, open_page, actor, organizer):
    ontario = make_event(actor, 12, *PRESETS["ontario"].stages(1), player_scoring="on")
    knockout = make_event(actor, 16, stage("single_elimination", third_place=True))
    page = open_page(as_organizer=organizer)

    for tournament, name, sheets in (
        (ontario, "scorecards", 6),
        (ontario, "boards", 2),
        (ontario, "rules", 1),
        (ontario, "by-name", 1),
        (ontario, "by-board", 1),
        (ontario, "results", 1),
        (knockout, "brackets", 1),
    ):
        page.goto(server.url + reverse(f"paper:{name}", args=[tournament.slug]))
        for size in ("A4", "Letter"):
            pages = re.findall(rb"/Type /Page\b", page.pdf(format=size))
            assert (name, size, len(pages)) == (name, size, sheets)


def test_nobody_is_sent_to_a_walkover(client, actor, organizer):
    tournament = make_event(actor, 4, first_board=7)
    match = tournament.matches.get(slot=1, board=7)
    withdraw(actor.agreeing(), match.team_b)
    client.force_login(organizer)

    by_name, by_board, cards = (
        words(client, f"paper:{name}", tournament.slug)
        for name in ("by-name", "by-board", "scorecards")
    )

    assert f"{match.team_a} – {match.team_b} Walkover" in by_name
    assert f"Walkover {match.team_a} ✓" in by_board
    assert f"Initials 1 {match.team_b} Walkover 8" in cards


def test_a_board_that_has_passed_to_another_match_is_printed_only_for_that_one(client, actor):
    tournament = make_event(actor, 8, stage("single_elimination"), board_count=1, first_board=7)
    first = tournament.matches.get(board=7)
    result(actor, tournament, first.team_a.name, first.team_b.name)

    text = words(client, "paper:by-name", tournament.slug)

    assert text.split().count("7") == 2
    assert f"{first.team_a} – {first.team_b} Already played" in text
    assert text.count("Waiting for a free board") == 4


def test_a_swiss_bye_is_named_in_the_pairings(client, actor):
    tournament = make_event(actor, 3, stage("swiss"))

    assert "P3 – Bye" in words(client, "paper:by-name", tournament.slug)


def test_the_standings_and_the_results_of_a_round_robin_have_its_points(client, actor):
    tournament = make_event(actor, 3)
    play_by_seed(actor, tournament, (6, 2))

    assert "P1 2 2–0–0 0 12" in words(client, "paper:standings", tournament.slug)
    assert "1 P1 12 2 P2 8" in words(client, "paper:results", tournament.slug)


def test_the_standings_are_of_the_latest_pools_unless_another_stage_is_asked_for(client, actor):
    stages = stage(name="Early", pool_count=2), stage(name="Late", cut=2)
    tournament = make_event(actor, 4, *stages)
    play_by_seed(actor, tournament)
    draw(actor, tournament)

    def headings(**query):
        html = client.get(reverse("paper:standings", args=[tournament.slug]), query).text
        return re.findall("<h1>(.*?)</h1>", html)

    assert headings() == headings(stage="nonsense") == ["Late"]
    assert headings(stage="1") == ["Early · Pool A", "Early · Pool B"]
