"""Whose a photo's discs and twenties are, and what the match learns of its colours."""

import pytest
from playwright.sync_api import expect

from tests.events import match_of
from tests.pictures import DARK, photo_of

from .test_photos import IN_THE_HOLE, USUAL, is_on_photo, sums_to, take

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
