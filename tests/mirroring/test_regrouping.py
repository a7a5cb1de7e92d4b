"""The hall gathers mirrored events into a meeting, or breaks one up."""

import pytest

from scorekeeper.models import Uplink
from scorekeeper.queries.uplinks import uplink_of
from scorekeeper.services.meetings.meetings import create_meeting, delete_meeting, gather
from tests.events import make_event, result, table

from .test_bad_updates import post, written
from .test_there_and_back import fetched, hand_back


def test_an_event_that_joins_a_mirrored_meeting_goes_back_with_it(actor, hosted):
    singles, doubles = (make_event(actor, 2, slug=slug) for slug in ("singles", "doubles"))
    hosted.mirror(singles)
    sender = hosted.mirror(meeting := create_meeting(actor, [doubles], name="Days"))
    gather(actor, meeting, singles)
    sender.send()
    result(actor, doubles, "P2", "P1")
    singles.refresh_from_db()
    hand_back(actor, hosted, uplink_of(singles))
    sender.send()
    assert [each.subject for each in Uplink.objects.all()] == [meeting]
    assert not hosted.organization.tournaments.filter(is_mirror=True).exists()
    hosted.check_is_equal(doubles)


@pytest.mark.parametrize("is_connected_first", [False, True])
def test_a_fetched_event_can_join_a_meeting_before_anything_is_sent(
    actor, hosted, is_connected_first
):
    event = make_event(hosted.actor, 2)
    hall, meeting = fetched(actor, hosted, event).subject, create_meeting(actor, name="Days")
    if is_connected_first:
        hosted.sender(meeting)
    gather(actor, meeting, hall)
    result(actor, hall, "P2", "P1")
    hosted.mirror(meeting)
    assert table(event)[0] == (1, "P2", 8)


def test_a_late_update_of_an_event_does_not_undo_its_meetings(client, actor, hosted):
    event = make_event(actor, 2)
    hosted.mirror(event)
    late, _held = written(event, base=hosted.of(event).mirror.revision)
    result(actor, event, "P2", "P1")
    hosted.mirror(create_meeting(actor, [event], name="Days"))
    assert post(client, hosted, late).json()["code"] == "stale"
    hosted.check_is_equal(event)


def test_a_division_of_a_deleted_meeting_goes_on_by_itself(actor, hosted):
    singles, doubles = (make_event(actor, 2, slug=slug) for slug in ("singles", "doubles"))
    hosted.mirror(meeting := create_meeting(actor, [singles, doubles], name="Days"))
    there = hosted.of(meeting)
    delete_meeting(actor.agreeing(), meeting)
    result(actor, singles, "P2", "P1")
    hosted.mirror(singles)
    hand_back(actor, hosted, Uplink.objects.get())
    assert list(there.divisions.all()) == [hosted.of(doubles)]
    assert not hosted.of(singles).is_mirror
    hosted.check_is_equal(singles)
