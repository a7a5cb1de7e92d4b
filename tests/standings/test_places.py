from random import Random

import pytest

from scorekeeper.draws.brackets import double_elimination, single_elimination
from scorekeeper.standings.places import Knockout, bracket_ranking, followed_by, numbered


def knockouts(bracket, choose=min, finished=None):
    """Play the first `finished` matches. `choose` picks a winner, or None if nobody came."""
    known, played = {}, []
    for match in bracket:
        sides = [int(s.ref) if s.kind == "seed" else known.get(str(s)) for s in (match.a, match.b)]
        teams = tuple(filter(None, sides))
        if match.role == "reset" and played[-1].finished:
            final = played[-1]
            if len(final.teams) < 2 or final.winner != final.teams[1]:
                break
        over = finished is None or len(played) < finished
        winner = choose(teams) if over and teams else None
        if winner:
            known[f"winner:{match.key}"] = winner
            known[f"loser:{match.key}"] = sum(teams) - winner
        played.append(Knockout(match.section, match.step, match.role, teams, winner, over))
    return played


def places(size, bracket, **how):
    return bracket_ranking(range(1, size + 1), knockouts(bracket, **how))


def in_turn(*winners):
    remaining = iter(winners)
    return lambda _teams: next(remaining)


def test_those_who_lose_at_one_step_share_a_place():
    assert places(8, single_elimination(8, False)) == [(1,), (2,), (3, 4), (5, 6, 7, 8)]


def test_the_third_place_match_parts_the_beaten_semifinalists():
    ranking = places(5, single_elimination(5, True), choose=in_turn(4, 1, 2, 4, 2))

    assert ranking == [(2,), (1,), (4,), (3,), (5,)]


def test_midway_those_still_in_come_first():
    bracket = single_elimination(4, True)

    assert places(4, bracket, finished=0) == [(1, 2, 3, 4)]
    assert places(4, bracket, finished=2) == [(1, 2), (3, 4)]
    assert places(4, bracket, finished=3) == [(1, 2), (3,), (4,)]


def test_when_both_quarter_finalists_are_absent_neither_advances():
    ranking = places(8, single_elimination(8, False), choose=in_turn(1, None, 2, 3, 1, 2, 1))

    assert ranking == [(1,), (2,), (3,), (4, 5, 6, 7, 8)]


def test_when_both_finalists_are_absent_they_share_first_place():
    assert places(3, single_elimination(3, False), choose=in_turn(2, None)) == [(1, 2), (3,)]


def test_double_elimination_places_teams_by_their_second_loss():
    assert places(8, double_elimination(8)) == [(1,), (2,), (3,), (4,), (5, 6), (7, 8)]


def test_one_loss_puts_nobody_out_of_double_elimination():
    assert places(4, double_elimination(4), finished=2) == [(1, 2, 3, 4)]
    assert places(2, double_elimination(2), choose=in_turn(1, 2), finished=2) == [(1, 2)]


@pytest.mark.parametrize(("champion", "second"), [(1, 2), (2, 1)])
def test_the_reset_decides_the_champion(champion, second):
    ranking = places(2, double_elimination(2), choose=in_turn(1, 2, champion))

    assert ranking == [(champion,), (second,)]


def test_two_who_miss_the_winners_final_keep_the_place_that_they_had_earned():
    def choose(teams):
        return None if set(teams) == {1, 2} else min(teams)

    assert places(8, double_elimination(8), choose=choose)[:3] == [(3,), (1, 2), (4,)]


def test_a_lone_entrant_is_first():
    assert bracket_ranking([7], []) == [(7,)]


@pytest.mark.parametrize("size", range(2, 66))
def test_every_seed_has_one_place_at_any_moment_whoever_is_absent(size):
    lot = Random(size)
    for bracket in single_elimination(size, True), double_elimination(size):
        for finished in None, lot.randrange(len(bracket)):
            ranking = places(
                size,
                bracket,
                choose=lambda teams: lot.choice([*teams * 4, None]),
                finished=finished,
            )
            assert sorted(team for group in ranking for team in group) == list(range(1, size + 1))

        played = knockouts(bracket, lot.choice)
        first, second, *_rest = bracket_ranking(range(1, size + 1), played)
        assert first == (played[-1].winner,)
        assert {*first, *second} == set(played[-1].teams)


def test_final_places_run_through_pool_a_and_then_pool_b():
    pool_a = followed_by([(2,), (1,)], rest=[(1,), (2,), (3, 4)])
    pool_b = [(6,), (5,)]

    assert numbered(followed_by(pool_a, pool_b)) == [
        (2, 1, False),
        (1, 2, False),
        (3, 3, True),
        (4, 3, True),
        (6, 5, False),
        (5, 6, False),
    ]
