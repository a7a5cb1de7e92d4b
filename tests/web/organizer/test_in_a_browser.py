import re

import pytest

from scorekeeper.models import Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.matches import alerts
from tests.events import make_event, match_of, play, points, stage

from .pages import url

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ["Ana Alder", "Bo Birch", "Cy Cedar", "Di Dogwood", "Ed Elm", "Flo Fir"]


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_card(page, *keys):
    """Types as a person would, a space standing for Tab, and waits for the next page."""
    expect(page.locator(".paper-card input:focus")).to_be_visible()
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press("Tab" if key == " " else key)


def win_by_the_alphabet(page, cards, high, low):
    for _card in range(cards):
        a, b = page.locator(".paper-card .sides th").all_inner_texts()
        type_card(page, *(f"{high}  {low}" if a < b else f"{low}  {high}"), "Enter")


def test_pools_are_run_into_a_knockout_through_to_the_winner(server, open_page, organizer):
    page = open_page(as_organizer=organizer, timezone_id="America/Toronto")
    page.goto(server.url)
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Maple Cup")
    page.get_by_text("Pools, playoffs and Swiss").click()
    page.get_by_label("Pools and playoffs").check()
    page.get_by_label("Players, if you have them").fill("\n".join(NAMES))
    press(page, "Create the tournament")
    page.locator("main button.primary").first.click()

    press(page, "Change the stages")
    press(page, "Edit")
    expect(page.locator("#id_format-rounds")).to_be_visible()
    expect(page.locator("#id_format-target")).to_be_hidden()
    page.get_by_label("Number of pools").fill("2")
    press(page, "Save the stage")
    expect(page.get_by_text("9 matches in all")).to_be_visible()
    press(page, "To the desk")

    for cards, high, low in ((6, 6, 2), (2, 9, 5)):
        press(page, "Preview the draw")
        press(page, "Publish the draw")
        press(page, "Type in paper cards")
        win_by_the_alphabet(page, cards, high, low)
    win_by_the_alphabet(page, 1, 11, 7)

    expect(page.locator(".champion")).to_contain_text("Ana Alder")
    press(page, "See the final places")
    expect(page).to_have_url(re.compile("/places/$"))
    tournament = Tournament.objects.get()
    assert tournament.time_zone == "America/Toronto"
    assert [place.team.name for place in places(load_event(tournament.pk))[:2]] == NAMES[:2]


def test_cards_are_found_and_typed_by_keyboard_alone(server, open_page, organizer, actor):
    tournament = make_event(actor, 4)
    page = open_page(as_organizer=organizer)
    page.goto(server.url + url("cards", tournament))
    type_card(page, "/", *"2 2", "Enter")
    type_card(page, "ArrowDown", *"2 3 0 1 0 0 2 2 1 1 1 1 2 0 0 0", "Enter")
    match = tournament.matches.get(slot=2, board=2)
    assert (match.score_a, match.score_b, match.twenties_a, match.twenties_b) == (5, 3, 4, 4)
    expect(page.get_by_role("heading", name="Slot 3 · Board 1")).to_be_visible()
    expect(page.locator("#id_round1-a")).to_be_focused()


def test_the_desk_follows_the_hall_without_a_reload(server, open_page, organizer, actor):
    tournament = make_event(actor, 2, stage(minutes=8))
    match = match_of(tournament, "P1", "P2")
    page = open_page("tablet", as_organizer=organizer)
    page.goto(server.url + url("desk", tournament))
    press(page, "Start the clock")
    expect(page.get_by_role("timer")).to_contain_text(re.compile("[78]:"))

    page.get_by_label("Minutes").fill("5")
    play(actor, match, points(2, 0))
    expect(page.locator(".board-tile .seat b")).to_have_text(["2", "0"])
    expect(page.get_by_label("Minutes")).to_have_value("5")

    alerts.call_organizer(actor, match, "call")
    expect(page.locator(".board-tile.calling")).to_be_visible()
    press(page, "Dealt with")
    expect(page.locator(".board-tile.calling")).to_have_count(0)

    play(actor, match, *[points(2, 0)] * 3)
    expect(page.get_by_role("link", name="See the final places")).to_be_visible()


