from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.entries import Points, Total, WholeGame
from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.score import Score, fold
from scorekeeper.rules.sides import Pair
from scorekeeper.rules.turns import draw_lots, hammer


def totals(a, b, starter=None):
    return Round(Pair(Total(a), Total(b)), starter)


def card(format, points, horn_after=None, **terms):
    """`points` are the first side's, round by round."""
    rounds = [Round(Pair(Points(int(p)), Points(2 - int(p)))) for p in points if p.isdigit()]
    score = fold(Score(parse_format(format), **terms), rounds, horn_after)
    assert len(score.lines) == len(rounds), "it ended early"
    return score


@pytest.mark.parametrize(
    ("format", "points", "games"),
    [
        ("race-11", "2 1 0 2 2 2 2", [(11, 3)]),
        ("race-9", "0 0 0 2 2 2 2 2", [(10, 6)]),
        ("race-9 even", "2 2 0 0 0 2 2 0 0 2 2 0 2 0 2 2", [(18, 14)]),
        ("best-of-3", "0 2 2 0 0 / 2 2 0 0 2 / 1 0 0", [(4, 6), (6, 4), (1, 5)]),
    ],
)
def test_real_matches_end_where_they_did(format, points, games):
    score = card(format, points)
    assert score.finished
    assert list(score.games) == games


def test_a_best_of_is_scored_in_games():
    score = card("best-of-3", "0 2 2 0 0 / 2 2 0 0 2 / 1 0 0")
    assert (score.result, score.winner, score.standings_points) == ((1, 2), "b", (0, 2))


def test_a_race_goes_on_while_level_at_the_target():
    assert not card("race-3", "1 1 1").finished
    assert card("race-3", "1 1 1 0").result == (3, 5)


def test_even_rounds_apply_only_to_the_deciding_game():
    level_at_four = "2 0 2 0"
    assert len(card("best-of-3 even", level_at_four + "2").games) == 1
    deciding = "222 000" + level_at_four
    assert not card("best-of-3 even", deciding + "2").finished
    assert card("best-of-3 even", deciding + "2 1").finished


def test_classic_may_pass_100_and_then_takes_no_more_rounds():
    score = fold(Score(parse_format("classic")), [totals(95, 0), totals(0, 60), totals(45, 25)])
    assert (score.result, score.winner) == ((115, 60), "a")
    with pytest.raises(Conflict, match="has ended"):
        score.play(totals(5, 0))


@pytest.mark.parametrize("target", [50, 100, 150, 200])
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=25))
def test_classic_ends_exactly_when_a_side_reaches_the_target(target, fives):
    score = Score(parse_format(f"classic target={target}"))
    expected = [0, 0]
    for a, b in fives:
        score = score.play(totals(5 * a, 5 * b))
        expected[b > a] += 5 * abs(a - b)
        assert list(score.running) == expected
        assert score.finished == (max(expected) >= target)
        if score.finished:
            break


def test_4_4_stands_in_a_pool_but_not_in_a_bracket():
    pool = card("tournament", "2 0 1 1")
    assert (pool.finished, pool.winner, pool.standings_points) == (True, None, (4, 4))
    assert not card("tournament", "2 0 1 1 1", needs_winner=True).finished
    assert card("tournament", "2 0 1 1 1 0", needs_winner=True).winner == "b"


def test_round_points_show_at_once_but_match_points_only_at_the_end():
    assert card("tournament", "2 1").standings_points == (3, 1)
    assert card("race-9", "2 1").standings_points == (0, 0)


def test_the_lot_can_fall_on_every_seat():
    assert {draw_lots(2, Random(seed)) for seed in range(40)} == {0, 1, 2, 3}
    assert {draw_lots(1, Random(seed)) for seed in range(40)} == {0, 1}


@pytest.mark.parametrize(("team_size", "seats"), [(1, [1, 0, 1, 0, 1]), (2, [1, 2, 3, 0, 1])])
def test_the_start_moves_one_seat_clockwise_each_round(team_size, seats):
    score = card("race-11", "1 1 1 1 1", team_size=team_size, starter=1)
    assert [line.starter for line in score.lines] == seats
    assert [hammer(seat) for seat in seats] == ["a", "b", "a", "b", "a"]


def test_a_referee_can_overrule_who_starts_and_the_order_goes_on_from_there():
    rounds = [totals(5, 0), totals(5, 0, starter=0), totals(5, 0)]
    assert [line.starter for line in fold(Score(parse_format("classic")), rounds).lines] == [
        0,
        0,
        1,
    ]
    with pytest.raises(Invalid, match="no such seat"):
        Score(parse_format("classic")).play(totals(5, 0, starter=2))


def test_in_a_best_of_the_first_shot_alternates_by_game():
    score = card("best-of-3", "2 0 2 2 / 0 0 0 / 2")
    assert [line.starter for line in score.lines] == [0, 1, 0, 1, 1, 0, 1, 0]


def test_at_the_horn_rounds_never_started_score_1_1():
    score = card("tournament", "2 2 0", horn_after=3)
    assert (score.result, score.winner, score.finished) == ((5, 3), "a", True)


def test_level_at_the_horn_is_a_draw_in_a_pool_and_one_more_round_in_a_bracket():
    rounds = [totals(20, 0), totals(0, 20), totals(10, 10), totals(0, 5)]
    pool = fold(Score(parse_format("classic")), rounds, horn_after=2)
    assert (pool.finished, pool.winner, len(pool.lines)) == (True, None, 2)
    bracket = fold(Score(parse_format("classic"), needs_winner=True), rounds, horn_after=2)
    assert (bracket.result, bracket.winner) == ((20, 25), "b")


def test_in_classic_the_higher_running_score_wins_at_the_horn():
    score = fold(Score(parse_format("classic")), [totals(20, 5)], horn_after=1)
    assert (score.result, score.winner) == ((15, 0), "a")


def test_twenties_not_recorded_are_not_zero():
    score = Score(parse_format("tournament")).play(Round(Pair(Points(2), Points(0, 0))))
    assert (score.twenties, score.twenties_complete) == ((None, 0), False)


def test_a_whole_game_stands_for_its_rounds():
    game = Round(Pair(WholeGame(5, 7), WholeGame(3, 2)))
    score = Score(parse_format("tournament")).play(game)
    assert (score.finished, score.result, score.twenties) == (True, (5, 3), (7, 2))
    with pytest.raises(Invalid, match="already has rounds"):
        card("tournament", "2").play(game)
    with pytest.raises(Invalid, match="add up to 10"):
        Score(parse_format("tournament")).play(Round(Pair(WholeGame(6), WholeGame(4))))
