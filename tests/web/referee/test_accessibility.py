"""The referee's page, in each of its states, for people who see or tap differently."""

import pytest

from tests.events import make_event, match_of, play, totals
from tests.harness.axe import serious_faults

pytestmark = pytest.mark.django_db(transaction=True)
LONG = "Maximiliana Etxeberria-Goikoetxea van der Westhui"


def assert_sound(axe, page):
    assert serious_faults(axe, page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_and_nothing_overflows_on_a_phone(actor, tablet_at, axe, theme):
    tournament = make_event(actor, [f"A{LONG} / B{LONG}", f"C{LONG} / D{'w' * 49}"])
    match = play(actor, match_of(tournament), totals(45, 25))
    tablet = tablet_at(tournament, size="phone", color_scheme=theme)
    for mode in ("Who won", "Shots", "Board", "Counts"):
        tablet.mode(mode)
        assert_sound(axe, tablet.page)

    tablet.enter_totals(10, 0)
    play(actor, match, *[totals(5, 0)] * 3)
    tablet.says("#result", "wins")
    tablet.page.get_by_text("More", exact=True).tap()
    assert_sound(axe, tablet.page)
