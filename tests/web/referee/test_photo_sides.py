"""Whose a photo's discs and twenties are, and what the match learns of its colours."""

import pytest
from playwright.sync_api import expect

from scorekeeper.queries.scorecards import scorecard
from tests.events import make_event, match_of, stage
from tests.pictures import DARK, photo_of

from .test_changing_tabs import enter
from .test_photos import CLOSE, IN_THE_HOLE, USUAL, is_on_photo, sums_to, take

pytestmark = pytest.mark.django_db(transaction=True)


def count(tablet, *discs):
    take(tablet, photo_of(*(discs or USUAL)))
    is_on_photo(tablet)


def has_light(tablet, side):
    expect(tablet.page.locator(f".heads [data-colour-of={side}]")).to_have_class("chip light")


def swap(tablet):
    tablet.page.locator("[data-act=swap]").tap()


def test_named_discs_teach_the_colours_and_stay_with_their_side(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *DARK, (0, 0, False))
    tablet.page.locator("[data-act=whose][data-side=a]").tap()
    has_light(tablet, "b")
    tablet.undo("The last answer")
    has_light(tablet, "a")
    tablet.page.locator("[data-act=whose][data-side=a]").tap()
    tablet.press("already counted")
    tablet.press("Swap colours")
    tablet.save()
    tablet.shows(15, 0)

    count(tablet, *DARK, (0, 0, False))
    tablet.page.locator("[data-act=whose][data-side=a]").tap()
    tablet.press("already counted")
    tablet.save()
    tablet.shows(30, 0)
    assert match_of(classic).light_side == "a"


@pytest.mark.parametrize(
    ("button", "answer", "score"),
    [
        ("Swap the sides", "That is right", (0, 30)),
        ("Swap the sides", "Swap the twenties", (10, 0)),
        ("Swap colours", "That is right", (10, 0)),
    ],
)
def test_after_a_swap_the_twenties_are_asked_about(classic, tablet_at, button, answer, score):
    tablet = tablet_at(classic, size="phone")
    count(tablet)
    tablet.tap(0, 0)
    tablet.press(button)
    tablet.save()
    tablet.says("#said", "Answer the question")
    tablet.press(answer)
    tablet.save()
    tablet.shows(*score)
    assert match_of(classic).light_side == "b"


