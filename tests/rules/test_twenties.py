from itertools import product

import pytest

from scorekeeper.rules.entries import Points, WholeGame
from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.rounds import Round, award, points_award
from scorekeeper.rules.sides import Pair
from scorekeeper.rules.twenties import check_twenties

FORMAT = parse_format("tournament")
BOARDS = [(t, total) for t in range(9) for total in range(20 * t, 20 * t + 15 * (8 - t) + 1, 5)]
# Points and twenties of every round that can be played with eight discs.
ROUNDS = {(*points_award(Pair(a, b)), x, y) for (x, a), (y, b) in product(BOARDS, repeat=2)}


def is_possible(form, a, b, x, y, format=FORMAT):
    try:
        check_twenties(Round(Pair(form(a, x), form(b, y))), format)
    except Invalid:
        return False
    return True


def test_a_round_is_refused_just_when_no_board_could_give_it():
    every = [(a, 2 - a, x, y) for a, x, y in product(range(3), range(9), range(9))]
    assert {round for round in every if is_possible(Points, *round)} == ROUNDS


def test_no_game_that_can_be_played_is_refused():
    games = {(0, 0, 0, 0)}
    for _round in range(4):
        games = {tuple(map(sum, zip(g, r, strict=True))) for g in games for r in ROUNDS}
    assert all(is_possible(WholeGame, *game) for game in games)
    assert not is_possible(WholeGame, 8, 0, 0, 32)


def test_twenties_that_were_not_counted_may_have_been_any():
    assert is_possible(Points, 2, 0, None, 7)
    assert not is_possible(Points, 2, 0, None, 8)


@pytest.mark.parametrize(("twenties", "expected"), [(40, True), (450, False), (999, False)])
def test_a_classic_card_has_a_bound_too(twenties, expected):
    assert is_possible(WholeGame, 105, 95, twenties, 3, parse_format("classic")) is expected


def test_the_scorer_still_reads_such_a_round():
    assert award(Round(Pair(Points(2, 0), Points(0, 8))), FORMAT) == (2, 0)
