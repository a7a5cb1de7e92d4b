import csv
from pathlib import Path

import pytest
from django.core.management import CommandError

from scorekeeper.models import Appearance, Match, Round, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import make_event, match_of, play, stage, table, totals
from tests.exchange.samples import workbook

REAL = Path(__file__).parents[4] / "shared" / "data" / "results"
HEADER = "stage,pool,slot,board,side_a,side_b,round,points_a,points_b,twenties_a,twenties_b"
ROWS = [
    "Heats,A,1,1,Iñaki,Yew,1,2,0,3,1",
    "Heats,A,1,1,Iñaki,Yew,2,1,1,0,0",
    "Heats,A,1,1,Iñaki,Yew,3,0,2,1,2",
    "Heats,A,1,1,Iñaki,Yew,4,2,0,2,0",
    "Heats,A,2,1,Yew,Fir,,6,2,4,5",
    "Heats,A,3,1,Fir,Iñaki,,4,4,1,1",
]
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
TABLE = ["1,Iñaki,2,9,7", "2,Yew,2,9,7", "3,Fir,2,6,6"]
SHORT = "side_a,side_b,round,points_a,points_b\n"
TOTALS = "side_a,side_b,round,total_a,total_b\n"


@pytest.fixture
def imported(run, saved):
    def imported(content, *options, slug="test-open"):
        imported.said = run("import_results", saved(content), "--tournament", slug, *options)
        return [line.split(",", 2)[2] for line in run("standings", slug).out.splitlines()[1:]]

    return imported


@pytest.mark.skipif(not REAL.is_dir(), reason="The real events' scorecards are not here")
@pytest.mark.parametrize(
    ("name", "tiebreaks"),
    [
        ("ontario-2018-pool-a", "twenties,head-to-head"),
        ("hamilton-2018-pool-b", "head-to-head,twenties"),
        ("ontario-2018-morning", "twenties,head-to-head"),
        ("ontario-2017-game-totals", "head-to-head,twenties"),
    ],
)
def test_a_real_event_imports_to_its_published_table(run, name, tiebreaks):
    said = run(
        "import_results", REAL / f"{name}.csv", "--tournament", name, "--tiebreaks", tiebreaks
    )
    published = list(csv.DictReader((REAL / f"{name}.expected.csv").read_text().splitlines()))
    ours = run("standings", name).rows
    assert [{column: row[column] for column in published[0]} for row in ours] == published
    assert said.err == ""


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(";2;0;", ";2,0;0.0E+00;").encode("cp1252"),
        ("Results\n\n" + CLEAN.replace(HEADER, HEADER.title().replace("_", " "))).encode("utf-16"),
        "\n".join(ROWS),
        "\n".join([HEADER, *reversed(ROWS)]),
        "\n".join(",".join(["x", *reversed(row.split(","))]) for row in [HEADER, *ROWS]),
        "\n".join(row.split(",", 4)[4] for row in [HEADER, *ROWS]),
        CLEAN + CLEAN,
        CLEAN.replace("Heats,A,2", "HEATS.,a,2"),
        CLEAN + "Total,,,,,,,15,9,11,9\n",
        CLEAN.replace("Iñaki,Yew,3,0,2,1,2", " yew ,IÑAKI,3,2,0,2,1"),
        CLEAN.replace("Heats,A,1,1,Iñaki,Yew,2", ",,,,,,2").replace("Heats,A,2", ",,2"),
        pytest.param(
            workbook(
                Cards=[
                    [int(c) if c.isdigit() else c for c in r.split(",")] for r in [HEADER, *ROWS]
                ]
            ),
            id="xlsx",  # Its length varies with the time that it holds.
        ),
    ],
    ids=lambda content: str(len(content)),
)
def test_an_untidy_file_gives_the_same_standings(imported, content):
    assert imported(content) == TABLE


def test_importing_twice_changes_nothing(imported):
    imported(CLEAN)
    version = Tournament.objects.get().version
    assert imported(CLEAN) == TABLE
    assert Tournament.objects.get().version == version
    assert (Round.objects.count(), Appearance.objects.count()) == (6, 6)


def test_a_longer_file_adds_what_is_new(imported):
    imported("\n".join([HEADER, *ROWS[:2]]))
    assert "still being played" in imported.said.err
    assert imported(CLEAN) == TABLE