def test_swapping_a_saved_photo_swaps_the_colours_unless_that_is_done(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.save()
    tablet.shows(10, 0)
    tablet.press("Swap the sides of round 1")
    tablet.shows(0, 10)
    has_light(tablet, "b")
    tablet.page.locator("[form=undo]:visible").tap()
    tablet.shows(10, 0)
    has_light(tablet, "a")

    count(tablet)
    tablet.press("Swap colours")
    tablet.press("Swap the sides of round 1")
    tablet.shows(0, 10)
    tablet.save()
    tablet.shows(0, 20)


@pytest.mark.parametrize(
    ("tab", "button"), [("Counts", "Swap the sides"), ("Totals", "Swap colours")]
)
def test_a_swap_on_another_tab_holds_for_the_next_photo(classic, tablet_at, tab, button):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.mode(tab)
    tablet.press(button)
    tablet.save()
    tablet.shows(0, 10)
    count(tablet)
    tablet.save()
    tablet.shows(0, 20)


def test_in_a_correction_the_discs_go_with_the_colours_and_cancel_puts_them_back(
    classic, tablet_at
):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.save()
    tablet.shows(10, 0)
    tablet.page.locator("#rounds [data-act=correct]").tap()
    swap(tablet)
    has_light(tablet, "b")
    tablet.page.locator(".cancel").tap()
    has_light(tablet, "a")
    tablet.page.locator("#rounds [data-act=correct]").tap()
    tablet.press("Swap colours")
    tablet.save()
    tablet.shows(0, 10)
    has_light(tablet, "b")
    tablet.page.locator("[form=undo]:visible").tap()
    tablet.shows(10, 0)
    has_light(tablet, "a")


def test_tapping_the_hole_answers_for_that_sides_disc_in_it(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *USUAL, IN_THE_HOLE)
    for side, is_asked in (("b", True), ("a", False)):
        tablet.side(side)
        tablet.tap(0, 0)
        expect(tablet.page.locator("[data-question=hole]")).to_be_visible(visible=is_asked)
    sums_to(tablet, "45 − 35 = 10")


def name(tablet, side):
    tablet.page.locator(f"[data-act=whose][data-side={side}]").tap()


def answer_at_save(tablet, answer):
    tablet.save()
    tablet.says("#said", "Answer the question")
    tablet.press(answer)
    tablet.save()


@pytest.mark.parametrize(("took_it", "light"), [(True, "b"), (False, "a")])
def test_swapping_a_saved_photo_asks_about_its_twenties(classic, tablet_at, took_it, light):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.tap(0, 0)
    tablet.save()
    tablet.shows(30, 0)
    tablet.has_sent_everything()
    if not took_it:
        tablet = tablet_at(classic)
    tablet.press("Swap the sides of round 1")
    tablet.press("Swap the twenties")
    tablet.save()
    tablet.shows(10, 0)
    has_light(tablet, light)


@pytest.mark.parametrize(
    ("button", "answer"),
    [("Swap colours", "That is right"), ("Swap the sides", "Swap the twenties")],
)
def test_a_twenty_added_on_counts_leaves_the_round_with_its_photo(
    classic, tablet_at, button, answer
):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.mode("Counts")
    tablet.add_twenty("a")
    tablet.press(button)
    answer_at_save(tablet, answer)
    tablet.shows(10, 0)
    has_light(tablet, "b")


def test_a_twenty_added_on_totals_is_added_to_the_photos_total(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.mode("Totals")
    tablet.add_twenty("a")
    sums_to(tablet, "45 − 15 = 30")
    tablet.save()
    tablet.shows(30, 0)


@pytest.mark.parametrize("tab", ["Board", "Totals"])
def test_typed_totals_stay_when_the_colours_are_swapped(classic, tablet_at, tab):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.enter_totals(15, 25)
    tablet.mode(tab)
    tablet.press("Swap colours")
    tablet.mode("Totals")
    tablet.save()
    tablet.shows(0, 10)


def test_a_twenty_in_the_photo_goes_with_its_colour_after_a_winner_is_chosen(actor, tablet_at):
    event = make_event(actor, ["Ane", "Bo"], stage(format="tournament"))
    tablet = tablet_at(event)
    tablet.mode("Board")
    count(tablet, *USUAL, IN_THE_HOLE)
    enter(tablet, "Who won, won b")
    tablet.save()
    tablet.says("#said", "Answer the question")
    tablet.press("Add a twenty")
    tablet.mode("Who won")
    tablet.press("Swap colours")
    tablet.save()
    tablet.shows(0, 2)
    assert scorecard(match_of(event), 1).rounds[0].twenties == (0, 1)


def test_the_horn_asks_about_the_photo_before_typed_totals(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *USUAL, IN_THE_HOLE)
    tablet.enter_totals(45, 15)
    tablet.more("End on time")
    tablet.says("#said", "Answer the question")
    tablet.press("Add a twenty")
    tablet.more("End on time")
    tablet.says(".verdict", "Ane wins")
    tablet.shows(30, 0)


def test_a_twenty_added_on_counts_does_not_say_whose_the_discs_are(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *DARK)
    tablet.mode("Counts")
    tablet.add_twenty("a")
    tablet.save()
    tablet.says("#said", "Answer the question")
    name(tablet, "a")
    tablet.press("already counted")
    # With no wait, since it would also go by itself.
    assert "Answer the question" not in tablet.page.inner_text("#said")
    tablet.mode("Counts")
    sums_to(tablet, "35 − 0 = 35")
    tablet.save()
    tablet.shows(35, 0)


def test_discs_of_one_colour_do_not_overrule_a_photo_of_both(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.save()
    tablet.shows(10, 0)
    count(tablet, *DARK)
    swap(tablet)
    name(tablet, "a")
    tablet.press("already counted")
    tablet.save()
    tablet.shows(25, 0)
    has_light(tablet, "a")
    tablet.press("Swap the sides of round 1")
    tablet.shows(15, 10)
    has_light(tablet, "b")


def test_swapping_a_misnamed_first_photo_takes_back_what_it_taught(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *DARK)
    name(tablet, "a")
    tablet.press("already counted")
    tablet.save()
    tablet.shows(15, 0)
    has_light(tablet, "b")
    tablet.press("Swap the sides of round 1")
    tablet.shows(0, 15)
    has_light(tablet, "a")


def test_a_twenty_does_not_answer_for_a_disc_of_unknown_side(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet, *DARK, (0, 0, False))
    name(tablet, "b")
    tablet.side("a")
    tablet.tap(0, 0)
    tablet.press("Add a twenty")
    tablet.page.locator("[data-act=hole][data-side=b]").tap()
    sums_to(tablet, "35 − 20 = 15")


def test_a_second_photo_keeps_the_question_about_the_twenties(classic, tablet_at):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.tap(0, 0)
    swap(tablet)
    count(tablet, *USUAL, CLOSE)
    sums_to(tablet, "55 − 15 = 40")
    tablet.press("Swap the twenties")
    sums_to(tablet, "35 − 35 = 0")


@pytest.mark.parametrize(
    "buttons",
    [["Swap the sides"], ["Swap colours", "Swap the sides"], ["Swap colours", "Swap colours"]],
)
def test_a_correction_after_swapping_the_colours_ends_with_both_right(classic, tablet_at, buttons):
    tablet = tablet_at(classic)
    count(tablet)
    tablet.save()
    tablet.shows(10, 0)
    tablet.press("Swap colours")
    tablet.page.locator("#rounds [data-act=correct]").tap()
    for button in buttons:
        swap(tablet) if button == "Swap the sides" else tablet.press(button)
    tablet.save()
    tablet.shows(0, 10)
    has_light(tablet, "b")
