"""The Results and Leagues sheets."""

import io
from datetime import date, datetime
from random import Random

import openpyxl
import pytest

from scorekeeper.exchange.reference.workbook import reference_workbook
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.services.entrants import withdrawals
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.seasons.seasons import create_season
from scorekeeper.services.simulation import play_to_the_end
from tests.events import (
    command,
    make_event,
    match_of,
    play,
    play_by_seed,
    points,
    result,
    stage,
    team,
)
from tests.exchange.reference.sheets import cells, exported, final_ranks


def in_season(actor, tournament, name="Tour 25/26", **settings):
    join(actor, create_season(actor, tournament.organization, name, **settings), [tournament])


def play_all_by_seed(actor, tournament, *scores):
    for number, score in enumerate(scores):
        if number:
            draw(actor, tournament, seed=1)
        play_by_seed(actor, tournament, score)


def stages_of(book):
    return list(dict.fromkeys(filter(None, cells(book["Results"], "Stage"))))


def test_an_ontario_style_event(actor):
    tournament = make_event(
        actor,
        8,
        stage(pool_count=2),
        stage(pool_count=2, grouping="tiers", cut=2, cut_by="per_pool"),
        stage("single_elimination", "race-9", cut=4, grouping="same_pools"),
        name="Hamilton",
        date=date(2026, 1, 31),
    )
    in_season(actor, tournament)
    # Twenties part those who would be level across the two pools.
    result(actor, tournament, "P1", "P8", twenties=(9, 2))
    result(actor, tournament, "P3", "P7", twenties=(4, 1))
    result(actor, tournament, "P5", "P8", twenties=(3, 0))
    play_by_seed(actor, tournament)
    draw(actor, tournament, seed=1)
    play_all_by_seed(actor, tournament, (6, 2), (10, 4))

    book = exported(tournament)
    results = book["Results"]
    assert list(book) == ["Results", "Leagues", "Matches"]
    assert results[0] == {
        "Inclusion": "Public",
        "Classification": "Scores",
        "Date": datetime.fromisoformat("2026-01-31"),
        "Tournament": "Hamilton",
        "League": "Tour 25/26",
        "Division": None,
        "Category": "Singles",
        "Format": None,
        "Stage": "Prelim",
        "Pool": "A",
        "Player": "P1",
        "Games": 3,
        "Pts": 24,
        "20s": 9,
        "Rank": 1,
        "Team": None,
        "Comment": None,
    }
    assert cells(results, "Pool,Player,Pts,Rank", Stage="Power Pool")[3:5] == [
        ("A", "P4", 6, 4),
        ("B", "P5", 18, 1),
    ]
    playoffs = cells(results, "Stage,Pool,Player,Games,Pts,Rank", Classification="Rank")
    assert playoffs[:7] == [
        ("Semi", "A 1v4", "P1", 1, None, 1),
        ("Semi", "A 1v4", "P4", 1, None, 2),
        ("Semi", "A 2v3", "P2", 1, None, 1),
        ("Semi", "A 2v3", "P3", 1, None, 2),
        ("Final", "A", "P1", 1, None, 1),
        ("Final", "A", "P2", 1, None, 2),
        ("Semi", "B 1v4", "P5", 1, None, 1),
    ]
    assert final_ranks(book, "Player,Rank,Pts") == [
        *(("P1", 1, 50), ("P2", 2, 47), ("P3", 3, 45), ("P4", 3, 45)),
        *(("P5", 5, 43), ("P6", 6, 41), ("P7", 7, 39), ("P8", 7, 39)),
    ]
    assert set(final_ranks(book, "Stage,Pool,Games,20s")) == {(None,) * 4}
    assert cells(book["Leagues"], "League Name,Season,League tag") == [
        ("Tour 25/26", "Tour 25/26", "Tour 25/26")
    ]
    assert len(book["Matches"]) == 4 * (12 + 12 + 6)


def test_even_pools_after_a_cut_are_no_tiers(actor):
    stages = PRESETS["world-championship"].stages(1)
    stages[0].slots, stages[1].kind, stages[1].slots = 1, "fixed_games", 1
    tournament = make_event(actor, 18, *stages)
    play_to_the_end(tournament, Random(1))
    book = exported(tournament)
    assert stages_of(book) == ["Prelim", "R16", "Semi", "Final"]
    assert cells(book["Results"], "Pool,Games,Rank,Comment", Stage="Final") == [
        *(("A", 3, 1, None), ("A", 3, 2, None)),
        *(("A 3rd", 3, 1, "Third place"), ("A 3rd", 3, 2, "Third place")),
    ]


def test_two_stages_never_share_a_name(actor):
    tournament = make_event(actor, 3, stage(), stage())
    play_all_by_seed(actor, tournament, (8, 0), (8, 0))
    assert stages_of(exported(tournament)) == ["Prelim", "Prelim 2"]


