"""Boards, people and the clock, where divisions share them."""

from datetime import time

import pytest

from scorekeeper.models import Tournament
from scorekeeper.queries.meetings.boards import divisions_on
from scorekeeper.queries.meetings.people import next_up
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.entering import add_entrants, check_in
from scorekeeper.services.events import clock
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings.divisions import share_out_boards
from scorekeeper.services.schedule.drawing import draw
from tests.events import entrant, play_by_seed, result, stage, team
from tests.meetings import in_days, make_division, make_meeting, player, state_of, warnings


def shares(actor, meeting):
    return {own.name: (run[0], run[-1]) for own, run in share_out_boards(actor, meeting).items()}


def test_morning_and_afternoon_have_the_same_boards_and_two_at_once_have_their_own(actor):
    meeting = make_meeting(actor, board_count=8)
    make_division(actor, meeting, "Morning", 8, hour=9)
    make_division(actor, meeting, "Open", 10, hour=13)
    make_division(actor, meeting, "Juniors", 6, hour=13)
    make_division(actor, meeting, "Sunday", 12, hour=13, date=in_days(8))
    assert warnings(meeting) == ["Boards 1–3: needed by both Open and Juniors at the same time."]

    expected = {"Morning": (1, 4), "Open": (1, 5), "Juniors": (6, 8), "Sunday": (1, 6)}
    assert shares(actor, meeting) == expected
    assert warnings(meeting) == []


def test_boards_shared_out_before_the_entries_came_are_pointed_out(actor):
    meeting = make_meeting(actor, board_count=3)
    division = make_division(actor, meeting, "Open", [], hour=9)
    shares(actor, meeting)
    add_entrants(actor, division, [entrant(f"P{n}") for n in range(10)])
    assert warnings(meeting) == ["Open could play on 3 boards, and is set to 1."]
    edit_tournament(actor, division, board_count=None)
    assert warnings(meeting) == ["Open needs boards up to 5, and the hall has 3."]


def test_a_division_in_play_is_never_moved(actor):
    meeting = make_meeting(actor, first_day=in_days(0), board_count=2)
    playing = make_division(actor, meeting, "Playing", 4)
    draw(actor, playing)
    result(actor, playing, "Playing 1", "Playing 2")
    make_division(actor, meeting, "Late", 4)
    with pytest.raises(Conflict, match="too few boards"):
        shares(actor, meeting)
    type(meeting).objects.update(board_count=5)
    assert shares(actor, meeting) == {"Late": (3, 4)}


def test_a_person_in_two_places_is_named_until_the_times_or_the_entry_change(actor):
    meeting = make_meeting(actor)
    singles = make_division(actor, meeting, "Singles", ["Ash", "Elm", "Oak"], hour=9)
    doubles = make_division(
        actor, meeting, "Doubles", ["Ash/Fir", "Box/Yew"], hour=9, first_board=5
    )
    both = ["Needed in both Singles and Doubles at the same time: Ash."]
    assert warnings(meeting) == both
    edit_tournament(actor, doubles, starts_at=time(14))
    assert warnings(meeting) == []
    Tournament.objects.filter(pk=singles.pk).update(starts_at=None)
    assert warnings(meeting) == both
    check_in(actor, singles, [team(singles, "Ash").pk], "absent")
    assert warnings(meeting) == []


def test_a_board_and_a_person_stay_with_the_morning_between_its_stages(actor):
    meeting = make_meeting(actor)
    final = stage("single_elimination", "race-9", cut=2)
    morning = make_division(
        actor, meeting, "Morning", ["Ash", "Elm", "Oak"], stage(), final, hour=9
    )
    noon = make_division(actor, meeting, "Noon", ["Ash", "Oak"], hour=13)

    def now():
        state = state_of(meeting)
        following = next_up(state)
        where = [following[player(name)][0].event.tournament.name for name in ("Ash", "Oak")]
        return [event.tournament.name for event in divisions_on(state, [1])], where

    draw(actor, noon)
    draw(actor, morning)
    assert now() == (["Morning"], ["Morning", "Morning"])
    play_by_seed(actor, morning)
    assert now()[0] == ["Morning"]
    draw(actor, morning)
    assert now() == (["Morning"], ["Morning", "Noon"])
    result(actor, morning, "Ash", "Elm", (9, 1))
    assert now() == (["Noon"], ["Noon", "Noon"])


