"""The command and the downloads: whose workbook it is, who gets it, and that it is current."""

import time

import pytest
from django.core.management import CommandError

from scorekeeper.exchange.export_cache import MOST_MATCHES_IN_THREAD, reference_file
from scorekeeper.server.lanes import lane_for
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings.meetings import edit_meeting
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.seasons.joining import join, leave
from scorekeeper.services.seasons.seasons import change_season, create_season
from tests.events import make_event, play_by_seed
from tests.exchange.reference.sheets import cells, final_ranks, read
from tests.meetings import make_division, make_meeting

WHOLE = "/m/harvest-days/export/reference.xlsx"
DOUBLES = "/t/harvest-days-cues-doubles/export/reference.xlsx"


@pytest.fixture
def meeting(actor):
    meeting = make_meeting(actor)
    for name, names, hour in (("Open", 2, 14), ("Cues Doubles", ["Elm/Yew", "Fir/Oak"], 9)):
        division = make_division(actor, meeting, name, names, hour=hour)
        draw(actor, division, seed=1)
        play_by_seed(actor, division)
    return meeting


def events_in(content):
    book, columns = read(content), "Inclusion,Tournament,Division,Category"
    return list(dict.fromkeys(cells(book["Results"] + book["Matches"], columns)))


def test_the_command_takes_a_meeting_or_one_division(run, meeting, tmp_path):
    path = tmp_path / "out.xlsx"
    both = [
        ("Public", "Harvest Days", "Cues", "Doubles"),
        ("Public", "Harvest Days", "Open", "Singles"),
    ]
    run("export", "harvest-days", "reference", path)
    assert events_in(path.read_bytes()) == both
    run("export", "harvest-days-open", "reference", path)
    assert events_in(path.read_bytes()) == both[1:]


def test_a_slug_that_is_both_means_the_tournament_unless_told(run, actor, meeting, tmp_path):
    make_event(actor, 2, slug="harvest-days")
    path = tmp_path / "out.xlsx"
    assert "--meeting" in run("export", "harvest-days", "reference", path).err
    assert events_in(path.read_bytes()) == [("Public", "Test Open", None, "Singles")]
    assert not run("export", "harvest-days", "reference", path, "--meeting").err
    assert len(events_in(path.read_bytes())) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("test-open reference", "ends in .xlsx"),
        ("test-open reference out.csv", "ends in .xlsx"),
        ("nothing reference out.xlsx", "no tournament or meeting at “nothing”"),
        ("test-open reference out.xlsx --meeting", "no meeting at “test-open”"),
        ("test-open results out.xlsx --meeting", "only the reference export"),
        ("test-open reference missing/out.xlsx", "Cannot use missing/out.xlsx"),
    ],
)
def test_a_refusal_writes_nothing(run, actor, tmp_path, monkeypatch, arguments, cause):
    make_event(actor, 2)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=cause):
        run("export", *arguments.split())
    assert not list(tmp_path.iterdir())


def test_the_pages_offer_it_and_it_waits_with_the_other_downloads(desk, meeting):
    for page, path in (
        ("/m/harvest-days/settings/", WHOLE),
        ("/t/harvest-days-cues-doubles/files/", DOUBLES),
    ):
        assert f'href="{path}"' in desk.get(page).text
        assert desk.get(path)["Content-Disposition"].endswith('-reference.xlsx"')
        assert lane_for("GET", path) == "downloads"
    assert desk.get(DOUBLES.replace("xlsx", "csv")).status_code == 404


def test_a_private_division_is_only_in_its_own_workbook(desk, actor, meeting):
    assert len(events_in(desk.get(WHOLE).content)) == 2
    edit_tournament(actor, meeting.divisions.get(team_size=2), is_private=True)
    assert events_in(desk.get(WHOLE).content) == [("Public", "Harvest Days", "Open", "Singles")]
    assert events_in(desk.get(DOUBLES).content) == [("Private", "Harvest Days", "Cues", "Doubles")]
    desk.logout()
    assert desk.get(DOUBLES).status_code == 404


def test_a_private_meeting_is_not_named_by_a_public_division(desk, actor, meeting):
    edit_meeting(actor, meeting, is_private=True)
    edit_tournament(actor, meeting.divisions.get(team_size=2), is_private=False)
    assert [event[0] for event in events_in(desk.get(WHOLE).content)] == ["Public", "Private"]
    desk.logout()
    assert desk.get(WHOLE).status_code == 404
    assert events_in(desk.get(DOUBLES).content) == [("Public", "Cues Doubles", None, "Doubles")]


def test_it_is_kept_until_something_in_it_changes(client, actor, meeting):
    def winner():
        return final_ranks(read(client.get(WHOLE).content), "Tournament,League,Pts")[0]

    assert reference_file(meeting, time.monotonic()) is reference_file(meeting, time.monotonic())
    season = create_season(actor, meeting.organization, "Tour")
    doubles = meeting.divisions.get(team_size=2)
    join(actor, season, [doubles])
    assert winner() == ("Harvest Days", "Tour", 50)
    change_season(actor, season, scale="10,5")
    assert winner() == ("Harvest Days", "Tour", 10)
    leave(actor, season, doubles)
    assert winner() == ("Harvest Days", None, None)
    edit_meeting(actor, meeting, name="Autumn Days")
    assert winner() == ("Autumn Days", None, None)


@pytest.mark.django_db(transaction=True)
def test_a_large_meetings_is_built_in_another_process(server, actor):
    division = make_division(actor, make_meeting(actor), "Open", 33)
    draw(actor, division, seed=1)
    assert division.matches.count() > MOST_MATCHES_IN_THREAD
    make_event(actor, 2, slug="harvest-days")
    assert cells(read(server.request(WHOLE).body)["Results"], "Division") == ["Open"] * 33
