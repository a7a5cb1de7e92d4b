"""Gathering, settings, staff, Repeat and the archive."""

import json
from datetime import date, time

import pytest

from scorekeeper.access.actors import as_link, as_organizer
from scorekeeper.exchange.archives.reading import read_any_archive, read_archive
from scorekeeper.exchange.archives.writing import write_archive, write_meeting_archive
from scorekeeper.live.states import read_states
from scorekeeper.models import Meeting, Player, Tournament
from scorekeeper.queries.regulars import regulars
from scorekeeper.rules.refusals import Conflict, Invalid, NotAllowed, TooLarge
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.categories import set_category
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.repeating import repeat_meeting
from scorekeeper.services.events.replacing import put_back
from scorekeeper.services.events.tournaments import edit_tournament, quick_match
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.importing.meeting_import import open_any
from scorekeeper.services.meetings import meetings, staff
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, match_of, play, points, result, table, team
from tests.meetings import in_days, make_division, make_meeting, state_of


@pytest.fixture
def meeting(actor):
    meeting = make_meeting(actor, venue="The Mill", club_best=2, time_zone="Europe/Madrid")
    singles = make_division(actor, meeting, "Singles", ["Ash", "Elm", "Oak"], hour=9)
    make_division(actor, meeting, "Doubles", ["Ash/Elm", "Oak/Yew"], hour=10, date=in_days(8))
    draw(actor, singles)
    meeting.refresh_from_db()
    return meeting


def division(meeting, name="Singles"):
    return meeting.divisions.get(name=name)


def test_gathered_events_keep_their_addresses_and_links(actor):
    first = make_event(actor, slug="a", date=date(2031, 5, 3), time_zone="America/Toronto")
    second = make_event(actor, slug="b", date=date(2031, 5, 4))
    link = second.links.get()
    meeting = meetings.create_meeting(actor, [first, second, first], name="Open")

    assert (meeting.first_day, meeting.last_day) == (first.date, second.date)
    assert sorted(meeting.divisions.values_list("slug", "time_zone")) == [
        ("a", "America/Toronto"),
        ("b", "America/Toronto"),
    ]
    assert play(as_link(link), match_of(second), points(2, 0)).score_a == 2


def test_what_cannot_be_a_division_is_refused_and_nothing_is_made(actor, meeting, stranger):
    free, quick = make_event(actor), quick_match(actor, ["A"], ["B"]).tournament
    for other, refusal in [
        (division(meeting), Conflict),
        (quick, Invalid),
        (make_event(as_organizer(stranger)), NotAllowed),
    ]:
        with pytest.raises(refusal):
            meetings.create_meeting(actor, [free, other], name="Second")
    with pytest.raises(TooLarge, match="at most 12"):
        meetings.create_meeting(actor, [make_event(actor, 2) for _ in range(13)], name="Second")
    assert list(Meeting.objects.all()) == [meeting]
    assert Tournament.objects.exclude(meeting=None).count() == 2


def test_divisions_follow_their_meetings_days_zone_and_privacy(actor, meeting):
    moved = {"first_day": in_days(14), "last_day": in_days(15)}
    meetings.edit_meeting(actor, meeting, **moved, time_zone="UTC", is_private=True)
    assert sorted(meeting.divisions.values_list("date", "time_zone", "is_private")) == [
        (in_days(14), "UTC", True),
        (in_days(15), "UTC", True),
    ]
    with pytest.raises(NeedsConsent, match="become public too"):
        meetings.edit_meeting(actor, meeting, is_private=False)
    with pytest.raises(Invalid, match=r"Doubles is on .* not one of the meeting's days"):
        meetings.edit_meeting(actor, meeting, last_day=in_days(14))
    for wrong in ({"date": in_days(30)}, {"time_zone": "Asia/Tokyo"}):
        with pytest.raises(Invalid):
            edit_tournament(actor, division(meeting), **wrong)


def test_staff_run_every_division_until_they_are_removed(actor, meeting, stranger):
    outside, helper = make_event(actor, is_private=True), as_organizer(stranger)
    staff.join_staff(staff.invite_staff(actor, meeting), stranger)
    later = make_division(helper, meeting, "Juniors", 2)
    (card,) = staff.board_cards(helper, meeting, [1], "http://hall")
    assert all(map(helper.organizes, meeting.divisions.all()))
    assert (later.organization, helper.organizes(outside)) == (meeting.organization, False)

    staff.remove_from_staff(actor.agreeing(), meeting, stranger)
    card.refresh_from_db()
    assert not any(map(helper.organizes, meeting.divisions.all()))
    with pytest.raises(NotAllowed, match="revoked"):
        play(as_link(card), match_of(division(meeting)), points(2, 0))


def test_a_meetings_card_scores_only_in_its_divisions(actor, meeting):
    singles, outside = division(meeting), make_event(actor, 2)
    card = as_link(staff.make_meeting_link(actor, meeting, [1]))
    assert play(card, match_of(singles), points(2, 0)).score_a == 2
    meetings.take_out(actor.agreeing(), meeting, singles)
    for event in (singles, outside):
        with pytest.raises(NotAllowed):
            play(card, match_of(event), points(2, 0))


def test_a_meetings_live_version_rises_whatever_happens_to_its_divisions(actor, meeting):
    singles, doubles = division(meeting), division(meeting, "Doubles")
    versions = []
    for act in (
        lambda: result(actor, singles, "Ash", "Elm"),
        lambda: import_archive(actor, read_archive(write_archive(doubles)), replace=True),
        lambda: meetings.take_out(actor.agreeing(), meeting, singles),
        lambda: delete_tournament(actor, division(meeting, "Doubles")),
    ):
        versions.append(read_states([meeting.live_id])[meeting.live_id].version)
        act()
        assert read_states([meeting.live_id])[meeting.live_id].version > versions[-1]


