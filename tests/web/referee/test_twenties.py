"""A twenty is the same on every tab, and costs the round nothing that another tab holds."""

import pytest
from playwright.sync_api import expect

from scorekeeper.queries.scorecards import scorecard
from tests.events import match_of, play, totals

from .tablet import FIFTEEN, TEN

pytestmark = pytest.mark.django_db(transaction=True)


def saved(tablet, event):
    tablet.has_sent_everything()
    return [(*round.totals, round.twenties.a) for round in scorecard(match_of(event), 1).rounds]


@pytest.mark.parametrize("begun_on", ["Board", "Counts"])
def test_totals_from_another_tab_follow_the_twenties_until_one_is_typed(
    tablet_at, classic, begun_on
):
    tablet = tablet_at(classic)
    tablet.mode(begun_on)
    if begun_on == "Board":
        tablet.tap(FIFTEEN, 0)
        tablet.tap(TEN, 0)
    else:
        tablet.page.fill("[name=fives_a]", "5")
    tablet.mode("Totals")
    total = tablet.page.locator("[name=total_a]")
    for step, expected in [(1, "45"), (1, "65"), (-1, "45")]:
        tablet.add_twenty("a", step)
        expect(total).to_have_value(expected)

    total.fill("70")
    tablet.add_twenty("a")
    tablet.save()
    assert saved(tablet, classic) == [(70, 0, 2)]


@pytest.mark.parametrize(
    ("tab", "typed", "expected"),
    [
        ("Counts", {"fifteens_a": "2", "tens_b": "1"}, (50, 10, 1)),
        ("Totals", {"total_a": "45", "total_b": "25"}, (45, 25, 1)),
    ],
)
def test_a_twenty_on_the_empty_board_leaves_the_round_where_it_was_typed(
    tablet_at, classic, tab, typed, expected
):
    tablet = tablet_at(classic)
    tablet.mode(tab)
    for name, figure in typed.items():
        tablet.page.fill(f"[name={name}]", figure)
    tablet.mode("Board")
    tablet.tap(0, 0)
    tablet.save()
    tablet.says("#said", "already entered here")
    tablet.save()
    assert saved(tablet, classic) == [expected]


def test_a_twenty_on_the_empty_board_does_not_replace_a_saved_round(actor, tablet_at, classic):
    play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.page.locator("#rounds [data-act=correct]").tap()
    tablet.mode("Board")
    tablet.tap(0, 0)
    tablet.save()
    tablet.says("#said", "already entered here")
    tablet.save()
    assert saved(tablet, classic) == [(45, 25, 1)]


def test_a_twenty_on_the_board_keeps_what_was_added_on_counts(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.tap(TEN, 0)
    tablet.mode("Counts")
    tablet.page.fill("[name=fives_a]", "1")
    tablet.mode("Board")
    tablet.add_twenty("a")
    tablet.mode("Counts")
    tablet.save()
    assert saved(tablet, classic) == [(35, 0, 1)]
