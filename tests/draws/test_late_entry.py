from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.fixed_games import fixed_games
from scorekeeper.draws.late_entry import fit_in
from scorekeeper.draws.round_robin import round_robin
from tests.draws.promises import (
    assert_even_starts,
    assert_playable,
    every_field,
    field,
    games_of,
    last_slot,
)

NEWCOMER = 7


def joined(size, slots_begun, games=None):
    """The whole schedule before and after the newcomer arrives."""
    teams = field(size)
    before = fixed_games(teams, games or size, seed=size)
    begun = [pairing for pairing in before if pairing.slot <= slots_begun]
    return before, begun + fit_in(NEWCOMER, teams, begun, before[len(begun) :], games, seed=1)


@pytest.mark.parametrize("slots_begun", [0, 1])
def test_a_tenth_joining_nine_changes_no_other_pairing_and_adds_no_slot(slots_begun):
    before, after = joined(9, slots_begun)

    assert set(before) < set(after)
    assert (len(after), last_slot(after)) == (45, 9)


def test_an_eleventh_after_the_first_game_makes_a_day_of_eleven_slots_on_five_boards():
    before, after = joined(10, slots_begun=1)

    assert after[:5] == before[:5]
    assert (len(after), last_slot(after)) == (55, 11)
    assert {pairing.table for pairing in after} == set(range(5))


def test_games_that_the_newcomer_missed_are_made_up_at_the_end_and_not_in_the_past():
    before, after = joined(9, slots_begun=3)

    assert set(before) < set(after)
    assert [pairing.slot for pairing in after if NEWCOMER in pairing.teams] == list(range(3, 12))


def test_before_play_an_even_pool_is_simply_drawn_again():
    _before, after = joined(10, slots_begun=0)

    assert after == round_robin([NEWCOMER, *field(10)], seed=1)


@every_field
def test_the_newcomer_meets_everyone_in_a_round_robin(size):
    _before, after = joined(size, slots_begun=1)

    assert len(after) == comb(size + 1, 2)
    assert last_slot(after) == (size if size % 2 else size + 1)
    assert_playable(after)
    assert_even_starts(after)


def test_an_eleventh_at_club_night_gets_four_matches_like_everyone_else():
    _before, after = joined(10, slots_begun=1, games=4)

    assert list(games_of(after).values()) == [4] * 11
    assert last_slot(after) == 5


@pytest.mark.parametrize("games", [4, 5])
@pytest.mark.parametrize("size", range(6, 66))
def test_everyone_still_gets_their_games_but_for_one_in_an_odd_total(size, games):
    _before, after = joined(size, slots_begun=1, games=games)

    short = (size + 1) * games % 2
    assert sorted(games_of(after).values()) == [games - 1] * short + [games] * (size + 1 - short)
    assert_playable(after)
    assert_even_starts(after)


def test_with_nothing_left_to_split_a_few_play_one_game_more():
    _before, after = joined(8, slots_begun=4, games=4)

    assert games_of(after)[NEWCOMER] == 3
    assert sorted(games_of(after).values()) == [3, 4, 4, 4, 4, 4, 5, 5, 5]


def test_a_second_player_gives_a_lone_one_a_game():
    assert [p.teams for p in fit_in(2, [1], [], [], games=None, seed=1)] == [{1, 2}]
    assert [p.teams for p in fit_in(2, [1], [], [], games=3, seed=1)] == [{1, 2}]
    assert fit_in(1, [], [], [], games=None, seed=1) == []


def test_the_newcomer_does_not_meet_a_team_that_has_left():
    *staying, gone = field(6)

    after = fit_in(NEWCOMER, staying, [], round_robin(field(6), seed=1), games=None, seed=1)

    assert {NEWCOMER, gone} not in [pairing.teams for pairing in after]
    assert games_of(after)[NEWCOMER] == 5


@given(st.integers(2, 12), st.none() | st.integers(1, 8), st.randoms(use_true_random=False))
def test_one_newcomer_after_another_fits_a_hall_that_plays_out_of_order(size, games, lot):
    teams = field(size)
    begun, unplayed = [], fixed_games(teams, games or size, seed=1)
    for newcomer in (1, 2, 3):
        begun += [pairing for pairing in unplayed if lot.random() < 0.25]
        left = [pairing for pairing in unplayed if pairing not in begun]
        unplayed = fit_in(newcomer, teams, begun, left, games, seed=newcomer)

        assert_playable(begun + unplayed)
        before, after = games_of(begun + left), games_of(begun + unplayed)
        assert all(0 <= after[team] - before[team] <= 1 for team in teams)
        assert after[newcomer] >= min(len(teams), games - 1 if games else len(teams))
        teams = [*teams, newcomer]
