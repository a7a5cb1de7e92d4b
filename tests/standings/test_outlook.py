from collections import Counter
from itertools import combinations
from math import lcm
from random import Random

import pytest

from scorekeeper.standings.outlook import Outlook, outlook
from scorekeeper.standings.table import table
from tests.standings.cards import game, under_way, unplayed

A, B, C, D = 1, 2, 3, 4


def statuses(outlooks):
    return [each.status for each in outlooks.values()]


def every_ending(teams, results):
    """The points that the teams can end with: any split of what is left, or nobody scoring."""
    endings = {(0,) * len(teams)}
    for result in results:
        left = 0 if result.finished else result.most_to_come
        gains = {(0, 0), *((won, left - won) for won in range(left + 1))}
        paid = [{result.a: result.points.a + a, result.b: result.points.b + b} for a, b in gains]
        endings = {
            tuple(points + pay.get(team, 0) for team, points in zip(teams, ending, strict=True))
            for ending in endings
            for pay in paid
        }
    return endings


def by_brute_force(teams, results, places):
    scheduled = Counter(team for result in results for team in (result.a, result.b))
    weights = [lcm(*scheduled.values()) // (scheduled[team] or 1) for team in teams]
    endings = every_ending(teams, results)
    outlooks = {}
    for index, team in enumerate(teams):
        now = min(ending[index] for ending in endings)
        most = max(ending[index] for ending in endings) - now
        enough, hope = 0, False
        for ending in endings:
            scores = [points * weight for points, weight in zip(ending, weights, strict=True)]
            hope |= sum(score > scores[index] for score in scores) < places
            if sum(score >= scores[index] for score in scores) > places:
                enough = max(enough, ending[index] - now + 1)
        status = "through" if enough == 0 else "open" if hope else "out"
        outlooks[team] = Outlook(status, enough if enough <= most else None)
    return outlooks


def random_pool(lot):
    teams = list(range(lot.randint(3, 6)))
    worth = lot.choice([2, 4])
    meetings = list(combinations(teams, 2))
    lot.shuffle(meetings)
    # Some pools have unequal schedules, and some a game whose opponent is not yet drawn.
    meetings = meetings[lot.choice([0, 0, 1]) :]
    left = lot.randint(1, 4)
    results = [unplayed(a, b if lot.random() < 0.9 else None, worth) for a, b in meetings[1:left]]
    results.append(under_way(*meetings[0], 1, 0, worth - 1))
    for a, b in meetings[left:]:
        won = lot.randint(0, worth)
        results.append(game(a, b, won, worth - won))
    return teams, results, lot.randint(1, len(teams) - 1)


def test_it_is_never_wrong_and_nearly_always_as_sharp_as_brute_force():
    sharp = []
    for seed in range(400):
        pool = random_pool(Random(seed))
        truth = by_brute_force(*pool)
        for team, said in outlook(*pool).items():
            assert said.status in (truth[team].status, "open"), seed
            if said.enough is not None:
                assert truth[team].enough is not None, seed
                assert said.enough >= truth[team].enough, seed
            sharp.append(said == truth[team])
    assert sum(sharp) / len(sharp) > 0.98


def test_rivals_who_still_play_each_other_cannot_both_catch_up():
    results = [game(A, B, 5, 3), game(A, C, 5, 3), unplayed(B, C)]

    assert outlook([A, B, C], results, places=2)[A] == Outlook("through", 0)


def test_points_taken_from_a_rival_are_lost_to_that_rival():
    assert outlook([A, B], [unplayed(A, B)], places=1)[A] == Outlook("open", 5)


def test_a_possible_tie_on_points_is_no_certainty_either_way():
    assert statuses(outlook([A, B], [under_way(A, B, 4, 0, 4)], places=1)) == ["open", "open"]
    assert statuses(outlook([A, B], [under_way(A, B, 5, 1, 2)], places=1)) == ["through", "out"]


def test_a_team_is_not_out_while_its_rivals_might_both_be_absent():
    results = [game(A, B, 3, 5), game(A, C, 3, 5), unplayed(B, C)]

    assert outlook([A, B, C], results, places=1)[A] == Outlook("open", None)


def test_games_not_yet_drawn_keep_the_race_open():
    results = [game(A, B, 7, 1), unplayed(A, None), unplayed(B, None)]

    assert outlook([A, B], results, places=1)[A] == Outlook("open", 3)


def test_when_all_is_played_the_tiebreaks_settle_it():
    teams, results = [A, B, C, D], [game(A, D, 8, 0), game(B, C, 4, 4, twenties=(1, 2))]

    assert statuses(outlook(teams, results, 2)) == ["through", "open", "open", "out"]
    settled = outlook(teams, results, 2, rows=table(teams, results, ["twenties"]))
    assert [settled[team].status for team in teams] == ["through", "out", "through", "out"]


@pytest.mark.parametrize(("places", "status"), [(0, "out"), (2, "through"), (5, "through")])
def test_with_no_places_or_places_for_all_it_is_known_from_the_start(places, status):
    assert statuses(outlook([A, B], [unplayed(A, B)], places)) == [status, status]


def test_in_a_large_pool_what_it_calls_enough_is_no_less_than_five_teams_can_share():
    results = [unplayed(a, b) for a, b in combinations(range(16), 2)]
    # Five teams that beat the other eleven 8-0 and draw with one another all end on 104.
    assert 104 < outlook(range(16), results, places=4)[0].enough <= 120


def test_a_very_large_field_is_judged_by_points_alone():
    teams = range(1, 201)
    played = [game(team, team + 100, 8, 0) for team in range(1, 101)]
    to_come = [unplayed(team, team + 1, worth=2) for team in range(1, 201, 2)]

    outlooks = outlook(teams, played + to_come, places=100)

    assert statuses(outlooks) == ["through"] * 100 + ["out"] * 100
    assert outlook(teams, played + to_come, places=99)[1] == Outlook("open", None)
