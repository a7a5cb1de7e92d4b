"""Two days and three divisions, with people in two of them, from check-in to every podium."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.models import Meeting, Player, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.services.entrants.players import edit_player
from scorekeeper.services.simulation import SIMULATOR
from tests.events import play_by_seed
from tests.meetings import in_days
from tests.web.public.hall import PEOPLE

from .hall import Hall, act, match_on, press, sees, submit

DOUBLES, SINGLES, SOCIAL = "Open doubles", "Competitive singles", "Recreational singles"
CLUBS = ("Old Mill", "Goierri Krokinole Elkartea")
PAIRS = [f"{a} / {b}" for a, b in zip(PEOPLE[:4], PEOPLE[4:8], strict=True)]
BOTH, MOVER, WALK_IN = PEOPLE[0], PEOPLE[9], "Walt Walnut"


@pytest.mark.timeout(900)
def test_a_meeting(new_server, open_page):
    hall = Hall(new_server, open_page, "meeting")
    hall.set_up("laptop")
    plan_the_weekend(hall)
    cards = print_the_cards(hall)
    check_in_on_the_first_day(hall)
    phone = find_oneself(hall)
    tablet = play_the_doubles(hall, cards, phone)
    play_both_singles_on_the_second_day(hall, tablet, phone)
    give_the_prizes(hall, phone)


def division(name):
    return Tournament.objects.get(name=name)


def to_the_meeting(hall, tab):
    if hall.desk.get_by_role("link", name="‹ Meeting").count():
        hall.tab("‹ Meeting")
    hall.tab(tab)


def plan_the_weekend(hall):
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_role("link", name="Several events on one day").click()
    page.get_by_label("Name", exact=True).fill("Harvest Weekend")
    page.get_by_label("Venue").fill("The Corn Exchange")
    page.get_by_label("First day").fill(str(in_days(7)))
    page.get_by_label("Last day").fill(str(in_days(8)))
    page.get_by_label("Boards in the hall").fill("4")
    page.get_by_text("a table by club").first.click()
    page.get_by_label("Players who count for a club").fill("2")
    page.get_by_label("Notes").fill("Doors open at eight.\nLunch is soup.")
    hall.look(page, "new-meeting")
    submit(page, "Create the meeting")
    lists = {DOUBLES: PAIRS, SINGLES: [*PEOPLE[:4], MOVER], SOCIAL: PEOPLE[4:6]}
    for name in lists:
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Doubles" if name == DOUBLES else "Singles", exact=True).check()
        page.get_by_label("Date").fill(str(in_days(7 if name == DOUBLES else 8)))
        page.get_by_label("Start time").fill("10:00")
        page.get_by_label("Shares the meeting's clock").check()
        submit(page, "Add the division")
    hall.look(page, "divisions")
    for name, names in lists.items():
        page.locator(".division", has_text=name).get_by_role("link", name="Entrants").click()
        page.get_by_label("Paste a list").fill("\n".join(names))
        submit(page, "Preview the list")
        with page.expect_navigation():
            page.locator("button.primary").last.click()
        if name == SINGLES:
            submit(page, "Categories")
            page.get_by_label("Name", exact=True).fill("Juniors")
            for junior in (PEOPLE[2], PEOPLE[3]):
                page.get_by_label(junior, exact=True).check()
            hall.look(page, "categories")
            submit(page, "Save")
        to_the_meeting(hall, "Divisions")
    assert Player.objects.count() == 9
    for number, player in enumerate(Player.objects.order_by("pk")):
        edit_player(SIMULATOR, player, player.name, CLUBS[number % 2])

    hall.tab("Desk")
    sees(page, f"Board 1: needed by both {SINGLES} and {SOCIAL} at the same time.")
    hall.look(page, "clash")
    act(page, "Share out the boards")
    expect(page.locator(".clashes")).to_have_count(0)


def print_the_cards(hall):
    page = hall.desk
    submit(page, "Cards for the boards")
    hall.look(page, "cards")
    cards = re.findall(r"\S+/r/\S+", page.locator("main").inner_text())
    assert len(cards) == 4
    submit(page, "To the desk")
    return cards


def door_row(page, name):
    return page.locator(".entrant").filter(has=page.get_by_text(name, exact=True))


def check_in(page, *names):
    for name in names:
        door_row(page, name).get_by_role("button", name="Check in").click()
        expect(door_row(page, name).get_by_role("button")).to_have_text("✓ Here")


def check_in_on_the_first_day(hall):
    page = hall.desk
    hall.tab("Check-in")
    second_door = hall.open_page("phone", as_organizer=Meeting.objects.get().organization.owner)
    second_door.goto(page.url)
    second_door.get_by_placeholder("Find a name").fill("goikoetxea")
    check_in(second_door, BOTH)
    expect(second_door.locator(".entrant:visible")).to_have_count(1)
    hall.look(second_door, "door")
    expect(door_row(page, BOTH).get_by_role("button")).to_have_text("✓ Here")
    sees(page, "Checked in: 0. Still expected: 4.")
    check_in(page, *PEOPLE[1:7])
    hall.look(page, "check-in")
    act(page, "Everyone else is absent")
    sees(page, f"{PEOPLE[3]} has come, but is left out with a partner who has not.")
    act(page, "Go ahead")
    submit(page, "Preview the draw")
    submit(page, "Publish the draw")
    assert len(load_event(division(DOUBLES).pk).current.teams) == 3


def find_oneself(hall):
    phone = hall.visit("/m/harvest-weekend/", "phone")
    sees(phone, "Lunch is soup.")
    hall.look(phone, "programme")
    submit(phone, "Find me")
    phone.get_by_label("Your name").fill("goikoetxea")
    phone.get_by_role("link", name=BOTH).click()
    expect(phone.locator(".next-match")).to_contain_text(DOUBLES)
    expect(phone.locator(".next-board")).to_have_text("Board 1")
    hall.look(phone, "my-page")
    submit(phone, "Search")
    expect(phone.get_by_label("Your name")).to_be_visible()
    submit(phone, "My page")
    return phone


def score_a_game(tablet):
    """The better seed takes it in one round of the classic game."""
    match = match_on(tablet)
    tablet.save_totals(*((100, 0) if match.team_a.seed < match.team_b.seed else (0, 100)))
    tablet.has_sent_everything()
    tablet.press("Confirm and go on")


def play_the_doubles(hall, cards, phone):
    page, tablet = hall.desk, hall.scan(cards[0])
    assert match_on(tablet).tournament.name == DOUBLES
    to_the_meeting(hall, "Desk")
    tablet.more("Call the organizer")
    sees(page, "Board 1 · The organizer is called")
    hall.look(page, "desk")
    act(page, "Dealt with")
    expect(page.locator(".notice.bad")).to_have_count(0)
    assert page.url.endswith("/m/harvest-weekend/desk/")
    for left in (2, 1, 0):
        playing = tablet.page.url
        score_a_game(tablet)
        tablet.page.wait_for_url(lambda url, before=playing: url != before)
        sees(page, f"{3 - left} of 3 played" if left else "Every stage has been played.")
    # With the doubles over, the card and the phone both wait for the next morning.
    tablet.page.wait_for_url(f"**/t/{division(SINGLES).slug}/score/**")
    expect(phone.locator(".next-match")).to_contain_text(SINGLES)
    return tablet


def play_both_singles_on_the_second_day(hall, tablet, phone):
    page = hall.desk
    hall.tab("Check-in")
    door_row(page, MOVER).get_by_role("link").click()
    hall.look(page, "attendee")
    submit(page, f"Move to {SOCIAL}")
    page.get_by_label("Name", exact=True).fill(WALK_IN)
    page.get_by_label(SOCIAL).check()
    submit(page, "Add")
    check_in(page, *PEOPLE[:6], MOVER, WALK_IN)
    for name in (SINGLES, SOCIAL):
        page.locator(".door-counts li", has_text=name).get_by_text("Preview the draw").click()
        if name == SINGLES:
            submit(page, "Publish the draw")
        else:
            sees(page, f"{SOCIAL} could play on 2 boards, and is set to 1.")
            hall.look(page, "preview")
            submit(page, "Share out the boards")
            submit(page, "Publish the draw")
        to_the_meeting(hall, "Check-in")
    boards = [
        set(division(name).matches.values_list("board", flat=True)) for name in (SINGLES, SOCIAL)
    ]
    assert boards == [{1, 2}, {3, 4}]

    tablet.page.wait_for_url(re.compile(r"/score/\d+/"))
    assert match_on(tablet).tournament.name == SINGLES
    hall.look(tablet.page, "tablet")
    expect(phone.locator(".next-board")).to_have_text(re.compile("Board [12]"))
    projector = hall.visit("/m/harvest-weekend/projector/", "projector")
    hall.tab("Desk")
    page.get_by_text("Clock", exact=True).click()
    act(page, "Start the clock")
    for screen in (page, phone, tablet.page):
        expect(screen.locator(".clock-time")).to_have_text(re.compile(r"[78]:\d\d"))
    assert division(SOCIAL).clock_ends_at == division(SINGLES).clock_ends_at
    hall.look(page, "desk-in-play")
    expect(projector.locator(".clock")).to_have_count(2)
    assert titles_on(hall, projector) == {SINGLES, SOCIAL, DOUBLES, "Harvest Weekend"}
    score_a_game(tablet)
    for name in (SINGLES, SOCIAL):
        play_by_seed(SIMULATOR, division(name), (100, 40))
    expect(projector.locator(".podium")).to_have_count(3)
    titles_on(hall, projector)


def titles_on(hall, projector):
    """Of every page, each of which has just one."""
    projector.keyboard.press("Space")
    titles = set()
    for _page in range(int(projector.locator("#page-number").inner_text().partition("/")[2])):
        titles.add(projector.locator("h1:visible").inner_text())
        hall.look(projector, "projector")
        projector.keyboard.press("ArrowRight")
    projector.keyboard.press("Space")
    return titles


def give_the_prizes(hall, phone):
    sees(phone, "Final place:")
    submit(phone, "Results")
    expect(phone.locator("h2")).to_have_text([DOUBLES, SINGLES, SOCIAL, "Clubs"])
    expect(phone.locator(".podium .gold")).to_have_count(3)
    expect(phone.locator(".award")).to_have_count(2)
    expect(phone.locator(".clubs tbody tr")).to_have_count(2)
    hall.look(phone, "results")
    phone.locator(".clubs").scroll_into_view_if_needed()
    hall.look(phone, "clubs")

    hall.tab("Settings")
    with hall.desk.expect_download() as started:
        press(hall.desk, "Download the archive")
    assert started.value.path().read_text().count('"crokinole-scorekeeper-archive"') == 3
    submit(hall.desk, "Repeat next year")
    hall.look(hall.desk, "next-year")
    assert Meeting.objects.latest("pk").divisions.count() == 3
