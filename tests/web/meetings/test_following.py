"""Which division and board a device with a meeting's card scores."""

import re
from html import unescape

import pytest

from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings import staff
from scorekeeper.services.schedule.drawing import draw
from tests.events import play_by_seed, result, stage
from tests.meetings import make_division, make_meeting, player
from tests.web.organizer.pages import Browser, text_of
from tests.web.referee.tablet import open_link

HERE = "/m/harvest-days/score/"


def sent_to(client, division, **shown):
    """The address for a tablet that shows nothing entered in that division, or "" to stay."""
    asked = {"from": division.slug, **shown}
    return client.get(HERE, asked, headers={"Accept": "application/json"}).json()["url"]


def test_an_untouched_tablet_follows_its_board_unless_its_division_was_picked(
    transactional_db, server, open_page, actor, meeting
):
    (card,) = staff.board_cards(actor, meeting, [1], "")
    draw(actor, meeting.cues)
    tablet = open_link(open_page, server, card)
    tablet.says(".division-name", "Open")
    edit_tournament(actor, meeting.open, first_board=5)
    tablet.says(".division-name", "Cues")

    edit_tournament(actor, meeting.open, first_board=1, board_count=1)
    tablet.says(".division-name", "Open")
    tablet.page.goto(f"{server.url}/m/harvest-days/score/?division={meeting.cues.slug}")
    for _question in range(2):  # It asks again only if the first answer let it stay.
        with tablet.page.expect_response(f"**from={meeting.cues.slug}&board=1"):
            pass
    tablet.says(".division-name", "Cues")


def test_a_tablet_is_asked_again_whenever_another_division_comes_to_its_board(client, actor):
    meeting = make_meeting(actor)
    playoffs = stage("single_elimination", "race-9", cut=2)
    morning = make_division(actor, meeting, "Morning", ["Ash", "Elm"], stage(), playoffs, hour=9)
    noon = make_division(actor, meeting, "Noon", 4, hour=13)
    (card,) = staff.board_cards(actor, meeting, [1], "")

    def stays(division):
        return sent_to(client, division) == ""

    for division in (morning, noon):
        draw(actor, division)
    client.post(f"/r/{card.secret}/", follow=True)
    play_by_seed(actor, morning)
    assert stays(morning)
    mine = text_of(client.get(f"/m/harvest-days/player/{player('Ash')}/"))
    assert "No match for you just now" in mine

    elsewhere = noon.matches.filter(board=2).first()
    result(actor, noon, elsewhere.team_a.name, elsewhere.team_b.name)
    assert not stays(morning)
    assert "Which division" in client.get(HERE).text
    assert "data-follows" in client.get(f"/t/{morning.slug}/score/").text, "Back is an answer too"
    client.get(HERE, {"division": morning.slug})
    assert stays(morning)
    client.get(HERE, {"division": noon.slug})
    assert stays(noon)
    draw(actor, morning)
    assert not stays(noon)


@pytest.mark.parametrize("is_staff", [False, True], ids=["with two cards", "signed in"])
def test_a_device_follows_the_card_that_it_scanned_last(client, actor, organizer, is_staff):
    meeting = make_meeting(actor)
    left, right, noon = (
        make_division(actor, meeting, name, size, hour=hour, first_board=board)
        for name, size, hour, board in (("L", 4, 9, 1), ("R", 4, 10, 3), ("Noon", 8, 15, 1))
    )
    for division in (left, right, noon):
        draw(actor, division)
    result(actor, left, "L 1", "L 2")
    if is_staff:
        Browser(client, organizer)
    for card in staff.board_cards(actor, meeting, [1, 3], ""):
        client.post(f"/r/{card.secret}/", follow=True)

    assert sent_to(client, right) == ""
    play_by_seed(actor, right)
    match = client.get(sent_to(client, right), follow=True).context["match"]
    assert (match.tournament, match.board) == (noon, 3)
    client.get(f"/t/{noon.slug}/desk/")
    page = client.get(f"/t/{noon.slug}/score/", follow=True)
    assert (page.context["match"].board, page.text.count("data-board=")) == (3, 1)

    several = staff.make_meeting_link(actor, meeting, [3, 4])
    assert client.post(f"/r/{several.secret}/", follow=True).context["match"].board == 3
    assert "Other divisions" in client.get(f"/t/{left.slug}/score/matches/").text
    from_the_desk = client.get(f"/t/{noon.slug}/score/?boards=all", follow=True)
    assert from_the_desk.context["match"].board == 1
    client.post(f"/r/{several.secret}/", follow=True)
    own_card = client.post(f"/r/{make_link(actor, noon, [1]).secret}/", follow=True)
    assert (own_card.context["match"].board, "data-follows" in own_card.text) == (1, False)


