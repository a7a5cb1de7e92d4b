import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from scorekeeper.models import Player
from scorekeeper.services.accounts.tokens import make_token
from tests.access.routes import body_for, django_routes, thin_routes
from tests.access.scene import Caller, Scene
from tests.events import make_event

from .home import Home

pytestmark = pytest.mark.django_db


def unzipped(content):
    if not content.startswith(b"PK"):
        return content
    with ZipFile(BytesIO(content)) as workbook:
        return b"".join(map(workbook.read, workbook.namelist()))


def test_no_page_or_api_route_shows_an_organizer_or_a_visitor_the_game(client, actor):
    """Even with its slug and its rows' ids in the address. Only the link to watch opens."""
    scene = Scene(actor, "ours", mark="Other")
    home = Home()
    home.round(45, 25)
    ids = {
        **dict.fromkeys(("id", "match_id"), home.match.pk),
        "team_id": home.match.team_b_id,
        "player_id": Player.objects.get(name="Bo Quill").pk,
    }
    callers, opened = (Caller(), Caller.signed_in(actor.organizer)), set()
    for route in (route for route in django_routes() if route.name != "files:backup"):
        paths = {route.path(scene), route.path(scene, **ids, slug=home.game.slug)}
        for path, caller in ((path, caller) for path in paths for caller in callers):
            for method in ("GET", "POST"):
                got = caller.ask(client, method, path, body_for(route, scene))
                if b"Quill" in unzipped(got.content):
                    opened.add(route.name)
                assert not (got.writes and home.game.slug in path), path
    assert opened == {"kitchen:watch"}


def test_a_name_is_matched_to_nobody(actor):
    make_event(actor, ["Ane Quill", "Cy"])
    Home()
    Home()
    make_event(actor, ["Bo Quill", "Di"])
    assert Player.objects.filter(name="Ane Quill").count() == 3
    assert Player.objects.filter(name="Bo Quill").count() == 3
    assert actor.organizer.players.count() == 4


def test_an_organizer_who_starts_a_game_does_not_own_it(organizer):
    home = Home()
    home.client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    home.client.post("/game/", {"a": "Cy Quill", "b": "Di Quill", "format": "classic"})
    bearer = {"Authorization": f"Bearer {make_token(organizer)}"}
    for path in ("/", "/roster/", "/api/v1/tournaments"):
        assert "Quill" not in home.client.get(path, headers=bearer).text
    assert "Cy Quill v Di Quill" in home.client.get("/game/").text


def test_the_link_to_watch_is_unguessable_unindexed_and_cannot_score(client):
    home = Home()
    assert re.fullmatch("/g/game-[0-9a-f]{32}/", home.watching)
    page = client.get(home.watching)
    assert "noindex" in page["X-Robots-Tag"]
    assert "noindex" in home.page["X-Robots-Tag"]
    assert home.game.links.get().secret not in page.text + home.page.text
    assert "/t/" not in " ".join(re.findall('href="(.*?)"', page.text))
    assert not client.cookies

    home.client = client
    assert (home.round(45, 25).status_code, home.play_again().status_code) == (404, 404)
    assert home.match.rounds_played == 0
    assert client.get(f"{home.scoring}{home.match.pk}/").url == home.watching


def test_the_games_screen_is_the_only_one_open_and_opens_no_event(
    transactional_db, client, server, actor
):
    scene, home = Scene(actor, "ours", is_private=True), Home()
    ids = {"match_id": home.match.pk, "team_id": home.match.team_a_id, "slug": home.game.slug}
    polls = [route for route in thin_routes() if route.pattern.endswith("poll=")]
    opened = [r.name for r in polls if server.request(r.path(scene, **ids)).status == 200]
    assert opened == ["screen:game"]
    assert server.request("/t/ours/live?screen=game&poll=").status == 404
    assert client.get("/g/ours/").status_code == 404
