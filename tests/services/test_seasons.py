"""A season's table, as tournaments join it, are played, and are changed afterwards."""

from datetime import date, time
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from scorekeeper.access.actors import as_organizer
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Player, Season, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.queries.seasons.state import load_season
from scorekeeper.rules.refusals import Invalid, NotAllowed
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.players import merge_players
from scorekeeper.services.entrants.withdrawals import reinstate, withdraw
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.replacing import put_back
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.matches.scoring import declare
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.seasons.finals import start_final
from scorekeeper.services.seasons.joining import join, leave, weigh
from scorekeeper.services.seasons.seasons import change_season
from tests.events import command, make_event, match_of, play_by_seed, result, stage, team
from tests.rotating import make_night, play_night
from tests.seasons import make_season, night, printed


@pytest.fixture
def season(actor):
    return make_season(actor)


def test_the_best_few_count_and_both_partners_get_a_pairs_score(actor):
    season = make_season(actor, best=2)
    night(actor, season, ["Ann", "Bob", "Cy"])
    night(actor, season, ["Cy", "Bob", "Ann"])
    night(actor, season, ["Ann/Di", "Bob/Cy"])
    assert printed(season) == ["1,Ann,3,20", "2,Cy,3,18", "3,Bob,3,16", "4,Di,1,10"]
    assert printed(season, "--scores")[0] == "1,Ann,3,20,,10,6,10"


def test_points_are_per_game_and_leave_the_playoff_out(actor):
    season = make_season(actor, "points")
    tournament = night(actor, season, 4, stage(), stage("single_elimination", cut=2))
    assert printed(season) == []
    draw(actor, tournament)
    play_by_seed(actor, tournament, (5, 3))
    assert printed(season) == ["1,P1,1,8", "2,P2,1,5.33", "3,P3,1,2.67", "4,P4,1,0"]


def test_a_lower_tiers_bonus_follows_its_playoff(actor):
    season = make_season(actor, "tour")
    tiers = stage(grouping="tiers", pool_count=2)
    playoffs = stage("single_elimination", grouping="same_pools", cut=2)
    tournament = night(actor, season, 6, stage(), tiers, playoffs)
    draw(actor, tournament)
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    result(actor, tournament, "P5", "P4")
    play_by_seed(actor, tournament)
    assert printed(season)[2:] == ["3,P3,1,45", "3,P5,1,45", "5,P4,1,42", "6,P6,1,40"]


@pytest.mark.parametrize(("cut", "scores"), [(4, [43, 41, 39]), (6, [41, 41, 39])])
def test_a_knockout_within_the_top_tier_leaves_the_others_their_bonus(actor, cut, scores):
    season = make_season(actor, "tour")
    tiers = stage(grouping="tiers", pool_count=2)
    tournament = night(actor, season, 8, stage(), tiers, stage("single_elimination", cut=cut))
    for _stage in range(2):
        draw(actor, tournament)
        play_by_seed(actor, tournament)
    assert [int(row.split(",")[3]) for row in printed(season)[4:7]] == scores


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("Power Pool", ["1,Ann,1,50", "2,Bob,1,47", "2,Cy,1,47", "4,Di,1,44"]),
        ("Groups", ["1,Cy,1,50", "2,Ann,1,47", "3,Bob,1,45", "4,Di,1,43"]),
    ],
)
def test_imported_power_pools_are_tiers(actor, tmp_path, name, table):
    (file := tmp_path / "day.csv").write_text(
        f"stage,pool,side_a,side_b,round,points_a,points_b\n{name},B,Cy,Di,,8,0\n"
        f"{name},A,Ann,Bob,,5,3\n"
    )
    season = make_season(actor, "tour")
    call_command("import_results", str(file), "--tournament", "day")
    join(actor, season, [Tournament.objects.get(slug="day")])
    assert printed(season) == table


