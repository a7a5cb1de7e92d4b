from math import ceil

import pytest

from scorekeeper.draws.fixed_games import fixed_games
from scorekeeper.draws.round_robin import round_robin
from tests.draws.promises import (
    assert_even_starts,
    assert_playable,
    every_field,
    field,
    games_of,
    last_slot,
)


@every_field
def test_all_get_their_games_in_the_fewest_slots_with_even_starts(size):
    for games in {1, 2, 3, 4, 5, 10, size - 3, size - 2, size - 1} & set(range(1, size)):
        draw = fixed_games(field(size), games, seed=games)

        short = size * games % 2
        played = games_of(draw)
        counts = sorted(played[team] for team in field(size))
        assert counts == [games - 1] * short + [games] * (size - short)
        assert last_slot(draw) == ceil(len(draw) / (size // 2))
        assert max(pairing.table for pairing in draw) < size // 2
        assert_playable(draw)
        assert_even_starts(draw)


def test_of_eleven_players_with_five_games_each_one_plays_four():
    assert sorted(games_of(fixed_games(field(11), 5, seed=1)).values()) == [4] + [5] * 10


@pytest.mark.parametrize("games", [5, 6, 99])
def test_enough_games_make_a_round_robin(games):
    assert fixed_games(field(6), games, seed=3) == round_robin(field(6), seed=3)


def test_the_seed_repeats_a_draw():
    assert fixed_games(field(9), 4, seed=1) == fixed_games(field(9), 4, seed=1)
    assert fixed_games(field(9), 4, seed=1) != fixed_games(field(9), 4, seed=2)
