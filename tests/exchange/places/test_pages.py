import pytest
from django.urls import NoReverseMatch, URLPattern, get_resolver, reverse
from playwright.sync_api import expect

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organizer, Player, Season, Team, Tournament
from scorekeeper.services.accounts.organizations import organization_for
from scorekeeper.services.events.stages import add_stage
from scorekeeper.services.seasons.seasons import change_season, create_season
from tests.events import stage
from tests.exchange.places.files import listed, points, stored
from tests.exchange.previews import save
from tests.seasons import make_season, night
from tests.web.organizer.pages import Browser

PAGE = "/import/places/"
THREE = listed("A,1,<b>Elm Lark", "B,2,Yew Wren", "B,2,Fir Teal")


def test_a_preview_saves_nothing_and_then_saves_into_the_season(desk, actor):
    season = create_season(actor, organization_for(actor), "Tour", is_private=True)
    preview = desk.post(f"{PAGE}?season=tour", {"text": THREE})
    assert ("&lt;b&gt;Elm Lark" in preview.text, stored()) == (True, [])
    assert save(desk, preview, season="tour").url == "/s/tour/settings/"
    assert season.tournaments.get().is_private
    assert stored() == ["1A <b>Elm Lark", "2B Yew Wren", "2B Fir Teal"]


def test_a_preview_says_what_changes_and_only_that_is_saved(desk, bring):
    bring(THREE)
    preview = desk.post(PAGE, {"text": listed("A,1,<b>Elm Lark", "B,3,Fir Teal")})
    assert "Fir Teal moves from place 2 (B) to 3 (B)" in preview.text
    again = save(desk, preview, replace="on")
    assert (again.status_code, len(stored())) == (409, 3)
    assert "Yew Wren is removed" in again.text
    save(desk, again, replace="on")
    assert stored() == ["1A <b>Elm Lark", "3B Fir Teal"]


def test_a_near_miss_that_is_answered_is_remembered(desk, bring):
    bring(THREE)
    text, answer = listed("1,Yew Wrenn", event="2019-01-05,Cup,"), {"is:Yew Wrenn": "Yew Wren"}
    save(desk, desk.post(PAGE, {"text": text, **answer}), **answer)
    assert stored(tournament__name="Cup") == ["1 Yew Wren"]
    assert "Corrected: 0" in bring(text).out
    assert Player.objects.count() == 3


def test_another_organizations_season_takes_no_import(desk):
    other = as_organizer(Organizer.objects.create(username="other"))
    create_season(other, organization_for(other), "Theirs")
    assert desk.post(f"{PAGE}?season=theirs", {"text": THREE}).status_code == 403
    assert desk.get(f"{PAGE}?season=none").status_code == 404


def test_its_page_shows_places_that_lead_to_records(client, bring):
    bring(listed("1,Elm / Yew", "2,Fir / Oak", "2,Ash / Box"))
    page = client.get("/t/open-2018/").text
    assert "Won by Elm / Yew" in page
    assert page.count("<td>2=</td>") == 2
    assert not any(word in page for word in ("Matches", "Twenties", "Reached", "not been made"))
    for player in Player.objects.all():
        assert f'href="/t/open-2018/record/{player.pk}/">{player.name}<' in page
    assert "Open" in client.get(f"/t/open-2018/record/{player.pk}/").text
    team = Team.objects.get(name="Fir / Oak")
    assert "Final place: 2=" in client.get(f"/t/open-2018/team/{team.pk}/").text
    assert "Final places" in client.get("/t/open-2018/projector/").text


def test_its_exports_and_its_api_give_the_places(client, bring, run):
    bring(THREE)
    assert run("standings", "open-2018").out.splitlines()[2] == ",B,2,Yew Wren,0,0,"
    assert run("export", "open-2018", "places").out.splitlines()[2] == "2,Yew Wren,,,B"
    answer = client.get("/api/v1/tournaments/open-2018/places").json()
    assert (answer["is_final"], [own["place"] for own in answer["places"]]) == (True, [1, 2, 2])


def _pages_of_an_event(patterns, space=""):
    for pattern in patterns:
        if not isinstance(pattern, URLPattern):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from _pages_of_an_event(pattern.url_patterns, space + inner)
        elif pattern.name:
            try:
                path = reverse(space + pattern.name, kwargs={"slug": "open-2018"})
            except NoReverseMatch:
                continue
            if path.startswith(("/t/", "/api/v1/tournaments/")):
                yield path


def test_no_page_of_it_fails_or_promises_a_draw(desk, bring):
    bring(THREE)
    paths = set(_pages_of_an_event(get_resolver().url_patterns))
    assert len(paths) > 30
    for path in paths:
        answer = desk.get(path)
        assert answer.status_code < 500, path
        assert "It will appear here" not in answer.content.decode(errors="replace"), path
    assert "Only the final places" in desk.get(reverse("organizer:desk", args=["open-2018"])).text
    desk.post(reverse("organizer:top-four", args=["open-2018"]))
    assert not Tournament.objects.get().stages.exists()


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_an_officer_brings_in_a_file_with_unclear_dates(server, open_page, organizer):
    actor = as_organizer(organizer)
    create_season(actor, organization_for(actor), "Tour")
    page = open_page("phone", as_organizer=organizer)
    page.goto(f"{server.url}/s/tour/settings/")
    page.get_by_role("link", name="Import past results").click()
    text = listed("1,Iñaki Wren", "2,Elm Lark", event="01/02/2018,Open,")
    file = {"name": "places.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("The day: 01/02").check()
    page.get_by_role("button", name="Save the places").click()
    expect(page.get_by_text("New tournaments: 1.")).to_be_visible()
    assert str(Season.objects.get().tournaments.get().date) == "2018-02-01"
    page.goto(f"{server.url}/t/open-2018/")
    page.get_by_role("table").get_by_role("link", name="Iñaki Wren").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Iñaki Wren")


def test_history_that_came_into_a_private_season_is_published_together(bring, run, client, actor):
    season = make_season(actor, "tour", "Tour", is_private=True)
    night(actor, season, ["Hidden", "Elm"], is_private=True)
    text = listed("1,Elm", "2,Yew") + "2018-07-01,Cup,,,1,Yew\n"
    bring(text)
    change_season(actor.agreeing(), season, is_private=False)
    assert "stored as private" in bring(text).err
    olga = Browser(client, actor.organizer)
    assert "/s/tour/settings/publish/" in client.get("/s/tour/settings/").text
    asked = client.post("/s/tour/settings/publish/")
    assert "2 tournaments become public" in asked.text
    assert points(run) == {}
    assert "/s/tour/settings/publish/" not in olga.go_ahead(asked).text
    assert points(run) == {"Yew": (2, "97"), "Elm": (1, "50")}


def test_the_preview_of_a_draw_says_that_imported_places_would_stop_counting(bring, client, actor):
    bring(THREE)
    tournament = Tournament.objects.get()
    add_stage(actor, tournament, stage())
    preview = Browser(client, actor.organizer).read("draw", tournament)
    assert "the imported places stop counting" in preview
