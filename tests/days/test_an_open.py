"""A capped doubles event, from its first entry to its draw. No entrant's phone runs a script."""

import re

from playwright.sync_api import expect

from .hall import Hall, act, press, sees, submit

JAVIER, MARIA = "Francisco Javier Goikoetxea", "María José Etxeberria"


def test_an_open_from_its_first_entry_to_its_draw(new_server, open_page):
    hall = Hall(new_server, open_page, "open")
    hall.set_up("tablet")
    announce_it(hall)
    watcher = hall.visit("/t/harvest-doubles/", "phone")
    sees(watcher, "2 of 2 places are left")
    hall.look(watcher, "announcement")

    javier = enter(hall, JAVIER, MARIA, "You are in")
    enter(hall, MARIA, JAVIER, "You are in")
    elm = enter(hall, "Elm Lark", "Yew Wren", "You are in")
    fir = enter(hall, "Fir Teal", "", "You are on the waiting list")
    enter(hall, "Oak Rook", "", "You are number 2 on it")
    sees(watcher, "Full, with 2 on the waiting list")
    hall.look(javier, "own-entry")

    elm.get_by_text("Cancel this entry…").click()
    hall.look(elm, "cancelling")
    submit(elm, "Yes, cancel it")
    sees(elm, "Your entry is cancelled")
    fir.reload()
    sees(fir, "You are in")
    expect(watcher.get_by_text("Partner wanted")).to_have_count(2)

    tell_pair_and_take_the_money(hall)
    hall.preview_the_draw()
    submit(hall.desk, "Publish the draw")
    (match,) = hall.event.matches
    assert {match.name_a, match.name_b} == {f"{JAVIER} / {MARIA}", "Fir Teal / Oak Rook"}
    expect(watcher.get_by_role("link", name="Enter online")).to_have_count(0)
    javier.reload()
    sees(javier, "The draw has been made")


def announce_it(hall):
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Harvest Doubles")
    page.get_by_text("Doubles", exact=True).first.click()
    submit(page, "Create the tournament")
    submit(page, "Announce it, and take entries online")
    for label, text in {
        "Date": "2099-10-03",
        "Start time": "10:00",
        "Venue": "Old Mill Village Hall, 12 Riverside Lane",
        "Fee for each player": "12.50",
        "Currency": "€",
        "How to pay": "In cash at the door.",
        "Notes for the public page": "Lunch is included.\nBring a board if you have one.",
        "Number of places": "2",
        "Entries close on": "2099-09-30",
    }.items():
        page.get_by_label(label, exact=True).fill(text)
    hall.look(page, "terms")
    submit(page, "Save")
    submit(page, "Poster")
    sees(page, "Scan to enter")
    hall.look(page, "poster")


def enter(hall, name, partner, outcome):
    page = hall.open_page("phone", java_script_enabled=False)
    page.goto(f"{hall.server.url}/t/harvest-doubles/")
    submit(page, "Enter online")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("E-mail address").fill(f"{name[:3].lower()}@example.org")
    page.get_by_label("Your partner").fill(partner)
    if name == JAVIER:
        hall.look(page, "form")
    submit(page, "Send my entry")
    sees(page, outcome)
    return page


def tell_pair_and_take_the_money(hall):
    page = hall.desk
    page.goto(f"{hall.server.url}/t/harvest-doubles/entrants/")
    submit(page, "2 online entries need a look.")
    sees(page, "Whom to tell")
    hall.look(page, "list")
    for name in ("Fir Teal", "Oak Rook"):
        page.get_by_role("checkbox", name=name).check()
    act(page, "Pair the two ticked")
    sees(page, "Partner: Oak Rook")
    for left in (1, 0):
        press(page, "I have told them")
        expect(page.get_by_role("button", name="I have told them")).to_have_count(left)
    page.locator(".person", has_text=MARIA).get_by_role("button", name="Owes").click()
    sees(page, re.compile(r"Still owed: 37\.50"))

    hall.tab("Entrants")
    page.get_by_role("button", name=re.compile(r"Owes 25\b")).click()
    expect(page.locator(".fee")).to_have_text([re.compile(r"Owes 12\.50"), "✓ Paid"])
    hall.look(page, "check-in")
