"""What holds for every spectators', players' and printed page."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scorekeeper.web.screens import SCREENS
from tests.events import make_event, match_of, stage, team

from .hall import busy_event, organizers_pages_of, pages_of, screens_of


def test_a_visitor_needs_no_sign_in_and_is_given_no_cookie(client, actor):
    for page in [*pages_of(busy_event(actor)), reverse("public:rules")]:
        response = client.get(page)
        assert (page, response.status_code, dict(response.cookies)) == (page, 200, {})


def test_a_private_event_exists_only_for_its_own_people(client, actor, organizer, stranger):
    tournament = busy_event(actor, is_private=True)
    pages = pages_of(tournament)
    client.force_login(organizer)
    assert {client.get(page).status_code for page in pages} == {200}

    client.force_login(stranger)
    secret = organizers_pages_of(tournament)
    assert {client.get(page).status_code for page in pages + secret} == {404}
    client.logout()
    assert {client.get(page).status_code for page in pages} == {404}


@pytest.mark.django_db(transaction=True)
def test_a_private_event_leaks_through_no_stream(server, actor):
    tournament = busy_event(actor, is_private=True)
    for screen in screens_of(tournament):
        assert server.request(f"/t/{tournament.slug}/live?screen={screen}&poll=").status == 404


def test_a_public_event_is_no_way_into_a_private_one(client, actor):
    public, private = make_event(actor, 2), make_event(actor, ["Hid", "Den"], is_private=True)
    match, hidden = match_of(private, "Hid"), team(private, "Hid")

    for name, *arguments in (
        ("public:match", match.pk),
        ("public:replay", match.pk, 1),
        ("player:team", hidden.pk),
        ("player:record", hidden.players.get().pk),
    ):
        assert client.get(reverse(name, args=[public.slug, *arguments])).status_code == 404
    for screen, argument in (("watch", match.pk), ("team", hidden.pk)):
        with pytest.raises(LookupError):
            SCREENS[screen](public.pk, str(argument))


@pytest.mark.parametrize("screen", ["standings", "matches", "watch", "team", "strip"])
def test_a_screen_refuses_an_argument_that_names_nothing(actor, screen):
    tournament = make_event(actor)
    for argument in ("0", "-1", "x", "²", "9" * 150):
        with pytest.raises(LookupError):
            SCREENS[screen](tournament.pk, argument)


@pytest.mark.parametrize("partner", ["", "/<q>"])
def test_markup_in_a_name_stays_text(client, actor, organizer, partner):
    tournament = busy_event(actor, [f'<q>"{n}{partner}{n}' for n in range(6)], name="<q>Open")
    client.force_login(organizer)
    for page in pages_of(tournament) + organizers_pages_of(tournament):
        html = client.get(page).text
        assert "<q>" not in html, page
        assert "&lt;q&gt;" in html, page


def test_no_query_count_grows_with_the_field(client, actor, organizer):
    def counts(size):
        tournament = busy_event(actor, [f"{size}-{n}" for n in range(size)])
        found = []
        for page in pages_of(tournament) + organizers_pages_of(tournament):
            with CaptureQueriesContext(connection) as queries:
                client.get(page)
            found.append(len(queries))
        return found

    client.force_login(organizer)
    assert counts(6) == counts(14)


def test_a_page_that_has_not_changed_costs_a_visitor_one_query(
    client, actor, django_assert_num_queries
):
    page = reverse("public:standings", args=[make_event(actor).slug])
    client.get(page)
    with django_assert_num_queries(1):
        client.get(page)


def test_no_coordinate_takes_a_decimal_comma(client, actor):
    for page in pages_of(busy_event(actor)):
        html = client.get(page, headers={"accept-language": "es"}).text
        assert not re.search(r'\b(c?[xy][12]?|r|value|max|transform)="[^"]*\d,\d', html), page


@pytest.mark.parametrize("kind", ["round_robin", "swiss", "double_elimination"])
@pytest.mark.parametrize("drawn", [False, True])
def test_every_page_opens_before_a_disc_is_shot(client, actor, organizer, kind, drawn):
    tournament = make_event(actor, ["A/B", "C/D", "E/F"], stage(kind), drawn=drawn)
    own = team(tournament, "E / F")
    client.force_login(organizer)
    paths = [
        *("", "schedule/", "cross-tables/", "brackets/", "twenties/", "places/", "projector/"),
        *("standings/1/", "schedule/1/", "cross-tables/1/", "strip/1/", "rules/", "find/"),
        *(f"team/{own.pk}/", f"record/{own.players.first().pk}/"),
        *(
            f"watch/{match.pk}/"
            for match in tournament.matches.exclude(team_a=None, team_b=None)[:1]
        ),
        *(f"paper/{name}/" for name in ("by-name", "by-board", "brackets", "results", "rules")),
        *("paper/boards/", "paper/scorecards/"),
    ]
    for path in paths:
        assert client.get(f"/t/{tournament.slug}/{path}").status_code == 200, path
