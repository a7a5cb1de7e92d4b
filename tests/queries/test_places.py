import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places, pool_winners
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import decide_tie
from tests.events import command, make_event, match_of, play_by_seed, result, stage, table, team


def placed(tournament):
    return {own.team.name: own.place for own in places(load_event(tournament.pk))}


def winners(tournament):
    return [own.name for _pool, teams in pool_winners(load_event(tournament.pk)) for own in teams]


def both_absent(actor, tournament, *names):
    match = match_of(tournament, *names)
    scoring.declare(actor.agreeing(), match, command(match), "absent")


@pytest.fixture
def at_the_final(actor):
    tournament = make_event(actor, 4, stage("single_elimination", third_place=True))
    for names in (("P1", "P4"), ("P2", "P3"), ("P3", "P4")):
        result(actor, tournament, *names)
    return tournament


def test_when_both_finalists_are_absent_nobody_is_champion(client, actor, at_the_final):
    both_absent(actor, at_the_final, "P1", "P2")

    assert placed(at_the_final) == {"P1": 2, "P2": 2, "P3": 3, "P4": 4}
    assert [rank for rank, _name, _points in table(at_the_final)] == [2, 2, 3, 4]
    assert winners(at_the_final) == []
    page = client.get(f"/t/{at_the_final.slug}/places/").text
    assert 'class="silver"' in page
    assert 'class="gold"' not in page
    assert "Won by" not in page


def test_the_second_finalist_to_leave_is_no_champion_either(actor, at_the_final):
    withdraw(actor.agreeing(), team(at_the_final, "P1"))
    assert winners(at_the_final) == ["P2"]
    withdraw(actor.agreeing(), team(at_the_final, "P2"))
    assert winners(at_the_final) == []


def test_a_ruling_can_still_name_a_champion(actor, at_the_final):
    both_absent(actor, at_the_final, "P1", "P2")
    order = [team(at_the_final, name).pk for name in ("P2", "P1")]
    decide_tie(actor.agreeing(), at_the_final.stages.get(), order, "ruling")
    assert placed(at_the_final) == {"P2": 1, "P1": 2, "P3": 3, "P4": 4}


def test_nobody_wins_when_nobody_reaches_the_final(actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    both_absent(actor, tournament, "P1", "P4")
    both_absent(actor, tournament, "P2", "P3")
    assert set(placed(tournament).values()) == {2}


def test_the_only_finalist_wins_nothing_by_going_home(client, actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    result(actor, tournament, "P1", "P4")
    withdraw(actor.agreeing(), team(tournament, "P1"))
    both_absent(actor, tournament, "P2", "P3")
    assert placed(tournament) == {"P1": 2, "P2": 3, "P3": 3, "P4": 3}
    assert "Won by" not in client.get(f"/t/{tournament.slug}/brackets/").text


def test_nobody_wins_a_double_elimination_whose_final_is_missed(actor):
    tournament = make_event(actor, 2, stage("double_elimination"))
    result(actor, tournament, "P1", "P2")
    both_absent(actor, tournament, "P1", "P2")
    assert placed(tournament) == {"P1": 2, "P2": 2}


@pytest.mark.parametrize(
    ("grouping", "absent", "expected"),
    [
        ("snake", ("P1", "P4"), {"P2": 1, "P1": 2, "P4": 2, "P3": 2}),
        ("tiers", ("P1", "P2"), {"P1": 2, "P2": 2, "P3": 3, "P4": 4}),
        ("tiers", ("P3", "P4"), {"P1": 1, "P2": 2, "P3": 4, "P4": 4}),
    ],
)
def test_absent_finalists_among_several_brackets(actor, grouping, absent, expected):
    tournament = make_event(actor, 4, stage("single_elimination", pool_count=2, grouping=grouping))
    both_absent(actor, tournament, *absent)
    play_by_seed(actor, tournament)
    assert placed(tournament) == expected
