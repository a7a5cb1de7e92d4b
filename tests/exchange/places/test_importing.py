from datetime import date
from functools import partial

import pytest
from django.core.management.base import CommandError

from scorekeeper.exchange.places.columns import lay_out_places
from scorekeeper.exchange.places.reading import read_places
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.models import Player, Season, Tournament
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.players import edit_player, merge_players
from scorekeeper.services.events.stages import add_stage
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.places.plan import plan_places
from scorekeeper.services.importing.places.saving import PlacesImport
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import make_event, play_by_seed, stage
from tests.exchange.places.files import listed, points, stored

FOUR = listed("1,Elm Lark", "2,Yew Wren", "3,Fir Teal", "4,Oak Dove")
AS_LISTED = ["1 Elm Lark", "2 Yew Wren", "3 Fir Teal", "4 Oak Dove"]
NOTHING_NEW = "New tournaments: 0. Corrected: 0. Stored already: 1. New places: 0. New players: 0."


def player(name):
    return Player.objects.get(name=name)


def test_importing_again_doubles_nothing_and_can_join_another_season(bring, run):
    bring(FOUR, "--season", "tour", "--scale", "10,8,6", "--best", 2)
    assert NOTHING_NEW in bring(FOUR).out
    assert NOTHING_NEW in bring(FOUR, "--season", "club").out
    assert (stored(), Tournament.objects.get().version) == (AS_LISTED, 1)
    assert (points(run)["Oak Dove"], points(run, "club")["Oak Dove"]) == ((1, "6"), (1, "43"))
    bring(FOUR, "--season", "tour", "--scale", "3,1")
    assert (points(run)["Oak Dove"], Season.objects.get(slug="tour").best) == ((1, "1"), 2)


@pytest.mark.parametrize(
    "options",
    [
        ("--season", "a b"),
        ("--season", "a", "--scale", "x"),
        ("--season", "a", "--best", 0),
        ("--best", 2),
    ],
)
def test_a_bad_option_leaves_nothing_behind(bring, options):
    with pytest.raises(CommandError):
        bring(FOUR, *options)
    assert not (Tournament.objects.exists())
    assert not (Season.objects.exists())
    assert not (Player.objects.exists())


def test_it_is_found_again_after_it_and_its_players_are_renamed_or_merged(bring, actor):
    bring(FOUR)
    bring(listed("1,Robin Hazel", event="2019-01-05,Cup,"))
    edit_tournament(actor, Tournament.objects.get(name="Open"), name="X", date=date(2017, 1, 1))
    edit_player(actor, player("Elm Lark"), "Elm Sparrow", "")
    merge_players(actor, player("Robin Hazel"), player("Yew Wren"))
    assert NOTHING_NEW in bring(FOUR).out
    assert stored(tournament__name="X")[:2] == ["1 Elm Sparrow", "2 Robin Hazel"]


def test_a_corrected_file_changes_the_table_says_how_and_can_be_taken_back(bring, run, actor):
    bring(FOUR)
    assert points(run)["Yew Wren"] == (1, "47")
    said = bring(listed("1,Yew Wren", "2,Elm Lark", "3,Ash Kite", "4,Oak Dove"))
    assert stored() == ["1 Yew Wren", "2 Elm Lark", "3 Ash Kite", "4 Oak Dove"]
    assert "Yew Wren moves from place 2 to 1" in said.err
    assert "Fir Teal is removed from place 3" in said.err
    assert points(run)["Yew Wren"] == (1, "50")
    take_back(actor, Tournament.objects.get().log.first())
    assert (stored(), points(run)["Yew Wren"]) == (AS_LISTED, (1, "47"))


def test_a_partial_file_removes_nothing_unless_it_is_told_to(bring):
    bring(FOUR)
    said = bring(listed("1,Elm Lark", "4,Ash Kite"))
    assert stored() == [*AS_LISTED, "4 Ash Kite"]
    assert "keeps places that the file does not have: Yew Wren (2)" in said.err
    bring(listed("1,Elm Lark", "4,Ash Kite"), "--replace")
    assert stored() == ["1 Elm Lark", "4 Ash Kite"]


def test_a_file_without_pools_keeps_the_tiers_and_a_new_partner_replaces_the_pair(bring):
    bring(listed("A,1,Elm/Yew", "B,2,Fir/Oak"))
    bring("date,event,place,name\n2018-06-02,Open,1,Yew/Elm\n2018-06-02,Open,3,Fir/Ash")
    assert stored() == ["1A Elm / Yew", "3 Fir / Ash"]


def test_a_near_miss_is_warned_of_but_numbers_and_rivals_are_other_people(bring):
    bring(listed("1,Elm Lark", "2,Player 0087"))
    rows = ("1,Elm Larck", "2,Player 0096", "3,Jon Teal", "4,Jan Teal")
    said = bring(listed(*rows, event="2019-01-05,Cup,"))
    assert said.err == "Warning: Row 2: “Elm Larck” may be a misspelling of Elm Lark.\n"
    assert Player.objects.count() == 6


def test_an_earlier_spelling_and_a_club_find_the_right_player(bring, actor, run):
    bring(listed("1,Elm Larck", "2,Yew", "3,Yew B"))
    edit_player(actor, player("Elm Larck"), "Elm Lark", "")
    edit_player(actor, player("Yew B"), "Yew", "North")
    bring(listed("1,elm larck", "2,Yew (North)", event="2019-01-05,Cup,"))
    totals = [(row["name"], row["points"]) for row in run("season", "tour").rows]
    assert [own for _name, own in totals] == ["100", "92", "47"]


