"""One place is in charge at a time."""

from contextlib import closing

import pytest
from django.test import Client

from scorekeeper.exchange.mirroring.far_end import FarEnd, Fault
from scorekeeper.exchange.mirroring.sending import Sender, fetch
from scorekeeper.models import Meeting, Tournament, Uplink
from scorekeeper.queries.register import Register
from scorekeeper.queries.uplinks import status_of
from scorekeeper.rules.refusals import Conflict, NotAllowed
from scorekeeper.services.change import IsMirror
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.matches import alerts
from scorekeeper.services.meetings.meetings import create_meeting, delete_meeting, edit_meeting
from scorekeeper.services.mirroring import charge, uplinks
from scorekeeper.services.mirroring.addresses import Address
from scorekeeper.services.registrations import deciding
from scorekeeper.services.registrations.terms import set_terms
from scorekeeper.services.schedule.drawing import draw
from tests.entries import cancel, enter_all, lists, make_open, row_of
from tests.events import make_event, match_of, play_by_seed, result, table

from .conftest import exports
from .ends import Link


def test_a_mirror_refuses_writes_and_says_where_the_event_is_run(actor, hosted):
    event = make_event(actor, 2)
    set_terms(actor, event, venue="The Barn")
    meeting = create_meeting(actor, [event], name="Days", venue="The Barn")
    hosted.mirror(meeting)
    there, mirror = hosted.actor.agreeing(), hosted.of(event)
    for write in (
        lambda: result(there, mirror, "P1", "P2"),
        lambda: set_terms(there, mirror, capacity=3),
        lambda: delete_tournament(there, mirror),
        lambda: edit_meeting(there, hosted.of(meeting), name="Other"),
        lambda: delete_meeting(there, hosted.of(meeting)),
    ):
        with pytest.raises(IsMirror, match="run at The Barn"):
            write()
    desk = Client()
    desk.force_login(hosted.actor.organizer)
    assert "Run it here instead" in desk.get(f"/t/{mirror.slug}/desk/").text


@pytest.mark.parametrize(
    ("entrants", "is_drawn", "offer"),
    [(1, False, "Add entrants"), (4, False, "Preview the draw"), (4, True, "Type in paper cards")],
)
def test_a_mirrors_desks_offer_no_next_step_or_link(actor, hosted, entrants, is_drawn, offer):
    event = make_event(actor, entrants, drawn=is_drawn)
    meeting = create_meeting(actor, [event], name="Days")
    hosted.mirror(meeting)
    desk = Client()
    for who, division, whole in (
        (actor, event, meeting),
        (hosted.actor, hosted.of(event), hosted.of(meeting)),
    ):
        desk.force_login(who.organizer)
        for path in (f"/t/{division.slug}/desk/", f"/m/{whole.slug}/desk/"):
            page = desk.get(path).text
            assert (offer in page, "Referee link" in page) == (who == actor,) * 2
        printouts = desk.get(f"/t/{division.slug}/paper/").text
        assert ("Cards for the boards" in printouts) == (who == actor)
        assert ("Scorecards" in printouts) == (who == actor and is_drawn)


def test_a_mirrors_tabs_offer_only_what_it_allows(actor, hosted, open_page):
    coming, playing = make_open(actor, 2, fee=10), make_event(actor, 4)
    enter_all(coming, "Elm", "Yew", "Oak")
    alerts.call_organizer(actor, match_of(playing, "P1", "P2"), "call")
    result(actor, playing, "P1", "P3")
    meeting = create_meeting(actor, [coming, playing], name="Days")
    hosted.mirror(meeting)
    page = open_page(as_organizer=hosted.actor.organizer)
    buttons = set()

    def visit(path, onward):
        page.goto(hosted.server.url + path)
        shown = page.locator("main button:enabled:not([popovertarget], [data-copies])")
        buttons.update(shown.all_text_contents())
        return [link.get_attribute("href") for link in page.locator(onward).all()]

    desks = [f"/t/{hosted.of(each).slug}/desk/" for each in (coming, playing)]
    for desk in (*desks, f"/m/{hosted.of(meeting).slug}/desk/"):
        for tab in visit(desk, ".tabs a"):
            for row in visit(tab, ".entrant a, .match-row")[:2]:
                visit(row, ".tabs a")
    assert buttons == {
        "Run it here instead…",
        "Find",
        "Repeat next year",
        "Erase all contact details…",
    }
    page.goto(f"{hosted.server.url}{desks[1]}cards/")
    assert page.url.endswith("/desk/matches/")


