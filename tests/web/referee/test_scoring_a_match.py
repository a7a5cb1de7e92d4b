"""The referee's screen in a browser, at tablet size over plain http."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.models import Disc
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.board import Point, disc_value
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, match_of, stage

from .tablet import FIFTEEN, FIVE, TEN

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    "names", [["Ane", "Bo"], ["Ane / Al", "Bo / Bea"]], ids=["singles", "doubles"]
)
def test_a_match_is_scored_to_100_and_a_spectator_sees_the_standings_move(
    actor, server, open_page, tablet_at, names
):
    tournament = make_event(actor, names, stage(format="classic"))
    winner = match_of(tournament).team_a.name
    spectator = open_page("phone")
    spectator.goto(f"{server.url}/t/{tournament.slug}/")
    spectator.evaluate("window.neverReloaded = true")
    tablet = tablet_at(tournament)
    assert not tablet.page.evaluate("isSecureContext")

    for place in [(0, 0), (FIFTEEN, 0), (0, TEN)]:
        tablet.tap(*place)
    tablet.side("b")
    for place in [(-FIFTEEN, 0), (0, -TEN)]:
        tablet.tap(*place)
    tablet.says(".sum", "45 − 25 = 20")
    expect(tablet.page.locator(".board .disc text")).to_have_text(["15", "10", "15", "10"])
    tablet.save()
    tablet.shows(20, 0)
    assert Disc.objects.filter(in_hole=True).count() == 1
    assert Disc.objects.filter(side="b", y__range=(-TEN - 3, -TEN + 3)).count() == 1

    for _twenty in range(5):
        tablet.tap(0, 0)
    tablet.save()
    tablet.shows(120, 0)
    tablet.says("#result", f"{winner} wins")
    for page in (spectator, tablet.page):
        top_row = page.locator("table tbody tr").first
        expect(top_row).to_contain_text(winner)
        expect(top_row.locator("td").last).to_have_text("2")
    assert spectator.evaluate("window.neverReloaded")


def test_a_disc_is_dragged_called_on_a_line_and_taken_off(tablet_at, classic):
    tablet = tablet_at(classic)
    values, lit = tablet.page.locator(".board .disc text"), tablet.page.locator(".line.touched")
    tablet.tap(FIVE, 0)
    tablet.drag((FIVE, 0), (0, 95))
    expect(values).to_have_text(["10"])
    expect(lit).to_have_attribute("data-line", "15")

    tablet.tap(0, 95)
    expect(values).to_have_text(["15"])
    expect(lit).to_have_count(0)
    tablet.tap(-TEN, 0)
    tablet.drag((-TEN, 0), (-350, 0))
    tablet.save()

    tablet.shows(15, 0)
    disc = Disc.objects.get()
    assert disc_value(Point(disc.x, disc.y)) == 15
    assert Point(disc.x, disc.y).distance == pytest.approx(84.9, abs=0.1)


def test_a_2_1_0_round_takes_two_taps_and_one_for_each_twenty(actor, tablet_at):
    tournament = make_event(actor, 2)
    match = match_of(tournament)
    tablet = tablet_at(tournament)
    tablet.page.locator("[name=won][value=b]").tap()
    tablet.press(f"Twenties, {match.team_a.name}: +1")
    tablet.save()

    tablet.shows(0, 2)
    assert scorecard(match, 1).rounds[0].twenties == (1, 0)


def test_colours_seats_and_who_starts_each_change_in_a_tap(actor, tablet_at):
    tournament = make_event(actor, ["Ane / Al", "Bo / Bea"], stage(format="classic"))
    match = match_of(tournament)
    first, second = match.team_b.name.split(" / ")
    tablet = tablet_at(tournament)
    tablet.press("Swap colours")
    tablet.press("Who starts")
    tablet.says(".side[data-side=b] .turn", f"{first} starts")
    tablet.press("Swap seats")
    tablet.has_sent_everything()

    tablet.page.reload()
    tablet.says(".side[data-side=b] .turn", f"{second} starts")
    tablet.says(".side[data-side=a] .turn", "Hammer")
    expect(tablet.page.locator(".side[data-side=b] .chip")).to_have_class("chip light")

    tablet.save_totals(5, 0)
    tablet.shows(5, 0)
    tablet.press("Who starts")
    tablet.save_totals(5, 0)
    tablet.shows(10, 0)
    match.refresh_from_db()
    assert [line.starter for line in scorecard(match, 2).score.lines] == [1, 3]


def test_an_earlier_round_is_corrected_without_losing_the_one_in_progress(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.save_totals(45, 25)
    tablet.save_totals(0, 10)
    tablet.shows(20, 10)
    tablet.enter_totals(35, 0)

    tablet.page.locator("[data-act=correct][data-number='1']").tap()
    expect(tablet.page.locator("[name=total_b]")).to_have_value("25")
    tablet.page.fill("[name=total_b]", "40")
    tablet.save()
    tablet.shows(5, 10)
    tablet.save()
    tablet.shows(40, 10)


def test_one_action_swaps_a_round_entered_the_wrong_way_round(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    tablet.press("Swap the sides of round 1")
    tablet.shows(0, 20)


@pytest.mark.parametrize(
    ("mode", "fields", "reason"),
    [
        ("Counts", {"tens_a": "13"}, "That is 13 discs"),
        ("Totals", {"total_a": "47"}, "47 is impossible"),
        ("Totals", {"total_b": "35", "twenties_b": "2"}, "less than the 40"),
    ],
)
def test_an_impossible_entry_is_refused_with_the_reason_and_stays(
    tablet_at, classic, mode, fields, reason
):
    tablet = tablet_at(classic)
    tablet.mode(mode)
    for name, value in fields.items():
        tablet.page.fill(f"[name={name}]", value)
    tablet.save()

    tablet.says(".refusal", reason)
    tablet.shows(0, 0)
    for name, value in fields.items():
        expect(tablet.page.locator(f"[name={name}]")).to_have_value(value)
    tablet.press("Clear")
    tablet.save_totals(5, 0)
    tablet.shows(5, 0)


def test_a_thirteenth_disc_is_not_put_down(tablet_at, classic):
    tablet = tablet_at(classic)
    for _disc in range(12):
        tablet.tap(0, 0)
    tablet.tap(TEN, 0)
    tablet.says(".refusal", "only 12 discs")
    tablet.says(".sum", "240 − 0 = 240")


def test_a_mis_tap_that_ends_the_match_stays_on_screen_until_the_referee_moves_on(actor, tablet_at):
    tournament = make_event(actor, 3, stage(format="classic"))
    first, second, _third = tournament.matches.all()
    tablet = tablet_at(tournament, 1)
    tablet.save_totals(120, 0)
    tablet.shows(120, 0)
    tablet.page.reload()
    tablet.press("Undo", "#result")
    tablet.shows(0, 0)

    tablet.save_totals(0, 100)
    tablet.says("#result", f"{first.team_b.name} wins")
    tablet.press("Confirm and go on")
    tablet.says("h1", f"{second.team_a.name} v {second.team_b.name}")
    tablet.has_sent_everything()
    assert tournament.log.first().action == "confirmed"


def test_an_idle_tablet_opens_its_boards_next_match_by_itself(actor, tablet_at):
    tournament = make_event(actor, 2, drawn=False)
    tablet = tablet_at(tournament, 1)
    tablet.says("h1", "No match to score just now")
    draw(actor, tournament)
    tablet.shows(0, 0)


def test_a_referee_with_eight_boards_sees_them_all_and_switches_in_one_tap(actor, tablet_at):
    tournament = make_event(actor, 20, stage("fixed_games", "classic", slots=1))
    tablet = tablet_at(tournament, *range(1, 9))
    boards = tablet.page.locator("#seats a")
    expect(boards).to_have_count(8)
    expect(boards.last).to_be_in_viewport(ratio=1)
    tablet.tap(TEN, 0)

    boards.nth(6).tap()
    tablet.says(".where", "Board 7")
    tablet.save_totals(15, 0)
    expect(boards.nth(6)).to_contain_text("15")
    boards.first.tap()
    tablet.says(".sum", "10 − 0 = 10")


@pytest.mark.parametrize("has_javascript", [True, False])
def test_counts_work_by_keyboard_with_or_without_javascript(
    actor, server, open_page, classic, has_javascript
):
    page = open_page("laptop", java_script_enabled=has_javascript)
    page.goto(f"{server.url}/r/{make_link(actor, classic).secret}/")
    if not has_javascript:
        page.get_by_role("button", name="Start scoring").press("Enter")
    page.get_by_role("link", name="Counts").press("Enter")
    page.wait_for_url(re.compile(r"/score/\d+/" + ("$" if has_javascript else r"\?mode")))

    page.locator("[name=twenties_a]").focus()
    for key in ["1", "Tab", *["Tab", "1"] * 4]:
        page.keyboard.press(key)
    for name, value in {"twenties_a": "1", "fifteens_a": "1", "tens_b": "1"}.items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)
    page.keyboard.press("Enter")
    expect(page.locator(".side .figure")).to_have_text(["20", "0"])
    expect(page.locator("#rounds")).to_contain_text("45 − 25 = 20")


@pytest.mark.parametrize("size", ["tablet", "tablet-portrait"])
def test_a_round_is_scored_with_no_scrolling_and_large_targets(actor, tablet_at, size):
    long = "Maximiliana Etxeberria-Goikoetxea van der Westhuis"
    tournament = make_event(actor, [f"{long} / A{long}"[:103], f"B{long[1:]} / C{long[1:]}"])
    tablet = tablet_at(tournament, size=size)
    for mode in ("Board", "Counts", "Totals", "Who won", "Shots"):
        tablet.mode(mode)
        controls = tablet.page.locator(".play :is(button, a, [type=number]):visible")
        for control in controls.all():
            expect(control).to_be_in_viewport(ratio=1)
            box = control.bounding_box()
            is_a_heading = control.get_attribute("data-act") == "side" and mode != "Board"
            assert is_a_heading or min(box["width"], box["height"]) >= 48, control.inner_text()
        for figure in tablet.page.locator(".side .figure, .side-name").all():
            expect(figure).to_be_in_viewport(ratio=1)
