"""Accessibility, small screens and weight, in Chromium."""

from urllib.parse import urlsplit

import pytest

from tests.events import make_event, result, stage
from tests.harness.axe import serious_faults

from .hall import LONG_NAMES, busy_event, finished_event, organizers_pages_of, pages_of

pytestmark = pytest.mark.django_db(transaction=True)


def test_every_page_fits_a_phone_and_has_no_serious_fault_in_either_theme(
    server, open_page, axe, actor, organizer
):
    tournament = busy_event(actor, LONG_NAMES, name="E" * 50)
    finished = finished_event(actor, LONG_NAMES)
    pools = make_event(actor, LONG_NAMES, stage(pool_count=2), stage(cut=2))
    result(actor, pools, LONG_NAMES[0], LONG_NAMES[3], (4, 4), (2, 1))
    others = [f"/t/{finished.slug}/", f"/t/{pools.slug}/", f"/t/{pools.slug}/projector/", "/rules/"]
    page = open_page("phone", as_organizer=organizer)
    faults = []

    for path in pages_of(tournament) + organizers_pages_of(tournament) + others:
        page.emulate_media(color_scheme="light")
        page.goto(server.url + path)
        page.evaluate("document.querySelectorAll('details').forEach(tie => tie.open = true)")
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            faults.append((path, "too wide", width))
        faults += [(path, "light", *fault) for fault in serious_faults(axe, page)]
        page.emulate_media(color_scheme="dark")
        colours = ["color-contrast", "link-in-text-block"]
        faults += [(path, "dark", *fault) for fault in serious_faults(axe, page, runOnly=colours)]

    assert faults == []


def test_the_standings_of_64_players_weigh_at_most_60_kb(server, open_page, actor):
    tournament = make_event(actor, 64, stage(pool_count=6), stage(cut=16))
    for count, match in enumerate(tournament.matches.filter(slot__lte=2)):
        result(actor, tournament, match.team_a.name, match.team_b.name, (5, 3), (count % 9, 2))
    page, asked = open_page("phone"), []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))

    with page.expect_request("**/live"):
        page.goto(f"{server.url}/t/{tournament.slug}/")

    # The stream begins with the same parts that a poll answers with.
    paths = [f"{path}?poll=" if path.endswith("/live") else path for path in asked]
    replies = [server.request(path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    assert {reply.status for reply in replies} == {200}
    assert sum(len(reply.body) + len(reply.headers.as_bytes()) for reply in replies) <= 60_000
