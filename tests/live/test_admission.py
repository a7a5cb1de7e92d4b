import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore

from scorekeeper.access.visitors import Visitor
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.events.tournaments import edit_tournament
from tests.events import make_event
from tests.harness.browsers import session_cookie

from .showing import LIVE, show

DESK = f"{LIVE}?screen=desk"


def signed_in(organizer):
    return {"Cookie": f"sessionid={session_cookie(organizer)}"}


def holding(link):
    session = SessionStore()
    Visitor(AnonymousUser(), session).redeem(link)
    session.save()
    return {"Cookie": f"sessionid={session.session_key}"}


@pytest.fixture
def event(toy, actor):
    tournament = make_event(actor, slug="toy")
    show(toy, one="first")
    return tournament


def test_a_private_event_is_not_found_except_by_its_own_people(toy, watch, event, actor, stranger):
    edit_tournament(actor, event, is_private=True)
    outsiders = [{}, {"Cookie": "sessionid=madeupmadeup"}, signed_in(stranger)]
    for headers in outsiders:
        assert watch(toy, LIVE, headers).status == 404
        assert toy.request(f"{LIVE}?poll=", headers=headers).status == 404
    for headers in [signed_in(actor.organizer), holding(links.make_link(actor, event))]:
        assert "first" in watch(toy, LIVE, headers).next().data


def test_an_organizers_screen_is_for_this_events_organizers(toy, watch, event, actor, stranger):
    for headers in [{}, signed_in(stranger), holding(links.make_link(actor, event))]:
        assert watch(toy, DESK, headers).status == 403
    assert watch(toy, DESK, signed_in(actor.organizer)).status == 200


def test_turning_private_cuts_off_the_public_only(toy, watch, event, actor):
    public, own = watch(toy, LIVE), watch(toy, LIVE, signed_in(actor.organizer))
    public.next()
    edit_tournament(actor, event, is_private=True)
    show(toy, one="confidential")
    assert own.until("confidential")
    assert public.next() is None


def test_revoking_a_link_cuts_off_its_holder(toy, watch, event, actor):
    edit_tournament(actor, event, is_private=True)
    link = links.make_link(actor, event)
    stream = watch(toy, LIVE, holding(link))
    assert stream.next().name == "layout"
    links.revoke_link(actor, link)
    assert stream.next() is None


def test_removing_an_organizer_cuts_off_their_desk(toy, watch, event, actor, stranger):
    organizers.accept_invitation(organizers.invite(actor, event), stranger)
    stream = watch(toy, DESK, signed_in(stranger))
    assert stream.next().name == "layout"
    organizers.remove_organizer(actor.agreeing(), event, stranger)
    assert stream.next() is None


def test_a_stream_checks_the_host(toy, watch, event):
    assert watch(toy, LIVE, {"Host": "stranger.example"}).status == 400
