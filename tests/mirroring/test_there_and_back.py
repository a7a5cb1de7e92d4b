"""An event is fetched from the hosted site, changed in the hall, and handed back."""

from contextlib import closing

import pytest
from django.core.management import call_command

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.mirroring.far_end import Fault
from scorekeeper.exchange.mirroring.sending import Sender, fetch
from scorekeeper.models import Uplink
from scorekeeper.queries.history import History
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.queries.uplinks import status_of
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.meetings.check_in import move_person
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.mirroring import charge, uplinks
from scorekeeper.services.mirroring.addresses import Address
from scorekeeper.services.registrations import deciding
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.entries import enter_all, make_open, row_of
from tests.events import make_event, match_of, play, result, table, totals

from .ends import Link


def fetched(actor, hosted, subject):
    return fetch(actor, Address(hosted.site, "", subject.slug), hosted.token)


def hand_back(actor, hosted, uplink):
    uplink.refresh_from_db()
    uplinks.hand_back(actor.agreeing(), uplink)
    Sender(uplink.pk, hosted.far_end).send()


def test_nothing_from_before_it_left_can_be_taken_back_or_redone(client, actor, hosted):
    event = make_event(hosted.actor, 3)
    match = play(hosted.actor, match_of(event, "P2", "P3"), totals(45, 20))
    undo = {"command_id": "u", "version": match.version}
    headers = {"Authorization": f"Bearer {hosted.token}"}
    client.post(f"/api/v1/matches/{match.pk}/undo", undo, "application/json", headers=headers)
    assert History(scorecard(match_of(event, "P2", "P3"), 1)).undone
    uplink = fetched(actor, hosted, event)
    result(actor, uplink.subject, "P1", "P2")
    hand_back(actor, hosted, uplink)

    with pytest.raises(Conflict, match="cannot be taken back"):
        take_back(hosted.actor.agreeing(), event.log.get(action="drawn"))
    assert table(event)[0] == (1, "P1", 8)
    assert not History(scorecard(match_of(event, "P2", "P3"), 1)).undone


@pytest.mark.parametrize("has_sent", [False, True])
def test_contacts_outlast_an_archive_that_takes_its_place_in_the_hall(actor, hosted, has_sent):
    event = make_open(hosted.actor, 2)
    contacts = enter_all(event, "Elm", "Yew", "Oak")
    draw(hosted.actor, event)
    uplink = fetched(actor, hosted, event)
    if has_sent:
        Sender(uplink.pk, hosted.far_end).send()
    hall = import_archive(actor, read_archive(write_archive(uplink.subject)), replace=True)
    hand_back(actor, hosted, uplink)
    assert {row.name: row.contact for row in event.registrations.all()} == contacts
    hosted.check_is_equal(hall)


@pytest.mark.parametrize("has_paid", [False, True])
def test_a_contact_follows_somebody_whom_the_hall_moves(actor, hosted, has_paid):
    first, second = (make_open(hosted.actor, 4, slug=slug) for slug in ("first", "second"))
    contact = enter_all(first, "Elm", "Yew")["Elm"]
    deciding.set_paid(hosted.actor, first, [row_of(first, "Elm").pk], has_paid)
    uplink = fetched(actor, hosted, create_meeting(hosted.actor, [first, second], name="Days"))
    source, target = uplink.subject.divisions.order_by("pk")
    elm = row_of(source, "Elm").player_id
    move_person(actor.agreeing(), uplink.subject, elm, source.pk, target.pk)
    hand_back(actor, hosted, uplink)
    entries = contact.registrations.values_list("tournament", "state", "has_paid")
    assert list(entries) == [(second.pk, "entered", has_paid)]


def test_once_sending_is_stopped_the_status_says_so_before_and_after_a_change(actor, hosted):
    uplink = fetched(actor, hosted, make_event(hosted.actor, 2))
    Sender(uplink.pk, hosted.far_end).send()
    uplinks.disconnect(actor, uplink)
    assert "Sending is turned off" in status_of(Uplink.objects.get()).sentence
    result(actor, uplink.subject, "P1", "P2")
    assert "behind, as sending is turned off" in status_of(Uplink.objects.get()).sentence


def test_a_hand_back_that_has_not_arrived_can_be_called_off(actor, hosted):
    event = make_event(hosted.actor, 2)
    uplink = fetched(actor, hosted, event)
    uplinks.hand_back(actor.agreeing(), uplink)
    Uplink.objects.update(fault="unreachable")
    assert "Keep this computer on" in status_of(Uplink.objects.get()).sentence
    charge.take_over(actor.agreeing(), hall := Uplink.objects.get().subject)
    result(actor, hall, "P1", "P2")
    Sender(Uplink.objects.get(is_on=True).pk, hosted.far_end).send()
    assert hosted.of(hall).is_mirror
    hosted.check_is_equal(hall)


def test_a_hall_that_goes_on_after_handing_back_is_told_that_it_is_refused(actor, hosted):
    hand_back(actor, hosted, fetched(actor, hosted, make_event(hosted.actor, 2)))
    hall = Uplink.objects.get().subject
    with pytest.raises(NeedsConsent, match="it stays in charge"):
        charge.take_over(actor, hall)
    charge.take_over(actor.agreeing(), hall)
    with pytest.raises(Fault, match="has taken this event over"):
        Sender(Uplink.objects.get(is_on=True).pk, hosted.far_end).send()


def test_fetching_it_again_names_the_scores_that_only_the_hall_had(
    actor, hosted, monkeypatch, capsys
):
    event = make_event(hosted.actor, 2)
    uplink = fetched(actor, hosted, event)
    event.refresh_from_db()
    charge.take_over(hosted.actor.agreeing(), event)
    result(actor, uplink.subject, "P1", "P2")
    with pytest.raises(Fault):
        Sender(uplink.pk, hosted.far_end).send()
    monkeypatch.setenv("SCOREKEEPER_MIRROR_TOKEN", hosted.token)
    call_command("mirror", event.slug, "--from", hosted.site)
    assert "later scores, which no longer count: P1 v P2 (8–0)" in capsys.readouterr().err


def test_a_fetch_that_is_cut_short_says_to_fetch_it_again(actor, hosted):
    event = make_event(hosted.actor, 2)
    with closing(Link(hosted.server.port)) as link:
        address, link.allowance = Address(link.url, "t", event.slug), 700
        with pytest.raises(Conflict, match="fetch it again"):
            fetch(actor, address, hosted.token)
        link.allowance = 10**9
        hosted.check_is_equal(fetch(actor, address, hosted.token).subject)