def test_an_average_is_weighted_and_too_few_tournaments_give_no_rank(actor):
    season = make_season(actor, averages=True, least=2)
    night(actor, season, ["Cy", "Ann", "Bob"])
    weigh(actor, season, night(actor, season, ["Bob", "Ann"]), Decimal(3))
    assert printed(season) == ["1,Bob,2,9", "2,Ann,2,8", ",Cy,1,10"]


def test_a_correction_a_merge_and_a_new_scale_show_at_once(actor, season):
    first = night(actor, season, ["Ann", "Bob"])
    night(actor, season, ["Anne", "Bob"])
    assert printed(season) == ["1,Bob,2,16", "2,Ann,1,10", "2,Anne,1,10"]
    merge_players(actor, *(Player.objects.get(name=name) for name in ("Ann", "Anne")))
    assert printed(season) == ["1,Ann,2,20", "2,Bob,2,16"]
    result(actor.agreeing(), first, "Bob", "Ann")
    assert printed(season) == ["1,Ann,2,18", "1,Bob,2,18"]
    change_season(actor, season, scale="3,1")
    assert printed(season) == ["1,Ann,2,4", "1,Bob,2,4"]


def test_movement_is_since_the_last_tournament_by_date(actor, season):
    weigh(actor, season, night(actor, season, ["Bob", "Ann"], date=date(2020, 2, 2)), Decimal(2))
    night(actor, season, ["Ann", "Bob"], date=date(2020, 1, 1))
    table = load_season(Season.objects.get()).table
    assert {table.players[p].name: climb for p, climb in table.climbs.items()} == {
        "Bob": 1,
        "Ann": -1,
    }


def test_somebody_who_left_without_playing_gets_nothing(actor, season):
    tournament = make_event(actor, ["Ann", "Bob", "Cy", "Di"])
    join(actor, season, [tournament])
    result(actor, tournament, "Ann", "Cy")
    for name in ("Cy", "Di"):
        withdraw(actor.agreeing(), team(tournament, name))
    play_by_seed(actor, tournament)
    assert [row.split(",")[1] for row in printed(season)] == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("make", [make_event, make_night])
def test_somebody_taken_out_of_the_table_gets_nothing_until_reinstated(actor, season, make):
    tournament = make(actor, 5)
    join(actor, season, [tournament])
    play_night(actor, tournament)
    whole = printed(season)

    withdraw(actor.agreeing(), team(tournament, "P2"), "annulled")
    assert {row.split(",")[1] for row in printed(season)} == {"P1", "P3", "P4", "P5"}
    reinstate(actor.agreeing(), team(tournament, "P2"))
    assert printed(season) == whole


def test_somebody_annulled_in_a_later_stage_keeps_the_place_that_they_had_earned(actor, season):
    tournament = make_event(actor, 5, stage(), stage(cut=3))
    join(actor, season, [tournament])
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    withdraw(actor.agreeing(), team(tournament, "P1"), "annulled")
    play_by_seed(actor, tournament)
    assert printed(season)[2] == "3,P1,1,6"


@pytest.mark.parametrize(("ending", "last"), [("walkover", []), ("forfeit", ["3,P3,1,6"])])
def test_somebody_who_lost_every_match_by_walkover_gets_nothing(actor, season, ending, last):
    tournament = make_event(actor, 3)
    join(actor, season, [tournament])
    for name in ("P1", "P2"):
        match = match_of(tournament, name, "P3")
        declare(actor, match, command(match), ending, "a" if match.team_a.name == name else "b")
    play_by_seed(actor, tournament)
    assert printed(season) == ["1,P1,1,10", "2,P2,1,8", *last]


