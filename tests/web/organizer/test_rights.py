import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, reverse

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Player
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.matches import alerts
from scorekeeper.web.organizer import urls
from tests.events import make_event, match_of, result, stage, team

from .pages import Browser, url


def routes(patterns, outer=()):
    for pattern in patterns:
        names = (*outer, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, names)
        else:
            yield pattern.name, names


def addresses(tournament, actor, slug):
    """Every route under an event, with the ids of this event's rows."""
    match = match_of(tournament, "P1", "P2")
    alerts.call_organizer(actor, match, "call")
    values = {
        "slug": slug,
        "team_id": team(tournament, "P1").pk,
        "match_id": match.pk,
        "stage_id": tournament.stages.get().pk,
        "alert_id": match.alerts.get().pk,
        "link_id": tournament.links.get().pk,
        "entry_id": tournament.log.first().pk,
        "invitation_id": organizers.invite(actor, tournament).pk,
        "organizer_id": tournament.owner_id,
    }
    return {
        reverse(f"organizer:{name}", args=[values[each] for each in names]): names
        for name, names in routes(urls.urlpatterns)
        if "slug" in names
    }


@pytest.mark.parametrize(("is_private", "status"), [(False, 403), (True, 404)])
def test_another_organizer_can_open_and_change_nothing(client, actor, stranger, is_private, status):
    tournament = make_event(actor, is_private=is_private)
    paths = addresses(tournament, actor, tournament.slug)
    logged = tournament.log.count()
    Browser(client, stranger)
    for path in paths:
        assert {client.get(path).status_code, client.post(path).status_code} - {405} == {status}
    assert tournament.log.count() == logged


def test_a_visitor_is_sent_to_sign_in(client, actor):
    tournament = make_event(actor)
    for path in [*addresses(tournament, actor, tournament.slug), "/new/", "/roster/"]:
        answers = [a for a in (client.get(path), client.post(path)) if a.status_code != 405]
        assert {answer.url.partition("?")[0] for answer in answers} == {"/sign-in/"}


def test_rows_of_one_event_cannot_be_reached_through_another(client, actor, stranger):
    theirs, own = make_event(actor), make_event(as_organizer(stranger))
    Browser(client, stranger)
    for path, names in addresses(theirs, actor, own.slug).items():
        if len(names) > 1:
            assert {client.get(path).status_code, client.post(path).status_code} - {405} == {404}


def test_another_organizers_players_are_out_of_reach(client, actor, stranger):
    make_event(actor)
    first, second = Player.objects.all()[:2]
    Browser(client, stranger)
    assert "P1" not in client.get("/roster/").text
    assert client.post(f"/roster/{first.pk}/", {"name": "X"}).status_code == 404
    assert client.post(f"/roster/{first.pk}/merge/", {"duplicate": second.pk}).status_code == 404


def test_an_empty_form_never_breaks_a_page(olga, actor):
    tournament = make_event(actor)
    for path in addresses(tournament, actor, tournament.slug):
        assert olga.client.get(path, follow=True).status_code < 500
        assert olga.client.post(path, follow=True).status_code < 500


@pytest.mark.parametrize(
    "page", ["desk", "entrants", "seeding", "matches", "cards", "links", "log", "settings", "ties"]
)
def test_queries_do_not_grow_with_the_field(olga, actor, page):
    counts = []
    for size in (4, 32):
        tournament = make_event(actor, size, stage(pool_size=4), date=f"2031-01-{size // 4:02}")
        links.player_links(actor, tournament)
        with CaptureQueriesContext(connection) as queries:
            assert olga.get(page, tournament).status_code == 200
        counts.append(len(queries))
    # The second event also looks up the first, as the last event.
    assert counts[1] <= counts[0] + 1


def test_a_name_stays_text_on_every_page(olga, actor):
    tournament = make_event(actor, ["<i>Ana", "Bo", "Cy"], name="<i>Open")
    match = result(actor, tournament, "<i>Ana", "Bo")
    pages = [url(name, tournament) for name in ("desk", "entrants", "seeding", "matches", "log")]
    pages += [url(name, tournament, match.pk) for name in ("match", "card")]
    pages += [url(n, tournament, team(tournament, "<i>Ana").pk) for n in ("team", "withdraw")]
    for path in [*pages, "/", "/roster/"]:
        shown = olga.client.get(path).text
        assert "&lt;i&gt;" in shown
        assert "<i>Ana" not in shown
        assert "<i>Open" not in shown
