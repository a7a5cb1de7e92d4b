from fractions import Fraction
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.standings.table import Decision, Reason, table
from scorekeeper.standings.table import ranks as ranks_alone
from scorekeeper.standings.tiebreaks import TIEBREAKS
from tests.standings.cards import both_absent, game, under_way, unplayed, walkover

A, B, C, D = 1, 2, 3, 4
USUAL = ["twenties", "head-to-head"]


def ranks(rows):
    return {row.team: row.rank for row in rows}


def record(row):
    return row.played, row.wins, row.draws, row.losses, row.points


def test_round_points_count_and_not_games_won():
    results = [game(A, B, 5, 3), game(A, C, 5, 3), game(B, C, 8, 0)]

    rows = table([A, B, C], results, USUAL)

    assert [(row.team, row.points, row.wins) for row in rows] == [(B, 11, 1), (A, 10, 2), (C, 3, 0)]
    assert all(row.reasons == () and not row.tied and not row.per_game for row in rows)


def test_round_points_show_at_once_but_a_match_is_played_only_when_it_has_ended():
    rows = table([A, B], [under_way(A, B, 6, 0, to_come=2)], USUAL)

    assert record(rows[0]) == (0, 0, 0, 0, 6)


def test_unplayed_games_count_as_nothing_and_not_as_draws():
    rest = [unplayed(*pair) for pair in [(A, C), (A, D), (B, C), (B, D), (C, D)]]

    rows = table([A, B, C, D], [game(A, B, 5, 3), *rest], USUAL)

    assert list(map(record, rows)) == [(1, 1, 0, 0, 5), (1, 0, 0, 1, 3), (0,) * 5, (0,) * 5]
    assert {row.scheduled for row in rows} == {3}


def test_a_draw_is_a_draw_but_a_match_that_both_missed_is_lost_by_both():
    rows = table([A, B, C, D], [game(A, B, 4, 4), both_absent(C, D)], USUAL)

    assert list(map(record, rows)) == [(1, 0, 1, 0, 4)] * 2 + [(1, 0, 0, 1, 0)] * 2


def test_a_bye_or_a_walkover_is_a_full_win_with_no_twenties_and_no_difference():
    rows = table([A, B, C], [walkover(A, None), walkover(B, C)], USUAL)

    assert list(map(record, rows)) == [(1, 1, 0, 0, 8), (1, 1, 0, 0, 8), (1, 0, 0, 1, 0)]
    assert {(row.twenties, row.difference) for row in rows} == {(0, 0)}


def test_twenties_that_were_never_recorded_are_not_shown_as_zero():
    results = [game(A, B, 8, 0, (None, None)), unplayed(A, C), game(B, C, 6, 2, (3, 0))]

    assert [row.twenties for row in table([A, B, C], results, USUAL)] == [None, 3, 0]


def test_head_to_head_settles_a_circle_of_three_whatever_the_input_order():
    circle = [game(A, B, 6, 2), game(B, C, 5, 3), game(C, A, 5, 3)]
    levellers = [game(A, D, 5, 3), game(B, D, 7, 1), game(C, D, 6, 2)]

    for teams in permutations([A, B, C, D]):
        for results in permutations(circle):
            rows = table(teams, [*results, *levellers], USUAL)

            assert [(row.team, row.points) for row in rows] == [(A, 14), (C, 14), (B, 14), (D, 6)]
            assert rows[2].reasons == (Reason("head-to-head", ((A, 9), (C, 8), (B, 7))),)


def test_those_still_level_after_a_split_start_again_from_the_first_tiebreak():
    results = [game(A, B, 5, 3), game(B, C, 5, 3), game(C, A, 5, 3, twenties=(9, 0))]

    rows = table([B, A, C], results, ["head-to-head", "twenties"])

    assert [row.team for row in rows] == [C, A, B]
    assert rows[1].reasons == (
        Reason("twenties", ((C, 9), (B, 0), (A, 0))),
        Reason("head-to-head", ((A, 5), (B, 3))),
    )


