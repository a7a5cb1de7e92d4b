"""Each kind of score sheet that people keep, in other words than the sample files'."""

import re

import pytest

from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.rules.refusals import Refusal
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.entrants.written_names import entrants_named
from scorekeeper.services.events.tournaments import create_tournament

pytestmark = pytest.mark.django_db


def games(text, roles=(), tournament=None):
    """As (side, points, points, side), and then the twenties if there are any."""
    layout, notes = lay_out_results(Source(text), roles)
    results = read_results(layout, tournament)
    games.told = "\n".join([*notes, *results.notes])
    return [
        (
            match.names.a,
            *(e.points for e in round.entries),
            match.names.b,
            *filter(None, round.twenties),
        )
        for match in results.stages[0].pools[0].matches
        for _row, round, _game in match.rounds
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Home,Result,Away\nElm,6 – 2,Yew\nFir,3:5,Oak",
        "Player 1,Player 2,Winner,Score\nElm,Yew,Elm,6-2\nFir,Oak,Oak,5-3",
        "Player,Score,Player,Score\nElm,6,Yew,2\nFir,3,Oak,5",
        "Player 1,Player 1 score,Player 2,Player 2 score,Winner\nElm,6,Yew,2,Elm\nFir,3,Oak,5,Oak",
        "Player,Team,Opponent,For,Against\nElm,N,Yew,6,2\nFir,S,Oak,3,5",
        "Player,Opponent,For,Against\nElm,Yew,6,2\nFir,Oak,3,5\nYew,Elm,2,6\nOak,Fir,5,3",
        "Round,Table,Name,Points\n1,1,Elm,6\n1,1,Yew,2\n1,2,Fir,3\n1,2,Oak,5",
        "Runde;Tisch;Spieler A;Spieler B;Ergebnis\n1;1;Elm;Yew;6:2\n2;1;Fir;Oak;3:5",
        "Joueur 1;Joueur 2;Points J1;Points J2\nElm;Yew;6;2\nFir;Oak;3;5",
        "1. játékos;2. játékos;Eredmény\nElm;Yew;6-2\nFir;Oak;3-5",
        "Jokalaria;Puntuak;Aurkaria;Puntuak\nElm;6;Yew;2\nFir;3;Oak;5",
        "Team 1,Team 2,Score 1,Score 2,Home,Away,Tour\nElm,Yew,6,2,N,S,X\nFir,Oak,3,5,S,N,X",
        "Rnd,Name,Opp,Pts\n1,Elm,Yew,6\n1,Fir,Oak,3\n1,Oak,Fir,5\n1,Yew,Elm,2\n2,Elm,Bye,8",
        "Player A,Player B,Winner,Score\nElm,Yew,A,6-2\nFir,Oak,B,5-3",
        "Player 1,Name,Player 2,Name,Score\n1,Elm,2,Yew,6-2\n3,Fir,4,Oak,3-5",
        "side_a,side_b,points_a,points_b,Players A,Players B\nElm,Yew,6,2,P,Q\nFir,Oak,3,5,R,S",
        "Team A,Team B,Pts A,Pts B,Home score,Away score\nElm,Yew,6,2,50,5\nFir,Oak,3,5,5,50",
        "R1 Elm 6-2 Yew\nRound 2 Table 3 Fir 3-5 Oak",
        "Table 1 - Elm 6-2 Yew\nFinal: Fir v Oak 3-5",
        "Elm (5) 6-2 Yew (3)\nSemi-final - Fir 3-5 Oak (20s 1-4)",
        "Elm (6) Yew (2)\nFir v Oak (3-5)",
        "Elm,6,Yew,2\nFir,3,Oak,5",
        "1\tElm\tv\tYew\t6-2\n2\tFir\tv\tOak\t3-5",
        "Thursday, week 3\n1. Elm 6 - 2 Yew\n2. Fir 3–5 Oak\nWell played!",
        "Elm beat Yew 6-2\nFir vs. Oak: 3-5",
        "Elm 6, Yew 2\nFir 3, Oak 5",
        "Elm 6-2 Yew (Board 1)\nFir 3-5 Oak (R1)",
        "Elm 6-2 Yew (Final)\nFir 3-5 Oak (close game)",
        "Elm 6-2 Yew,Board 1\nFir 3-5 Oak, Round 1, Board 2",
        "Elm 6-2 Yew - Board 1\nFir 3-5 Oak Board 2",
        "Elm - Yew 6-2 Board 1\nFir v Oak 3-5 R1",
        "Elm - Yew,6-2,Board 1\nBoard 2,Fir v Oak,3-5",
        "Player B,Player A,Score,Winner\nElm,Yew,6-2,B\nFir,Oak,5-3,A",
        "Elm 6 Yew 2\nFir 3 - Oak 5",
        "Results\nBoard 1: Elm 6-2 Yew\nBoard 2: Fir 3-5 Oak",
        "Player 1,Player 2,Score\nElm,Yew,6-2\nFir,Oak,3-5\nFreilos,Ash,\nElm,TBD,",
    ],
)
def test_a_sheet_gives_the_same_games_however_it_is_kept(text):
    assert games(text) == [("Elm", 6, 2, "Yew"), ("Fir", 3, 5, "Oak")]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,Score,Player 1,Player 2,Score\nElm,Yew,6,Fir,Oak,2",
        "Player 1,Player 2,Partner 1,Partner 2,Score\nElm,Fir,Yew,Oak,6-2",
        "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Pts\nElm,Yew,Fir,Oak,6-2",
        "Winner 1,Winner 2,Loser 1,Loser 2,Winner score,Loser score\nElm,Yew,Fir,Oak,6,2",
        "Player,Partner,Opponent,Opponent's partner,Score\nElm,Yew,Fir,Oak,6-2",
        "A1,A2,B1,B2,A,B\nElm,Yew,Fir,Oak,6,2",
        "Home 1,Away 1,Home 2,Away 2,Score\nElm,Fir,Yew,Oak,6-2",
        "Player A1,Player B1,Player A2,Player B2,Score\nElm,Fir,Yew,Oak,6-2",
        "Player,Partner,Opponent 1,Opponent 2,Score\nElm,Yew,Fir,Oak,6-2\nElm,Yew,TBD,TBD,",
        "Player 1,Player 2,Player 3,Player 4,Winner,Score\nElm,Yew,Fir,Oak,Yew & Elm,6-2",
        "Elm / Yew 6-2 Fir / Oak",
        "Elm,Yew,6-2,Fir,Oak",
    ],
)
def test_partners_are_one_side(text):
    assert games(text) == [("Elm / Yew", 6, 2, "Fir / Oak")]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Player,Opponent,Points,20s\n1,Elm,Yew,6,5\n1,Yew,Elm,2,3",
        "Player,Pts,20s,Player,Pts,20s\nElm,6,5,Yew,2,3",
        "Player 1,Player 2,Score,Twenties\nElm,Yew,6-2,5-3",
    ],
)
def test_twenties_stay_with_their_side(text):
    assert games(text) == [("Elm", 6, 2, "Yew", 5, 3)]


