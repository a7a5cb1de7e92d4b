"""Seven come, then an eighth. One leaves early, and the top four play a doubles final."""

import re

from playwright.sync_api import expect

from scorekeeper.queries.places import places
from scorekeeper.services.simulation import SIMULATOR
from tests.rotating import play_night
from tests.web.organizer.pages import url
from tests.web.referee.tablet import Tablet

from .hall import Hall, go_ahead_if_asked, match_on, sees, submit

PLAYERS = [
    "Francisco Javier Goikoetxea",
    "María José Etxeberria",
    "Miren Arantzazu Urrutikoetxea",
    "Bartholomew Featherstonehaugh",
    "Ane Li",
    "Elm Lark",
    "Yew Wren",
]


def test_a_rotating_night(new_server, open_page):
    hall = Hall(new_server, open_page, "rotating")
    hall.set_up("tablet")
    draw_it(hall)
    score_the_first_match(hall)
    let_one_come_and_one_go(hall)
    look_around_the_hall(hall)
    play_a_doubles_final(hall)


def draw_it(hall):
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Mixer")
    page.get_by_text("Doubles", exact=True).first.click()  # As anybody might.
    page.get_by_text("Rotating partners").click()
    page.get_by_label("Players, if you have them").fill("\n".join(PLAYERS))
    hall.look(page, "new")
    submit(page, "Create the tournament")
    submit(page, "Add entrants 7")
    hall.preview_the_draw()
    sees(page, "11 matches in all")
    hall.look(page, "preview")
    submit(page, "Edit")
    page.get_by_label("Number of slots").fill("5")
    page.get_by_label("Pair the strong with the weak").check()
    hall.look(page, "stage")
    submit(page, "Save the stage")
    hall.tab("Desk")
    hall.preview_the_draw()
    sees(page, "5 slots of rotating partners · Doubles, the strong with the weak")
    submit(page, "Publish the draw")


def score_the_first_match(hall):
    submit(hall.desk, "Keep score")
    tablet = Tablet(hall.desk)
    tablet.page.wait_for_selector("body.scripted")
    a, b = hall.event.matches[0].people
    hall.look(tablet.page, "referee")
    for rounds, starter in enumerate((a[0], b[0], a[1], b[1]), 1):
        tablet.says("#scoreboard", f"{starter.split()[-1]} starts")
        tablet.save_totals(45, 20)
        tablet.shows(2 * rounds, 0)
    tablet.says("#result", "wins")
    assert match_on(tablet).appearances.count() == 4


def let_one_come_and_one_go(hall):
    page = hall.desk
    page.goto(hall.server.url + url("entrants", hall.event.tournament))
    hall.add_entrant("Late Larch")
    page.get_by_role("button", name="Fit them in").click()
    sees(page, "Print these cards again")
    hall.look(page, "fit-in")
    page.get_by_role("button", name="Go ahead").click()
    sees(page, "Late Larch is in the draw")
    hall.look(page, "desk")
    play_night(SIMULATOR, hall.event.tournament, until_slot=2)
    hall.open_entrant("Yew Wren")
    submit(page, "Withdraw")
    hall.look(page, "leaving")
    with page.expect_navigation():
        page.locator("button[value=walkovers]").click()
    go_ahead_if_asked(page)
    sees(page, "Yew Wren has withdrawn")


def look_around_the_hall(hall):
    event = hall.event
    match, address = next(m for m in event.matches if m.is_open), f"/t/{event.tournament.slug}/"
    (partner, own), opponents = match.people.a, match.name_b

    phone = hall.visit(address, "phone")
    hall.look(phone, "standings")
    submit(phone, own)
    expect(phone.locator(".next-match")).to_contain_text(
        re.compile(rf"with {partner}\s+against {opponents}\s+Your side starts")
    )
    hall.look(phone, "player")
    phone.goto(f"{hall.server.url}{address}cross-tables/")
    sees(phone, "rows of the partner")
    hall.look(phone, "cross-table")

    wall = hall.visit(f"{address}projector/", "projector")
    expect(wall.locator(".wall-pairings tr", has=wall.locator("th", has_text=own))).to_contain_text(
        partner
    )
    hall.look(wall, "projector")
    wall.keyboard.press("ArrowRight")
    sees(wall, "Partner")
    hall.look(wall, "projector-pairings")

    desk = hall.desk.url
    for sheet, text in (("scorecards", f"with {partner}"), ("by-name", "Partner")):
        hall.desk.goto(f"{hall.server.url}{address}paper/{sheet}/")
        sees(hall.desk, text)
        hall.look(hall.desk, sheet)
    hall.desk.goto(desk)


def play_a_doubles_final(hall):
    page = hall.desk
    play_night(SIMULATOR, hall.event.tournament)
    sees(page, "Every stage has been played")
    hall.look(page, "played-out")
    submit(page, "Doubles final of the top four")
    if not page.get_by_role("button", name="Publish the draw").count():
        hall.settle_ties()
        hall.preview_the_draw()
    hall.look(page, "final-preview")
    submit(page, "Publish the draw")
    event = play_night(SIMULATOR, hall.event.tournament)

    assert [own.place for own in places(event)][:5] == [1, 1, 3, 3, 5]
    phone = hall.visit(f"/t/{event.tournament.slug}/", "phone")
    expect(phone.locator(".podium li")).to_have_count(4)
    hall.look(phone, "result")
