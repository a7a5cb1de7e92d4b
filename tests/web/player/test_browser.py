import pytest

from tests.events import make_event, result, stage, team

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ["Iñaki Pérez", "Ann Lee", "Bob Roy", "Cy Fox"]


def test_a_player_finds_their_page_which_follows_the_draw_and_is_remembered(
    server, open_page, actor
):
    tournament = make_event(actor, NAMES, stage("single_elimination"))
    page, home = open_page("phone"), f"{server.url}/t/{tournament.slug}/"
    page.goto(home)
    page.get_by_role("link", name="Find me").tap()
    page.wait_for_load_state()
    page.get_by_label("Your name").fill("perez INA")
    expect(page.locator(".roll li:visible")).to_have_text(["Iñaki Pérez"])
    page.get_by_role("link", name="Iñaki Pérez").tap()
    expect(page.locator(".next-match")).to_contain_text("against Cy Fox")

    result(actor, tournament, "Iñaki Pérez", "Cy Fox")
    result(actor, tournament, "Bob Roy", "Ann Lee")
    expect(page.locator(".next-match")).to_contain_text("against Bob Roy")

    page.goto(f"{home}team/{team(tournament, 'Bob Roy').pk}/")
    page.get_by_role("link", name="My page").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Iñaki Pérez")
    page.wait_for_load_state()
    page.get_by_role("button", name="This is me", pressed=True).tap()
    expect(page.get_by_role("link", name="Find me")).to_be_visible()


def test_a_name_is_found_without_javascript(server, open_page, actor):
    tournament = make_event(actor, NAMES)
    page = open_page("phone", java_script_enabled=False)
    page.goto(f"{server.url}/t/{tournament.slug}/find/")

    page.get_by_label("Your name").fill("inaki")
    page.get_by_role("button", name="Find").click()

    expect(page.locator(".roll li:visible")).to_have_text(["Iñaki Pérez"])
