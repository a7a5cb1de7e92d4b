from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from scorekeeper.models import Match
from scorekeeper.queries.event import load_event
from scorekeeper.queries.outlook import prospects
from scorekeeper.queries.qualifiers import qualifiers
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.simulation import move_on, play_round, play_stage
from scorekeeper.standings.outlook import Outlook
from tests.events import (
    command,
    make_event,
    match_of,
    play,
    play_by_seed,
    points,
    result,
    stage,
    team,
)

SHORT = "tournament rounds=2"


def outlooks(event, index=0):
    pools = event.stages[index].pools
    return {t: own for pool in pools for t, own in prospects(event, pool).outlooks.items()}


def by_name(tournament):
    event = load_event(tournament.pk)
    return {event.teams[t].name: own for t, own in outlooks(event).items()}


def endings_of(match, walkover):
    """Played out from where it stands, given to either side, or missed by both."""
    left = 4 - match.points_a - match.points_b
    splits = [(match.points_a + won, match.points_b + left - won) for won in range(left + 1)]
    for a, b in [*splits, (walkover, 0), (0, walkover), (0, 0)]:
        winner = "a" if a > b else "b" if b > a else ""
        figures = {"points_a": a, "points_b": b, "score_a": a, "score_b": b}
        yield match._replace(state="finished", ending="played", winner=winner, **figures)


def every_ending(event, index):
    view = event.stages[index]
    walkover = 4 if view.stage.walkover_points is None else view.stage.walkover_points
    left = [match for match in view.matches if not match.is_finished]
    for ended in product(*(endings_of(match, walkover) for match in left)):
        instead = {match.id: match for match in ended}
        pools = tuple(
            replace(pool, matches=tuple(instead.get(match.id, match) for match in pool.matches))
            for pool in view.pools
        )
        stages = [replace(view, pools=pools) if own is view else own for own in event.stages]
        yield replace(event, stages=tuple(stages))


def points_of(event, index):
    return {row.team: row.points for pool in event.stages[index].pools for row in pool.rows}


def check(claims, before, ending, index):
    """Holds what was said at `before` against who really qualifies at `ending`."""
    following = ending.stages[index + 1]
    found = qualifiers(ending, following)
    level = {team for tie in found.ties for team in tie}
    everyone = {team for group in found.groups for team in group}
    top = set(found.groups[0]) if following.stage.grouping == "tiers" else everyone
    had, has = points_of(before, index), points_of(ending, index)
    for claimed, (status, enough) in claims.items():
        if status == "out":
            assert claimed not in everyone | level
        elif status == "through" or has[claimed] - had[claimed] >= enough:
            assert claimed in top - level


SHAPES = {
    "one pool": (5, [{}], {"cut": 2}),
    "short walkovers": (5, [{"walkover_points": 1}], {"cut": 2}),
    "so many from each pool": (7, [{"pool_count": 2}], {"cut": 2, "cut_by": "per_pool"}),
    "overall, from unequal pools": (7, [{"pool_count": 2}], {"cut": 3}),
    "each pool carries on": (8, [{"pool_count": 2}], {"cut": 2, "grouping": "same_pools"}),
    "even tiers": (7, [{"pool_count": 2}], {"grouping": "tiers", "pool_count": 2}),
    "two tiers, and the rest go home": (6, [{}], {"cut": 2, "grouping": "tiers", "pool_count": 2}),
    "tiers from each pool": (
        8,
        [{"pool_count": 2}],
        {"cut": 2, "cut_by": "per_pool", "grouping": "tiers"},
    ),
    "a cut through tiers": (
        8,
        [{"kind": "fixed_games", "slots": 1}, {"grouping": "tiers", "pool_count": 2}],
        {"cut": 6},
    ),
    "fixed games": (7, [{"kind": "fixed_games", "slots": 3}], {"cut": 3}),
}


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("leaving", [None, "walkovers", "annulled"])
@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_is_said_that_any_ending_contradicts(actor, shape, leaving):
    size, earlier, following = SHAPES[shape]
    stages = [stage(format=SHORT, **settings) for settings in (*earlier, following)]
    tournament, rng = make_event(actor, size, *stages), Random(f"{shape}{leaving}")
    index = len(earlier) - 1
    while len(load_event(tournament.pk).drawn) <= index:
        play_stage(tournament, rng)
        move_on(tournament, rng)
    if leaving:
        withdraw(actor.agreeing(), team(tournament, "P2"), leaving)

    said = 0
    while left := [match for match in load_event(tournament.pk).matches if match.is_open]:
        play_round(rng.choice(left[:3]).id, rng)
        event = load_event(tournament.pk)
        if sum(match.is_open for match in event.matches) <= 3:
            claims = outlooks(event, index)
            said += len(claims)
            for ending in every_ending(event, index):
                check(claims, event, ending, index)
    assert said


@pytest.mark.parametrize("seed", range(6))
def test_swiss_allows_for_the_slots_that_are_not_drawn_yet(actor, seed):
    rng = Random(seed)
    tournament = make_event(actor, 7, stage("swiss", SHORT, slots=4), stage(cut=3))
    moments = []
    while not (event := load_event(tournament.pk)).stages[0].is_complete:
        moments.append(event)
        left = [match for match in event.matches if match.is_open]
        if not left:
            move_on(tournament, rng)
        elif rng.random() < 0.2:
            match = Match.objects.get(pk=left[0].id)
            scoring.declare(actor.agreeing(), match, command(match), "forfeit", rng.choice("ab"))
        else:
            play_round(rng.choice(left).id, rng)

    assert any(map(outlooks, moments))
    for moment in moments:
        check(outlooks(moment), moment, event, 0)


def test_a_lead_in_a_match_under_way_is_not_yet_a_place(actor):
    tournament = make_event(actor, 2, stage(), stage(cut=1))
    match = play(actor, match_of(tournament, "P1", "P2"), *[points(2, 0)] * 3)

    assert by_name(tournament)[match.team_a.name] == Outlook("open", 0)
    assert "out" not in {own.status for own in by_name(tournament).values()}


def test_a_result_that_awaits_confirmation_settles_nothing(actor):
    tournament = make_event(actor, 2, stage(), stage(cut=1))
    match = result(actor, tournament, "P1", "P2")
    assert by_name(tournament)["P2"].status == "out"

    Match.objects.filter(pk=match.pk).update(awaiting="b")
    tournament.stages.first().pools.update(stamp=1)

    assert by_name(tournament)["P2"].status == "open"


def test_a_qualifier_who_goes_home_frees_the_place(actor):
    tournament = make_event(actor, 4, stage(), stage(cut=2))
    play_by_seed(actor, tournament)
    assert by_name(tournament)["P3"].status == "out"

    withdraw(actor.agreeing(), team(tournament, "P1"))

    statuses = {name: own.status for name, own in by_name(tournament).items()}
    assert statuses == {"P2": "through", "P3": "through", "P4": "out"}


def test_once_the_next_stage_is_drawn_the_marks_follow_the_draw(actor):
    tournament = make_event(actor, 6, stage(pool_count=2), stage(cut=1, cut_by="per_pool"))
    play_by_seed(actor, tournament)
    draw(actor, tournament)

    assert Counter(own.status for own in by_name(tournament).values()) == {"through": 2, "out": 4}


def test_where_everyone_goes_on_together_there_is_no_cut(actor):
    event = load_event(make_event(actor, 4, stage(), stage("single_elimination")).pk)

    assert prospects(event, event.stages[0].pools[0]) == ((), {}, False)