@pytest.mark.parametrize("kind", ["t", "m"])
def test_an_event_goes_to_the_hall_and_comes_back_with_its_entries(actor, hosted, kind):
    event = make_open(hosted.actor, 3, fee=10)
    contacts = enter_all(event, "Elm", "Yew", "Oak", "Fir", "Ash")
    deciding.set_paid(hosted.actor, event, [row_of(event, "Elm").pk], True)
    if kind == "m":
        create_meeting(hosted.actor, [event], name="Days", slug="open")
    teams = list(event.teams.values_list("pk", flat=True))
    address = Address(hosted.site, kind, "open")

    uplink = fetch(actor, address, hosted.token)
    hall = Tournament.objects.get(organization__owner=actor.organizer)
    assert lists(hall) == (["Elm", "Yew", "Oak"], ["Fir", "Ash"])
    assert not hall.registrations.exclude(contact=None).exists()
    with pytest.raises(IsMirror):
        cancel(contacts["Yew"])
    with pytest.raises(IsMirror):
        enter_all(event, "Box")
    with pytest.raises(Conflict, match="on this computer already"):
        fetch(actor, address, hosted.token)

    deciding.let_in(actor.agreeing(), hall, row_of(hall, "Fir").pk)
    deciding.set_paid(actor, hall, [row_of(hall, "Yew").pk], True)
    draw(actor, hall)
    play_by_seed(actor, hall)
    uplinks.hand_back(actor.agreeing(), uplink)
    with pytest.raises(IsMirror, match=hosted.site):
        result(actor, hall, "Elm", "Yew", (0, 8))
    Sender(uplink.pk, hosted.far_end).send()

    event.refresh_from_db()
    assert exports(event) == exports(hall)
    assert hosted.organization.tournaments.get() == event
    assert list(event.teams.values_list("pk", flat=True))[:3] == teams
    rows = Register(event).rows
    assert [row.contact for row in rows] == list(contacts.values())
    assert [row.name for row in rows if row.has_paid] == ["Elm", "Yew"]
    assert [row.name for row in rows if row.news != row.told] == ["Fir"]
    result(hosted.actor.agreeing(), event, "Elm", "Yew", (0, 8))
    assert not Meeting.objects.filter(organization=hosted.organization, is_mirror=True).exists()

    Uplink.objects.update(is_on=True)  # As if the last answer had been lost.
    Sender(uplink.pk, hosted.far_end).send()
    assert "has been handed back" in status_of(Uplink.objects.get()).sentence
    again = fetch(actor, address, hosted.token)
    Sender(again.pk, hosted.far_end).send()
    hall = Tournament.objects.get(organization__owner=actor.organizer, is_set_aside=False)
    assert table(hall)[0][1] == "Yew"
    hosted.check_is_equal(hall)


def test_after_a_take_over_the_laptop_is_refused_and_keeps_its_own(actor, hosted):
    event = make_event(actor, 3)
    result(actor, event, "P1", "P2")
    sender = hosted.mirror(event)
    result(actor, event, "P1", "P3")
    mirror, before = hosted.of(event), exports(event)
    charge.take_over(hosted.actor.agreeing(), mirror)
    result(hosted.actor, mirror, "P3", "P1")

    for late in (sender, hosted.sender(event)):
        with pytest.raises(Fault, match="has taken this event over"):
            late.send()
    assert status_of(Uplink.objects.get()).tone == "bad"
    assert exports(event) == before
    assert {name: points for _rank, name, points in table(mirror)} == {"P1": 8, "P2": 0, "P3": 8}

    uplinks.replace_far_end(actor.agreeing(), Uplink.objects.get())
    sender.send()
    hosted.check_is_equal(event)
    assert hosted.of(event).slug == mirror.slug
    mirror.refresh_from_db()
    assert mirror.is_set_aside