def test_deleting_a_meeting_keeps_every_result(actor, meeting):
    singles = division(meeting)
    result(actor, singles, "Ash", "Elm")
    meetings.delete_meeting(actor.agreeing(), meeting)
    assert (Meeting.objects.count(), Tournament.objects.count()) == (0, 2)
    assert table(singles)[0] == (1, "Ash", 8)


def test_repeat_is_on_the_same_weekdays_next_year_with_last_years_players_on_offer(actor):
    days = {"first_day": date(2040, 6, 2), "last_day": date(2040, 6, 3)}
    earlier = make_meeting(actor, name="Worlds 2040", venue="The Arena", **days)
    make_division(actor, earlier, "Cues", ["Ash", "Elm"], hour=13, date=days["last_day"])
    make_division(actor, earlier, "Doubles", ["Oak/Yew"], shares_clock=True)
    again = repeat_meeting(actor, earlier)

    assert (again.name, again.venue, again.first_day) == (
        "Worlds 2041",
        "The Arena",
        date(2041, 6, 1),
    )
    cues = division(again, "Cues")
    assert (cues.date, cues.starts_at, cues.teams.count()) == (date(2041, 6, 2), time(13), 0)
    assert division(again, "Doubles").shares_clock
    assert [p.name for p in regulars(cues, actor.organizer).of_last_event] == ["Ash", "Elm"]


def test_one_archive_carries_the_meeting_and_its_people_stay_one_each(actor, meeting, stranger):
    singles = division(meeting)
    result(actor, singles, "Ash", "Elm", (6, 2))
    set_category(actor, singles, "Juniors", [team(singles, "Elm").pk])
    data = write_meeting_archive(meeting)
    copy = open_any(as_organizer(stranger), read_any_archive(data), replace=False)

    assert (copy.slug, copy.venue, copy.club_best) == ("harvest-days-2", "The Mill", 2)
    assert [(e.tournament.name, e.tournament.starts_at) for e in state_of(copy).divisions] == [
        ("Singles", time(9)),
        ("Doubles", time(10)),
    ]
    assert table(division(copy)) == table(singles)
    assert team(division(copy), "Elm").categories == ["Juniors"]
    assert Player.objects.filter(organization=copy.organization).count() == 4
    assert meeting.links.get().secret.encode() not in data
    with pytest.raises(NotAllowed):
        open_any(as_organizer(stranger), read_any_archive(data), replace=True)


def test_an_archive_that_comes_back_takes_each_divisions_place_and_the_cards_go_on(actor, meeting):
    card, old = as_link(staff.make_meeting_link(actor, meeting)), division(meeting)
    data = write_meeting_archive(meeting)
    make_division(actor, meeting, "Added since", 2)
    assert open_any(actor, read_any_archive(data), replace=True) == meeting

    assert meeting.divisions.count() == 3
    assert (division(meeting).slug, division(meeting) == old) == (old.slug, False)
    assert play(card, match_of(division(meeting)), points(2, 0)).score_a == 2
    put_back(actor, old)
    assert division(meeting) == old


@pytest.mark.parametrize(
    "spoil",
    [
        lambda archive: archive["divisions"][1]["team"].clear(),
        lambda archive: archive["divisions"][1]["team"][0].update(categories=[3]),
        lambda archive: archive["divisions"][1]["tournament"].update(starts_at="25:00"),
        lambda archive: archive["divisions"].append([]),
        lambda archive: archive["meeting"].update(first_day="soon"),
        lambda archive: archive["meeting"].update(time_zone="Nowhere"),
        lambda archive: archive["meeting"].pop("venue"),
        lambda archive: archive.update(version=99),
    ],
)
def test_a_damaged_archive_opens_no_part_of_the_meeting(actor, meeting, spoil):
    archive = json.loads(write_meeting_archive(meeting))
    spoil(archive)
    with pytest.raises(Invalid):
        open_any(actor, read_any_archive(json.dumps(archive).encode()), replace=False)
    assert (Meeting.objects.count(), Tournament.objects.count()) == (1, 2)


def test_an_archive_replaces_its_own_divisions_whatever_addresses_they_got(actor, meeting):
    data, slug = write_meeting_archive(meeting), division(meeting).slug
    for event in meeting.divisions.all():
        delete_tournament(actor, event)
    unrelated = make_event(actor, slug=slug)
    for _time in range(3):
        open_any(actor, read_any_archive(data), replace=True)

    unrelated.refresh_from_db()
    assert sorted(meeting.divisions.values_list("name", flat=True)) == ["Doubles", "Singles"]
    assert (unrelated.slug, unrelated.is_set_aside) == (slug, False)


def test_staff_can_undo_a_replacement_which_publishes_nothing(actor, meeting, stranger):
    staff.join_staff(staff.invite_staff(actor, meeting), stranger)
    data, old = write_meeting_archive(meeting), division(meeting)
    meetings.edit_meeting(actor, meeting, is_private=True)
    opened = open_any(as_organizer(stranger), read_any_archive(data), replace=True)
    assert {opened.is_private, *meeting.divisions.values_list("is_private", flat=True)} == {True}

    put_back(as_organizer(stranger), old)
    assert division(meeting) == old


def test_a_copy_is_put_back_into_its_meeting_after_its_replacement_was_deleted(actor, meeting):
    old = division(meeting)
    delete_tournament(actor, import_archive(actor, read_archive(write_archive(old)), replace=True))
    put_back(actor, old)
    assert division(meeting) == old


def test_a_mistyped_year_is_refused(actor, meeting):
    with pytest.raises(Invalid, match="The year must be"):
        meetings.edit_meeting(actor, meeting, last_day=date.max)
