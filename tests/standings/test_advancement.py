from scorekeeper.standings.advancement import by_pool_rank, ranking, ties_across, without
from scorekeeper.standings.table import Decision, table
from tests.standings.cards import game


def test_a_tie_at_the_cut_waits_for_a_decision():
    results = [game(1, 4, 8, 0), game(2, 3, 4, 4)]
    level = ranking(table([1, 2, 3, 4], results, ["twenties"]))
    decided = ranking(table([1, 2, 3, 4], results, ["twenties"], [Decision((3, 2), "shoot-out")]))

    assert ties_across(level, [2]) == [(2, 3)]
    assert decided == [(1,), (3,), (2,), (4,)]
    assert ties_across(decided, [2]) == []


def test_a_tie_on_one_side_of_every_cut_needs_no_decision():
    assert ties_across([(1, 2), (3, 4, 5)], [0, 2, 5, 9]) == []


def test_a_tie_across_two_cuts_is_listed_once():
    assert ties_across([(1,), (2, 3, 4)], iter([2, 3])) == [(2, 3, 4)]


def test_when_a_qualifier_has_gone_home_the_next_in_rank_moves_up():
    assert without([(1,), (2,), (3,), (4,)], {2})[:2] == [(1,), (3,)]


def test_a_weak_pool_winner_comes_before_a_strong_second_in_unequal_pools():
    pools = [[(11,), (12,), (13,)], [(21,), (22,)]]
    overall = [(11,), (12,), (13,), (21,), (22,)]

    assert by_pool_rank(pools, overall) == [(11,), (21,), (12,), (22,), (13,)]


def test_teams_in_the_same_place_that_are_level_overall_are_level():
    pools = [[(11,), (12,)], [(21,), (22,)]]

    assert by_pool_rank(pools, [(11, 21), (22,), (12,)]) == [(11, 21), (22,), (12,)]


def test_a_group_that_is_level_in_its_pool_stays_one_group_and_fills_its_places():
    pools = [[(11, 12), (13,)], [(21,), (22,), (23,)]]
    overall = [(21,), (12,), (11,), (13,), (22,), (23,)]

    assert by_pool_rank(pools, overall) == [(21,), (11, 12), (22,), (13,), (23,)]