@pytest.mark.parametrize("how", ["alone", "in a meeting", "renamed since"])
def test_an_event_played_here_counts_once_after_its_own_workbook(bring, run, actor, tmp_path, how):
    tournament = make_event(actor, ["Elm", "Yew", "Fir"], name="Cues")
    play_by_seed(actor, tournament)
    if how == "in a meeting":
        create_meeting(actor, name="Worlds", divisions=[tournament])
    run("export", tournament.slug, "reference", tmp_path / "out.xlsx")
    if how == "renamed since":
        edit_tournament(actor, tournament, name="Another name")
    assert "is run on this installation" in bring((tmp_path / "out.xlsx").read_bytes()).err
    assert (Tournament.objects.count(), points(run)["Elm"]) == (1, (1, "50"))


def test_another_event_of_the_same_day_and_people_is_kept_with_a_warning(bring):
    bring(FOUR)
    assert "has the day and the players of Open" in bring(FOUR.replace("Open", "Evening")).err
    assert Tournament.objects.count() == 2


def test_its_own_workbook_and_its_archive_come_back_as_they_were(bring, run, tmp_path):
    text = listed("A,1,Elm", "B,2,Yew", "B,2,Fir")
    bring(text)
    run("export", "open-2018", "reference", tmp_path / "out.xlsx")
    assert NOTHING_NEW in bring((tmp_path / "out.xlsx").read_bytes()).out
    run("export_archive", "open-2018", tmp_path / "out.json")
    Tournament.objects.all().delete()
    run("import_archive", tmp_path / "out.json")
    assert stored() == ["1A Elm", "2B Yew", "2B Fir"]
    assert NOTHING_NEW in bring(text).out


def test_a_plan_that_another_import_has_overtaken_is_made_again(bring, actor):
    bring(listed("1,Ash", event="2019-01-05,Cup,"))
    organization = Season.objects.get().organization
    given = read_places(lay_out_places(Source(FOUR))[0]).tournaments
    slow = PlacesImport(organization.pk, partial(plan_places, given=given, answers={}))
    bring(FOUR)
    slow.save(actor, organization, None)
    assert (str(slow.plan), stored()) == (NOTHING_NEW, ["1 Ash", *AS_LISTED])


def test_the_singles_of_a_day_do_not_overwrite_its_doubles(bring):
    bring(listed("1,Elm/Yew", "2,Fir/Oak"))
    with pytest.raises(CommandError, match="stored as doubles"):
        bring(listed("1,Elm", "2,Fir"))
    assert stored() == ["1 Elm / Yew", "2 Fir / Oak"]
    bring(listed("3,Ash / ?"))
    bring(listed("1,Elm", "2,Fir", event="2018-06-02,Open,Singles"))
    assert stored(tournament__team_size=2) == ["1 Elm / Yew", "2 Fir / Oak", "3 Ash"]
    assert stored(tournament__team_size=1) == ["1 Elm", "2 Fir"]


def test_matches_displace_imported_places_only_with_consent(bring, run, saved, actor):
    bring(FOUR)
    table, tournament = points(run), Tournament.objects.get()
    game = saved("side_a,side_b,points_a,points_b\nOak Dove,Elm Lark,8,0\n")
    with pytest.raises(CommandError, match="imported places of Open stop counting"):
        run("import_results", game, "--tournament", tournament.slug)
    assert points(run) == table
    run("import_results", game, "--tournament", tournament.slug, "--yes")
    assert points(run) == {"Oak Dove": (1, "50"), "Elm Lark": (1, "47")}
    take_back(actor.agreeing(), tournament.log.first())
    assert points(run) == table
    add_stage(actor, tournament, stage())
    with pytest.raises(NeedsConsent, match="imported places"):
        draw(actor, tournament)
    assert points(run) == table


def test_a_corrected_date_is_warned_of_but_next_weeks_night_is_not(bring):
    bring(FOUR)
    assert (
        bring(listed("1,Yew Wren", "2,Elm Lark", "3,Fir Teal", event="2018-06-09,Open,")).err == ""
    )
    said = bring(FOUR.replace("06-02", "06-03"))
    assert "Open (2018-06-03) has the same places as the one of 2018-06-02" in said.err


def test_another_kind_of_apostrophe_or_dash_is_the_same_player(bring, run):
    bring(listed("1,Pat O'Neil", "2,Jo Ash-Elm"), "--season", "tour")
    later = listed("1,Pat O’Neil", "2,Jo Ash–Elm", event="2018-07-02,Cup,")
    assert not bring(later, "--season", "tour").err
    assert points(run) == {"Pat O'Neil": (2, "100"), "Jo Ash-Elm": (2, "94")}


def test_the_points_scale_warns_only_of_a_tournament_with_no_games(bring, run, actor, tmp_path):
    play_by_seed(actor, tournament := make_event(actor, ["Elm", "Yew", "Fir"], name="Cues"))
    run("export", tournament.slug, "reference", file := tmp_path / "out.xlsx")
    options = ("--season", "club", "--scale", "points")
    assert "scores nothing" not in bring(file.read_bytes(), *options).err
    assert "scores nothing" in bring(FOUR, *options).err
