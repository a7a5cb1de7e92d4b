import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.board import Point, disc_value
from scorekeeper.rules.entries import Counts, Discs, Points, Total, WholeGame
from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.rounds import Round, award
from scorekeeper.rules.sides import Pair

CLASSIC, TOURNAMENT = parse_format("classic"), parse_format("tournament")
places = st.builds(Point, st.floats(-330, 330), st.floats(-330, 330))
sides = st.builds(Discs, st.lists(places, max_size=5).map(tuple), st.integers(0, 3))


def paid(a, b, format=CLASSIC):
    return award(Round(Pair(a, b)), format)


def test_45_against_25_gives_20_to_the_first_side_and_nothing_to_the_second():
    assert paid(Counts(twenties=1, fifteens=1, tens=1), Counts(fifteens=1, tens=1)) == (20, 0)


def test_a_tie_gives_nothing_in_classic_and_one_each_in_a_tournament():
    assert paid(Total(30), Total(30)) == (0, 0)
    assert paid(Total(30), Total(30), TOURNAMENT) == (1, 1)


def test_a_disc_leaning_in_the_hole_is_no_twenty():
    assert Discs((Point(0, 0),)).total == 15


def test_overlapping_discs_are_not_refused():
    assert paid(Discs((Point(50, 0), Point(50, 0))), Discs((Point(50, 0),))) == (15, 0)


@pytest.mark.parametrize("format", [CLASSIC, TOURNAMENT])
@given(a=sides, b=sides)
def test_every_form_of_entry_pays_the_same(format, a, b):
    def counts(side):
        values = [disc_value(place) for place in side.places]
        return Counts(side.twenties, values.count(15), values.count(10), values.count(5))

    by_discs = paid(a, b, format)
    assert paid(counts(a), counts(b), format) == by_discs
    assert paid(Total(a.total, a.twenties), counts(b), format) == by_discs
    assert paid(b, a, format) == by_discs.swapped()


@given(sides, sides)
def test_classic_pays_only_the_difference_and_only_to_one_side(a, b):
    points = paid(a, b)
    assert points.a - points.b == a.total - b.total
    assert min(points) == 0


@pytest.mark.parametrize(
    ("a", "b", "format", "cause"),
    [
        (Counts(1, 4, 4, 4), Counts(), CLASSIC, "13 discs, and a side has only 12"),
        (Discs((Point(1, 1),) * 8, 1), Discs(), TOURNAMENT, "9 discs, and a side has only 8"),
        (Total(47), Total(0), CLASSIC, "47 is impossible"),
        (Total(35, 2), Total(0), CLASSIC, "less than the 40 that its twenties make"),
        (Total(185, 0), Total(0), CLASSIC, "more than the 180"),
        (Total(245), Total(0), CLASSIC, "more than the 240"),
        (Counts(tens=-1), Counts(), CLASSIC, "below zero"),
        (Total(10**30), Total(0), CLASSIC, "cannot be above"),
        (Points(2), Points(2), TOURNAMENT, "not 2–2"),
        (Points(2, 9), Points(0), TOURNAMENT, "9 discs"),
        (Points(2), Points(0), CLASSIC, "needs the board totals"),
        (Points(2), Total(0), TOURNAMENT, "for both sides"),
        (WholeGame(5), WholeGame(2), TOURNAMENT, "cannot stand at 5–2"),
        (WholeGame(8, 33), WholeGame(0), TOURNAMENT, "more twenties than the 32 shots"),
        (WholeGame(105), WholeGame(100), CLASSIC, "cannot stand"),
        (WholeGame(14), WholeGame(2), parse_format("race-9"), "cannot stand"),
    ],
)
def test_an_impossible_round_is_refused_with_the_reason(a, b, format, cause):
    with pytest.raises(Invalid, match=cause):
        paid(a, b, format)
