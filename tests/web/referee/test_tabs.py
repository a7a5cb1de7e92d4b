"""Pages left open: a second tab, or one from an older release."""

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import close_page
from tests.harness.waiting import wait_until

from .tablet import Tablet, stored

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_second_tab_erases_nothing_and_takes_over_when_the_first_closes(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    behind = tablet.page.context.new_page()
    behind.goto(tablet.page.url)
    behind.wait_for_selector("body.scripted")
    behind.evaluate(
        """() => {
            const real = Storage.prototype.setItem;
            window.writes = 0;
            Storage.prototype.setItem = (...pair) => (writes++, real.apply(localStorage, pair));
        }"""
    )
    server.kill()
    rounds = [(45, 25), (10, 0), (0, 5)]
    for round in rounds:
        tablet.save_totals(*round)
    expect(behind.locator("#unsent-count")).to_have_text("Not sent: 3")
    assert behind.evaluate("writes") == 0

    close_page(tablet.page)
    server.start()
    wait_until(lambda: stored(classic) == rounds, "every round")


def test_a_tab_that_comes_forward_without_wifi_knows_what_the_other_saved(tablet_at, classic):
    front = tablet_at(classic)
    behind = Tablet(front.page.context.new_page())
    behind.page.goto(front.page.url)
    behind.page.wait_for_selector("body.scripted")
    behind.page.route("**/*", lambda route: route.abort())
    front.save_totals(10, 0)
    front.has_sent_everything()

    behind.shows(10, 0)
    behind.save_totals(10, 0)
    behind.page.unroute("**/*")
    behind.has_sent_everything()
    assert stored(classic) == [(10, 0), (10, 0)]


def test_a_page_of_an_older_release_is_made_to_reload(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.page.evaluate(
        """() => {
            const real = fetch;
            const headers = { Accept: "application/json" };
            window.fetch = (url, options) => real(url, { ...options, headers });
        }"""
    )
    tablet.enter_totals(45, 25)
    with tablet.page.expect_navigation():
        tablet.more("Warning")
    tablet.save()
    tablet.shows(20, 0)
