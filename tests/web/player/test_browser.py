import re

import pytest
from django.urls import reverse

from scorekeeper.models import LogEntry
from scorekeeper.services.entrants.entering import pair, remove_entrant, unpair
from scorekeeper.services.schedule.drawing import set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.events import make_event, match_of, result, stage, team
from tests.rules.test_searching import SEARCHES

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


def open_by_name(page, home, name):
    page.goto(f"{home}find/")
    page.get_by_role("link", name=re.compile(f"^{name}")).tap()
    page.wait_for_url(f"{home}team/*/")


def test_a_phone_keeps_its_person_through_partners_and_friends(server, open_page, actor):
    tournament = make_event(actor, NAMES, team_size=2, drawn=False)
    page, home = open_page("phone"), f"{server.url}/t/{tournament.slug}/"
    heading = page.get_by_role("heading", level=1)
    open_by_name(page, home, "Bob Roy")

    pair(actor, team(tournament, "Ann Lee"), team(tournament, "Bob Roy"))
    expect(heading).to_have_text("Ann Lee / Bob Roy")
    expect(page.get_by_role("button", pressed=True)).to_have_text("This is me: Bob Roy")
    unpair(actor, team(tournament, "Ann Lee / Bob Roy"))
    expect(heading).to_have_text("Bob Roy")

    page.get_by_role("link", name="Search").tap()
    page.get_by_role("link", name="Ann Lee").tap()
    expect(page.get_by_role("button", name="This is me", pressed=False)).to_be_visible()
    page.goto(home)
    pair(actor, team(tournament, "Cy Fox"), team(tournament, "Bob Roy"))
    expect(page.locator(".mine")).to_have_text("Cy Fox / Bob Roy")
    page.get_by_role("link", name="My page").tap()
    expect(heading).to_have_text("Cy Fox / Bob Roy")

    remove_entrant(actor, team(tournament, "Cy Fox / Bob Roy"))
    expect(page.get_by_text("That entry is no longer in this event.")).to_be_visible()
    expect(page.get_by_role("link", name="Find me")).to_be_visible()
    pair(actor, team(tournament, "Iñaki Pérez"), team(tournament, "Ann Lee"))
    open_by_name(page, home, "Ann Lee")
    expect(page.get_by_role("button", pressed=True)).to_have_text("This is me: Ann Lee")


def test_a_team_that_the_first_release_remembered_still_leads_to_its_player(
    server, open_page, actor
):
    tournament = make_event(actor, NAMES, team_size=2, drawn=False)
    ann, bob = team(tournament, "Ann Lee"), team(tournament, "Bob Roy")
    pair(actor, ann, bob)
    page, home = open_page("phone"), f"/t/{tournament.slug}/"
    page.goto(server.url + home)

    for remembered in (ann, bob):
        stored = [f"me:{tournament.slug}", f"{home}team/{remembered.pk}/"]
        page.evaluate("([key, path]) => localStorage.setItem(key, path)", stored)
        page.goto(server.url + home)
        page.get_by_role("link", name="My page").tap()
        expect(page.get_by_role("heading", level=1)).to_have_text("Ann Lee / Bob Roy")

    expect(page.get_by_role("button", pressed=True)).to_have_text("This is me: Bob Roy")


def test_a_page_whose_match_is_gone_says_so_until_it_is_back(server, open_page, actor):
    tournament = make_event(actor, 2)
    match, page = match_of(tournament, "P1"), open_page("phone")
    page.goto(f"{server.url}/t/{tournament.slug}/watch/{match.pk}/")
    gone = page.get_by_text("What this page showed has been removed")

    set_aside_draw(actor.agreeing(), tournament.stages.get())
    expect(gone).to_be_visible()
    expect(page.get_by_role("link", name="Go to the event")).to_be_visible()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.locator(".match-score")).to_be_hidden()

    take_back(actor.agreeing(), LogEntry.objects.latest("pk"))
    page.evaluate("dispatchEvent(new Event('online'))")  # Rather than wait for its next try.
    expect(page.locator(".match-score")).to_be_visible()
    expect(gone).to_be_hidden()


def test_typing_finds_what_the_server_finds_on_a_phone_and_at_the_desk(
    server, open_page, actor, organizer
):
    tournament = make_event(actor, sorted(set(SEARCHES.values())), drawn=False)
    page = open_page("phone", as_organizer=organizer)

    for route, field, rows in (
        ("player:find", "#name", ".roll li:visible"),
        ("organizer:entrants", "[data-filter]", ".entrant:visible"),
    ):
        page.goto(server.url + reverse(route, args=[tournament.slug]))
        for typed, name in SEARCHES.items():
            page.locator(field).fill(typed)
            found = page.locator(rows).all_inner_texts()
            assert [name in text for text in found] == [True], (route, typed)
