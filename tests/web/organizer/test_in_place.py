"""The small buttons that htmx sends. Other tests press the same ones without JavaScript."""

import re
from urllib.parse import quote

import pytest
from django.contrib.sessions.models import Session

from scorekeeper.services.accounts import links
from scorekeeper.services.matches import alerts
from tests.events import make_event, match_of, play, play_by_seed, points, result, stage

from .pages import text_of, url

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(server, open_page, organizer):
    """Opens a page, which must then last to the end of the test without a reload."""
    pages = []

    def open_one(address, size="phone"):
        page = open_page(size, as_organizer=organizer)
        page.goto(server.url + address)
        page.evaluate("window.isSamePage = true")
        pages.append(page)
        return page

    yield open_one
    assert all(page.evaluate("window.isSamePage") for page in pages)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_clock_is_run_by_keyboard_and_a_refusal_keeps_what_was_typed(visit, actor):
    page = visit(url("desk", make_event(actor, 4, stage(minutes=8))))
    page.get_by_label("Minutes").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#answer").get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("Minutes")).to_have_value("0")

    page.get_by_label("Minutes").fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("timer")).to_contain_text(re.compile("[45]:"))
    expect(page.locator("#answer")).to_be_empty()
    button(page, "Pause").press("Enter")
    expect(button(page, "Resume")).to_be_focused()


def test_a_desk_without_a_stream_shows_its_own_action_without_waiting_to_poll(
    server, open_page, organizer, actor
):
    tournament = make_event(actor, 2)
    alerts.call_organizer(actor, match_of(tournament, "P1", "P2"), "call")
    page = open_page(as_organizer=organizer)
    page.route(re.compile(r"/live\?screen=desk$"), lambda route: route.fulfill(status=503))
    page.clock.install(time=0)
    page.clock.pause_at(60)
    with page.expect_response(re.compile("poll=")):
        page.goto(server.url + url("desk", tournament))
    button(page, "Dealt with").press("Enter")
    expect(button(page, "Dealt with")).to_have_count(0)


def test_a_log_entry_is_taken_back_and_the_list_keeps_its_page_and_place(visit, actor):
    tournament = make_event(actor, 12)
    for match in tournament.matches.all()[:16]:
        play(actor, match, *[points(2, 0)] * 4)
    page = visit(url("log", tournament) + "?page=2")
    last_round = tournament.log.filter(action="round").order_by("pk")[11]
    row = page.locator(f"#logged-{last_round.pk}")
    button(row, "Take back").focus()
    page.evaluate("scrollBy(0, 60)")
    top = row.bounding_box()["y"]
    page.keyboard.press("Enter")

    expect(page.locator("#answer")).to_contain_text("Took back")
    expect(row.locator("s")).to_be_visible()
    expect(row).to_be_focused()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    assert row.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_change_that_reaches_further_asks_in_a_dialog(visit, actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    semifinal = result(actor, tournament, "P1", "P4")
    play_by_seed(actor, tournament)
    page = visit(url("match", tournament, semifinal.pk))
    forfeit, dialog = button(page, "Forfeit by P1"), page.get_by_role("dialog")

    forfeit.click()
    expect(dialog).to_contain_text("is reset")
    button(page, "Leave it as it is").click()
    expect(forfeit).to_be_focused()
    expect(page.locator(".verdict")).to_contain_text("Winner: P1")

    forfeit.click()
    button(page, "Go ahead").click()
    expect(page.locator(".verdict")).to_contain_text("Winner: P4")
    expect(dialog).to_have_count(0)
    expect(forfeit).to_be_focused()


def test_a_link_is_revoked_while_another_is_being_typed(visit, actor):
    tournament = make_event(actor)
    links.make_link(actor, tournament, boards=[1, 2], label="Rita")
    page = visit(url("links", tournament), "laptop")
    page.get_by_label("Boards").fill("3-4")
    button(page.locator("form", has_text="Rita"), "Revoke").click()
    expect(page.locator("#answer")).to_contain_text("Revoked the link")
    expect(page.get_by_role("heading", name="Rita")).to_have_count(0)
    expect(page.get_by_label("Boards")).to_have_value("3-4")


def test_every_way_of_failing_is_shown_and_a_lost_session_leads_back_to_the_page(
    server, open_page, organizer, actor
):
    tournament = make_event(actor, drawn=False)
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url + url("entrants", tournament))
    tick, alert = button(page, "Check in").first, page.get_by_role("alert")

    page.route("**/check-in/", lambda route: route.abort(), times=1)
    tick.click()
    expect(alert).to_contain_text("The server did not answer")
    page.route("**/check-in/", lambda route: route.fulfill(status=502, body="Proxy"), times=1)
    tick.click()
    expect(alert).to_contain_text("That did not go through")
    page.context.clear_cookies(name="csrftoken")
    tick.click()
    expect(alert).to_contain_text("This page had expired")
    button(page, "Close").click()
    expect(alert).to_have_count(0)

    page.reload()
    Session.objects.all().delete()
    tick.click()
    expect(page.get_by_text("You had been signed out")).to_be_visible()
    assert page.url.endswith("?next=" + quote(url("entrants", tournament)))
    assert not tournament.teams.filter(attendance="here").exists()


def test_a_co_organizer_is_invited_and_the_invitation_cancelled(visit, actor):
    page = visit(url("settings", make_event(actor)))
    button(page, "Invite a co-organizer").click()
    button(page, "Cancel the invitation").click()
    expect(button(page, "Cancel the invitation")).to_have_count(0)


def test_an_action_that_ends_on_another_page_sends_the_browser_there(olga, actor):
    tournament = make_event(actor)
    link = links.make_link(actor, tournament, boards=[1], label="Rita")
    shown = "http://testserver" + url("link", tournament, link.pk)
    headers = {"HX-Request": "true", "HX-Target": "answer", "HX-Current-URL": shown}
    answer = olga.client.post(url("revoke-link", tournament, link.pk), headers=headers)
    assert answer["HX-Redirect"] == url("links", tournament)
    assert "Revoked the link" in text_of(olga.get("links", tournament))


def test_a_double_tap_revokes_one_link_and_not_the_one_that_takes_its_place(visit, actor):
    tournament = make_event(actor)
    links.make_link(actor, tournament, label="Rita")
    page = visit(url("links", tournament), "laptop")
    # The page's timers stand still, so the second tap is in time however slow the server is.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    box = button(page, "Revoke").first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    expect(button(page, "Revoke")).to_have_count(1)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "shield"
    page.mouse.click(*spot)
    assert tournament.links.filter(is_revoked=False).count() == 1