def test_a_result_that_contradicts_a_stored_one_is_a_conflict(imported, run):
    imported(CLEAN)
    before = run("standings", "test-open").out
    with pytest.raises(CommandError, match=r"Row 6: Round 1 of Yew v Fir is stored as 6 "):
        imported(CLEAN.replace(",6,2,", ",5,3,") + "Heats,A,4,1,Ash,Fir,,8,0,0,0")
    assert run("standings", "test-open").out == before


def test_totals_mean_classic_and_unrecorded_twenties_print_empty(imported):
    assert imported(TOTALS + "Elm,Yew,1,45,25\nElm,Yew,2,90,5") == ["1,Elm,1,2,", "2,Yew,1,0,"]
    assert (Match.objects.get().score_a, Match.objects.get().winner) == (105, "a")


def test_totals_pay_two_one_or_nothing_where_the_format_says_so(imported):
    rows = imported(TOTALS + "Elm,Yew,1,45,25\nElm,Yew,2,30,30", "--format", "tournament rounds=2")
    assert rows == ["1,Elm,1,3,", "2,Yew,1,1,"]


@pytest.mark.parametrize("has_game_column", [True, False])
def test_the_rounds_of_a_best_of_three_may_count_from_one_in_each_game(imported, has_game_column):
    games = ["02200", "22002", "100"]
    rows = [
        f"Elm,Yew,{number},{points},{2 - int(points)},{game}"
        for game, card in enumerate(games, 1)
        for number, points in enumerate(card, 1)
    ]
    header = SHORT.strip() + (",game" if has_game_column else ",note")
    imported("\n".join([header, *rows]), "--format", "best-of-3")
    assert list(Match.objects.values_list("score_a", "score_b", "winner")) == [(1, 2, "b")]


def test_a_pair_that_meets_again_without_slots_has_two_matches(imported):
    assert imported(SHORT + "Elm,Yew,,6,2\nYew,Elm,,5,3") == ["1,Elm,2,9,", "2,Yew,2,7,"]
    assert imported(SHORT + "Elm,Yew,,6,2\nYew,Elm,,5,3") == ["1,Elm,2,9,", "2,Yew,2,7,"]


def test_a_walkover_scores_a_full_win(imported):
    content = "side_a,side_b,round,points_a,points_b,outcome\nElm,Yew,,0,8,Walkover"
    assert imported(content) == ["1,Yew,1,8,0", "2,Elm,1,0,0"]


def test_pairs_make_a_doubles_event_whichever_partner_comes_first(imported):
    rows = imported(SHORT + "Elm & Yew,Fir/Ash,,6,2\nAsh / Fir,Oak/Box,,8,0")
    assert [row.split(",")[1] for row in rows] == ["Elm & Yew", "Fir/Ash", "Oak/Box"]
    assert Tournament.objects.get().is_doubles


def test_results_fill_in_the_matches_that_were_drawn(imported, actor):
    tournament = make_event(actor, 4, stage(pool_count=2))
    imported(SHORT + "P4,P1,,2,6\nP2,P3,,3,5")
    assert tournament.matches.count() == 2
    assert table(tournament) == [(1, "P1", 6), (2, "P4", 2)]
    take_back(actor, tournament.log.first())
    assert table(tournament) == [(1, "P1", 0), (1, "P4", 0)]


def test_results_go_on_from_the_rounds_that_a_referee_entered(imported, actor):
    tournament = make_event(actor, 2, stage(format="classic"))
    match = play(actor, match_of(tournament, "P1"), totals(45, 25))
    a, b, version = match.team_a.name, match.team_b.name, match.version
    imported(TOTALS + f"{b},{a},1,25,45\n{b},{a},2,10,0")
    match.refresh_from_db()
    assert (match.score_a, match.score_b, match.version) == (20, 10, version + 1)


