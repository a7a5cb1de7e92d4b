from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.brackets import seed_order, single_elimination
from scorekeeper.draws.grouping import even_tiers, keep_apart, snake
from tests.draws.promises import every_field, field


def seeded(names):
    """Keep apart teams that are named by pool and place, such as "A1"."""
    ids = keep_apart(range(len(names)), {team: ord(name[0]) for team, name in enumerate(names)})
    return [names[team] for team in ids]


def known_matches(seeds):
    return [
        (seeds[int(match.a.ref) - 1], seeds[int(match.b.ref) - 1])
        for match in single_elimination(len(seeds), third_place=False)
        if match.a.kind == match.b.kind == "seed"
    ]


def top_half(seeds):
    pairs = seed_order(len(seeds))
    return [seeds[seed - 1] for pair in pairs[: len(pairs) // 2] for seed in pair if seed]


@every_field
@pytest.mark.parametrize("deal", [snake, even_tiers])
def test_everyone_is_in_one_pool_and_sizes_are_within_one(deal, size):
    for count in range(1, 9):
        pools = deal(field(size), count)

        assert len(pools) == count
        assert sorted(team for pool in pools for team in pool) == field(size)
        assert max(map(len, pools)) - min(map(len, pools)) <= 1


def test_the_top_sixteen_are_snaked_into_two_pools_of_eight():
    assert snake(range(1, 17), 2) == [[1, 4, 5, 8, 9, 12, 13, 16], [2, 3, 6, 7, 10, 11, 14, 15]]


def test_tiers_are_consecutive_with_the_larger_first():
    assert even_tiers(range(1, 11), 4) == [[1, 2, 3], [4, 5, 6], [7, 8], [9, 10]]


@pytest.mark.parametrize("seconds", [["A2", "B2"], ["B2", "A2"]])
def test_two_pools_of_two_cross_over(seconds):
    assert known_matches(seeded(["A1", "B1", *seconds])) == [("A1", "B2"), ("B1", "A2")]


@pytest.mark.parametrize("seconds", list(permutations(["A2", "B2", "C2"])))
def test_when_three_pools_send_two_each_pool_mates_can_meet_only_in_the_final(seconds):
    seeds = seeded(["A1", "B1", "C1", *seconds])

    assert seeds[:3] == ["A1", "B1", "C1"]
    assert sorted(name[0] for name in top_half(seeds)) == ["A", "B", "C"]


def test_when_four_pools_send_two_each_pool_mates_can_meet_only_in_the_final():
    for seconds in permutations(["A2", "B2", "C2", "D2"]):
        seeds = seeded(["A1", "B1", "C1", "D1", *seconds])

        assert seeds[:4] == ["A1", "B1", "C1", "D1"]
        assert sorted(name[0] for name in top_half(seeds)) == ["A", "B", "C", "D"]


def test_two_with_byes_who_would_meet_at_once_are_parted_too():
    seeds = seeded(["A1", "B1", "B2", "C1", "A2"])

    assert all(a[0] != b[0] for a, b in known_matches(seeds))


@pytest.mark.parametrize(
    "names",
    [
        ["A1", "A2", "A3", "A4", "A5"],
        ["A1", "B1", "C1", "D1"],
        ["A1", "B1", "A2", "B2"],
        [],
        ["A1"],
    ],
)
def test_seeds_are_left_alone_when_nothing_can_be_gained(names):
    assert seeded(names) == names


def test_a_pool_winner_keeps_its_bye_even_if_pool_mates_must_then_meet():
    assert seeded(["A1", "B1", "B2"]) == ["A1", "B1", "B2"]


def assert_parted_if_possible(pools):
    size = len(pools)
    seeds = keep_apart(range(size), dict(enumerate(pools)))

    assert sorted(seeds) == list(range(size))
    openers = [(seeds[a - 1], seeds[b - 1]) for a, b in seed_order(size) if b]
    byes = size - 2 * len(openers)
    safe = {team for team in range(byes) if pools.index(pools[team]) == team}
    assert safe <= set(seeds[:byes])
    # The opening matches can be filled with at most one team a match from each pool.
    movable = Counter(pools[team] for team in range(size) if team not in safe)
    if sum(min(count, len(openers)) for count in movable.values()) >= 2 * len(openers):
        assert all(pools[a] != pools[b] for a, b in openers)


@given(st.lists(st.integers(1, 4), min_size=2, max_size=14))
def test_no_opening_match_is_between_pool_mates_if_that_can_be_helped(pools):
    assert_parted_if_possible(pools)


@every_field
def test_pool_mates_are_parted_in_brackets_of_every_size(size):
    lot = Random(size)
    count = lot.randint(2, 8)
    pools = [pool for _place in range(size) for pool in lot.sample(range(count), count)]

    assert_parted_if_possible(pools[:size])


def test_pool_mates_are_parted_in_every_small_bracket():
    for size in range(2, 7):
        for pools in product(range(3), repeat=size - 1):
            assert_parted_if_possible([0, *pools])
