"""A meeting keeps a single event's bounds: on weight, queries, small screens and accessibility."""

from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.models import Player
from scorekeeper.services.accounts import organizations
from scorekeeper.services.entrants.categories import set_category
from scorekeeper.services.meetings import staff
from scorekeeper.services.restamping import restamp
from scorekeeper.services.schedule.drawing import draw
from tests.events import play_by_seed, result, stage
from tests.harness.axe import serious_faults
from tests.harness.waiting import wait_until
from tests.meetings import make_division, make_meeting, player
from tests.web.organizer.pages import Browser
from tests.web.public.hall import LONG_NAMES, PEOPLE

pytestmark = pytest.mark.django_db(transaction=True)

PUBLIC = ("", "results/", "find/", "projector/")
FOR_STAFF = ("desk/", "check-in/", "divisions/", "staff/", "settings/")


def six_divisions(actor, people):
    """Everyone plays doubles in the morning and singles in the afternoon."""
    meeting = make_meeting(actor, name=f"Worlds {people}", club_best=4)
    words = sorted({word for name in PEOPLE for word in name.split()})
    names = [
        f"{words[n % 31]} {words[n // 31]} {words[n * 7 % 37]} {people}" for n in range(people)
    ]
    for part in range(3):
        own = names[len(names) // 6 * 2 * part :][: None if part == 2 else len(names) // 6 * 2]
        pairs = [f"{a}/{b}" for a, b in zip(own[::2], own[1::2], strict=True)]
        for name, field, hour in ((f"Doubles {part}", pairs, 9), (f"Singles {part}", own, 14)):
            games = stage("fixed_games", slots=3)
            division = make_division(actor, meeting, name, field, games, hour=hour)
            draw(actor, division)
            first = division.matches.first()
            result(actor, division, first.team_a.name, first.team_b.name)
    return meeting, f"player/{player(names[0])}/"


def test_query_counts_do_not_grow_with_the_field(client, actor, organizer):
    Browser(client, organizer)

    def counts(people):
        meeting, person = six_divisions(actor, people)
        paths = [f"/m/{meeting.slug}/{page}" for page in (*PUBLIC, person, *FOR_STAFF, "score/")]
        paths += [f"/api/v1/meetings/{meeting.slug}{rest}" for rest in ("", "/people", "/results")]
        found = []
        for path in paths:
            # With nothing kept from the page before.
            restamp(type(meeting).objects.all(), meeting.divisions.all())
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    assert counts(400) == counts(24)


def test_each_public_page_of_400_people_weighs_at_most_60_kb(server, open_page, actor):
    meeting, person = six_divisions(actor, 400)
    assert Player.objects.count() == 400
    for path in ("", "results/", "find/", person):
        page, asked = open_page("phone"), []
        page.on("request", lambda request, asked=asked: asked.append(urlsplit(request.url)))
        page.goto(f"{server.url}/m/{meeting.slug}/{path}")
        if path != "find/":
            wait_until(
                lambda page=page, asked=asked: (
                    page.title() and any("/live" in a.path for a in asked)
                ),
                "the stream",
            )
        # The stream begins with the same parts that a poll answers with.
        paths = [f"{each.path}?{each.query}&poll=" for each in asked]
        replies = [server.request(each, headers={"Accept-Encoding": "gzip"}) for each in paths]
        assert {reply.status for reply in replies} == {200}
        weight = sum(len(reply.body) + len(reply.headers.as_bytes()) for reply in replies)
        assert weight <= 60_000, path


def test_every_page_fits_a_phone_and_has_no_serious_fault_in_either_theme(
    server, open_page, axe, actor, organizer
):
    meeting = make_meeting(actor, name="M" * 50, venue="V" * 50, notes="N" * 80, club_best=2)
    done, playing, coming = (
        make_division(actor, meeting, letter * 50, LONG_NAMES, hour=9, shares_clock=True)
        for letter in "XYZ"
    )
    Player.objects.update(club="C" * 50)
    set_category(actor, done, "J" * 50, done.teams.values_list("pk", flat=True))
    for division in (done, playing):
        draw(actor, division)
    play_by_seed(actor, done)
    club = meeting.organization
    organizations.rename_organization(actor, club, "O" * 50)
    organizations.invite_officer(actor, club)
    staff.invite_staff(actor, meeting)
    own = (
        f"player/{player(LONG_NAMES[0])}/",
        f"check-in/{player(LONG_NAMES[0])}/",
        "score/?choose",
    )
    paths = [f"/m/{meeting.slug}/{page}" for page in (*PUBLIC, *FOR_STAFF, *own)]
    paths += ["/", "/club/", "/new/meeting/", f"/o/{club.pk}/", f"/t/{done.slug}/places/"]
    paths += [f"/t/{done.slug}/entrants/categories/", f"/t/{coming.slug}/desk/draw/"]
    page, faults = open_page("phone", as_organizer=organizer), []

    for path in paths:
        page.emulate_media(color_scheme="light")
        assert page.goto(server.url + path).ok, path
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            faults.append((path, "too wide", width))
        faults += [(path, "light", *fault) for fault in serious_faults(axe, page)]
        page.emulate_media(color_scheme="dark")
        colours = ["color-contrast", "link-in-text-block"]
        faults += [(path, "dark", *fault) for fault in serious_faults(axe, page, runOnly=colours)]

    assert faults == []
