import csv
from datetime import date
from pathlib import Path

import pytest
from django.core.management.base import CommandError

from scorekeeper.exchange.places.cells import read_place
from scorekeeper.exchange.reference.layout import LEAGUES, RESULTS, match_columns
from scorekeeper.exchange.tabular.dates import DateReader
from scorekeeper.models import Player, Season, Tournament
from scorekeeper.rules.refusals import Invalid
from tests.exchange.places.files import HEADER, listed, points, stored
from tests.exchange.samples import workbook

REAL = Path(__file__).parents[4] / "shared" / "data" / "season"
with_real_data = pytest.mark.skipif(not REAL.exists(), reason="The real season is not here.")


def real_rows(name):
    with (REAL / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@with_real_data
def test_a_real_season_gives_every_row_of_its_published_table(run):
    file = REAL / "tour-2018-19.csv"
    run("import_places", file, "--season", "tour", "--scale", "tour", "--best", 4)
    table, published = points(run), real_rows("tour-2018-19.expected.csv")
    assert len(published) == 147
    assert {row["name"]: table[row["name"]] for row in published} == {
        row["name"]: (int(row["events"]), row["points"]) for row in published
    }


@with_real_data
def test_a_real_results_sheet_gives_its_own_points(run):
    assert not run("import_places", REAL / "reference-results.csv", "--season", "tour").err
    final = [r for r in real_rows("reference-results.csv") if r["Classification"] == "Final Rank"]
    assert points(run) == {row["Player"]: (1, row["Pts"]) for row in final}


@pytest.mark.parametrize(
    "text", ["3", "3rd", "3RD", "3=", "=3", "T3", "T-3", "3T", "3-4", "3–4", "3rd/4th", "3.", "#3"]
)
def test_a_place_as_people_write_it(text):
    assert read_place(text) == 3


@pytest.mark.parametrize(
    "text", ["", "0", "-3", "2.5", "4-3", "x", "=", "#N/A", "2024-03-04", "1e9"]
)
def test_what_is_no_place_is_refused(text):
    with pytest.raises(Invalid):
        read_place(text)


@pytest.mark.parametrize(
    "text",
    [
        *("2018/6/22", "20180622", "22/06/2018", "6/22/18", "22.06.2018", "22-Jun-18", "43273"),
        *("June 22, 2018", "2018-06-22T09:30:00Z", "6/22/2018 12:00:00 AM", "2018ko ekainaren 22a"),
    ],
)
def test_a_date_as_people_write_it(text):
    assert DateReader([text]).read(text) == date(2018, 6, 22)


@pytest.mark.parametrize(
    "text", ["2018", "2018-02-30", "June 2018", "13/13/2018", "0018-06-02", "x"]
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(Invalid, match="is not a date"):
        DateReader([text]).read(text)


def test_day_and_month_are_settled_by_another_date_or_an_option_and_never_guessed(bring):
    unclear = listed("1,Elm", "2,Yew", event="01/02/2018,Open,")
    with pytest.raises(CommandError, match=r"(?s)Row 2: In “01/02/2018”.*--date-order"):
        bring(unclear)
    bring(unclear, "--date-order", "mdy")
    bring(unclear + "25/12/2018,Yule,,,1,Elm\n")
    days = {str(day) for day in Tournament.objects.values_list("date", flat=True)}
    assert days == {"2018-01-02", "2018-02-01", "2018-12-25"}
    with pytest.raises(CommandError, match="Row 2"):
        bring(unclear + "25/12/2018,Yule,,,1,Elm\n12/26/2018,Boxing,,,1,Elm\n")


def test_a_spreadsheet_with_a_title_other_headings_and_merged_cells(bring):
    rows = [
        ["Our history"],
        ["Puesto", "Nombre", "Apellidos", "Torneo", "Fecha", "Grupo", "Notas"],
        ["1º", "Iñaki", "Wren", "Abierto", date(2018, 6, 2), "Grupo a"],
        ["2=", "Elm", "Lark", None, None, "b"],
        ["2=", "Yew", "Teal", None, None, "B"],
        ["DNF", "Fir", "Dove"],
    ]
    said = bring(workbook(History=rows))
    assert stored() == ["1A Iñaki Wren", "2B Elm Lark", "2B Yew Teal"]
    assert "Row 4: An empty date or event" in said.err
    assert "Row 6: “DNF Fir Dove”" in said.err


def test_pairs_are_doubles_and_both_partners_score(bring, run):
    said = bring(listed("1,Elm / Yew", "2,Fir/Oak", "3,Ash / ?", "4,Box / Box", "5,Bye"))
    assert stored() == ["1 Elm / Yew", "2 Fir / Oak", "3 Ash", "4 Box"]
    assert Tournament.objects.get().is_doubles
    assert points(run)["Fir"] == points(run)["Oak"] == (1, "47")
    assert "Row 5: Box is named as both partners" in said.err


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1,Elm", "2,Yew", "3,elm"], "Row 4: elm has a place in row 2 too"),
        (["1,Elm/Yew", "2,Fir/Elm"], "Row 3: Elm has a place in row 2 too"),
        (["1,Elm", "2,Yew", "3,Fir/Oak"], "Row 4: “Fir / Oak” mixes singles and pairs"),
        (["1,Elm/Yew/Fir"], "Row 2: “Elm / Yew / Fir” is more than two"),
        (["1,Elm", "first,Yew"], "Row 3: “first” is not a place"),
        (["1,Elm", "2,"], "Row 3: A name cannot be empty"),
        (["1,Elm", "2,#REF!"], "Row 3: “#REF!” is a spreadsheet's error"),
        (["1," + "x" * 101], "Row 2: .* is longer than 100"),
        (["A,1,Lark, Elm"], "Row 2: This row has more cells"),
        (["A,1,Elm", "A,2,Yew", "B,1,Fir", "B,2,Oak"], "Row 4: The places start again"),
        ([f"1,Player {n}" for n in range(2049)], "at most 2048 entrants"),
        ([], "no places below the header"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(bring, rows, message):
    with pytest.raises(CommandError, match=message):
        bring(listed(*rows))
    assert not (Tournament.objects.exists())
    assert not (Season.objects.exists())
    assert not (Player.objects.exists())


def test_a_row_that_stands_twice_counts_once(bring):
    assert "Row 4: This repeats row 2" in bring(listed("1,Elm/Yew", "2,Fir/Oak", "1,Yew/Elm")).err
    assert stored() == ["1 Elm / Yew", "2 Fir / Oak"]


def test_missing_columns_are_named_and_can_be_given(bring):
    with pytest.raises(CommandError, match="needs these columns too: date, event"):
        bring("place,name\n1,Elm\n2,Yew")
    bring("Elm,1,Open,2018-06-02", "--columns", "name,place,event,date")
    assert stored() == ["1 Elm"]


def test_divisions_and_days_are_separate_tournaments(bring):
    rows = [
        "2018-06-02,Open,Cues",
        "2018-06-02,ＯPEN,cues.",
        "2018-06-02,Open,",
        "2018-06-09,Open,",
    ]
    bring(HEADER + "".join(f"{row},,{n},Player {n}\n" for n, row in enumerate(rows, 1)))
    assert list(Tournament.objects.order_by("pk").values_list("slug", "name")) == [
        ("open-cues-2018", "Open · Cues"),
        ("open-2018", "Open"),
        ("open-2018-06-09", "Open"),
    ]


def archive_row(player, rank, **cells):
    row = {"Inclusion": "Public", "Classification": "Final Rank", "Date": date(2018, 6, 2)}
    row |= {"Tournament": "Open", "Division": "Fingers", "Category": "Singles"}
    row |= {"Player": player, "Rank": rank, **cells}
    return [row.get(column) for column in RESULTS]


def test_the_archives_workbook_gives_public_final_ranks_with_their_tiers(bring):
    pool = {"Classification": "Scores", "Stage": "Power Pool"}
    results = [
        RESULTS,
        archive_row("Yew", 1, Classification="Scores", Stage="Prelim", Pool="C"),
        archive_row("Elm", 1, Pool="A", **pool),
        archive_row("Yew", 1, Pool="B", **pool),
        archive_row("Oak/Fir", 1, Pool="B", Category="Doubles", **pool),
        archive_row("Elm", 1),
        archive_row("Yew", 2),
        archive_row("Elm", 3),
        archive_row("Ash", None),
        archive_row("Fir/Oak", 1, Category="Doubles"),
        archive_row("Hidden", 1, Inclusion="Private", Tournament="Cellar"),
        archive_row("Ontario", 1, Category="Team"),
    ]
    game = ["Public", date(2018, 6, 2), "Open", "", "Singles", "Prelim", "A", 1, 1, 3, "Box", "Elm"]
    said = bring(workbook(Leagues=[LEAGUES], Matches=[match_columns([]), game], Results=results))
    assert sorted(stored()) == ["1A Elm", "1B Fir / Oak", "2B Yew"]
    assert [line.split(": ")[1] for line in said.err.splitlines()] == [
        f"Row {number}" for number in (8, 9, 11, 12)
    ]
    # The same tournament, as a places file would name it.
    again = bring(listed("1,Elm", "2,Yew", event="2018-06-02,Open,Fingers Singles"))
    assert "New tournaments: 0" in again.out