DRAW, RETURN, WIN = ("Elm", 4, 4, "Yew"), ("Yew", 4, 4, "Elm"), ("Fir", 6, 2, "Oak")
PLAIN = "side_a,side_b,points_a,points_b"


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Player,Opponent,Score\nElm,Yew,4-4\nYew,Elm,4-4", [DRAW], "counts once"),
        ("Date,Player,Opp,Score\n1/3,Elm,Yew,4-4\n8/3,Yew,Elm,4-4", [DRAW, RETURN], "rematch"),
        (
            "Player,Opponent,Score\nElm,Yew,4-4\nYew,Elm,4-4\nFir,Oak,6-2\nElm,Oak,4-4",
            [DRAW, RETURN, WIN, ("Elm", 4, 4, "Oak")],
            "rematch",
        ),
        (f"{PLAIN},winner\nFir,Oak,6,2,Oak", [WIN], "The winner has the lower score"),
        (f"{PLAIN}\nNa,Oak,0,8", [("Na", 0, 8, "Oak")], "“Na” was read as a name"),
        (f"{PLAIN}\nBye,Oak,2,6", [("Bye", 2, 6, "Oak")], "“Bye” was read as a name"),
        (f"{PLAIN}\nFir,Oak,6,2\nElm,Bye,5,3", [WIN], "“Bye” was read as a bye"),
        ("Fir,Na,6,Elm,Yew,2", [("Fir / Na", 6, 2, "Elm / Yew")], "“Na” was read as a name"),
    ],
)
def test_what_could_be_read_two_ways_is_a_warning(text, expected, warning):
    assert games(text) == expected
    assert warning in games.told


def test_an_entrant_is_somebody_whatever_their_name(actor):
    event = create_tournament(actor, name="Night")
    add_entrants(actor, event, entrants_named(event, ["NA", "Vrij"]))
    assert games(f"{PLAIN}\nNA,Vrij,8,0", tournament=event) == [("NA", 8, 0, "Vrij")]
    assert "read as a" not in games.told.replace("read as a whole game", "")


