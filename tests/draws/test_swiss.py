from collections import Counter
from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.round_robin import round_robin
from scorekeeper.draws.starts import start_surplus
from scorekeeper.draws.swiss import NEAREST, swiss_slot
from tests.draws.promises import assert_playable, every_field, field, games_of


def history_of(*meetings):
    return [Pairing(slot, a, b, 0) for slot, (a, b) in enumerate(meetings, start=1)]


def pairs(drawn):
    return [sorted(pairing.teams) for pairing in drawn.pairings]


def every_way_to_pair(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_way_to_pair([team for team in teams[1:] if team != other]):
            yield [(teams[0], other), *rest]


def test_the_first_slot_sets_the_top_half_against_the_bottom_half_and_shares_the_starts():
    drawn = swiss_slot(1, range(1, 9), {}, [], {}, seed=1)

    assert pairs(drawn) == [[1, 5], [2, 6], [3, 7], [4, 8]]
    assert sum(pairing.a <= 4 for pairing in drawn.pairings) == 2
    assert drawn.bye is None


def test_the_bye_goes_to_the_lowest_team_among_those_with_the_fewest_byes():
    assert swiss_slot(3, [1, 2, 3, 4, 5], {}, [], {5: 1, 4: 1}, seed=1).bye == 3
    assert swiss_slot(5, [1, 2, 3], {}, [], {1: 1, 2: 1, 3: 2}, seed=1).bye == 2


def test_a_rematch_is_avoided_even_at_the_cost_of_unequal_scores():
    drawn = swiss_slot(2, [1, 2, 3, 4], {1: 90, 2: 80, 3: 1}, history_of((1, 2)), {}, seed=1)

    assert drawn.rematches == []
    assert pairs(drawn) == [[1, 3], [2, 4]]


def test_when_no_pairing_without_a_rematch_is_left_it_says_so_and_offers_the_fewest():
    history = history_of(*((a, b) for a in (1, 2, 3) for b in (4, 5, 6)))

    drawn = swiss_slot(4, range(1, 7), {}, history, {}, seed=1)

    assert len(drawn.pairings) == 3
    assert len(drawn.rematches) == 1
    assert drawn.rematches[0] in drawn.pairings


def test_a_second_meeting_is_preferred_to_a_third():
    history = history_of(*combinations([1, 2, 3, 4], 2), (1, 2), (1, 3))

    assert pairs(swiss_slot(6, [1, 2, 3, 4], {}, history, {}, seed=1)) == [[1, 4], [2, 3]]


def test_the_only_draw_without_a_rematch_is_found_however_far_apart_the_teams_are():
    size = 2 * NEAREST + 10
    draw = round_robin(field(size), seed=1)
    history, last = draw[: -size // 2], draw[-size // 2 :]

    drawn = swiss_slot(size - 1, field(size), {}, history, {}, seed=1)

    assert {pairing.teams for pairing in drawn.pairings} == {pairing.teams for pairing in last}


def test_teams_that_have_left_and_fields_too_small_to_pair_do_no_harm():
    history = history_of((1, 2), (3, 4))

    assert pairs(swiss_slot(2, [1, 3], {}, history, {}, seed=1)) == [[1, 3]]
    assert swiss_slot(2, [1], {}, history, {}, seed=1) == ([], 1, [])
    assert swiss_slot(2, [], {}, history, {}, seed=1) == ([], None, [])


@given(
    st.sets(st.sampled_from(list(combinations(range(8), 2))), min_size=1),
    st.lists(st.integers(0, 40), min_size=8, max_size=8),
)
def test_no_other_draw_has_fewer_rematches_or_closer_scores(met, scores):
    def faults(draw):
        return sum(pair in met for pair in draw), sum((scores[a] - scores[b]) ** 2 for a, b in draw)

    scores.sort(reverse=True)
    drawn = swiss_slot(9, range(8), dict(enumerate(scores)), history_of(*met), {}, seed=1)

    best = min(map(faults, every_way_to_pair(list(range(8)))))
    assert faults(list(map(tuple, pairs(drawn)))) == best
    assert len(drawn.rematches) == best[0]


@every_field
def test_a_whole_event_has_no_rematch_no_second_bye_and_fair_starts(size):
    lot, points, byes, history = Random(size), Counter(), Counter(), []
    for slot in range(1, min(6, size // 2) + 1):
        ranked = sorted(field(size), key=lambda team: -points[team])
        drawn = swiss_slot(slot, ranked, points, history, byes, seed=size)

        assert sorted([*games_of(drawn.pairings), *filter(None, [drawn.bye])]) == field(size)
        surplus = start_surplus(history)
        assert all(surplus[pairing.a] <= surplus[pairing.b] for pairing in drawn.pairings)
        history += drawn.pairings
        for pairing in drawn.pairings:
            won = lot.randint(0, 8)
            points.update({pairing.a: won, pairing.b: 8 - won})
        if drawn.bye:
            byes[drawn.bye] += 1
            points[drawn.bye] += 8

    assert_playable(history)
    assert set(byes.values()) <= {1}


def test_another_team_takes_the_bye_where_that_avoids_a_rematch():
    drawn = swiss_slot(2, [1, 2, 3], {}, history_of((1, 2)), {}, seed=1)

    assert (drawn.bye, pairs(drawn), drawn.rematches) == (2, [[1, 3]], [])


@given(
    st.sets(st.sampled_from(list(combinations(range(7), 2))), min_size=8),
    st.lists(st.integers(0, 2), min_size=7, max_size=7),
)
def test_no_other_bye_gives_fewer_rematches_or_is_more_due(met, byes):
    def faults(bye):
        draws = every_way_to_pair([team for team in range(7) if team != bye])
        return min(sum(pair in met for pair in draw) for draw in draws), byes[bye], -bye

    drawn = swiss_slot(9, range(7), {}, history_of(*met), dict(enumerate(byes)), seed=1)

    assert (len(drawn.rematches), byes[drawn.bye], -drawn.bye) == min(map(faults, range(7)))