def test_a_tie_that_nothing_breaks_is_shown_as_one_in_the_order_of_entry():
    rows = table([D, C, B, A], [game(A, D, 8, 0), game(B, C, 4, 4)], list(TIEBREAKS))

    places = [(row.team, row.rank, row.tied) for row in rows]
    assert places == [(A, 1, False), (C, 2, True), (B, 2, True), (D, 4, False)]


def test_a_shoot_out_breaks_a_tie_and_the_latest_decision_stands():
    decisions = [Decision((A, B), "ruling"), Decision((B, A), "shoot-out")]

    rows = table([A, B], [game(A, B, 4, 4)], USUAL, decisions)

    assert [(row.team, row.rank, row.tied) for row in rows] == [(B, 1, False), (A, 2, False)]
    assert rows[0].reasons == (Reason("shoot-out", ((B, 1), (A, 2))),)


def test_a_decision_lapses_if_a_correction_ends_the_tie_or_changes_who_is_in_it():
    decisions = [Decision((B, A), "shoot-out")]
    parted = table([A, B], [game(A, B, 4, 4, twenties=(1, 0))], USUAL, decisions)
    widened = table([A, B, C, D], [game(A, B, 4, 4), game(C, D, 4, 4)], USUAL, decisions)

    assert ranks(parted) == {A: 1, B: 2}
    assert set(ranks(widened).values()) == {1}


def test_teams_with_unequal_schedules_are_compared_per_game_across_pools():
    small = [game(A, 10, 6, 2), game(A, 11, 6, 2)]
    large = [game(B, 20, 6, 2), game(B, 21, 6, 2), game(B, 22, 5, 3)]

    rows = table([B, A], small + large, USUAL)

    assert [(row.team, row.points, row.per_game) for row in rows] == [(A, 12, True), (B, 17, True)]


def test_per_game_figures_are_exact_and_divide_by_games_scheduled():
    three = [game(A, 10, 8, 0, (1, 0)), unplayed(A, 11), unplayed(A, 12)]
    six = [game(B, 20, 8, 0, (3, 0)), game(B, 21, 8, 0), *(unplayed(B, n) for n in range(22, 26))]

    rows = table([A, B], three + six, USUAL)

    assert rows[0].reasons == (Reason("twenties", ((B, Fraction(1, 2)), (A, Fraction(1, 3)))),)
    assert ranks(table([A, B], three + six, ["wins", "difference"])) == {A: 1, B: 1}


def test_a_team_with_no_games_yet_comes_last_and_an_empty_pool_has_no_rows():
    assert ranks(table([C, A, B], [game(A, B, 5, 3)], USUAL)) == {A: 1, B: 2, C: 3}
    assert table([], [], USUAL) == []


games = st.builds(
    lambda teams, points, twenties: game(*teams, points, 2 - points, twenties),
    st.lists(st.integers(1, 6), min_size=2, max_size=2, unique=True),
    st.integers(0, 2),
    st.sampled_from([(0, 0), (1, 0), (0, 1), (None, None)]),
)


@given(st.lists(games, max_size=15), st.permutations(list(TIEBREAKS)), st.permutations(range(1, 7)))
def test_ranks_follow_points_per_game_and_never_the_input_order(results, tiebreaks, teams):
    rows = table(teams, results, tiebreaks)

    assert ranks(rows) == ranks(table(range(1, 7), results[::-1], tiebreaks))
    assert ranks(rows) == ranks_alone(teams, results, tiebreaks)
    averages = [Fraction(row.points, row.scheduled or 1) for row in rows]
    assert averages == sorted(averages, reverse=True)
    for row in rows:
        assert row.rank == 1 + sum(other.rank < row.rank for other in rows)
        assert row.tied == (sum(other.rank == row.rank for other in rows) > 1)
