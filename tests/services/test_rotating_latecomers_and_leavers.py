"""A night of rotating partners at which people come late or go home."""

import pytest

from scorekeeper.models import Match
from scorekeeper.queries.event import load_event
from scorekeeper.queries.invariants import breaches
from scorekeeper.queries.places import places
from scorekeeper.queries.progress import latecomers
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.entrants.withdrawals import reinstate, substitute, withdraw
from scorekeeper.services.entrants.written_names import Person
from scorekeeper.services.events import clock
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.take_back import take_back
from tests.events import entrant, play, points, table, team
from tests.rotating import games, make_night, matches, play_night, played_night


def test_a_latecomer_joins_from_the_next_slot_and_it_can_be_taken_back(actor):
    night = make_night(actor, 8, slots=6)
    play_night(actor, night, until_slot=1)
    clock.start(actor, night, 14, 2)
    before = matches(night)
    (late,) = add_entrants(actor, night, [entrant("Late")])

    with pytest.raises(NeedsConsent) as asked:
        fit_in_team(actor.sitting_at_the_desk(), late)
    fit_in_team(actor.sitting_at_the_desk().agreeing(asked.value.token), late)

    after = matches(night)
    assert after[:4] == before[:4]
    assert [m.slot for m in after if late.pk in m.everyone] == [3, 4, 5, 6]
    sides = [frozenset(side) for match in after for side in match.sides]
    assert len(set(sides)) == len(sides) == 24
    take_back(actor, night.log.get(action="fitted-in"))
    assert [m.id for m in matches(night)] == [m.id for m in before]


def test_slots_that_the_clock_has_passed_stay_though_their_cards_are_still_to_come(actor):
    night = make_night(actor, 8)
    clock.start(actor, night, 14, 3)
    before, leaver = matches(night), team(night, "P1")

    fit_in_team(actor, *add_entrants(actor, night, [entrant("Late")]))
    assert matches(night)[:6] == before[:6]
    withdraw(actor, leaver)
    assert matches(night)[:4] == before[:4]
    assert [m.slot for m in matches(night) if leaver.pk in m.everyone] == [1, 2]


def test_the_clock_of_a_draw_that_was_set_aside_holds_no_slot(actor):
    night = make_night(actor, 8)
    clock.start(actor, night, 14, 3)
    set_aside_draw(actor, night.stages.get())
    draw(actor, night)
    withdraw(actor, team(night, "P1"))

    assert "P1" not in games(night)


def test_the_desk_is_told_of_the_next_slot_and_of_cards_still_on_paper(actor, desk):
    night = make_night(actor, 8)
    play_night(actor, night, until_slot=1)

    with pytest.raises(NeedsConsent) as asked:
        withdraw(desk, team(night, "P1"))
    told = " ".join(asked.value.consequences)
    assert "12 matches not yet begun are dropped:\nSlot 2:" in told
    assert "Slot 3" not in told
    assert "type in its card first" in told


def test_a_latecomer_for_whom_no_game_is_left_takes_no_place(actor):
    night = make_night(actor, 8, slots=2)
    play_night(actor, night, until_slot=1)
    play(actor, Match.objects.get(pk=matches(night)[2].id), *[points(2, 0)] * 4)

    with pytest.raises(Conflict, match="no game left for Late"):
        fit_in_team(actor, *add_entrants(actor, night, [entrant("Late")]))
    assert len(places(play_night(actor, night))) == 8


def test_whoever_sat_out_steps_in_for_a_leaver_in_a_slot_that_has_begun(actor):
    night = make_night(actor, 9)
    under_way, short = matches(night)[:2]
    play(actor, Match.objects.get(pk=under_way.id), points(2, 0))
    withdraw(actor, team(night, short.people.a[0]))

    slot = [match for match in matches(night) if match.slot == 1]
    assert [match.board for match in slot] == [1, 2]
    assert slot[0].id == under_way.id
    assert len({player for match in slot for player in match.everyone} - {short.team_a_id}) == 8
    assert set(games(night).values()) == {7}


def test_one_who_leaves_costs_nobody_a_game_or_a_point(actor):
    night = make_night(actor, 9, slots=6)
    play_night(actor, night, until_slot=2)
    scored = {name: points for _rank, name, points in table(night)}
    withdraw(actor, team(night, "P1"))

    assert {name: points for _rank, name, points in table(night)} == scored
    assert not any(m.is_open and team(night, "P1").pk in m.everyone for m in matches(night))
    others = [count for name, count in games(night).items() if name != "P1"]
    assert max(others) - min(others) <= 1
    event = play_night(actor, night)
    assert {match.ending for match in event.matches} == {"played"}
    assert (event.is_complete, len(places(event)), breaches(event)) == (True, 9, {})


def test_one_taken_out_of_the_table_leaves_their_partners_points(actor):
    night = make_night(actor, 5)
    play_night(actor, night, until_slot=3)
    scored = {name: points for _rank, name, points in table(night) if name != "P1"}
    withdraw(actor, team(night, "P1"), "annulled")

    assert {name: points for _rank, name, points in table(night)} == scored
    assert places(load_event(night.pk))[-1].team.name == "P1"


def test_with_too_few_left_the_night_ends_until_somebody_is_back(actor):
    night = make_night(actor, 4)
    play_night(actor, night, until_slot=1)
    withdraw(actor, team(night, "P4"))
    assert load_event(night.pk).is_complete

    reinstate(actor, team(night, "P4"))
    assert len({frozenset(side) for match in matches(night) for side in match.sides}) == 6


def test_a_newcomer_is_offered_to_a_night_that_ended_for_want_of_a_fourth(actor):
    night = make_night(actor, 4)
    play_night(actor, night, until_slot=1)
    withdraw(actor, team(night, "P4"))
    (late,) = add_entrants(actor, night, [entrant("Late")])
    assert [each.name for each in latecomers(load_event(night.pk))] == ["Late"]

    fit_in_team(actor, late)
    assert not load_event(night.pk).is_complete
    play_night(actor, night)
    add_entrants(actor, night, [entrant("Too Late")])
    assert latecomers(load_event(night.pk)) == []


def test_going_home_after_the_last_match_adds_none(actor):
    night = played_night(actor, 6, slots=2)
    withdraw(actor, team(night, "P2"))
    reinstate(actor, team(night, "P2"))

    assert load_event(night.pk).is_complete


def test_a_stand_in_does_not_take_over_matches_already_played(actor):
    night = make_night(actor, 4)
    play_night(actor, night, until_slot=1)
    leaving = team(night, "P2")
    substitute(actor, leaving, leaving.players.get().pk, Person("Sub"))

    named = [set(match.people.a + match.people.b) - {"P1", "P3", "P4"} for match in matches(night)]
    assert named == [{"P2"}, {"Sub"}, {"Sub"}]
