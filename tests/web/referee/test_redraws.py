"""A night of rotating partners is drawn again while a tablet has one of its matches open."""

import pytest
from playwright.sync_api import expect

from scorekeeper.models import LogEntry
from scorekeeper.queries.event import load_event
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.take_back import take_back
from tests.events import entrant
from tests.rotating import make_night

pytestmark = pytest.mark.django_db(transaction=True)

SET_ASIDE = "set aside when the draw changed"


def let_one_come(actor, night):
    fit_in_team(actor, *add_entrants(actor, night, [entrant("Late")]))


def test_it_goes_on_to_the_match_that_took_its_place(tablet_at, actor):
    night = make_night(actor, 4)
    tablet = tablet_at(night)
    let_one_come(actor, night)
    tablet.says("#rounds", SET_ASIDE)

    tablet.page.locator("#rounds").get_by_role("link", name="Next match").tap()
    tablet.page.wait_for_url(f"**/{load_event(night.pk).matches[0].id}/")
    expect(tablet.page.locator("#rounds")).not_to_contain_text(SET_ASIDE)


@pytest.mark.parametrize("size", ["phone", "tablet-portrait", "tablet"])
def test_it_says_so_without_scrolling(tablet_at, actor, size):
    night = make_night(actor, 4)
    tablet = tablet_at(night, size=size)
    tablet.mode("Board")
    let_one_come(actor, night)
    expect(tablet.page.get_by_role("link", name="Next match")).to_be_in_viewport(ratio=1)


def test_rounds_kept_offline_count_once_the_redraw_is_taken_back(tablet_at, actor):
    night = make_night(actor, 4)
    tablet = tablet_at(night)
    tablet.cut()
    tablet.save_totals(45, 20)
    marked = tablet.page.locator(f"[data-marks*='{load_event(night.pk).matches[0].id}=']")
    stream = tablet.page.get_attribute("[data-stream]", "data-stream").split("?")[0]
    tablet.page.route(f"**{stream}*", lambda route: route.abort())
    let_one_come(actor, night)
    tablet.cut(False)
    tablet.says("#problems", SET_ASIDE)
    tablet.says("#rounds", SET_ASIDE)
    # The stream lags behind the refusal, so the tablet asks for the match as the stream has it.
    expect(marked).to_have_count(1)
    with tablet.page.expect_response(tablet.page.url):
        tablet.page.evaluate("document.dispatchEvent(new Event('live:updated'))")
    tablet.page.unroute_all()
    expect(marked).to_have_count(0)

    take_back(actor, LogEntry.objects.get(action="fitted-in"))
    expect(tablet.page.locator("#rounds")).not_to_contain_text(SET_ASIDE)
    tablet.press("Try again")
    tablet.has_sent_everything()
    assert load_event(night.pk).matches[0].score_a == 2