def test_a_laptop_that_has_lost_its_latest_changes_does_not_undo_them_at_the_mirror(actor, hosted):
    event = make_event(actor, 2)
    result(actor, event, "P1", "P2")
    hosted.mirror(event)
    event.log.first().delete()  # As in an older backup.
    with pytest.raises(Fault, match="changes that this computer lacks"):
        hosted.mirror(event)


def test_a_deleted_mirror_does_not_come_back_unasked(actor, hosted):
    event = make_event(actor, 2)
    sender, there = hosted.mirror(event), hosted.actor.agreeing()
    charge.take_over(there, hosted.of(event))
    delete_tournament(there, hosted.of(event))
    with pytest.raises(Fault, match="has been deleted"):
        sender.send()
    assert not hosted.organization.tournaments.exists()


def test_the_same_site_under_another_name_goes_on_with_it(actor, hosted):
    event = make_event(hosted.actor, 2)
    hall = fetch(actor, Address(hosted.site, "t", event.slug), hosted.token).subject
    result(actor, hall, "P1", "P2")
    site = hosted.site.replace("127.0.0.1", "localhost")
    with closing(FarEnd(site, hosted.token)) as far_end:
        Sender(uplinks.connect(actor, hall, site, is_on=False).pk, far_end).send()
    assert table(event)[0] == (1, "P1", 8)


def test_a_token_reaches_nothing_of_another_organization(actor, hosted):
    event = make_event(actor, 2, slug="ours")
    with pytest.raises(Fault, match="has no event at “ours”"):
        fetch(actor, Address(hosted.site, "t", "ours"), hosted.token)
    hosted.mirror(event)
    event.refresh_from_db()
    assert not event.is_mirror
    assert hosted.of(event).slug != "ours"


def test_only_the_first_organizer_connects(actor, hosted):
    event = make_event(hosted.actor, 2)
    with pytest.raises(NotAllowed, match="first organizer"):
        uplinks.connect(hosted.actor, event, hosted.site)
    with pytest.raises(NotAllowed, match="first organizer"):
        fetch(hosted.actor, Address(hosted.site, "t", event.slug), hosted.token)


@pytest.mark.parametrize("is_taken_over", [False, True])
def test_a_replacement_whose_answer_was_lost_is_not_made_again(actor, hosted, is_taken_over):
    event = make_event(actor, 2)
    hosted.mirror(event)
    charge.take_over(hosted.actor.agreeing(), hosted.of(event))
    uplinks.replace_far_end(actor.agreeing(), uplink := Uplink.objects.get())
    with (
        closing(Link(hosted.server.port)) as link,
        closing(FarEnd(link.url, hosted.token)) as lossy,
    ):
        link.loses = b'"slugs"'
        with pytest.raises(Fault, match="cannot be reached"):
            Sender(uplink.pk, lossy).send()
    mirror, sender = hosted.of(event), Sender(uplink.pk, hosted.far_end)
    if is_taken_over:
        charge.take_over(hosted.actor.agreeing(), mirror)
        with pytest.raises(Fault, match="has taken this event over"):
            sender.send()
    else:
        sender.send()
    assert (hosted.of(event), hosted.organization.tournaments.count()) == (mirror, 2)


def test_the_page_offers_a_decision_as_soon_as_one_is_needed(client, actor, hosted):
    event = make_event(actor, 2, slug="open")
    hosted.mirror(event)
    Uplink.objects.update(fault="taken-over")
    client.force_login(actor.organizer)

    def sent_to(page, shown):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver/t/open/{page}/"}
        return client.get(f"/t/open/mirror/status/?shown={shown}", headers=headers).get(
            "HX-Redirect"
        )

    assert sent_to("mirror", "good") == "/t/open/mirror/"
    assert sent_to("mirror", "badtaken-over") is sent_to("desk", "good") is None
