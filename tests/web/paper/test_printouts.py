import re

import pytest
from django.urls import reverse

from scorekeeper.services.events.presets import PRESETS
from tests.events import make_event, match_of, result, stage, team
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
