"""Places and season scores from a results file that does not say which stages are playoffs."""

from itertools import combinations

import pytest
from django.core.management import call_command
from openpyxl import load_workbook

from scorekeeper.models import Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.seasons.joining import join
from tests.events import make_event, result, stage
from tests.seasons import make_season, printed

pytestmark = pytest.mark.django_db


def pool(stage, name, players):
    return [f"{stage},{name},{a}{b}" for a, b in combinations(players, 2)]


PRELIM = pool("Prelim", "", "abcdef")
TIERS = pool("Power Pool", "B", "fgh") + pool("Power Pool", "A", "abcde")
FINAL_FOUR = pool("Semi", "A", "dcba")
SEMIS = ["Semi,,da", "Semi,,bc"]


def imported(tmp_path, matches):
    """Each match is its stage, its pool, and the winner's and the loser's letter."""
    rows = [f"{match[:-1]},{match[-1]},,6,2\n" for match in matches]
    file = tmp_path / "day.csv"
    file.write_text("stage,pool,side_a,side_b,round,points_a,points_b\n" + "".join(rows))
    call_command("import_results", str(file), "--tournament", "day")
    return Tournament.objects.get(slug="day")


@pytest.mark.parametrize(
    ("matches", "expected"),
    [
        ([*PRELIM, *SEMIS, "Final,,db"], "1d 2b 3a 3c 5e 6f"),
        ([*PRELIM, *SEMIS, "Final,,db", "Small final,,ca"], "1d 2b 3c 4a 5e 6f"),
        ([*PRELIM, *SEMIS, "Final,,ca", "Final,,db"], "1d 2b 3c 4a 5e 6f"),
        ([*PRELIM, "Final,A,dc", "Final,A 3rd,ba", "5th place,,fe"], "1d 2c 3b 4a 5f 6e"),
        ([*PRELIM, *(f"Playoffs,,{two}" for two in ("da", "bc", "ca", "db"))], "1d 2b 3c 4a 5e 6f"),
        ([*PRELIM, *SEMIS, "G1,,db", "G2,,bd", "G3,,db", "Third,,ca"], "1d 2b 3c 4a 5e 6f"),
        (["Quarter,,de", *SEMIS, "Final,,db", "Third,,ca"], "1d 2b 3c 4a 5e"),
        ([*TIERS, *SEMIS, "Final,B,gf", "Final,A,db"], "1d 2b 3a 3c 5e 6g 7f 8h"),
        ([*TIERS, "Final,B,gf"], "1a 2b 3c 4d 5e 6g 7f 8h"),
        ([*TIERS, "Final,,fa"], "1f 2a 3b 4c 5d 6e 7g 8h"),
        ([*PRELIM, "Final,,ba", "Third place,,dc", "Fifth place,,fe"], "1b 2a 3d 4c 5f 6e"),
        ([*PRELIM, "Final,,ba", "3rd place,,dc", "11th place,,fe"], "1b 2a 3d 4c 5f 6e"),
        ([*PRELIM, "G1,,ba", "G2,,ab", "3rd game,,ba", "Third,,dc"], "1b 2a 3d 4c 5e 6f"),
        ([*TIERS, *FINAL_FOUR, "Final,A,cd", "Final,B,gf"], "1c 2d 3b 4a 5e 6g 7f 8h"),
        # A second round robin, and a playoff with a second life, are not knockouts.
        ([*PRELIM, *pool("Final", "", "cab")], "1c 2a 3b 4d 5e 6f"),
        ([*PRELIM, "Upper,,ab", "Lower,,cd", "Semi,,cb", "Final,,ca"], "1c 2a 3b 4d 5e 6f"),
    ],
)
def test_final_places(actor, tmp_path, matches, expected):
    event = load_event(imported(tmp_path, matches).pk)
    assert " ".join(sorted(f"{own.place}{own.team.name}" for own in places(event))) == expected


@pytest.mark.parametrize("between", [[], FINAL_FOUR])
def test_a_lower_tier_with_its_own_final_keeps_its_bonus(actor, tmp_path, between):
    season = make_season(actor, "tour")
    join(actor, season, [imported(tmp_path, [*TIERS, *between, "Final,A,ba", "Final,B,gf"])])
    table = printed(season)
    assert (table[0], *table[4:]) == ("1,b,1,50", "5,g,1,42", "6,e,1,41", "7,f,1,40", "8,h,1,38")


def test_playoffs_are_left_out_of_points_per_game(actor, tmp_path):
    season = make_season(actor, "points")
    join(actor, season, [imported(tmp_path, [*pool("Prelim", "", "abc"), "Final,,ba"])])
    assert printed(season) == ["1,a,1,6", "2,b,1,4", "3,c,1,2"]


def test_the_archives_workbook_has_them_as_playoffs(actor, tmp_path):
    imported(tmp_path, [*TIERS, *SEMIS, "G1,,db", "G2,,db", "Third place,,ca", "Final,B,gf"])
    call_command("export", "day", "reference", str(file := tmp_path / "day.xlsx"))
    book = load_workbook(file)
    results, matches = (list(book[name].values) for name in ("Results", "Matches"))
    assert [list(row[8:12]) for row in results if row[1] == "Rank" and row[14] == 1] == [
        ["Semi", "A 1v4", "d", 1],
        ["Semi", "A 2v3", "b", 1],
        ["Final", "A", "d", 3],
        ["Final", "A 3rd", "c", 1],
        ["Final", "B", "g", 1],
    ]
    stages = {row[5] for row in matches[1:]}
    assert stages == {"Power Pool", "Semi", "Final G1", "Final G2", "Final"}


def test_small_round_robins_stay_so_through_their_own_results_file(actor, tmp_path):
    stages = [stage(name="All"), stage(name="Four", cut=4, pool_count=2), stage(name="Two", cut=2)]
    played = make_event(actor, list("abcd"), *stages, drawn=False)
    for _stage in stages:
        draw(actor, played, seed=1)
        for match in load_event(played.pk).current.matches:
            winner, loser = sorted((match.name_a, match.name_b))
            result(actor, played, winner, loser, (8, 0) if winner == "a" else (7, 1))
    call_command("export", played.slug, "results", str(file := tmp_path / "day.csv"))
    call_command("import_results", str(file), "--tournament", "day")
    for tournament in (played, Tournament.objects.get(slug="day")):
        assert [own.place for own in places(load_event(tournament.pk))] == [1, 2, 3, 4]
        join(actor, season := make_season(actor, "points", tournament.slug), [tournament])
        assert printed(season)[1] == "2,b,1,4.2"
