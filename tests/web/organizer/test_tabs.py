import pytest
from playwright.sync_api import expect

from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.registrations.terms import set_terms
from tests.events import make_event, result, stage

from .pages import text_of, url

ROWS = """(tabs) => new Set(
  [...tabs.querySelectorAll("a, button")].filter((tab) => tab.offsetWidth).map((t) => t.offsetTop)
).size"""


def test_online_entries_have_a_tab_only_where_they_are_taken(olga, actor):
    tournament = make_event(actor, 2, drawn=False)
    assert "Online entries" not in olga.read("entrants", tournament)
    set_terms(actor, tournament, takes_entries=True)
    assert "Online entries" in olga.read("entrants", tournament)


def test_the_matches_lead_to_the_cards_while_some_are_missing(olga, actor):
    tournament = make_event(actor, 2)
    assert url("cards", tournament) in olga.get("matches", tournament).text
    result(actor, tournament, "P1", "P2")
    assert url("cards", tournament) not in olga.get("matches", tournament).text


def test_the_desk_offers_ties_only_when_there_is_one(olga, actor):
    tournament = make_event(actor, 2)
    assert url("ties", tournament) not in olga.get("desk", tournament).text
    result(actor, tournament, "P1", "P2", (4, 4))
    assert " Ties " in olga.read("desk", tournament)


def test_scorecards_are_offered_once_there_is_a_draw(olga, actor):
    for drawn in (False, True):
        tournament = make_event(actor, 2, drawn=drawn)
        for page in ("desk/", "paper/"):
            shown = text_of(olga.client.get(f"/t/{tournament.slug}/{page}"))
            assert ("Scorecards" in shown) == drawn


def test_the_log_names_a_stage_in_the_readers_language(olga, actor):
    tournament = make_event(actor, 2, stage(name="Round robin"))
    log = text_of(olga.client.get(url("log", tournament), headers={"accept-language": "hu"}))
    assert "Körmérkőzés kisorsolva" in log


@pytest.mark.django_db(transaction=True)
def test_a_bad_value_in_a_closed_fold_is_pointed_out(server, open_page, organizer):
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url)
    page.get_by_role("link", name="New tournament").tap()
    fold, first_board = page.get_by_text("Date, time zone"), page.locator("[name=first_board]")
    fold.tap()
    first_board.fill("0")
    fold.tap()
    page.get_by_role("button", name="Create the tournament").tap()
    expect(first_board).to_have_attribute("aria-invalid", "true")
    expect(first_board).to_be_visible()


def test_the_clubs_pages_lead_to_each_other_and_to_a_backup_and_the_ratings(olga, actor):
    make_event(actor, 2)
    for path in ("/", "/roster/", "/seasons/", "/club/", "/tokens/", "/archive/"):
        assert "Events Players Seasons Club" in text_of(olga.client.get(path))
    assert 'href="/backup/"' in olga.client.get("/").text
    assert '/ratings/"' in olga.client.get("/roster/").text
    olga.client.logout()
    assert "Seasons" not in text_of(olga.client.get("/"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("language", ["en", "es", "eu", "hu"])
def test_the_tabs_fit_a_phone(server, open_page, organizer, actor, language):
    night, division = make_event(actor, 2), make_event(actor, 2, drawn=False)
    set_terms(actor, division, takes_entries=True)
    create_meeting(actor, [division], name="Days")
    page = open_page("phone", as_organizer=organizer, locale=language)
    for_long_words = 1 if language == "eu" else 0
    for path, most in (("/", 1), (url("desk", division), 2), (url("desk", night), 1)):
        page.goto(server.url + path)
        assert page.locator("html").get_attribute("lang") == language
        assert page.locator(".tabs").evaluate(ROWS) <= most + for_long_words, path
        more = page.locator(".tabs > button")
        if more.count():
            more.tap()
            button, menu = more.bounding_box(), page.locator("#more-tabs").bounding_box()
            assert menu["y"] > button["y"] + button["height"]
    with page.expect_navigation():
        page.locator(f".tabs a[href='{url('log', night)}']").tap()
    assert page.url.endswith("/log/")
