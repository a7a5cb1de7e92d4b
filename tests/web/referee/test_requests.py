"""What a save costs: in statements on the server, and in requests from tablets."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from scorekeeper.services.accounts import links
from scorekeeper.web.referee.old_pages import ANSWERS_VERSION
from tests.events import make_event, match_of, play, stage, totals

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_save_is_a_fixed_number_of_statements(actor, client):
    event = make_event(actor, 16)
    match = event.matches.first()
    client.post(f"/r/{links.make_link(actor, event, [match.board]).secret}/")
    client.get(f"/t/{event.slug}/")

    counts = []
    for number in range(1, 5):
        round = {"do": "round", "mode": "board", "discs_a": "[[55, 0]]", "number": number}
        command = {"command_id": f"c{number}", "version": number - 1, **round}
        with CaptureQueriesContext(connection) as statements:
            path = f"/t/{event.slug}/score/{match.pk}/"
            headers = {"Accept": "application/json", "Answers-Version": ANSWERS_VERSION}
            answer = client.post(path, command, headers=headers).json()
        assert answer["saved"]["running"] == {"a": 2 * number, "b": 0}
        counts.append(sum(not re.search("BEGIN|COMMIT|pg_notify", s["sql"]) for s in statements))
    # The first round also notes who plays.
    assert counts == [14, 13, 13, 13]


def requests_of(tablet):
    """From when it has fetched what it wants ahead."""
    made = []
    tablet.page.wait_for_timeout(1000)
    tablet.page.on("request", lambda r: "/score/" in r.url and made.append(r.method))
    return made


def test_saves_elsewhere_cost_a_tablet_on_the_whole_event_no_request(actor, tablet_at):
    event = make_event(actor, 6, stage(format="classic"))
    tablet = tablet_at(event)
    made = requests_of(tablet)
    second, third = (event.matches.get(slot=1, board=board) for board in (2, 3))
    play(actor, third, totals(100, 0))
    play(actor, second, totals(45, 10))
    expect(tablet.page.locator("#seats [data-board='2'] i")).to_contain_text("35")
    tablet.page.wait_for_timeout(300)
    assert made == []

    tablet.page.locator("#seats [data-board='2']").tap()
    tablet.shows(35, 0)


@pytest.mark.parametrize("format", ["classic target=30", "best-of-3 target=2"])
def test_a_saved_round_leaves_the_page_as_a_reload_would_show_it(actor, tablet_at, format):
    event = make_event(actor, ["Ane", "Bo"], stage(format=format))
    tablet = tablet_at(event, 1)

    def shown():
        return [tablet.page.locator(each).inner_text() for each in ("#scoreboard", ".panel")]

    for number, (a, b) in enumerate([(45, 25), (20, 5)], 1):
        with tablet.page.expect_response(lambda r: r.request.method == "POST") as answer:
            tablet.save_totals(a, b)
        assert "saved" in answer.value.json()
        expect(tablet.page.locator("#rounds form .round")).to_have_count(number)
        tablet.has_sent_everything()
        before = shown()
        tablet.page.reload()
        tablet.page.wait_for_selector("body.scripted")
        assert shown() == before
    assert match_of(event).is_finished
