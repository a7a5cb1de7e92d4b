"""The rules of a shot, sentence by sentence. Odd discs are side a's, even discs side b's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.board import Point, disc_value
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.rules.shots import Shot, Table

CENTRE, BESIDE, TEN, FIVE = Point(50, 0), Point(-50, 0), Point(150, 0), Point(250, 0)
ON_THE_15, SHORT, ON_THE_OUTER = Point(118.275, 0), Point(118.3, 0), Point(288.125, 0)
MISS = Shot()


def after(*shots, team_size=1, starter=0):
    table = Table(12, team_size, starter)
    for shot in shots:
        table = table.shoot(shot)
    return table


def one_each():
    """Disc 1 is in the 15, disc 2 in the 10, and side a is to shoot disc 3."""
    return after(Shot({1: CENTRE}), Shot({2: TEN}, contact=True))


def only_an_own_disc():
    """Disc 1 is in the 10 with no opposing disc left, and side a is to shoot disc 3."""
    return after(Shot({1: CENTRE}), Shot({1: TEN}, contact=True))


def test_turns_alternate_until_all_24_discs_have_been_shot():
    table = after(*[MISS] * 24, starter=1)
    assert [ruling.seat for ruling in table.rulings] == [1, 0] * 12
    assert table.is_complete
    with pytest.raises(Conflict, match="Every disc"):
        table.shoot(MISS)


def test_in_doubles_turns_go_clockwise_and_each_player_has_six_discs():
    table = after(team_size=2, starter=2)
    assert [table.discs_left(seat) for seat in range(4)] == [6] * 4
    assert [ruling.seat for ruling in after(*[MISS] * 5, team_size=2, starter=2).rulings] == [
        2,
        3,
        0,
        1,
        2,
    ]


def test_a_partners_disc_counts_as_ones_own():
    table = after(Shot({1: CENTRE}), MISS, team_size=2)
    assert (table.shooter, table.must_hit) == (2, False)


def test_with_an_opposing_disc_on_the_board_touching_it_is_valid_wherever_the_shot_stops():
    table = after(Shot({1: CENTRE}))
    assert table.must_hit
    assert table.shoot(Shot({2: FIVE}, contact=True)).on_board == {1: CENTRE, 2: FIVE}


def test_an_own_disc_driven_on_to_an_opposing_one_is_contact():
    table = one_each().shoot(Shot({3: FIVE, 1: BESIDE, 2: "ditch"}, contact=True))
    assert table.rulings[-1].verdict == "hit"
    assert table.on_board == {1: BESIDE, 3: FIVE}


def test_with_an_opposing_disc_on_the_board_not_even_the_hole_saves_a_shot_without_contact():
    table = after(
        Shot(
            {
                1: TEN,
            }
        ),
        Shot({2: CENTRE}),
        Shot({3: "hole"}),
    )
    assert table.rulings[-1].verdict == "no-contact"
    assert table.as_it_lies().twenties == (0, 0)


@pytest.mark.parametrize("place", ["hole", CENTRE, ON_THE_15])
def test_an_open_shot_must_end_in_the_hole_inside_the_15_line_or_touching_it(place):
    assert after(Shot({1: place})).rulings[-1].verdict == "open"


@pytest.mark.parametrize("place", [SHORT, FIVE, "ditch"])
def test_an_open_shot_that_falls_short_is_a_foul(place):
    table = after(Shot({1: place}))
    assert (table.rulings[-1].verdict, table.on_board) == ("short", {})


def test_an_open_shot_is_valid_if_an_own_disc_that_it_hit_reaches_the_15():
    table = only_an_own_disc().shoot(Shot({3: FIVE, 1: CENTRE}))
    assert table.on_board == {1: CENTRE, 3: FIVE}


def test_an_own_disc_in_the_15_saves_an_open_shot_only_if_it_was_hit():
    table = after(Shot({1: CENTRE}), MISS)
    assert table.shoot(Shot({3: TEN})).rulings[-1].is_foul
    assert not table.shoot(Shot({3: TEN}, touched=frozenset({1}))).rulings[-1].is_foul


def test_a_disc_on_the_15_line_keeps_the_shot_valid_and_is_worth_10():
    assert after(Shot({1: ON_THE_15})).as_it_lies().totals == (10, 0)


def test_after_a_foul_the_disc_shot_and_own_discs_that_it_moved_go_to_the_ditch():
    table = one_each().shoot(Shot({3: BESIDE, 1: Point(60, 0)}))
    assert (table.rulings[-1].ditched, table.on_board) == ((1, 3), {2: TEN})


def test_after_a_foul_an_own_disc_touched_without_moving_goes_too():
    assert one_each().shoot(Shot({3: BESIDE}, touched=frozenset({1}))).on_board == {2: TEN}


def test_after_a_foul_an_own_disc_that_dropped_into_the_hole_goes_too():
    table = one_each().shoot(Shot({3: BESIDE, 1: "hole"}))
    assert (table.places[1], table.rulings[-1].twenties) == ("ditch", (0, 0))


def test_after_a_foul_untouched_own_discs_and_earlier_twenties_stay():
    table = after(Shot({1: "hole"}), MISS, Shot({3: CENTRE}), Shot({4: TEN}, contact=True))
    table = table.shoot(Shot({5: BESIDE}))
    assert table.rulings[-1].is_foul
    assert table.as_it_lies().totals == (35, 10)


def test_a_disc_that_rests_touching_the_outer_line_goes_to_the_ditch_whoever_owns_it():
    table = one_each().shoot(Shot({3: ON_THE_OUTER, 2: ON_THE_OUTER}, contact=True))
    assert not table.rulings[-1].is_foul
    assert (table.rulings[-1].ditched, table.on_board) == ((2, 3), {1: CENTRE})


def test_a_disc_that_left_the_surface_goes_to_the_ditch_whoever_owns_it():
    table = one_each().shoot(Shot({1: "ditch", 2: Point(350, 0)}, contact=True))
    assert (table.rulings[-1].ditched, table.on_board) == ((1, 2, 3), {})


def test_an_opposing_disc_knocked_into_the_hole_is_a_twenty_for_its_owner():
    table = one_each().shoot(Shot({3: FIVE, 2: "hole"}, contact=True))
    assert table.rulings[-1].twenties == (0, 1)
    assert table.as_it_lies().totals == (20, 20)


def test_a_twenty_is_lifted_out_and_so_need_not_be_hit():
    assert not after(Shot({1: "hole"})).must_hit


def test_a_shot_lost_for_seated_play_is_treated_as_a_foul():
    table = one_each().shoot(Shot({3: "hole", 2: FIVE}, True, frozenset({1}), penalised=True))
    assert (table.rulings[-1].verdict, table.on_board) == ("penalty", {2: FIVE})
    assert table.as_it_lies().twenties == (0, 0)


@pytest.mark.parametrize(
    ("shot", "cause"),
    [
        (Shot({2: FIVE}), "must have been contact"),
        (Shot({7: FIVE}, contact=True), "Disc 7 is not on the board"),
        (Shot({3: Point(float("nan"), 0)}, contact=True), "within 385 mm"),
    ],
)
def test_a_shot_that_cannot_have_happened_is_refused(shot, cause):
    with pytest.raises(Invalid, match=cause):
        one_each().shoot(shot)


@pytest.mark.parametrize("team_size", [1, 2])
@given(rng=st.randoms(use_true_random=True))
def test_every_disc_is_always_accounted_for(team_size, rng):
    def somewhere():
        return rng.choice(["hole", "ditch", Point(rng.uniform(-99, 99), rng.uniform(-330, 330))])

    table = Table(12, team_size, rng.randrange(2 * team_size))
    while not table.is_complete:
        before, own_side = table, table.owner(table.next_disc)
        contact = table.must_hit and rng.random() < 0.7
        movable = [disc for disc in table.on_board if contact or table.owner(disc) == own_side]
        hit = [disc for disc in movable if rng.random() < 0.4]
        moved = {disc: somewhere() for disc in [table.next_disc, *hit[1:]]}
        table = table.shoot(Shot(moved, contact, frozenset(hit[:1])))

        for side in "ab":
            entry = table.as_it_lies().entries.of(side)
            ditched = sum(table.owner(disc) == side for r in table.rulings for disc in r.ditched)
            in_hand = sum(table.discs_left(seat) for seat in range(side == "b", 2 * team_size, 2))
            assert len(entry.places) + entry.twenties + ditched + in_hand == 12
            assert entry.twenties == sum(ruling.twenties.of(side) for ruling in table.rulings)
            assert all(disc_value(place) for place in entry.places)
        assert all(table.places[d] == at for d, at in before.places.items() if d not in hit)