def test_results_climb_a_bracket_that_was_drawn(imported, actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    with pytest.raises(CommandError, match="Row 2: P1 v P2 is not a match of this bracket"):
        imported(SHORT + "P1,P2,,6,2")
    assert imported(SHORT + "P3,P1,,5,3\nP1,P4,,8,0\nP2,P3,,2,6")[0].startswith("1,P3")
    assert load_event(tournament.pk).is_complete


def test_results_follow_an_entry_list_into_the_same_event(imported, run, saved):
    run("import_entrants", saved("Fir\nYew\nIñaki"), "--tournament", "test-open")
    assert imported(CLEAN) == TABLE
    event = load_event(Tournament.objects.get().pk)
    assert (len(event.teams), event.is_complete) == (3, True)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Elm,Yew,1,2,2", "Row 2: A round pays 2–0, 1–1 or 0–2, not 2–2"),
        ("Elm,Yew,1,2,2\nElm,Yew,2,0,0\nFir,Ash,,7,4", "(?s)Row 2: .*Row 3: .*Row 4: "),
        ("Elm,Yew,1,two,0", "Row 2: points_a is “two”"),
        ("Elm,Yew,1,1.5,0.5", "Row 2: points_a is “1.5”"),
        ("Elm,Yew,1,2,", "Row 2: points_b is empty"),
        ("Elm,Yew,1,2,0,0,0", "Row 2: This row has more cells"),
        ("Elm,,1,2,0", "Row 2: side_b is empty"),
        ("Elm,ELM,1,2,0", "Row 2: Elm is on both sides"),
        ("Elm,Yew,1,2,0\nElm,Yew,3,2,0", "Row 3: Elm v Yew has no round 2"),
        ("Elm,Yew,1,2,0\nElm,Yew,,6,2", "Row 3: The round is empty"),
        ("\n".join(f"Elm,Yew,{n},2,0" for n in range(1, 6)), "Row 6: The match has ended"),
        ("Elm,Yew,1,2,0\nElm,Yew,1,0,2\nElm,Yew,2,2,0", "Row 3: Row 2 gives the same round"),
        ("", "no results"),
    ],
)
def test_a_bad_row_is_refused_by_number_and_nothing_is_created(imported, rows, cause):
    with pytest.raises(CommandError, match=cause):
        imported(SHORT + rows)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (CLEAN.replace("Heats,A,3", "Heats,B,3"), [], "Row 7: Fir does not belong in this pool"),
        (CLEAN.replace("points_b", "remark"), [], "Columns are missing: points_b"),
        ("Elm\nYew", [], "Columns are missing: points_a, .* The columns are: 1 .“Elm”"),
        (CLEAN, ["--format", "classic"], "needs the board totals"),
        (CLEAN, ["--format", "snooker"], "not a format"),
        (CLEAN, ["--tiebreaks", "height"], "no tie-break called"),
        (TOTALS + "Elm,Yew,1,47,0", [], "totals go in fives"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_file_that_cannot_be_followed_is_refused_with_the_cause(
    imported, content, options, cause
):
    with pytest.raises(CommandError, match=cause):
        imported(content, *options)


def test_standings_of_an_unknown_tournament_are_a_plain_refusal(run):
    with pytest.raises(CommandError, match="no tournament at “nowhere”"):
        run("standings", "nowhere")


def test_an_import_cannot_be_taken_back_from_under_the_next_draw(actor, run, saved):
    event = make_event(actor, 2, stage(), stage("single_elimination"))
    file = saved("side_a,side_b,round,points_a,points_b\nP1,P2,,6,2")
    run("import_results", file, "--tournament", event.slug)
    draw(actor, event)
    with pytest.raises(Conflict, match="Something later rests on that"):
        take_back(actor, event.log.get(action="results-imported"))


def test_a_round_that_its_twenties_make_impossible_comes_in_with_a_warning(imported):
    assert imported(f"{HEADER}\nHeats,A,1,1,Elm,Yew,1,2,0,0,8\n") == ["1,Elm,0,2,0", "2,Yew,0,0,8"]
    assert "Row 2: A score of 2–0 is impossible with twenties of 0 and 8." in imported.said.err


def test_an_event_takes_the_date_that_is_given(imported):
    with pytest.raises(CommandError, match="“3/4/2018” is not a date"):
        imported(CLEAN, "--date", "3/4/2018")
    for day in ("2018-04-03", "2018-03-04"):
        imported(CLEAN, "--date", day)
        assert Tournament.objects.get().date.isoformat() == day