def test_a_tablet_shows_the_referee_link_in_one_tap(server, open_page, organizer, actor):
    tournament = make_event(actor)
    page = open_page("tablet-portrait", as_organizer=organizer, java_script_enabled=False)
    page.goto(server.url + url("desk", tournament))
    code = page.get_by_role("img", name="QR code")
    expect(code).to_be_hidden()
    press(page, "Referee link")
    expect(code).to_be_visible()


def test_a_quick_match_is_two_names_and_enter(server, open_page, organizer):
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url)
    page.get_by_label("Who has light").fill("Ana")
    page.get_by_label("Who has dark").fill("Bo")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/ana-v-bo/score/\d+/$"))


def test_players_are_checked_in_with_a_tap_each_and_no_reload(server, open_page, organizer, actor):
    tournament = make_event(actor, ["Iñaki Pino", *NAMES], drawn=False)
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url + url("entrants", tournament))
    for name in NAMES[:3]:
        page.locator(".entrant", has_text=name).get_by_role("button").tap()
    page.get_by_label("Find a name").fill("inaki")
    page.get_by_role("button", name="Check in").tap()
    expect(page.get_by_text("Checked in: 4. Still expected: 3.")).to_be_visible()
    expect(page.get_by_label("Find a name")).to_have_value("inaki")
    press(page, "Everyone else is absent")
    expect(page.locator(".entrant.absent")).to_have_count(3)


def test_each_tier_is_given_its_own_playoff(open_page, server, actor):
    tournament = make_event(actor, 2, *PRESETS["ontario"].stages(1), drawn=False)
    page = open_page("tablet", as_organizer=actor.organizer)
    page.goto(server.url + url("stage", tournament, tournament.stages.last().pk))
    b, d = (page.locator(".tier", has_text=f"Tier {name}") for name in "BD")

    page.get_by_label("Grouping").select_option("snake")
    expect(b).to_be_hidden()
    page.get_by_label("Grouping").select_option("same_pools")
    for tier, playoff in ((b, "Only a final"), (d, "No playoff")):
        tier.locator("summary").click()
        tier.get_by_label("Playoff").select_option(label=playoff)
    expect(d.get_by_label("Format", exact=True)).to_be_hidden()
    b.get_by_label("Format", exact=True).select_option("race")
    b.get_by_label("Race to").first.fill("7")
    page.get_by_label("Counts for the twenties prize").uncheck()
    press(page, "Save the stage")

    expect(page.locator(".stage-row").last).to_contain_text(
        "Tier B: Only a final, Race to 7 · Tier D: No playoff · Not counted for the twenties prize"
    )


def test_a_refused_form_opens_at_its_error_though_that_was_folded_or_hidden(
    server, open_page, organizer, actor
):
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url)
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Maple Cup")
    page.get_by_text("Date, time zone").click()
    page.locator("#id_first_board").fill("0")
    press(page, "Create the tournament")
    expect(page.locator(".errorlist")).to_be_in_viewport()

    tournament = make_event(actor, 4, stage("swiss"), drawn=False)
    page.goto(server.url + url("stage", tournament, tournament.stages.get().pk))
    page.locator("#id_slots").fill("1.5")
    page.locator("#id_kind").select_option("round_robin")
    expect(page.locator("#id_slots")).to_be_hidden()
    press(page, "Save the stage")
    expect(page.locator(".errorlist")).to_be_in_viewport()


def test_enter_pressed_again_does_not_add_a_namesake(server, open_page, organizer, actor):
    tournament = make_event(actor, NAMES, drawn=False)
    page = open_page("phone", as_organizer=organizer)
    page.goto(server.url + url("entrants", tournament))
    page.locator("#id_name").fill(NAMES[0])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Already entered")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_label("Club").fill("Hilltop")
    with page.expect_navigation():
        press(page, "Add as a different person")
    assert tournament.teams.count() == len(NAMES) + 1
