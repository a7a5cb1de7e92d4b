from itertools import combinations, pairwise

import pytest

from scorekeeper.draws.round_robin import round_robin
from tests.draws.promises import assert_even_starts, assert_playable, every_field, field, last_slot


@every_field
def test_everyone_meets_once_in_the_fewest_slots_with_even_starts(size):
    draw = round_robin(field(size), seed=size)

    assert {pairing.teams for pairing in draw} == set(map(frozenset, combinations(field(size), 2)))
    assert last_slot(draw) == (size if size % 2 else size - 1)
    assert {pairing.table for pairing in draw} == set(range(size // 2))
    assert_playable(draw)
    assert_even_starts(draw)


@pytest.mark.parametrize("size", [4, 9, 10, 11, 64, 65])
def test_nobody_moves_more_than_one_table_between_games(size):
    draw = round_robin(field(size), seed=1)

    for team in field(size):
        tables = [pairing.table for pairing in draw if team in pairing.teams]
        assert all(abs(here - there) <= 1 for here, there in pairwise(tables))


def test_eleven_players_need_five_boards_and_eleven_slots():
    draw = round_robin(field(11), seed=1)

    assert (len({pairing.table for pairing in draw}), last_slot(draw)) == (5, 11)


def test_the_seed_repeats_a_draw():
    assert round_robin(field(8), seed=1) == round_robin(field(8), seed=1)
    assert round_robin(field(8), seed=1) != round_robin(field(8), seed=2)


@pytest.mark.parametrize("size", [0, 1])
def test_fewer_than_two_teams_have_nothing_to_play(size):
    assert round_robin(field(size), seed=1) == []