def test_a_bracket_is_named_by_its_places_and_has_no_rows_for_byes(actor):
    tournament = make_event(actor, 17, stage("single_elimination"))
    play_by_seed(actor, tournament)
    book = exported(tournament)
    assert stages_of(book) == ["R32", "R16", "Quarter", "Semi", "Final"]
    assert cells(book["Results"], "Pool,Player", Stage="R32") == [
        ("A 16v17", "P16"),
        ("A 16v17", "P17"),
    ]


def test_each_match_of_a_double_elimination_is_told_apart(actor):
    tournament = make_event(actor, 4, stage("double_elimination"))
    for pair in ("P1 P4", "P2 P3", "P1 P2", "P3 P4", "P2 P3", "P2 P1", "P2 P1"):
        result(actor, tournament, *pair.split())
    assert cells(exported(tournament)["Results"], "Stage,Pool,Player", Rank=1)[:-1] == [
        ("Semi", "A W1 1v4", "P1"),
        ("Semi", "A W1 2v3", "P2"),
        ("Semi", "A W2 1v2", "P1"),
        ("Semi", "A L1 3v4", "P3"),
        ("Semi", "A L2 2v3", "P2"),
        ("Final", "A", "P2"),
        ("Final", "A reset", "P2"),
    ]


def test_an_unfinished_tournament_has_no_final_ranks(actor):
    tournament = make_event(actor, 3)
    in_season(actor, tournament)
    result(actor, tournament, "P1", "P2")
    book = exported(tournament)
    assert set(cells(book["Results"], "Classification,Comment")) == {("Scores", "Unfinished")}
    assert len(book["Matches"]) == 4


def test_a_tournament_that_is_not_drawn_has_only_headings(actor):
    assert exported(make_event(actor, 3, drawn=False)) == {
        "Results": [],
        "Leagues": [],
        "Matches": [],
    }


def test_walkovers_and_byes_count_in_the_table_but_are_no_games(actor):
    tournament = make_event(actor, 3, stage("swiss", slots=1))
    match = tournament.matches.exclude(team_b=None).get()
    scoring.declare(actor, match, command(match), "walkover", "a")
    book = exported(tournament)
    assert set(cells(book["Results"], "Games,Pts,Comment", Classification="Scores")) == {
        (1, 8, "Walkover: 1"),
        (1, 8, "Bye: 1"),
        (1, 0, "Walkover: 1"),
    }
    assert book["Matches"] == []


def test_a_playoff_won_by_walkover_still_has_a_winner(actor):
    tournament = make_event(actor, 2, stage("single_elimination"))
    match = match_of(tournament, "P1")
    scoring.declare(actor, match, command(match), "walkover", "b")
    assert cells(exported(tournament)["Results"], "Player,Games,Rank,Comment", Stage="Final") == [
        ("P2", None, 1, "Walkover"),
        ("P1", None, 2, "Walkover"),
    ]


