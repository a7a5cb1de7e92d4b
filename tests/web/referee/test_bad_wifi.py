"""No round is lost or doubled, with the network really cut and answers really dropped."""

import pytest
from playwright.sync_api import expect

from scorekeeper.models import ScoringLink
from scorekeeper.services.accounts import links
from tests.events import make_event, match_of, play, stage, totals
from tests.harness.browsers import close_page

from .tablet import FIFTEEN, TEN, stored

pytestmark = pytest.mark.django_db(transaction=True)
SAVES = "**/score/*/"


def refuse_saves(route):
    if route.request.method == "POST":
        route.abort()
    else:
        route.continue_()


def deliver_unanswered(server, route):
    """Hands a request to the server, and tells the page that it failed. Gives the real status."""
    url = route.request.url.replace(server.url, server.local_url)
    headers = {**route.request.all_headers(), "origin": server.local_url}
    status = route.fetch(url=url, headers=headers).status
    route.abort()
    return status


def test_save_tapped_twice_counts_once(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.enter_totals(45, 25)
    tablet.page.locator(".save").dblclick()
    tablet.shows(20, 0)

    tablet.page.wait_for_timeout(1000)
    tablet.save()
    tablet.says(".nothing", "Nothing is entered")
    assert stored(classic) == [(45, 25)]
    tablet.press("Save 0–0")
    tablet.says(".round-number", "Round 3")


def test_a_round_whose_answer_is_lost_after_the_commit_counts_once(server, tablet_at, classic):
    tablet = tablet_at(classic)
    attempts = []

    def lose_two_answers(route):
        if route.request.method != "POST" or len(attempts) == 2:
            route.continue_()
        else:
            attempts.append(deliver_unanswered(server, route))

    tablet.page.route(SAVES, lose_two_answers)
    tablet.save_totals(45, 25)
    tablet.save_totals(0, 10)
    tablet.has_sent_everything()

    tablet.shows(20, 10)
    assert (attempts, stored(classic)) == ([200, 200], [(45, 25), (0, 10)])


def test_a_round_whose_answer_is_lost_counts_once_after_a_reload(server, tablet_at, classic):
    tablet = tablet_at(classic)

    def lose_the_answer_and_refuse_the_rest(route):
        if route.request.method == "POST" and not stored(classic):
            deliver_unanswered(server, route)
        else:
            refuse_saves(route)

    tablet.page.route(SAVES, lose_the_answer_and_refuse_the_rest)
    with tablet.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        tablet.save_totals(45, 25)
    tablet.page.reload()
    tablet.shows(20, 0)
    assert tablet.page.evaluate("localStorage.getItem('scorekeeper:outbox')")

    tablet.page.unroute(SAVES)
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


def test_rounds_entered_while_the_server_is_down_survive_a_reload_and_arrive_in_order(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    server.kill()
    tablet.save_totals(0, 10)
    tablet.save_totals(15, 0)
    expect(tablet.page.locator("#rounds").locator(".badge:visible")).to_have_count(2)
    tablet.shows(35, 10, provisional=True)
    tablet.mode("Board")
    tablet.tap(TEN, 0)

    # A page sends once more as it goes, and Playwright's routes can miss that request. So the old
    # page goes while the server is still down.
    url = tablet.page.url
    tablet.page.goto("about:blank")
    tablet.page.route(SAVES, refuse_saves)
    server.start()
    tablet.page.goto(url)
    expect(tablet.page.locator("#rounds").locator(".badge:visible")).to_have_count(2)
    tablet.page.unroute(SAVES)

    tablet.shows(35, 10)
    assert stored(classic) == [(45, 25), (0, 10), (15, 0)]
    tablet.save()
    tablet.shows(45, 10)


def test_the_outbox_and_a_half_entered_board_survive_the_tab_being_closed(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(45, 25)
    tablet.mode("Board")
    tablet.tap(FIFTEEN, 0)
    context, url = tablet.page.context, tablet.page.url
    close_page(tablet.page)

    context.set_offline(False)
    tablet.page = context.new_page()
    tablet.page.goto(url)
    tablet.shows(20, 0)
    tablet.says(".sum", "15 − 0 = 15")


def test_a_sleeping_tablet_sends_its_outbox_when_it_wakes(server, tablet_at, classic):
    tablet = tablet_at(classic)
    server.kill()
    tablet.save_totals(45, 25)
    tablet.says("#unsent-count", "Not sent: 1")
    # A frozen page answers nothing, so nothing may be asked of it until it wakes.
    device = tablet.page.context.new_cdp_session(tablet.page)
    device.send("Page.setWebLifecycleState", {"state": "frozen"})
    server.start()
    device.send("Page.setWebLifecycleState", {"state": "active"})
    tablet.shows(20, 0)


def test_a_stale_csrf_token_is_renewed(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.page.context.clear_cookies(name="csrftoken")
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)


def test_a_match_is_won_offline_and_the_next_one_begun(actor, tablet_at):
    tournament = make_event(actor, 3, stage(format="classic"))
    first, second, _third = tournament.matches.all()
    tablet = tablet_at(tournament, 1)
    tablet.page.wait_for_function(
        "id => performance.getEntriesByType('resource').some(r => r.name.endsWith(`/${id}/`))",
        arg=second.pk,
    )
    tablet.cut()
    tablet.save_totals(60, 0)
    tablet.save_totals(5, 0)
    tablet.press("Undo")
    tablet.save_totals(45, 0)
    tablet.shows(105, 0, provisional=True)
    tablet.says("#result", f"{first.team_a.name} wins")

    tablet.press("Confirm and go on")
    tablet.says("h1", f"{second.team_a.name} v {second.team_b.name}")
    tablet.save_totals(0, 15)
    tablet.cut(False)
    tablet.shows(0, 15)
    first.refresh_from_db()
    assert (first.score_a, first.rounds.count()) == (105, 2)


def test_unsent_rounds_can_be_corrected(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    tablet.save_totals(20, 0)
    for number in (1, 2):
        tablet.page.locator(f"#rounds a[data-number='{number}']").tap()
        tablet.page.fill("[name=total_b]", "5")
        tablet.save()
    tablet.shows(20, 0, provisional=True)
    tablet.cut(False)
    tablet.shows(20, 0)
    assert stored(classic) == [(10, 5), (20, 5)]


def test_the_second_of_a_double_tap_lands_on_nothing_when_the_first_changes_the_page(
    actor, tablet_at, classic
):
    play(actor, match_of(classic), totals(45, 25), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.enter_totals(90, 0)
    save = tablet.page.locator(".save")
    save.dblclick(position={"x": save.bounding_box()["width"] - 15, "y": 30})
    tablet.shows(130, 0)

    tablet.page.locator("#result").get_by_role("button", name="Undo").dblclick()
    tablet.shows(40, 0)
    tablet.page.locator(".undo").dblclick()
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


def test_a_round_queued_on_a_revoked_link_stays_until_a_new_link_sends_it(
    actor, server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(45, 25)
    links.revoke_link(actor, ScoringLink.objects.last())
    tablet.cut(False)
    tablet.says(".problem", "has been revoked")
    tablet.page.reload()
    tablet.says(".problem .mine", "45 − 25 = 20")

    tablet.page.goto(f"{server.url}/r/{links.make_link(actor, classic).secret}/")
    tablet.press("Try again")
    tablet.shows(20, 0)