def test_a_card_left_untyped_in_the_morning_makes_the_board_ask(actor):
    meeting = make_meeting(actor)
    for name, hour in (("Morning", 9), ("Noon", 13)):
        division = make_division(actor, meeting, name, ["Ash", "Elm", "Oak"], hour=hour)
        draw(actor, division)
        result(actor, division, "Ash", "Elm")
    state = state_of(meeting)
    assert [event.tournament.name for event in divisions_on(state, [1])] == ["Morning", "Noon"]
    assert next_up(state)[player("Oak")][0].event.tournament.name == "Noon"


def test_divisions_in_play_that_share_the_clock_have_one_horn_and_their_own_slots(actor):
    meeting = make_meeting(actor)
    made = [
        make_division(
            actor, meeting, name, 4, hour=hour, shares_clock=shares, first_board=ord(name) * 2
        )
        for name, hour, shares in [("A", 9, True), ("B", 9, True), ("C", 9, False), ("D", 13, True)]
    ]
    for division in made:
        draw(actor, division)

    def read(*names):
        return list(meeting.divisions.order_by("name").values_list(*names))

    clock.start(actor, made[0], 8, slot=3)
    ends = read("clock_ends_at", "clock_slot")
    assert ends == [(ends[0][0], 3), (ends[0][0], 1), (None, None), (None, None)]
    clock.start(actor, made[0], 9, slot=2)
    assert read("clock_slot")[1] == (1,)
    first = made[1].matches.filter(slot=1).first()
    result(actor, made[1], first.team_a.name, first.team_b.name)
    clock.start(actor, made[0], 9, slot=3)
    assert read("clock_slot")[1] == (2,)
    clock.pause(actor, made[1])
    clock.extend(actor, made[0], 1)
    left = [seconds for (seconds,) in read("clock_seconds_left")]
    assert left[0] == left[1] > 540
    clock.start(actor, made[2], 5)
    clock.clear(actor, made[1])
    assert [any(each) for each in read("clock_ends_at", "clock_seconds_left")] == [0, 0, 1, 0]


def test_with_no_start_times_the_horn_leaves_out_a_division_that_waits_for_the_same_boards(actor):
    meeting = make_meeting(actor, first_day=in_days(0))
    first, later, beside = (
        make_division(actor, meeting, name, 4, shares_clock=True, first_board=board)
        for name, board in (("First", 1), ("Later", 1), ("Beside", 3))
    )
    for division in (first, later, beside):
        draw(actor, division)
    clock.start(actor, first, 8, slot=1)
    assert {each.name for each in meeting.divisions.exclude(clock_slot=None)} == {"First", "Beside"}

    meeting.divisions.filter(pk=first.pk).update(clock_ends_at=None)
    with pytest.raises(NeedsConsent, match="The clock of Beside is running"):
        clock.start(actor, first, 8, slot=1)


@pytest.mark.parametrize("days", [0, 7], ids=["the evening is due", "it is not"])
def test_a_board_waits_for_the_final_and_its_players_are_shown_that_first(actor, days):
    meeting, names = make_meeting(actor, first_day=in_days(days)), ["Ash", "Elm", "Oak", "Yew"]
    cup = make_division(actor, meeting, "Cup", names, stage("single_elimination", "race-9"))
    evening = make_division(actor, meeting, "Evening", names)
    for division in (cup, evening):
        draw(actor, division)
    result(actor, cup, "Ash", "Yew", (9, 1))

    state = state_of(meeting)
    expected = ["Cup"] if days else ["Cup", "Evening"]
    assert [event.tournament.name for event in divisions_on(state, [1])] == expected
    assert [up.event.tournament.name for up in next_up(state)[player("Ash")]] == ["Cup", "Evening"]


def test_yesterdays_leftover_does_not_capture_a_card_before_todays_start(actor):
    meeting = make_meeting(actor, first_day=in_days(-1))
    for name, days in (("Before", -1), ("Next", 1)):
        draw(actor, make_division(actor, meeting, name, 2, date=in_days(days)))
    assert [e.tournament.name for e in divisions_on(state_of(meeting), [1])] == ["Before", "Next"]


def test_a_drawn_division_that_is_moved_to_as_many_boards_keeps_its_plan(actor):
    meeting = make_meeting(actor)
    for name in "AB":
        draw(actor, moved := make_division(actor, meeting, name, 6, hour=9))
    before = dict(moved.matches.values_list("pk", "board"))
    assert shares(actor, meeting) == {"B": (4, 6)}
    assert dict(moved.matches.values_list("pk", "board")) == {pk: n + 3 for pk, n in before.items()}
