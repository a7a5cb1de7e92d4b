"""What happens in the hall comes to be so at the mirror."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Appearance, Incident, Mirror, Player
from scorekeeper.queries.roster import Person
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Discs
from scorekeeper.rules.refusals import Conflict
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.shots import Shot
from scorekeeper.rules.sides import Pair
from scorekeeper.services.entrants import players, withdrawals
from scorekeeper.services.events import clock, tournaments
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.matches import shots
from scorekeeper.services.meetings.meetings import edit_meeting
from scorekeeper.services.mirroring.charge import note_the_quiet
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    make_event,
    match_of,
    play,
    play_by_seed,
    result,
    stage,
    team,
    totals,
)
from tests.meetings import make_division, make_meeting
from tests.rotating import make_night, play_night
from tests.seasons import make_season, printed


def latest(tournament, action):
    return tournament.log.filter(action=action, taken_back=False)[0]


def test_every_kind_of_change_arrives(actor, hosted):
    actor = actor.agreeing()
    event = make_event(actor, 5, stage(), stage("single_elimination", cut=4), board_count=2)
    sender = hosted.mirror(event)
    address = match_of(hosted.of(event), "P1", "P2").pk

    def player(name):
        return Player.objects.get(name=name, organization=event.organization)

    for change in (
        lambda: play(actor, match_of(event, "P1", "P2"), totals(45, 20)),
        lambda: result(actor, event, "P1", "P2", (2, 6)),
        lambda: result(actor, event, "P1", "P4"),
        lambda: result(actor, event, "P1", "P5"),
        lambda: take_back(actor, event.log.exclude(journal=None)[0]),
        lambda: players.edit_player(actor, player("P3"), "Élm", "Old Mill"),
        lambda: withdrawals.substitute(actor, team(event, "P4"), player("P4").pk, Person("Yew")),
        lambda: withdrawals.withdraw(actor, team(event, "P5"), "annulled"),
        lambda: play_by_seed(actor, event),
        lambda: draw(actor, event, seed=1),
        lambda: take_back(actor, latest(event, "drawn")),
        lambda: draw(actor, event, seed=2),
        lambda: play_by_seed(actor, event),
        lambda: result(actor, event, "P2", "Élm", (0, 8)),
        lambda: tournaments.edit_tournament(actor, event, name="Renamed"),
    ):
        change()
        sender.send()
        hosted.check_is_equal(event)
    mirror = hosted.of(event)
    assert (mirror.name, mirror.matches.filter(pk=address).count()) == ("Renamed", 1)
    assert hosted.organization.tournaments.count() == 1


def test_discs_shots_penalties_and_the_clock_show_on_its_pages(client, actor, hosted):
    event = make_event(actor, 2, stage(format="classic"))
    sender, match = hosted.mirror(event), match_of(event, "P1", "P2")
    discs = Pair(Discs((Point(0.1 + 0.2, 90 / 7),), 1), Discs((Point(150, 20),), 0))
    for change in (
        lambda: play(actor, match, Round(discs)),
        lambda: shots.record_shot(actor, match, command(match), Shot({1: Point(30, 30)})),
        lambda: shots.record_incident(actor, match, command(match), 0, "left-chair", "warning"),
        lambda: clock.start(actor, event, 8),
    ):
        change()
        sender.send()

    mirror = hosted.of(event)
    here, there = (
        {**client.get(f"/api/v1/matches/{each.matches.get().pk}").json(), "id": 0}
        for each in (event, mirror)
    )
    assert re.sub(r'"id": \d+', "", json.dumps(there)) == re.sub(r'"id": \d+', "", json.dumps(here))
    assert Incident.objects.filter(match__tournament=mirror).count() == 1
    assert mirror.clock_ends_at == event.clock_ends_at is not None
    assert not mirror.log.filter(actor="olga").exists()


def test_an_open_stream_of_the_mirror_is_sent_the_round(actor, hosted, watch):
    event = make_event(actor, 2, stage(format="classic"))
    sender = hosted.mirror(event)
    stream = watch(hosted.server, f"/t/{hosted.of(event).slug}/live")
    assert "35" not in re.findall(r">(\d+)<", stream.next().data)
    play(actor, match_of(event, "P1", "P2"), totals(45, 10))
    sender.send()
    while "35" not in re.findall(r">(\d+)<", stream.next().data):
        pass


def test_rotating_partners_arrive(actor, hosted):
    night = make_night(actor, 5)
    sender = hosted.mirror(night)
    play_night(actor, night)
    sender.send()
    hosted.check_is_equal(night)


def test_it_counts_once_in_the_hosted_sites_seasons_and_records(actor, hosted):
    season = make_season(hosted.actor)
    make_event(hosted.actor, ["Elm", "Oak"], name="Earlier")
    event = make_event(actor, ["Elm", "Yew", "Oak Rook"])
    sender = hosted.mirror(event)
    join(hosted.actor, season, [hosted.of(event)])
    roster = hosted.organization.players
    players.merge_players(hosted.actor, roster.get(name="Oak"), roster.get(name="Oak Rook"))
    play_by_seed(actor, event)
    sender.send()
    hosted.mirror(event)

    assert printed(season) == ["1,Elm,1,10", "2,Yew,1,8", "3,Oak,1,6"]
    assert roster.count() == 3


def test_a_wrong_name_that_the_hall_corrects_renames_nobody_elses_record(actor, hosted):
    earlier = make_event(hosted.actor, ["Elm", "Oak"], name="Earlier")
    event = make_event(actor, ["Elm", "Yew"])
    play_by_seed(actor, event)
    sender = hosted.mirror(event)
    players.edit_player(actor.agreeing(), event.organization.players.get(name="Elm"), "Fir", "")
    sender.send()

    hosted.check_is_equal(event)
    assert [each.name for each in earlier.teams.all()] == ["Elm", "Oak"]
    played = Appearance.objects.filter(match__tournament=hosted.of(event))
    assert sorted(played.values_list("player__name", flat=True)) == ["Fir", "Yew"]


def test_the_hosted_roster_renames_nobody_in_a_mirror_until_it_is_over(actor, hosted):
    event = make_event(actor, ["Elm", "Yew"])
    sender, elm = hosted.mirror(event), hosted.organization.players.get(name="Elm")
    with pytest.raises(Conflict, match="run on another computer"):
        players.edit_player(hosted.actor, elm, "Elm Lark", "")
    hosted.check_is_equal(event)
    play_by_seed(actor, event)
    sender.send()
    players.edit_player(hosted.actor, elm, "Elm Lark", "")
    assert team(hosted.of(event), "Elm Lark")


def test_a_private_event_stays_private_and_so_does_one_that_becomes_so(client, actor, hosted):
    event = make_event(actor, 2, is_private=True)
    sender = hosted.mirror(event)
    for is_private, status in ((True, 404), (False, 200), (True, 404)):
        tournaments.edit_tournament(actor, event, is_private=is_private)
        sender.send()
        assert client.get(f"/t/{hosted.of(event).slug}/").status_code == status


def test_a_meeting_goes_whole_as_its_divisions_come_and_go(client, actor, hosted):
    meeting = make_meeting(actor, venue="The Barn")
    singles = make_division(actor, meeting, "Singles", ["Elm", "Yew"])
    hosted.mirror(singles)
    alone = hosted.of(singles).pk
    sender = hosted.mirror(meeting)
    doubles = make_division(actor, meeting, "Doubles", ["Elm / Yew", "Fir / Oak"])
    spare = make_division(actor, meeting, "Spare", ["Ash", "Box"])
    sender.send()
    delete_tournament(actor, spare)
    edit_meeting(actor, meeting, name="Harvest Weekend")
    draw(actor, doubles)
    play_by_seed(actor, doubles)
    sender.send()

    mirror = hosted.of(meeting)
    assert [each.pk for each in mirror.divisions.order_by("pk")] == [alone, hosted.of(doubles).pk]
    hosted.check_is_equal(doubles)
    assert hosted.organization.players.filter(name="Elm").count() == 1
    assert "Harvest Weekend" in client.get(f"/t/{hosted.of(doubles).slug}/").text
    assert "Won by Elm / Yew" in client.get(f"/m/{mirror.slug}/").text


def test_a_meeting_can_be_mirrored_before_it_has_a_division(actor, hosted):
    meeting = make_meeting(actor)
    sender = hosted.mirror(meeting)
    assert hosted.of(meeting).is_mirror
    singles = make_division(actor, meeting, "Singles", 2)
    sender.send()
    assert hosted.of(singles).meeting == hosted.organization.meetings.get()


def test_it_goes_on_at_its_address_after_an_archive_takes_the_events_place(actor, hosted):
    event = make_event(actor, 3)
    result(actor, event, "P1", "P2")
    sender, slug = hosted.mirror(event), hosted.of(event).slug
    new = import_archive(actor, read_archive(write_archive(event)), replace=True)
    result(actor, new, "P1", "P3")
    sender.send()
    hosted.check_is_equal(new)
    assert hosted.organization.tournaments.get().slug == slug


@pytest.mark.parametrize("is_meeting", [False, True])
def test_it_says_as_of_when_once_the_hall_is_quiet(client, actor, hosted, is_meeting):
    meeting = make_meeting(actor, time_zone="Asia/Tokyo")
    event = make_division(actor, meeting, "Singles", 2)
    draw(actor, event)
    sender = hosted.mirror(meeting if is_meeting else event)
    mirror = hosted.of(event)
    pages = [f"/t/{mirror.slug}/{page}" for page in ("", "projector/", "schedule/")]
    pages += [f"/t/{mirror.slug}/watch/{mirror.matches.get().pk}/"]
    pages += [f"/m/{hosted.of(meeting).slug}/"] if is_meeting else []
    note_the_quiet()
    assert not any("As of" in client.get(page).text for page in pages)

    heard = (timezone.now() - timedelta(1)).replace(hour=5, minute=32)
    Mirror.objects.update(heard_at=heard)
    note_the_quiet()
    assert all("As of 14:32" in client.get(page).text for page in pages)
    sender.send()
    assert not any("As of" in client.get(page).text for page in pages)