def test_a_card_asks_which_division_only_when_two_have_a_match_there(client, actor, meeting):
    (card,) = staff.board_cards(actor, meeting, [1], "")
    went = client.post(f"/r/{card.secret}/", follow=True)
    assert went.request["PATH_INFO"].startswith(f"/t/{meeting.open.slug}/score/")

    result(actor, meeting.open, "Ash", "Elm")
    late = make_division(actor, meeting, "Late", ["Fir", "Box", "Yew"], hour=15)
    draw(actor, late)
    result(actor, late, "Fir", "Box")
    assert "Which division" in client.post(f"/r/{card.secret}/", follow=True).text


@pytest.fixture
def day(actor):
    meeting = make_meeting(actor)
    meeting.morning = make_division(actor, meeting, "Morning", 4, hour=9)
    meeting.noon = make_division(actor, meeting, "Noon", 4, hour=13)
    meeting.annex = make_division(actor, meeting, "Annex", 4, hour=9, first_board=3)
    for division in (meeting.morning, meeting.noon, meeting.annex):
        draw(actor, division)
    meeting.cards = staff.board_cards(actor, meeting, [1, 2], "")
    return meeting


def led_on(client, division, **shown):
    url = sent_to(client, division, **shown)
    return client.get(url, follow=True) if url else None


def place(page):
    return page.context["match"].tournament.name, page.context["match"].board


@pytest.mark.parametrize(
    ("visited", "board", "notice"),
    [
        ("morning", 1, "not on your board"),
        ("noon", 1, "not in your division"),
        ("noon", 2, "not in your division"),
    ],
)
def test_after_a_visit_a_tablet_goes_back_to_its_own_match(
    transactional_db, server, open_page, actor, day, visited, board, notice
):
    division = getattr(day, visited)
    other = division.matches.filter(board=board).first()
    tablet = open_link(open_page, server, day.cards[0])
    tablet.page.goto(f"{server.url}/r/{day.cards[1].secret}/")
    tablet.says(".where", "Board 2")
    own = tablet.page.url
    tablet.save_totals(40, 10)
    tablet.has_sent_everything()
    result(actor, division, other.team_a.name, other.team_b.name)
    tablet.page.goto(f"{server.url}/t/{division.slug}/score/{other.pk}/")
    tablet.says("[data-away]", notice)
    assert tablet.page.locator("#seats a").is_visible() == (division == day.morning)
    tablet.press("Confirm and go on")
    if division == day.noon:  # It has begun, so either may be played there.
        tablet.page.locator("a.division", has_text="Morning").click()
    tablet.page.wait_for_url(own)
    assert tablet.page.locator("[data-away]").count() == 0


def test_back_to_a_match_that_has_left_the_board_offers_the_way_on(
    transactional_db, server, open_page, actor, day
):
    tablet = open_link(open_page, server, day.cards[1])
    tablet.says(".division-name", "Morning")
    tablet.mode("Totals")  # Back skips a page that was never touched.
    edit_tournament(actor, day.morning, first_board=5)
    tablet.says(".division-name", "Noon")
    tablet.page.go_back()
    tablet.says("h1", "You cannot score here")
    tablet.page.get_by_role("link", name="Back to the board").click()
    tablet.says(".division-name", "Noon")


