from playwright.sync_api import expect

from tests.harness.axe import serious_faults
from tests.web.referee.tablet import Tablet


def test_a_phone_scores_two_matches_while_another_watches(transactional_db, server, open_page, axe):
    page = open_page("phone")
    page.goto(server.url)
    page.get_by_label("Who has light").fill("Francisco Javier Goikoetxea")
    page.get_by_label("Who has dark").fill("María José Etxeberria")
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_selector("body.scripted")
    phone, watcher = Tablet(page), open_page("phone")
    watcher.goto(page.get_by_label("Link to watch", exact=True).input_value())
    score = watcher.locator(".contender .figure")

    phone.save_totals(100, 0)
    expect(score).to_have_text(["100", "0"])
    phone.press("Confirm and go on")
    expect(page.locator(".idle .wins-line .figure")).to_have_text(["1", "0"])
    assert serious_faults(axe, page) == []
    phone.press("Play again")
    page.wait_for_selector("body.scripted #scoreboard")
    phone.says("#tally-bar", "1 – 0")
    phone.save_totals(25, 45)

    expect(score).to_have_text(["0", "20"])
    expect(watcher.locator(".wins-line .figure")).to_have_text(["1", "0"])
    assert serious_faults(axe, watcher) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
