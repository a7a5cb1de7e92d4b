"""The Matches sheet."""

import csv
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import draw
from tests.events import command, make_event, match_of, play, points, result, stage, totals
from tests.exchange.reference.sheets import cells, exported, rounds
from tests.exchange.samples import eventful
from tests.meetings import make_division, make_meeting

REAL = Path(__file__).parents[4] / "shared" / "data" / "season"
NONE = (None, None)


def lone_match(actor, format, kind="single_elimination"):
    tournament = make_event(actor, 2, stage(kind, format))
    return tournament, match_of(tournament, "P1")


def card(tournament, name):
    """The figures of one side, game by game."""
    rows = [row for row in exported(tournament)["Matches"] if row["Player"] == name]
    return [(row["Pts/20s"], row["Total"], rounds(row)) for row in rows]


def test_a_pool_game_has_points_and_twenties_for_each_side(actor):
    tournament, match = lone_match(actor, "tournament", "round_robin")
    play(actor, match, *[points(2, 0, (3, 0))] * 2, points(1, 1, NONE), points(0, 2, (1, 4)))
    a, b = match.team_a.name, match.team_b.name
    assert card(tournament, a) == [("Pts", 5, [2, 2, 1, 0]), ("20s", 7, [3, 3, None, 1])]
    assert card(tournament, b) == [("Pts", 3, [0, 0, 1, 2]), ("20s", 4, [0, 0, None, 4])]
    columns = "Stage,Pool,StageGame,Board,Player,Opponent,Position,First/Hammer"
    assert cells(exported(tournament)["Matches"], columns)[::2] == [
        ("Prelim", "A", 1, 1, a, b, 3, "First"),
        ("Prelim", "A", 1, 1, b, a, 1, "Hammer"),
    ]


def test_the_games_of_a_best_of_are_numbered_and_the_sides_change_places(actor):
    tournament, match = lone_match(actor, "best-of-3")
    won, lost = points(2, 0, NONE), points(0, 2, NONE)
    play(actor, match, replace(won, starter=1), lost, won, won, *[lost] * 3, *[won] * 3)
    rows = exported(tournament)["Matches"]
    assert cells(rows, "Stage,StageGame,Position,First/Hammer,Total", Player="P1") == [
        *(("Final G1", None, 1, "Hammer", total) for total in (6, None)),
        *(("Final G2", None, 3, "First", total) for total in (0, None)),
        *(("Final G3", None, 1, "Hammer", total) for total in (6, None)),
    ]


def test_a_classic_round_pays_the_difference(actor):
    tournament, match = lone_match(actor, "classic")
    play(actor, match, totals(45, 25, (1, 0)), totals(0, 15), totals(100, 5, (4, 0)))
    assert card(tournament, "P1") == [("Pts", 115, [20, 0, 95]), ("20s", 5, [1, 0, 4])]
    assert set(cells(exported(tournament)["Matches"], "Comment")) == {"Classic, first to 100"}


def test_a_score_line_has_only_totals(actor):
    tournament, _match = lone_match(actor, "race-9")
    result(actor, tournament, "P1", "P2", (10, 6), twenties=(11, None))
    assert card(tournament, "P1") == [("Pts", 10, []), ("20s", 11, [])]
    assert card(tournament, "P2") == [("Pts", 6, []), ("20s", None, [])]


def test_a_game_of_more_than_twenty_rounds_loses_none(actor):
    tournament, match = lone_match(actor, "race-9")
    scoring.record_card(actor, match, command(match), [*[points(1, 1)] * 21, points(2, 0)])
    assert card(tournament, "P1")[0] == ("Pts", 23, [1] * 21 + [2])
    assert list(exported(tournament)["Matches"][0])[-1] == "Round22"


def test_rounds_lost_to_the_horn_are_level_and_come_before_the_decider(actor):
    tournament, match = lone_match(actor, "tournament")
    play(actor, match, points(2, 0, (1, 0)), points(0, 2))
    scoring.end_on_time(actor, match, command(match))
    play(actor, match, points(2, 0, (2, 0)))
    assert card(tournament, "P1") == [
        ("Pts", 6, [2, 0, 1, 1, 2]),
        ("20s", 3, [1, 0, None, None, 2]),
    ]


def test_who_started_is_not_made_up_for_a_results_file(run, saved, organizer):
    rows = "side_a,side_b,points_a,points_b\nElm,Yew,6,2\n"
    run("import_results", saved(rows), "--tournament", "old")
    matches = exported(organizer.owned_tournaments.get())["Matches"]
    assert cells(matches, "Player,Position,First/Hammer")[::2] == [
        ("Elm", 1, None),
        ("Yew", 3, None),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happened_each_game_is_there_once_and_adds_up(organizer, seed):
    tournament = eventful(seed, steps=20)
    rows = exported(tournament)["Matches"]
    keys = cells(rows, "Stage,Pool,StageGame,Player,Pts/20s")
    assert len(keys) == len(set(keys))
    for row in rows:
        assert (row["Total"] or 0) == sum(filter(None, rounds(row)))
    twenties = Counter()
    for match in load_event(tournament.pk).matches:
        if match.was_played or match.state == "playing":
            twenties[match.name_a.replace(" / ", "/")] += match.twenties_a or 0
            twenties[match.name_b.replace(" / ", "/")] += match.twenties_b or 0
    for name, total in cells(rows, "Player,Total", **{"Pts/20s": "20s"}):
        twenties[name.replace("''", "'")] -= total or 0
    assert not any(twenties.values())


def as_text(row):
    row = {**row, "Date": f"{row['Date']:%Y-%m-%d}"}
    return [(column, "" if value is None else str(value)) for column, value in row.items()]


@pytest.mark.skipif(not REAL.exists(), reason="The shared data is not beside this checkout")
def test_a_real_playoff_comes_out_as_the_archive_has_it(actor):
    def tier_a(name):
        with (REAL / f"reference-{name}.csv").open(encoding="utf-8") as file:
            return [row for row in csv.DictReader(file) if row["Pool"].startswith("A")]

    games, results = tier_a("matches"), tier_a("results")
    day = date.fromisoformat(games[0]["Date"])
    tournament = make_division(
        actor,
        make_meeting(actor, name=games[0]["Tournament"], first_day=day, last_day=day),
        f"{games[0]['Division']} Singles",
        cells(results, "Player", Stage="Power Pool")[:4],
        stage("single_elimination", "best-of-3"),
    )
    draw(actor, tournament, seed=1)
    for row in games[::2]:
        played = [points(int(own), 2 - int(own), NONE) for own in rounds(row) if own]
        played[0] = replace(played[0], starter=int(row["First/Hammer"] == "Hammer"))
        play(actor, match_of(tournament, row["Player"], row["Opponent"]), *played)

    book = exported(tournament)
    ours = [{**row, "Board": None} for row in book["Matches"] if row["Pts/20s"] == "Pts"]
    assert [as_text(row) for row in ours] == [list(row.items()) for row in games]
    assert [as_text(row) for row in book["Results"] if row["Classification"] == "Rank"] == [
        list({**row, "League": ""}.items()) for row in results if row["Classification"] == "Rank"
    ]