def test_a_night_with_no_game_for_somebody_does_not_lower_their_average(actor):
    season = make_season(actor, scale="points", averages=True)
    tournament = make_event(actor, 5)
    play_by_seed(actor, tournament, score=(6, 2))
    join(actor, season, [tournament])
    before = {row.split(",")[1]: row.split(",")[3] for row in printed(season)}
    short = make_night(actor, 5, slots=1)
    (sitter,) = set(load_event(short.pk).teams) - set(load_event(short.pk).matches[0].everyone)
    name = play_night(actor, short).teams[sitter].name
    join(actor, season, [short])
    assert {row.split(",")[1]: row.split(",")[3] for row in printed(season)}[name] == before[name]


def test_a_private_tournament_counts_only_in_a_private_season(actor, season):
    edit_tournament(actor, night(actor, season, ["Ann", "Bob"]), is_private=True)
    assert printed(season) == []
    change_season(actor, season, is_private=True)
    assert printed(season) == ["1,Ann,1,10", "2,Bob,1,8"]
    with pytest.raises(NeedsConsent, match="stop counting"):
        change_season(actor, season, is_private=False)


def test_repeat_stays_in_every_season_with_its_weight(actor, season):
    tournament, other = night(actor, season, 2), make_season(actor, name="Year")
    join(actor, other, [tournament], Decimal("1.5"))
    again = repeat_tournament(actor, tournament)
    joined = again.season_events.values_list("season__name", "weight")
    assert dict(joined) == {"Winter": 1, "Year": Decimal("1.5")}


def test_a_copy_that_replaces_a_tournament_counts_in_its_place(actor, season):
    old = night(actor, season, ["Ann", "Bob"])
    new = import_archive(actor, read_archive(write_archive(old)), replace=True)
    result(actor.agreeing(), new, "Bob", "Ann")
    assert printed(season) == ["1,Bob,1,10", "2,Ann,1,8"]
    old.refresh_from_db()
    delete_tournament(actor, new)
    assert printed(season) == []
    put_back(actor, old)
    assert printed(season) == ["1,Ann,1,10", "2,Bob,1,8"]


def test_only_an_officer_changes_it_and_only_with_its_own_tournaments(actor, season, stranger):
    own, theirs = make_event(actor, 2), make_event(as_organizer(stranger), 2)
    with pytest.raises(Invalid, match="another organization"):
        join(actor, season, [own, theirs])
    with pytest.raises(NotAllowed):
        leave(as_organizer(stranger), season, own)
    assert not season.events.exists()


def test_a_final_takes_everyone_who_is_level_for_its_last_place(actor, season):
    night(actor, season, ["Ann", "Bob", "Cy", "Di"])
    night(actor, season, ["Ann", "Cy", "Bob", "Di"])
    with pytest.raises(NeedsConsent, match="Bob, Cy"):
        start_final(actor, season, 2)
    final = start_final(actor.agreeing(), season, 2)
    assert [each.name for each in load_event(final.pk).teams.values()] == ["Ann", "Bob", "Cy"]
    assert Player.objects.count() == 4


def test_the_command_guards_formulas_and_names_a_missing_season(actor, season):
    night(actor, season, ["=Ann", "Bob"])
    assert (printed(season)[0], printed(season, "--raw")[0]) == ("1,'=Ann,1,10", "1,=Ann,1,10")
    with pytest.raises(CommandError, match="no season at “summer”"):
        call_command("season", "summer")


def test_tournaments_of_one_day_stand_in_the_order_that_they_were_held(actor, season):
    first = night(actor, season, ["Ann", "Bob", "Cy"])
    second = night(actor, season, ["Bob", "Cy", "Ann"])
    assert printed(season, "--scores")[0] == "1,Bob,2,18,,8,10"
    table = load_season(season).table
    climbs = {table.players[player].name: by for player, by in table.climbs.items()}
    assert climbs == {"Bob": 1, "Ann": -1, "Cy": 0}
    edit_tournament(actor, first, starts_at=time(14))
    edit_tournament(actor, second, starts_at=time(9))
    assert printed(season, "--scores")[0] == "1,Bob,2,18,,10,8"
