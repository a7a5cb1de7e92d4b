import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.queries.plans import plan_draw
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.entrants.withdrawals import reinstate, withdraw
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    edit,
    make_event,
    match_of,
    play_by_seed,
    result,
    stage,
    table,
    team,
)


def latest_slot(tournament):
    """How each match of it stands, by the names in it."""
    (pool,) = load_event(tournament.pk).current.pools
    return {
        " ".join(sorted(filter(None, (match.name_a, match.name_b)))): match.ending or match.state
        for match in pool.matches
        if match.slot == pool.matches[-1].slot
    }


def test_a_walkover_win_counts_as_a_bye(actor):
    tournament = make_event(actor, 5, stage("swiss", walkover_points=0, tiebreaks=["twenties"]))
    result(actor, tournament, "P1", "P3", (5, 3), twenties=(1, 1))
    match = match_of(tournament, "P2", "P4")
    winner = "a" if match.team_a.name == "P4" else "b"
    scoring.declare(actor, match, command(match), "walkover", winner)
    assert [name for _rank, name, _points in table(tournament)][2:] == ["P2", "P4", "P5"]

    draw(actor, tournament)
    assert latest_slot(tournament)["P2"] == "bye"


def test_six_players_play_four_slots_without_a_rematch_after_one_leaves(actor):
    tournament = make_event(actor, 6, stage("swiss", slots=4))
    play_by_seed(actor, tournament)
    withdraw(actor, team(tournament, "P2"))
    for _slot in range(3):
        assert not plan_draw(load_event(tournament.pk), 1).pools[0].rematches
        draw(actor, tournament, seed=1)
        play_by_seed(actor, tournament)


@pytest.fixture
def without_p1(actor):
    """Slot 2 has been paired without P1, so P6 has a bye."""
    tournament = make_event(actor, 6, stage("swiss", slots=3))
    play_by_seed(actor, tournament)
    withdraw(actor, team(tournament, "P1"))
    draw(actor, tournament, seed=1)
    assert {"P1": "absent", "P6": "bye"}.items() <= latest_slot(tournament).items()
    return tournament


def test_a_reinstated_player_meets_the_byes_holder_until_that_is_taken_back(actor, without_p1):
    before = latest_slot(without_p1)
    for _tap in range(2):
        reinstate(actor.agreeing(), team(without_p1, "P1"))

    assert list(latest_slot(without_p1).values()) == ["ready"] * 3
    assert sorted(m.board for m in without_p1.matches.current().filter(slot=2)) == [1, 2, 3]
    assert match_of(without_p1, "P1", "P6").slot == 2

    entry = without_p1.log.filter(action="reinstated").order_by("version").first()
    take_back(actor.agreeing(), entry)
    assert latest_slot(without_p1) == before


def test_a_bye_stands_once_its_slot_is_over(actor, without_p1):
    play_by_seed(actor, without_p1)
    before = latest_slot(without_p1)
    reinstate(actor.agreeing(), team(without_p1, "P1"))
    assert latest_slot(without_p1) == before


def test_nobody_is_paired_with_a_byes_holder_who_has_gone_home(actor, without_p1):
    withdraw(actor.agreeing(), team(without_p1, "P6"))
    reinstate(actor.agreeing(), team(without_p1, "P1"))
    assert latest_slot(without_p1)["P1"] == "absent"


def test_a_player_who_was_paired_before_leaving_gets_that_match_back(actor):
    tournament = make_event(actor, 5, stage("swiss"))
    before = latest_slot(tournament)
    withdraw(actor.agreeing(), team(tournament, "P1"))
    reinstate(actor.agreeing(), team(tournament, "P1"))
    assert latest_slot(tournament) == before


def test_the_number_of_slots_cannot_contradict_what_has_been_drawn(actor):
    tournament = make_event(actor, 4, stage("swiss", slots=5), stage("single_elimination", cut=2))
    for _slot in range(2):
        play_by_seed(actor, tournament)
        draw(actor, tournament)
    for slots in (2, None):  # Left empty, it would be two for four players.
        with pytest.raises(Conflict, match=r"3 slots have been drawn\. To play only 2 slots"):
            edit(actor, tournament, 0, slots=slots)

    edit(actor.agreeing(), tournament, 0, slots=3)
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    with pytest.raises(Conflict, match="Single elimination has been drawn"):
        edit(actor, tournament, 0, slots=4)
    assert tournament.stages.first().slots == 3