@pytest.mark.parametrize("looked_at", ["morning", "annex"], ids=["ended", "on other boards"])
def test_a_look_at_another_division_does_not_move_a_device(
    client, actor, organizer, day, looked_at
):
    play_by_seed(actor, day.morning)
    Browser(client, organizer)
    assert place(client.post(f"/r/{day.cards[1].secret}/", follow=True)) == ("Noon", 2)
    other = getattr(day, looked_at)
    listed = client.get(HERE, {"division": other.slug}, follow=True)
    assert listed.request["PATH_INFO"] == f"/t/{other.slug}/score/matches/"
    assert place(client.get(HERE, {"division": day.noon.slug}, follow=True)) == ("Noon", 2)
    # As after the browser's Back, or "Back to the board".
    assert place(client.get(f"/t/{other.slug}/score/", follow=True)) == ("Noon", 2)


def test_a_card_is_offered_only_the_divisions_that_it_can_score(client, day):
    client.post(f"/r/{day.cards[1].secret}/", follow=True)
    choices = client.get(HERE, {"choose": ""}).context["choices"]
    assert [division.name for division, _match in choices] == ["Morning", "Noon"]


@pytest.mark.parametrize("board", ["", "1", "2", "9", "²"])
def test_a_choice_opens_the_match_that_it_names_on_the_board_that_was_shown(
    client, actor, day, board
):
    client.post(f"/r/{staff.make_meeting_link(actor, day, [1, 2]).secret}/", follow=True)
    for division in (day.morning, day.noon):
        first = division.matches.filter(board=1).first()
        result(actor, division, first.team_a.name, first.team_b.name)
    asked = led_on(client, day.morning, board=board)
    named = [match for _division, match in asked.context["choices"]]
    links = re.findall(r'href="(\?division=[^"]+)"', asked.text)
    opened = [client.get(HERE + unescape(link), follow=True).context["match"] for link in links]
    assert [match.pk for match in opened] == [match.id for match in named]
    assert [match.board for match in opened] == [2 if board == "2" else 1] * 2


def test_a_division_that_was_picked_early_is_not_left_unasked(client, actor, day):
    client.post(f"/r/{day.cards[1].secret}/", follow=True)
    client.get(HERE, {"division": day.noon.slug})
    assert led_on(client, day.noon) is None
    first = day.morning.matches.filter(board=1).first()
    result(actor, day.morning, first.team_a.name, first.team_b.name)
    assert "Which division" in led_on(client, day.noon).text


def test_scanning_the_same_card_again_keeps_the_division_until_another_is_picked(
    client, actor, day
):
    own = client.post(f"/r/{day.cards[1].secret}/", follow=True).request["PATH_INFO"]
    for division in (day.morning, day.noon):
        first = division.matches.filter(board=1).first()
        result(actor, division, first.team_a.name, first.team_b.name)
    assert "Which division" in client.post(f"/r/{day.cards[1].secret}/", follow=True).text
    assert "data-away" not in client.get(own).text
    client.get(HERE, {"division": day.noon.slug})
    assert "data-away" in client.get(own).text


def test_a_tablet_with_an_unsent_round_does_not_wait_on_a_page_that_cannot_send_it(
    transactional_db, server, open_page, actor, day
):
    tablet = open_link(open_page, server, day.cards[1])
    tablet.says(".division-name", "Morning")
    tablet.cut()
    tablet.save_totals(40, 10)
    tablet.says("#unsent-count", "1")
    for division in (day.morning, day.noon):
        play_by_seed(actor, division)
    tablet.page.goto("about:blank")
    tablet.cut(False)
    tablet.page.goto(server.url + HERE)
    tablet.says("h1", "No match to score just now")
    draw(actor, make_division(actor, day, "Evening", 4, hour=19))
    tablet.says(".division-name", "Evening")