def test_and_parts_a_side_only_if_those_two_are_entered(actor):
    event = create_tournament(actor, name="Pairs", team_size=2)
    pair, team = entrants_named(event, ["Elm Lark / Yew Wren", "Odd Pegs and Old Discs"])
    assert [person.name for person in team.people] == ["Odd Pegs and Old Discs"]
    add_entrants(actor, event, [pair, team])
    assert games("Yew Wren and Elm Lark 6-2 Odd Pegs and Old Discs", tournament=event) == [
        ("Elm Lark / Yew Wren", 6, 2, "Odd Pegs and Old Discs")
    ]


def test_a_namesakes_number_stays_in_a_line():
    assert games("Elm (2) 6-2 Team 1") == [("Elm (2)", 6, 2, "Team 1")]


def test_what_is_not_read_is_named():
    games("Spring Open\nPlayer 1,Player 2,Score,Referee\nElm,Yew,6-2,Ash,late\nLunch")
    assert all(f"“{text}”" in games.told for text in ("Spring Open", "Referee", "late", "Lunch"))


def test_a_header_that_is_not_understood_is_asked_about_and_is_no_bad_row():
    text = "Koti,Vieras,Pisteet,Pisteet\nElm,Yew,6,2"
    with pytest.raises(Refusal, match=r"missing: points_a, .* are: “Koti”, “Vieras”, “Pisteet”"):
        games(text)
    assert games(text, ["side_a", "side_b", "points_a", "points_b"]) == [("Elm", 6, 2, "Yew")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player 1,Player 2,Score\nElm,Yew,06-Feb", "Row 2: “06-Feb” is not a score"),
        ("Player 1,Player 2,Score 1,Remark\nElm,Yew,6,2", "missing: points_b"),
        ("Name,Points,20s\nElm,6,1\nYew,2,1", "missing: points_b, side_b"),
        ("Winner,Loser,Score\nElm,Yew,2-6", "Row 2: The winner has the lower score"),
        ("Game,Name,Points\n1,Elm,6\n1,Yew,2\n2,Fir,4", "Row 4: No one other row"),
        ("Player 1,Player 2,Winner,Winner score,Loser score\nElm,Yew,Yew,6,2", "missing: points_a"),
        ("Player 1,Player 2,Player 3,Score 1,Score 2\nElm,Yew,Fir,6,2", "missing: side_a"),
        ("Player 1,Player 2,Winner,Score\nElm Lark,Yew Wren,Yew,6-2", "“Yew” is neither side"),
        ("Player 1,Player 2,Winner,Score\nBob,Yew,B,6-2", "“B” is neither side"),
        ("Player 1,Player 2,Winner,Score\nElm,Yew,Elm,2-6", "The winner has the lower score"),
        ("Elm beat Yew 2-6", "Row 1: The winner has the lower score"),
        ("Player 1,Player 2,Score\nElm,TBD,6-2", "Row 2: “TBD” is nobody"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        games(text)


@pytest.mark.parametrize(
    "text",
    [
        "Away,Score,Home,Score\nElm,6,Yew,2",
        "Opponent,Score,Player,Score\nElm,6,Yew,2",
        "Loser,Score,Winner,Score\nYew,2,Elm,6",
        "Gast;Heim;Ergebnis\nElm;Yew;6:2",
        "Elm wins 6-2 against Yew",
        "Yew (retired) 2-6 Elm",
        "Elm gana 6-2 a Yew",
        "Elm 6-2 over Yew",
        "Elm 6-2 Yew (board 1)",
        "Elm wint 6-2 van Yew",
    ],
)
def test_figures_go_with_their_names_whichever_side_is_written_first(text):
    assert games(text) in ([("Elm", 6, 2, "Yew")], [("Yew", 2, 6, "Elm")])


@pytest.mark.parametrize(
    "line",
    [
        "Elm lost 6-2 Yew",
        "Elm v Yew 6-2 to Yew",
        "Elm, Yew, 6-2, Elm",
        "Elm 8-0 Yew w/o",
        "Elm won 6-2 van Dijk",
        "Elm - Yew 2-6 Yew",
        "Elm beat Yew 6-2 Thursday",
        "Elm v Yew 6-2 Ash v Box",
    ],
)
def test_words_that_may_turn_a_score_round_are_not_taken_into_a_name(line):
    assert games(f"Fir 5-3 Oak\n{line}") == [("Fir", 5, 3, "Oak")]
    assert f"“{line}” holds no result" in games.told


@pytest.mark.parametrize(
    "name",
    ["Elm Lark (jr)", "Jan (de Jong)", "Jean d'Arc", "Ali al-Rashid", "Team B2", "Lark, Elm"],
)
def test_what_belongs_to_a_name_stays_in_a_line(name):
    assert games(f"{name} 5-3 Yew\nFir 6-2 {name}") == [(name, 5, 3, "Yew"), ("Fir", 6, 2, name)]


@pytest.mark.parametrize(
    ("row", "roles"),
    [
        ("Elm,Yew,6-2,Board 1", "side_a,side_b,points"),
        ("Elm, Yew, 6-2, Board 1", "side_a,side_b,points"),
        ("A,Elm,6-2,Yew", "pool,side_a,points,side_b"),
    ],
)
def test_cells_are_not_run_together_into_a_name(row, roles):
    with pytest.raises(Refusal, match=r"Columns are missing.* 3 \(“6-2”\)"):
        games(row)
    assert games(row, roles.split(",")) == [("Elm", 6, 2, "Yew")]


def test_given_columns_are_the_files_own_though_its_rows_could_be_lines():
    assert games("Board 1,Elm,6-2,Yew", ["", "side_a", "points", "side_b"]) == [
        ("Elm", 6, 2, "Yew")
    ]


def test_the_columns_that_lines_were_split_into_can_be_given():
    assert games("Elm v Yew,6-2", ["side_b", "points", "side_a"]) == [("Yew", 6, 2, "Elm")]


def test_a_winners_letter_goes_by_the_headings():
    text = "side_b,side_a,points_b,points_a,twenties,winner\nElm,Yew,6,2,5-3,b"
    assert games(text) == [("Elm", 6, 2, "Yew", 5, 3)]
    assert "lower score" not in games.told


def test_twenties_in_one_cell_go_with_the_names_as_they_are_written():
    text = "Away,Home,Away score,Home score,20s\nElm,Yew,6,2,9-1"
    assert games(text) == [("Elm", 6, 2, "Yew", 9, 1)]


def test_a_game_counts_once_where_no_two_players_number_it_alike():
    rows = "Elm,1,Yew,6,2 Elm,2,Fir,5,3 Yew,1,Fir,4,4 Yew,2,Elm,2,6 Fir,1,Elm,3,5 Fir,2,Yew,4,4"
    assert (
        len(games("\n".join(["Player,Game,Opponent,Points,Opponent points", *rows.split()]))) == 3
    )


@pytest.mark.parametrize("number", ["Game", "Round", "Match"])
def test_a_game_counts_once_where_its_players_number_it_differently(number):
    rows = "Elm,1,Yew,6,2 Elm,2,Fir,5,3 Yew,1,Elm,2,6 Yew,2,Fir,4,4 Fir,1,Elm,3,5 Fir,2,Yew,4,4"
    text = "\n".join([f"Player,{number},Opponent,Points,Opponent points", *rows.split()])
    assert games(text) == [("Elm", 6, 2, "Yew"), ("Elm", 5, 3, "Fir"), ("Yew", 4, 4, "Fir")]
    assert "of its own" not in games.told


def test_rows_that_disagree_among_mirrored_ones_are_named():
    rows = "Elm,Yew,6,2 Elm,Fir,5,3 Yew,Elm,3,5 Yew,Fir,4,4 Fir,Elm,3,5 Fir,Yew,4,4"
    assert len(games("\n".join(["Player,Opponent,Points,Opponent points", *rows.split()]))) == 4
    assert re.findall(r"Row (\d): The opponent has no row", games.told) == ["2", "4"]


@pytest.mark.parametrize("legs", [("", "", ""), ("6-2", "1-7", "4-4")])
def test_return_legs_are_not_taken_for_the_opponents_rows(legs):
    rows = "1,Elm,Yew,6-2 2,Elm,Fir,5-3 3,Yew,Fir,4-4 4,Yew,Elm,{} 5,Fir,Elm,{} 6,Fir,Yew,{}"
    text = "\n".join(["Round,Player,Opponent,Score", *rows.format(*legs).split()])
    assert len(read_results(lay_out_results(Source(text))[0], None).stages[0].pools[0].matches) == 6


@pytest.mark.parametrize("row", ["BYE,Fir,8-0", "BYE,Fir,0-8", "Fir,BYE,8-0", "Fir,BYE,0-8"])
def test_a_byes_score_in_one_cell_is_the_players(row):
    layout, _notes = lay_out_results(Source(f"Player 1,Player 2,Score\nElm,Yew,6-2\n{row}"))
    bye = read_results(layout, None).stages[0].pools[0].matches[-1]
    assert (bye.names.a, bye.declared) == ("Fir", "bye")


def test_a_pairs_two_rows_are_one_game_whichever_partner_is_written_first():
    text = "Team,Opponent,For,Against\nElm / Yew,Fir / Oak,6,2\nOak & Fir,Yew / Elm,2,6"
    assert games(text) == [("Elm / Yew", 6, 2, "Fir / Oak")]


def test_a_remark_with_a_capital_in_it_is_no_part_of_a_name():
    assert games("Elm Lark 6-2 Yew Wren (played on Tuesday)") == [("Elm Lark", 6, 2, "Yew Wren")]
