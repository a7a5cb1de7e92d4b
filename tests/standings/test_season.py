from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.refusals import Invalid
from scorekeeper.standings.scales import Finish, parse_scale
from scorekeeper.standings.season import Counting, Score, season_table


def scores(scale, *finishes):
    return parse_scale(scale).scores([Finish(*each) for each in finishes])


def test_the_tour_scale_is_the_rule_sheets():
    expected = [50, 47, 45, 43, *(max(46 - place, 20) for place in range(5, 61))]
    assert scores("tour", *((place,) for place in range(1, 61))) == expected


def test_the_tier_bonus_comes_after_the_floor_and_is_shared_with_a_place():
    assert scores("tour", (1, "A"), (2, "A"), (30, "B"), (31, "B"), (32, "B")) == [
        50,
        47,
        22,
        21,
        20,
    ]
    assert scores("tour", (30, "B"), (30, "B"), (32, "B"), (33, "")) == [22, 22, 20, 20]
    assert scores("tour", (30, "Silver"), (1, "Gold"), (31, "Silver")) == [22, 50, 21]


def test_a_list_has_no_bonus_and_its_last_number_holds():
    assert scores("10, 7.5, 4", (1, "A"), (2, "B"), (9, "B")) == [10, Fraction(15, 2), 4]


@pytest.mark.parametrize(
    ("scale", "cause"),
    [
        ("", "A scale is"),
        ("toor", "“toor” is not a score"),
        ("10,-1", "“-1” is not a score"),
        ("1e9", "“1e9” is not a score"),
        ("10,7,5,6", "Place 4 would score more than place 3"),
        ("1," * 201, "at most 200"),
    ],
)
def test_a_bad_scale_is_refused_with_its_cause(scale, cause):
    with pytest.raises(Invalid, match=cause):
        parse_scale(scale)


a_score = st.tuples(st.integers(0, 50), st.sampled_from([Fraction(1, 2), Fraction(1), Fraction(2)]))


@given(st.lists(st.lists(a_score, min_size=1, max_size=6), max_size=6), st.integers(1, 4))
def test_a_total_is_the_most_that_so_many_scores_can_make_and_ranks_follow_it(players, best):
    table = season_table(
        {
            player: [Score(n, Fraction(value), weight) for n, (value, weight) in enumerate(own)]
            for player, own in enumerate(players)
        },
        Counting(best),
    )
    for row in table:
        worths = [value * weight for value, weight in players[row.player]]
        assert row.total == max(map(sum, combinations(worths, min(best, len(worths)))))
        assert row.rank == 1 + sum(other.total > row.total for other in table)
