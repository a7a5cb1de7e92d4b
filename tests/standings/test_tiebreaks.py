import pytest

from scorekeeper.rules.refusals import Invalid
from scorekeeper.standings.table import table
from scorekeeper.standings.tiebreaks import TIEBREAKS, parse_tiebreaks, tiebreak_label
from tests.standings.cards import game, under_way, unplayed, walkover

A, B, C, D = 1, 2, 3, 4


def decided(results, *tiebreaks, teams=(A, B)):
    """What first split the leaders, and their values; None if nothing did."""
    leader = table(teams, results, tiebreaks)[0]
    assert leader.tied or leader.reasons, "the leaders were not level on points"
    return (leader.reasons[0].tiebreak, dict(leader.reasons[0].values)) if leader.reasons else None


def test_the_stage_sets_the_order_of_tiebreaks():
    results = [game(A, B, 5, 3, twenties=(1, 4)), game(A, C, 3, 5), game(B, C, 5, 3)]

    assert decided(results, "twenties", "head-to-head") == ("twenties", {B: 4, A: 1})
    assert decided(results, "head-to-head", "twenties") == ("head-to-head", {A: 5, B: 3})


def test_twenties_are_passed_over_where_they_were_not_recorded():
    results = [game(A, C, 5, 3, twenties=(4, 0)), game(B, D, 5, 3, twenties=(None, None))]

    assert decided(results, "twenties") is None


def test_twenties_are_passed_over_if_one_round_lacks_them():
    partly = game(B, D, 5, 3, twenties=(2, 0))._replace(twenties_complete=False)

    assert decided([game(A, C, 5, 3, twenties=(4, 0)), partly], "twenties") is None


def test_twenties_missing_from_other_teams_or_unplayed_games_do_not_matter():
    results = [game(A, B, 4, 4, (2, 1)), game(C, D, 4, 4, (None, None))]
    results += [unplayed(A, C), unplayed(B, D)]

    assert decided(results, "twenties") == ("twenties", {A: 2, B: 1})


def test_head_to_head_includes_rematches():
    results = [game(A, B, 5, 3), game(B, A, 7, 1), game(A, C, 8, 0), game(B, C, 4, 4)]

    assert decided(results, "head-to-head") == ("head-to-head", {B: 10, A: 6})


def test_head_to_head_is_passed_over_unless_all_have_met():
    results = [game(A, B, 6, 2), game(B, C, 6, 2), game(A, D, 2, 6), game(C, D, 6, 2)]

    assert decided(results, "head-to-head", teams=[A, B, C]) is None


def test_head_to_head_is_passed_over_unless_all_have_met_equally_often():
    results = [game(A, B, 4, 4), game(A, B, 4, 4), game(A, C, 4, 4), game(B, C, 4, 4)]

    assert decided([*results, game(C, D, 4, 4)], "head-to-head", teams=[A, B, C]) is None


def test_head_to_head_waits_for_the_meeting_to_end():
    results = [under_way(A, B, 2, 0, to_come=6), game(A, C, 3, 5), game(B, C, 5, 3)]

    assert decided(results, "head-to-head") is None


def test_difference_is_the_match_score_for_less_against():
    results = [game(A, C, 2, 0, score=(105, 90)), game(D, B, 0, 2, score=(20, 100))]

    assert decided(results, "difference") == ("difference", {B: 80, A: 15})


def test_wins_count_matches_won():
    results = [game(A, C, 5, 3), game(A, D, 5, 3), game(B, C, 4, 4), game(B, D, 6, 2)]

    assert decided(results, "wins") == ("wins", {A: 2, B: 1})


def test_buchholz_adds_the_points_of_opponents_met_and_nothing_for_a_bye():
    results = [game(A, C, 5, 3), walkover(A, None), game(B, C, 5, 3), game(B, D, 8, 0)]
    results += [walkover(D, None), unplayed(A, D), unplayed(B, C)]

    assert decided(results, "buchholz") == ("buchholz", {B: 14, A: 6})


def test_every_tiebreak_and_kind_of_decision_has_its_own_label():
    names = [*TIEBREAKS, "shoot-out", "ruling"]

    assert len({tiebreak_label(name) for name in names}) == len(names)


def test_names_keep_their_order_and_lose_repeats():
    assert parse_tiebreaks([" Wins", "", "twenties", "wins"]) == ("wins", "twenties")


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(Invalid, match=r"coin.*twenties, head-to-head, difference, wins, buchholz"):
        parse_tiebreaks(["twenties", "coin"])
