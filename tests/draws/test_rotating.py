"""The promises of a draw of rotating partners."""

from collections import Counter
from itertools import combinations, groupby, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.draws.rotating import full_night, rotating_partners

seeds = st.integers(0, 10**6)
a_few = settings(max_examples=8, deadline=None, derandomize=True)


def ids(size):
    return [100 + 7 * seed for seed in range(size)]


def by_slot(draw):
    return [[p for m in own for p in m.a + m.b] for _slot, own in groupby(draw, lambda m: m.slot)]


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


def twos(players):
    return [frozenset(two) for two in combinations(players, 2)]


def partnerships(draw):
    return Counter(side for match in draw for side in match.sides)


def oppositions(draw):
    return Counter(frozenset(two) for match in draw for two in product(match.a, match.b))


def assert_keeps_its_promises(players, draw):
    games, partnered, slots = Counter(), Counter(), by_slot(draw)
    for seats in slots:
        assert len(set(seats)) == len(seats)
        games.update(seats)
        assert spread(games, players) <= 1
        partnered.update(map(frozenset, zip(seats[::2], seats[1::2], strict=True)))
        if max(partnered.values()) > 1:
            assert spread(partnered, twos(players)) <= 1
    for earlier, later in pairwise(slots):
        if len(earlier) + len(later) > len(players) + 1:
            assert {*earlier, *later} == set(players)
    starts = Counter(player for match in draw for player in match.a)
    firsts = Counter(match.a[0] for match in draw)
    for player in players:
        assert abs(2 * starts[player] - games[player]) <= 3
        assert abs(2 * firsts[player] - starts[player]) <= 1


@pytest.mark.parametrize("size", [4, 5, 8, 9, 12, 13, 16, 17, 20, 21])
@pytest.mark.parametrize("seed", range(3))
def test_a_full_night_has_each_partner_once_and_each_opponent_twice(size, seed):
    draw = rotating_partners(ids(size), seed)

    assert partnerships(draw) == dict.fromkeys(twos(ids(size)), 1)
    assert oppositions(draw) == dict.fromkeys(twos(ids(size)), 2)
    assert_keeps_its_promises(ids(size), draw)


@pytest.mark.parametrize("size", [6, 7, 10, 11, 14, 15, 25, 62, 63, 64])
def test_at_any_other_size_all_partner_all_and_nobody_sits_out_twice_running(size):
    draw = rotating_partners(ids(size), seed=size)

    assert len(draw) == full_night(size)
    assert partnerships(draw).keys() == set(twos(ids(size)))
    assert all(len({*a, *b}) == size for a, b in pairwise(by_slot(draw)))
    assert spread(oppositions(draw), twos(ids(size))) <= (4 if size < 30 else 6)
    assert_keeps_its_promises(ids(size), draw)


@pytest.mark.parametrize("size", [6, 7, 10, 11])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_small_field_everyone_opposes_everyone_from_once_to_three_times(size, seed):
    opposed = oppositions(rotating_partners(ids(size), seed))

    assert {opposed[two] for two in twos(ids(size))} <= {1, 2, 3}


@settings(a_few, max_examples=30)
@given(
    st.integers(4, 14) | st.integers(4, 64),
    st.none() | st.integers(1, 20),
    st.none() | st.integers(1, 6),
    st.booleans(),
    seeds,
)
def test_any_night_keeps_the_promises(size, slots, boards, strong_with_weak, seed):
    draw = rotating_partners(
        ids(size), seed, slots=slots, boards=boards, strong_with_weak=strong_with_weak
    )

    width = min(size // 4, boards or size)
    assert len(draw) == (slots * width if slots else full_night(size))
    assert len({(match.slot, match.table) for match in draw}) == len(draw)
    assert max(match.table for match in draw) < width
    assert_keeps_its_promises(ids(size), draw)


@pytest.mark.parametrize(("size", "slots"), [(8, 3), (16, 5), (64, 8)])
def test_a_short_night_repeats_no_opponent(size, slots):
    assert set(oppositions(rotating_partners(ids(size), 1, slots=slots)).values()) == {1}


@pytest.mark.parametrize(("size", "slots"), [(8, 4), (12, 5), (64, 10)])
def test_the_strong_are_paired_with_the_weak(size, slots):
    draw = rotating_partners(range(size), 1, slots=slots, strong_with_weak=True)

    assert {sum(side) for m in draw if m.slot == 1 for side in m.sides} == {size - 1}
    assert all(min(side) < size / 2 <= max(side) for side in partnerships(draw))


@a_few
@given(st.integers(5, 16), st.integers(1, 3), seeds)
def test_after_somebody_leaves_the_rest_stay_even(size, played, seed):
    begun = [match for match in rotating_partners(ids(size), seed) if match.slot <= played]
    staying = ids(size)[1:]
    rest = rotating_partners(staying, seed, begun=begun)

    assert rest[0].slot == played + 1
    assert {player for seats in by_slot(rest) for player in seats} <= set(staying)
    assert spread(Counter(p for seats in by_slot(begun + rest) for p in seats), staying) <= 1
    partnered = partnerships(begun + rest)
    assert sum(partnered.values()) - len(partnered) <= 2
    assert sum(two not in partnered for two in twos(staying)) <= 1


@a_few
@given(st.integers(8, 16), st.integers(1, 3), seeds)
def test_a_latecomer_plays_until_level_and_no_partner_repeats(size, played, seed):
    begun = [m for m in rotating_partners(ids(size), seed, slots=6) if m.slot <= played]
    rest = rotating_partners([*ids(size), 1], seed, slots=6, begun=begun)

    games = Counter(player for seats in by_slot(begun) for player in seats)
    for seats in by_slot(rest):
        assert 1 in seats or games[1] >= max(games[player] for player in seats)
        games.update(seats)
    assert rest[-1].slot == 6
    assert spread(games, ids(size)) <= 1
    assert set(partnerships(begun + rest).values()) == {1}


@pytest.mark.parametrize(
    ("size", "change", "played"),
    [(4, 1, 2), (5, 1, 2), (5, 1, 4), (5, -1, 2), (6, 1, 2), (7, 1, 6), (9, 1, 3), (10, -1, 4)],
)
@pytest.mark.parametrize("seed", range(3))
def test_after_somebody_comes_or_goes_a_repeat_waits_for_the_last_slot(size, change, played, seed):
    begun = [match for match in rotating_partners(ids(size), seed) if match.slot <= played]
    rest = rotating_partners(ids(size + change), seed, begun=begun)

    earlier = begun + [match for match in rest if match.slot < rest[-1].slot]
    assert set(partnerships(earlier).values()) == {1}
    games = Counter(player for seats in by_slot(begun) for player in seats)
    for seats in by_slot(rest):
        resting = set(ids(size + change)) - set(seats)
        assert all(games[x] <= games[y] for x in seats for y in resting)
        games.update(seats)


def test_leaving_during_the_last_slot_starts_no_second_night():
    assert rotating_partners(ids(8)[1:], 1, begun=rotating_partners(ids(8), 1)) == []


def test_the_seed_alone_decides_the_draw():
    assert rotating_partners(ids(8), 5) == rotating_partners(ids(8), 5)
    assert rotating_partners(ids(8), 5) != rotating_partners(ids(8), 6)


def test_three_cannot_play():
    assert rotating_partners(ids(3), 1) == []