def test_whoever_is_annulled_comes_last_with_no_figures(actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2")
    withdrawals.withdraw(actor, team(tournament, "P1"), "annulled")
    result(actor, tournament, "P2", "P3", twenties=(None, None))
    book = exported(tournament)
    assert cells(book["Results"], "Player,Games,Pts,20s,Rank", Classification="Scores") == [
        ("P2", 1, 8, None, 1),
        ("P3", 1, 0, None, 2),
        ("P1", 2, None, None, 3),
    ]
    assert set(cells(book["Matches"], "Player")) == {"P2", "P3"}


def test_a_pair_goes_by_its_players_and_a_game_by_those_who_played_it(actor):
    tournament = make_event(actor, ["Fir / Oak", "Ash / Box"], drawn=False)
    add_entrants(actor, tournament, [Entrant((Person("Elm"), Person("Yew")), "The Flickers")])
    draw(actor, tournament, seed=1)
    result(actor, tournament, "The Flickers", "Fir / Oak")
    flickers = team(tournament, "The Flickers")
    withdrawals.substitute(actor, flickers, flickers.players.get(name="Yew").pk, Person("Bay"))
    result(actor, tournament, "The Flickers", "Ash / Box")
    result(actor, tournament, "Fir / Oak", "Ash / Box")
    book = exported(tournament)
    assert cells(book["Results"], "Category,Player,Comment", Rank=1) == [
        ("Doubles", "Elm/Bay", "Includes games by Yew"),
        ("Doubles", "Elm/Bay", None),
    ]
    assert set(cells(book["Matches"], "Opponent", Player="Fir/Oak")) == {"Elm/Yew", "Ash/Box"}
    assert set(cells(book["Matches"], "Opponent", Player="Ash/Box")) == {"Elm/Bay", "Fir/Oak"}


def test_namesakes_stay_two_people(actor):
    tournament = make_event(actor, ["Elm"], drawn=False)
    add_entrants(actor, tournament, [Entrant((Person("Yew", c),)) for c in ("North", "South")])
    draw(actor, tournament, seed=1)
    assert cells(exported(tournament)["Results"], "Player") == ["Elm", "Yew (North)", "Yew (South)"]


def test_places_alone_keep_their_tiers(actor):
    tournament = make_event(actor, 5, drawn=False)
    tournament.stages.all().delete()
    for seed, (place, tier) in enumerate(zip((1, 2, 3, 3, 5), "AABBB", strict=True), 1):
        tournament.teams.filter(seed=seed).update(final_place=place, final_tier=tier)
    book = exported(tournament)
    assert cells(book["Results"], "Pool,Player,Pts,Rank", Stage="Power Pool") == [
        *(("A", "P1", None, 1), ("A", "P2", None, 2)),
        *(("B", "P3", None, 1), ("B", "P4", None, 1), ("B", "P5", None, 3)),
    ]
    assert final_ranks(book) == [("P1", 1), ("P2", 2), ("P3", 3), ("P4", 3), ("P5", 5)]


def test_tiers_that_are_only_brackets_are_kept_too(actor):
    playoffs = stage("single_elimination", grouping="tiers", pool_count=2)
    tournament = make_event(actor, 4, stage(), playoffs)
    play_all_by_seed(actor, tournament, (8, 0), (8, 0))
    tiers = cells(exported(tournament)["Results"], "Player,Pool", Stage="Power Pool")
    assert tiers == [("P1", "A"), ("P2", "A"), ("P3", "B"), ("P4", "B")]


def test_several_seasons_make_one_set_of_final_ranks_and_a_private_one_is_not_named(actor):
    tournament = make_event(actor, 3)
    in_season(actor, tournament, "Secret", is_private=True)
    in_season(actor, tournament, "Club", scale="points")
    in_season(actor, tournament, "Tour")
    result(actor, tournament, "P1", "P2", (5, 3))
    play_by_seed(actor, tournament)
    book = exported(tournament)
    assert final_ranks(book, "League,Pts,Comment") == [
        ("Club", 6.5, "Tour: 50"),
        ("Club", 5.5, "Tour: 47"),
        ("Club", 0, "Tour: 45"),
    ]
    assert cells(book["Leagues"], "League tag") == ["Club", "Tour"]


@pytest.mark.parametrize("name", ["=1+1", "#REF!", "007"])
def test_a_name_stays_text(actor, name):
    tournament = make_event(actor, [name, "Yew"], name=name, slug="open")
    in_season(actor, tournament, name)
    play_by_seed(actor, tournament)
    for sheet in openpyxl.load_workbook(io.BytesIO(reference_workbook(tournament))):
        assert {cell.data_type for row in sheet for cell in row if cell.value == name} == {"s"}


def test_rotating_partners_are_ranked_alone_and_play_in_pairs(actor):
    playoffs = stage("single_elimination", "race-3", paired_up=True)
    tournament = make_event(actor, 8, stage("rotating_partners", slots=2), playoffs)
    play_to_the_end(tournament, Random(1))
    book = exported(tournament)
    table = cells(book["Results"], "Player,Pts", Comment="Rotating partners", Category="Singles")
    games = cells(book["Matches"], "Player,Total", Stage="Prelim", **{"Pts/20s": "Pts"})
    assert len(table) == 8
    for name, own in table:
        assert own == sum(total for pair, total in games if name in pair.split("/"))
    assert set(cells(book["Matches"], "Category")) == {"Doubles"}
    assert cells(book["Results"], "Pool", Stage="Semi", Rank=1) == ["A 1v4", "A 2v3"]
    (winners,) = cells(book["Results"], "Player", Stage="Final", Category="Doubles", Rank=1)
    assert set(final_ranks(book)[:2]) == {(name, 1) for name in winners.split("/")}


def test_a_rotating_partners_walkover_and_substitute_are_noted_once(actor):
    tournament = make_event(actor, 4, stage("rotating_partners"))
    first, second, _third = tournament.matches.all()
    scoring.declare(actor, first, command(first), "walkover", "a")
    play(actor, second, *[points(2, 0)] * 4)
    leaving = team(tournament, "P2")
    withdrawals.substitute(actor, leaving, leaving.players.get().pk, Person("Bay"))
    remarks = dict(cells(exported(tournament)["Results"], "Player,Comment"))
    assert remarks.pop("Bay").endswith("; Includes games by P2")
    assert set(remarks.values()) == {"Unfinished; Rotating partners; Walkover: 1"}
