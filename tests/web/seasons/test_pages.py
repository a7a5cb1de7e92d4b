import io
from datetime import date
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from scorekeeper.models import Player, Season, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings.meetings import create_meeting, edit_meeting
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.seasons.seasons import change_season
from tests.events import make_event, result
from tests.seasons import make_season, night
from tests.web.organizer.pages import Browser, as_shown, text_of


@pytest.fixture
def season(actor):
    season = make_season(actor, best=1)
    night(actor, season, ["Ann", "Bob", "<i>Cy"], date=date(2020, 1, 7))
    night(actor, season, ["Bob", "Di"], date=date(2020, 1, 14))
    return season


@pytest.fixture
def olga(client, organizer):
    return Browser(client, organizer)


def seeds(tournament):
    return [each.name for each in load_event(tournament.pk).teams.values()]


def test_the_table_has_each_score_the_movement_and_what_is_provisional(client, actor, season):
    tonight = make_event(actor, ["Ed", "Di", "Ann"])
    join(actor, season, [tonight])
    result(actor, tonight, "Ed", "Di")
    page = client.get("/s/winter/")
    assert "1= ▲1 Bob 10 10 (8) 2" in text_of(page)
    assert "– Ed – 10? 0" in text_of(page)
    assert "<i>Cy" not in page.text


@pytest.mark.parametrize("path", ["", "projector/", "print/1/", "table.csv"])
def test_a_private_tournament_shows_on_no_page(client, actor, season, path):
    secret = night(actor, season, ["Hidden", "Ann"], name="Hidden Cup")
    assert "Hidden" in client.get(f"/s/winter/{path}").text
    edit_tournament(actor, secret, is_private=True)
    assert "Hidden" not in client.get(f"/s/winter/{path}").text


def test_the_workbook_has_numbers_as_numbers(client, actor, season):
    change_season(actor, season, scale="7.5,1")
    sheet = load_workbook(io.BytesIO(client.get("/s/winter/table.xlsx").content)).active
    assert [cell.value for cell in sheet[3]] == [1, "Bob", 2, 7.5, None, 1, 7.5]


def test_a_tournaments_page_links_to_its_public_seasons_as_they_are_now(client, actor, season):
    page = f"/t/{season.tournaments.first().slug}/"
    assert "/s/winter/" in client.get(page).text
    change_season(actor, season, is_private=True)
    assert "winter" not in client.get(page).text.lower()


def test_a_refused_scale_keeps_what_was_typed(olga):
    fields = {"name": "Year", "preset": "own", "scale": "10, 8, nine"}
    page = olga.client.post("/seasons/", fields)
    assert "“nine” is not a score" in page.text
    assert "10, 8, nine" in page.text
    assert not Season.objects.exists()


@pytest.mark.parametrize("scale", ["tour", "points", "10,7.5"])
def test_saving_the_settings_untouched_changes_nothing(olga, actor, scale):
    season = make_season(actor, scale)
    form = olga.client.get("/s/winter/settings/").context["form"]
    assert olga.client.post("/s/winter/settings/", as_shown(form)).status_code == 302
    assert Season.objects.values_list("scale", "tier_bonus").get() == (
        season.scale,
        season.tier_bonus,
    )


@pytest.mark.parametrize(("typed", "kept"), [("1,5", "1.5"), ("0", 1), ("nan", 1), ("1e9", 1)])
def test_a_weight_is_read_as_people_type_it_or_refused(olga, season, typed, kept):
    joined = season.events.first()
    fields = {"event": joined.tournament_id, "weight": typed}
    page = olga.client.post("/s/winter/settings/tournaments/", fields, follow=True)
    joined.refresh_from_db()
    assert joined.weight == Decimal(kept)
    assert ("A weight must be" in page.text) == (kept == 1)


def test_an_old_settings_page_does_not_take_a_tournament_out(olga, actor, season):
    tournament = make_event(actor, 2)
    fields = as_shown(olga.get("settings", tournament).context["form"])
    join(actor, season, [tournament])
    olga.post("settings", tournament, **fields)
    assert tournament.seasons.exists()
    olga.post("settings", tournament, **fields, was_in_season=season.pk)
    assert not tournament.seasons.exists()


def test_a_draw_is_seeded_by_a_season_a_rating_or_any_tournament(olga, actor, season):
    first = season.tournaments.last()
    final = make_event(actor, ["New", "Di", "Bob", "Ann"], drawn=False)

    def seed_by(source):
        return text_of(olga.post("seeding", final, by_source="", source=source))

    assert "seeded last: New." in seed_by(f"season:{season.pk}")
    assert seeds(final) == ["Bob", "Ann", "Di", "New"]
    seed_by(f"event:{first.pk}")
    assert seeds(final) == ["Ann", "Bob", "Di", "New"]
    olga.post("seeding", final, **{f"place-{final.teams.get(name='Ann').pk}": 4})
    seed_by("ratings:singles")
    assert seeds(final) == ["Ann", "Bob", "Di", "New"]
    assert "None of the entrants" in seed_by("ratings:doubles")
    assert "Choose what to seed by" in seed_by("season:999")


def test_a_record_has_places_seasons_and_a_rating_but_nothing_private(client, actor, season):
    hidden = make_season(actor, name="Hidden Year", is_private=True)
    night(actor, hidden, ["Bob", "Di"], name="Hidden Cup", is_private=True)
    join(actor, hidden, season.tournaments.all())
    bob = Player.objects.get(name="Bob")
    page = client.get(f"/t/{season.tournaments.first().slug}/record/{bob.pk}/")
    text = text_of(page)
    assert "1= Winter 2 10" in text
    assert "2 /3 Test Open" in text
    assert "From 3 games. That is few" in text
    assert "line-chart" in page.text
    assert "Hidden" not in text


def test_an_open_table_follows_scores_settings_and_deletions(
    transactional_db, server, watch, actor, season
):
    stream = watch(server, "/s/winter/live")
    stream.until("Di")
    tonight = make_event(actor, ["Ed", "Di", "Ann"])
    join(actor, season, [tonight])
    result(actor, tonight, "Ed", "Di")
    versions = [int(stream.until("10?")[-1].id)]
    delete_tournament(actor, Tournament.objects.get(pk=tonight.pk))
    change_season(actor, season, scale="77,1")
    versions.append(int(stream.until(">77<")[-1].id))
    assert versions[0] < versions[1]
    change_season(actor, season, is_private=True)
    night(actor, season, ["Hidden", "Ann"])
    assert not any("Hidden" in event.data for event in iter(stream.next, None))


def test_a_record_names_a_divisions_meeting_unless_that_is_private(client, actor, season):
    division = night(actor, season, ["Bob", "Di"], name="Singles")
    meeting = create_meeting(actor, name="Harvest Days", divisions=[division])
    page = f"/t/{season.tournaments.last().slug}/record/{Player.objects.get(name='Bob').pk}/"
    assert "Singles Harvest Days ·" in text_of(client.get(page))
    edit_meeting(actor.agreeing(), meeting, is_private=True)
    edit_tournament(actor, division, is_private=False)
    assert "1 /2 Singles" in text_of(client.get(page))
    assert "Harvest" not in client.get(page).text
