"""What the referee has in hand keeps its meaning while a conflict is settled."""

import pytest
from playwright.sync_api import expect

from scorekeeper.services.matches import scoring
from tests.events import command, match_of, play, totals

from .tablet import stored

pytestmark = pytest.mark.django_db(transaction=True)


def start_correcting(tablet, number, a, b):
    tablet.page.locator(f"[data-act=correct][data-number='{number}']").tap()
    tablet.enter_totals(a, b)


@pytest.fixture
def behind_another_device(tablet_at, classic, actor):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(5, 0)
    tablet.save_totals(10, 0)
    play(actor, match_of(classic), totals(30, 0))
    tablet.cut(False)
    tablet.says("#problems", "30 − 0")
    return tablet


@pytest.mark.parametrize(
    ("number", "choice", "is_cut", "expected"),
    [
        (2, "Add as the next round", False, [30, 5, 15]),
        (2, "Add as the next round", True, [30, 5, 15]),
        (1, "Add as the next round", False, [30, 15, 10]),
        (1, "Use this device's", False, [15, 10]),
        (2, "Keep the server's", False, [30, 15]),
    ],
)
def test_an_open_correction_stays_with_its_round(
    behind_another_device, classic, number, choice, is_cut, expected
):
    tablet = behind_another_device
    start_correcting(tablet, number, 15, 0)
    tablet.cut(is_cut)
    tablet.press(choice)
    tablet.save()
    tablet.cut(False)
    tablet.has_sent_everything()
    assert stored(classic) == [(total, 0) for total in expected]


def test_an_open_correction_closes_when_its_round_is_dropped(behind_another_device, classic):
    tablet = behind_another_device
    start_correcting(tablet, 1, 15, 0)
    tablet.press("Keep the server's")
    tablet.says(".save", "Save round 3")
    tablet.has_sent_everything()
    assert stored(classic) == [(30, 0), (10, 0)]


def test_a_round_mended_to_what_another_device_entered_counts_once(tablet_at, classic, actor):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(25, 45)
    tablet.page.locator(".round button[value='1']").tap()
    play(actor, match_of(classic), totals(45, 25))
    tablet.cut(False)
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


def test_a_confirmation_that_waited_is_not_offered_for_another_result(tablet_at, classic, actor):
    match = match_of(classic)
    play(actor, match, totals(60, 0), totals(0, 20), totals(100, 0))
    tablet = tablet_at(classic)
    tablet.page.goto(f"{tablet.page.url.split('/score/')[0]}/score/{match.pk}/")
    tablet.shows(160, 20)
    tablet.cut()
    tablet.press("Confirm and go on")
    scoring.swap_round(actor, match, command(match), 3)
    tablet.cut(False)
    tablet.says(".problem .theirs", "Ane: 60 Bo: 120")
    expect(tablet.page.locator(".problem button:visible")).to_have_text(["Discard"])
