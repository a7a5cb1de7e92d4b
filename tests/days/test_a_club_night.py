"""Eleven players, three boards and the classic game, run from one tablet."""

from collections import Counter
from random import Random

from playwright.sync_api import expect

from scorekeeper.models import Tournament
from scorekeeper.queries.places import places
from scorekeeper.services import simulation
from tests.web.referee.tablet import FIFTEEN, FIVE, TEN, Tablet

from .hall import Hall, go_ahead_if_asked, match_on, press, sees, submit

REGULARS = [entrant.people[0].name for entrant in simulation.made_up_entrants(12)]
LATECOMER = "Late Larch"


def test_a_club_night(new_server, open_page):
    hall = Hall(new_server, open_page, "club")
    hall.set_up("tablet")
    have_a_last_week(hall)
    repeat_it_with_ten_regulars(hall)
    score_the_first_match(hall)
    fit_in_an_eleventh_with_four_matches_each(hall)
    hand_quick_matches_to_newcomers(hall)
    let_one_leave_early(hall)
    play_a_knockout_of_the_top_four(hall)
    share_the_result(hall)


def have_a_last_week(hall):
    page = hall.desk
    hall.look(page, "empty-home")
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Tuesday Club")
    page.get_by_label("Boards", exact=True).fill("3")
    page.get_by_label("Players, if you have them").fill("\n".join(REGULARS))
    submit(page, "Create the tournament")
    submit(page, "Add entrants 12")
    submit(page, "Crokinole Scorekeeper")


def repeat_it_with_ten_regulars(hall):
    page = hall.desk
    submit(page, "Repeat Tuesday Club")
    hall.tab("Settings")
    submit(page, "Delete…")
    hall.look(page, "delete")
    submit(page, "Delete for good")
    sees(page, "Deleted Tuesday Club · ")
    hall.look(page, "home")

    submit(page, "Repeat Tuesday Club")
    for name in REGULARS[:10]:
        page.get_by_label(name).check()
    hall.look(page, "regulars")
    submit(page, "Add the ticked players")
    hall.preview_the_draw()
    hall.look(page, "preview")
    submit(page, "Publish the draw")
    sees(page, "45 matches have no result yet")
    hall.look(page, "desk")


def win_in_one_round(tablet):
    tablet.page.wait_for_selector("body.scripted")
    tablet.save_totals(120, 10)
    tablet.says("#result", "wins")


def score_the_first_match(hall):
    submit(hall.desk, "Keep score")
    tablet = Tablet(hall.desk)
    first = match_on(tablet)
    win_in_one_round(tablet)
    hall.look(tablet.page, "first-result")
    tablet.press("Confirm and go on")
    tablet.shows(0, 0)
    tablet.has_sent_everything()
    tablet.page.get_by_text("More", exact=True).tap()
    submit(tablet.page, "The desk")
    assert [match.id for match in hall.event.matches if match.is_finished] == [first.pk]


def fit_in_an_eleventh_with_four_matches_each(hall):
    page = hall.desk
    played = [match for match in hall.event.matches if match.is_finished]
    hall.tab("Entrants")
    hall.add_entrant(LATECOMER)
    hall.look(page, "latecomer")
    submit(page, "Fit them in")
    go_ahead_if_asked(page)

    submit(page, "Play fewer games")
    page.get_by_label("Games each").fill("4")
    hall.look(page, "fewer-games")
    submit(page, "Play fewer games")
    sees(page, "33 matches not yet begun are dropped")
    hall.look(page, "dropped")
    submit(page, "Go ahead")
    sees(page, "21 matches have no result yet")
    games = Counter(team for match in hall.event.matches for team in match.teams)
    assert list(games.values()) == [4] * 11
    assert [match for match in hall.event.matches if match.is_finished] == played


def hand_over(hall):
    submit(hall.desk, "Hand it over by QR code")
    expect(hall.desk.get_by_role("img", name="QR code")).to_be_visible()
    return hall.desk.locator("a.address").inner_text()


def hand_quick_matches_to_newcomers(hall):
    page = hall.desk
    submit(page, "Quick match")
    page.get_by_label("Who has light").fill("Nia Newt")
    page.get_by_label("Who has dark").fill("Ned Nettle")
    hall.look(page, "quick-match")
    phone = hall.scan(hand_over(hall), "phone")
    hall.look(page, "hand-over")
    phone.side("a")
    for place in ((0, 0), (FIFTEEN, 0), (0, TEN)):
        phone.tap(*place)
    phone.side("b")
    phone.tap(-FIVE, 0)
    phone.says(".sum", "45 − 5 = 40")
    hall.look(phone.page, "discs-added-up")
    phone.save()
    phone.shows(40, 0)
    win_in_one_round(phone)
    hall.look(phone.page, "quick-result")
    submit(phone.page, "Confirm and go on")
    hall.look(phone.page, "play-again")
    submit(phone.page, "Play again")
    phone.shows(0, 0)

    page.get_by_text("Doubles", exact=True).click()
    page.get_by_label("Light's partner").fill("Pia Pike")
    page.get_by_label("Dark's partner").fill("Pat Poplar")
    phone = hall.scan(hand_over(hall), "phone")
    phone.says("#scoreboard", "Nia Newt / Pia Pike")
    hall.look(phone.page, "doubles")
    win_in_one_round(phone)

    submit(page, "Back to the desk")
    sees(page, "21 matches have no result yet")


def let_one_leave_early(hall):
    page, rng = hall.desk, Random(2)
    for _match in range(8):
        simulation.play_match(next(m.id for m in hall.event.matches if m.is_open and m.board), rng)
    hall.open_entrant(REGULARS[3])
    submit(page, "Withdraw")
    hall.look(page, "leaving")
    submit(page, "Give walkovers for the rest")
    go_ahead_if_asked(page)
    sees(page, f"{REGULARS[3]} has withdrawn")
    simulation.play_stage(hall.event.tournament, rng)


def play_a_knockout_of_the_top_four(hall):
    page = hall.desk
    sees(page, "Every stage has been played")
    hall.look(page, "played-out")
    submit(page, "Knockout of the top four")
    if not page.get_by_role("button", name="Publish the draw").count():
        hall.settle_ties()
        hall.preview_the_draw()
    hall.look(page, "knockout-preview")
    submit(page, "Publish the draw")
    submit(page, "Keep score")
    tablet = Tablet(page)
    for _semifinal in range(2):
        win_in_one_round(tablet)
        tablet.press("Confirm and go on")
        tablet.shows(0, 0)
    assert match_on(tablet).role == "final"
    win_in_one_round(tablet)
    submit(page, "Confirm and go on")
    hall.look(page, "after-the-final")
    submit(page, "The desk")


def share_the_result(hall):
    page = hall.desk
    hall.look(page, "finished")
    press(page, "Share")
    press(page, "Copy the link")
    sees(page, "Copied")
    hall.look(page, "share")
    phone = hall.visit(page.get_by_role("textbox", name="Public page").input_value(), "phone")
    ranked = places(hall.event)
    expect(phone.locator(".podium li").first).to_contain_text(ranked[0].team.name)
    hall.look(phone, "shared-result")
    assert len(ranked) == 11
    assert Tournament.objects.filter(is_quick_match=False).count() == 2
