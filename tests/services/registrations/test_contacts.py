from decimal import Decimal

import pytest

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Contact, Player, Tournament
from scorekeeper.queries.register import Register
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.replacing import put_back, warning_after
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.meetings.check_in import move_person
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.registrations import contacts, deciding
from tests.entries import cancel, change, enter, enter_all, lists, make_open, row_of
from tests.events import entrant


@pytest.fixture
def event(actor):
    tournament = make_open(actor, fee=Decimal("12.50"), currency="€")
    tournament.contacts = enter_all(tournament, "Elm", "Yew", "Fir")
    deciding.set_paid(actor, tournament, [row_of(tournament, "Elm").pk], True)
    return tournament


def addresses():
    return sorted(
        email.partition("@")[0] for email in Contact.objects.values_list("email", flat=True)
    )


def test_erasing_an_event_keeps_its_entries_and_what_was_paid(actor, event):
    enter(make_open(actor, slug="other"), "Oak")
    with pytest.raises(NeedsConsent, match="erased for good"):
        contacts.erase_for_event(actor, [event])
    contacts.erase_for_event(actor.agreeing(), [event])
    assert (addresses(), lists(event)) == (["oak"], (["Elm", "Yew"], ["Fir"]))
    assert row_of(event, "Elm").has_paid


@pytest.mark.parametrize(
    "erase",
    [
        lambda actor, event: contacts.erase_for_entry(actor, row_of(event, "Elm")),
        lambda actor, event: contacts.erase_for_player(actor, Player.objects.get(name="Elm")),
    ],
)
def test_one_person_is_erased_from_every_event(actor, event, erase):
    enter(make_open(actor, slug="other"), "Elm")
    full = make_open(actor, 1, slug="full")
    enter(full, "Oak", "elm@example.org")
    enter(full, "Élm", "Elm@example.org")
    erase(actor.agreeing(), event)
    assert addresses() == ["elm", "fir", "yew"]
    assert row_of(full, "Oak").contact


def test_deleting_an_event_leaves_no_address(actor, event):
    delete_tournament(actor, event)
    assert addresses() == []


def test_an_archive_has_the_entries_and_what_is_owed_but_no_way_to_reach_anybody(actor, event):
    archive = write_archive(event)
    assert b"example.org" not in archive
    assert event.contacts["Elm"].secret.encode() not in archive

    copy = import_archive(actor, read_archive(archive))
    book = Register(copy)
    assert lists(copy) == (["Elm", "Yew"], ["Fir"])
    assert [book.owed(row) for row in book.rows] == [0, Decimal("12.50"), 0]


def test_links_and_later_entries_follow_an_archive_that_takes_the_events_place(actor, event):
    archive = write_archive(event)
    enter(event, "Oak")
    cancel(event.contacts["Yew"])
    new = import_archive(actor, read_archive(archive), replace=True)

    assert lists(new) == (["Elm", "Yew"], ["Fir", "Oak"])
    assert "check the entry list: Yew, Fir." in warning_after(new)
    cancel(event.contacts["Elm"])
    assert lists(new) == (["Yew", "Fir"], ["Oak"])

    old = put_back(actor, Tournament.objects.get(pk=event.pk))
    assert old.registrations.exclude(contact=None).count() == 4


def test_an_archive_lists_once_somebody_who_has_cancelled_and_entered_again(actor, event):
    archive = write_archive(event)
    cancel(event.contacts["Elm"])
    again = enter(event, "Elm").contact
    new = import_archive(actor, read_archive(archive), replace=True)

    assert lists(new) == (["Elm", "Yew"], ["Fir"])
    assert (paid(new), again.registrations.get().state) == ([("Elm", "entered")], "entered")
    assert "check the entry list: Fir, Elm." in warning_after(new)
    old = put_back(actor, Tournament.objects.get(pk=event.pk))
    assert (lists(old), again.registrations.get().state) == ((["Yew", "Fir"], ["Elm"]), "waiting")


@pytest.mark.parametrize("is_announced", [True, False])
def test_somebody_whom_the_door_moves_keeps_their_link_and_payment(actor, event, is_announced):
    other = make_open(actor, slug="other") if is_announced else create_tournament(actor, name="B")
    meeting = create_meeting(actor, [event, other], name="Days")
    move_person(actor, meeting, row_of(event, "Elm").player_id, event.pk, other.pk)

    moved = event.contacts["Elm"].registrations.get()
    assert (moved.tournament, moved.has_paid, moved.news != moved.told) == (other, True, True)
    assert lists(event) == (["Yew", "Fir"], [])


def paid(tournament):
    return [(row.name, row.state) for row in tournament.registrations.filter(has_paid=True)]


@pytest.mark.parametrize("name", ["Elm", "Yew"])
def test_a_move_to_where_somebody_waits_loses_no_link_or_payment(actor, event, name):
    other = make_open(actor, 1, slug="other", fee=5)
    meeting = create_meeting(actor, [event, other], name="Days")
    links = [event.contacts[name], enter_all(other, "Oak", name)[name]]
    deciding.set_paid(actor, other, [row_of(other, name).pk], True)
    move_person(actor, meeting, row_of(event, name).player_id, event.pk, other.pk)

    assert [link.registrations.get().state for link in links] == ["removed", "entered"]
    assert paid(other) == [(name, "entered")]
    assert paid(event) == [("Elm", "removed" if name == "Elm" else "entered")]


def test_a_move_does_not_confirm_whoever_claims_to_be_that_person(actor):
    first, second = (make_open(actor, slug=slug) for slug in ("first", "second"))
    meeting = create_meeting(actor, [first, second], name="Days")
    add_entrants(actor, first, [entrant("Elm")])
    claimant = enter(first, "Elm", "anybody@example.org").contact
    move_person(actor, meeting, row_of(first, "Elm").player_id, first.pk, second.pk)

    with pytest.raises(Conflict, match="had entered you already"):
        cancel(claimant)


def test_a_payment_follows_somebody_who_enters_again_and_not_their_namesake(event):
    cancel(event.contacts["Elm"])
    enter(event, "Elm", "another@example.org")
    assert paid(event) == [("Elm", "cancelled")]
    enter(event, "Elm")
    assert paid(event) == [("Elm", "waiting")]


def test_a_payment_follows_a_partner_who_is_named_again(actor):
    tournament = make_open(actor, 2, 2, fee=5)
    elm = enter(tournament, "Elm", partner="Yew").contact
    deciding.set_paid(actor, tournament, [row.pk for row in tournament.registrations.all()], True)
    change(elm, partner="Fir")
    assert paid(tournament) == [("Elm", "entered"), ("Yew", "cancelled")]
    change(elm, partner="Yew")
    cancel(elm)
    enter(tournament, "Elm", partner="Yew")
    assert paid(tournament) == [("Elm", "entered"), ("Yew", "entered")]


def test_an_archive_does_not_put_back_in_line_somebody_who_has_cancelled_since(actor, event):
    archive = write_archive(event)
    cancel(event.contacts["Fir"])
    new = import_archive(actor, read_archive(archive), replace=True)
    assert lists(new) == (["Elm", "Yew"], [])
