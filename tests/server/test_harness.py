"""The browser fixtures do what other tests rely on them for."""

from playwright.sync_api import expect

from tests.events import make_event, result
from tests.harness.browsers import close_page
from tests.harness.waiting import wait_until


def test_a_signed_in_page_sees_what_a_test_arranges(transactional_db, server, open_page, actor):
    tournament = make_event(actor, ["Alder", "Birch"], is_private=True)
    page = open_page("phone", as_organizer=actor.organizer)
    page.goto(f"{server.url}/t/{tournament.slug}/")
    expect(page.locator(".live")).not_to_contain_text("17")
    result(actor, tournament, "Alder", "Birch", twenties=(17, 0))
    expect(page.locator(".live")).to_contain_text("17")


def test_script_errors_and_breaches_of_the_policy_are_noticed(transactional_db, server, open_page):
    page = open_page()
    page.goto(f"{server.url}/")
    page.evaluate("""() => {
        document.body.setAttribute("style", "color: red");
        setTimeout(() => { throw new Error("on purpose"); });
    }""")
    wait_until(lambda: page.title() is not None and len(page.problems) >= 2)
    assert {problem.split(":")[0] for problem in page.problems} == {"CSP violation", "Page error"}
    page.problems.clear()


def test_a_page_closes_at_any_moment_of_a_navigation(transactional_db, server, open_page):
    for milliseconds in range(0, 120, 10):
        page = open_page()
        page.goto(f"{server.url}/")
        page.evaluate("setTimeout(() => (location.href = '/?again'))")
        page.wait_for_timeout(milliseconds)
        close_page(page)
        assert page.context.pages == []
