"""Every route, as every role. rules.py says who should get in."""

from contextlib import closing

import pytest

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organizer
from scorekeeper.services.accounts import links, organizations, organizers
from scorekeeper.services.meetings import staff

from . import rules
from .routes import body_for, django_routes, thin_routes
from .scene import EMAIL, MARK, Caller, Scene, undone

# Somebody who is not entered is looked for again, whoever they are.
LED_TO_A_LIST = ("meeting:person", "staff:attendee")


def callers_around(scene, stranger):
    actor, tournament, match = scene.actor, scene.tournament, scene.match
    helper, former = (Organizer.objects.create_user(name) for name in ("helper", "former"))
    scene.add_organizer(helper)
    scene.add_organizer(former)
    officer, gone = (Organizer.objects.create_user(name) for name in ("officer", "gone"))
    for each in (officer, gone):
        organizations.become_officer(organizations.invite_officer(actor, scene.organization), each)
    organizations.remove_officer(actor.agreeing(), scene.organization, gone)
    organizers.remove_organizer(actor.agreeing(), tournament, former)
    # Either removal replaces every link.
    scene.link = links.make_link(actor, tournament, [match.board])
    scene.meeting_link = staff.make_meeting_link(actor, scene.meeting, [match.board])
    scene.staff_invitation = staff.invite_staff(actor, scene.meeting)
    players = links.player_links(actor, tournament)
    onlooker = min(players.keys() - {match.team_a_id, match.team_b_id})
    revoked = links.make_link(actor, tournament)
    elsewhere = Scene(as_organizer(stranger), "theirs", "Other").tournament
    other_board = links.make_link(actor, tournament, [match.board % 2 + 1])
    callers = {
        "anonymous": Caller(),
        "owner": Caller.signed_in(actor.organizer),
        "officer": Caller.signed_in(officer),
        "removed officer": Caller.signed_in(gone),
        "one of the meeting's staff": Caller.signed_in(scene.helper),
        "holder of the meeting's card": Caller.holding(scene.meeting_link),
        "co-organizer": Caller.signed_in(helper),
        "removed co-organizer": Caller.signed_in(former),
        "another event's organizer": Caller.signed_in(stranger),
        "the board's referee": Caller.holding(scene.link),
        "another board's referee": Caller.holding(other_board),
        "another event's referee": Caller.holding(elsewhere.links.first()),
        "a player of the match": Caller.holding(players[match.team_a_id]),
        "another player": Caller.holding(players[onlooker]),
        "revoked link": Caller.holding(revoked),
    }
    links.revoke_link(actor, revoked)
    scene.invitation = organizers.invite(actor, tournament)
    return callers


def answers(client, server, watch, scene, callers):
    """(route, method, role, status, headers, text, writes) for each request that can be made."""
    for route in django_routes():
        path, body = route.path(scene), body_for(route, scene)
        for method in ("GET", "POST", "PUT") if route.is_api else ("GET", "POST"):
            for role, caller in callers.items():
                got = caller.ask(client, method, path, None if method == "GET" else body)
                text = got.content.decode(errors="replace")
                yield route, method, role, got.status_code, got.headers, text, got.writes
    for route in thin_routes():
        path = route.path(scene)
        for role, caller in callers.items():
            with closing(watch(server, path, caller.cookie)) as got:
                is_stream = got.headers["content-type"].startswith("text/event-stream")
                again = None if is_stream else server.request(path, headers=caller.cookie)
                text = again.text if again else got.next().data
            yield route, "GET", role, got.status, got.headers, text, []
            if "screen:" in route.name:
                got = server.request(path, "POST", headers=caller.cookie)
                yield route, "POST", role, got.status, got.headers, got.text, []


def is_refusal(status, headers):
    return status in (401, 403, 404) or headers.get("Location", "").startswith("/sign-in/")


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("is_private", [False, True], ids=["public", "private"])
def test_every_route_lets_in_just_those_whom_its_rule_names(
    transactional_db, client, server, watch, actor, stranger, is_private
):
    assert {route.name for route in (*django_routes(), *thin_routes())} == set(rules.ROUTES)
    scene = Scene(actor, "ours", is_private=is_private)
    callers = callers_around(scene, stranger)
    assert set(callers) == rules.ALL
    secrets = [*scene.tournament.links.values_list("secret", flat=True), scene.invitation.secret]
    of_staff = [
        *scene.meeting.links.values_list("secret", flat=True),
        scene.staff_invitation.secret,
    ]

    faults, opened = [], set()
    for route, method, role, status, headers, text, writes in answers(
        client, server, watch, scene, callers
    ):
        is_in = status != 405 and not is_refusal(status, headers)
        belongs = role in rules.ROUTES[route.name].roles(method, is_private)
        is_told = route.name in rules.SECRET_ROUTES or route.name == "setup"
        shown = "" if is_told else f"{text} {list(headers.items())}"
        checks = {
            "broke": status >= 500,
            "got in": is_in and not belongs,
            "was kept out": belongs and not is_in and status != 405,
            "was refused, yet wrote": writes and not is_in,
            "saw a private name": is_private and role not in rules.INSIDERS and MARK in shown,
            "saw a secret": role not in rules.ORGANIZERS and any(s in shown for s in secrets),
            "saw an address": EMAIL in shown and not route.name.startswith("registrations:"),
            "saw an entrant's link": role not in rules.STAFF and scene.contact.secret in shown,
            "saw the staff's secret": role not in rules.STAFF and any(s in shown for s in of_staff),
            "saw a private meeting": is_private
            and role not in rules.IN_THE_HALL
            and scene.meeting.name in shown,
        }
        faults += [
            f"{method} {route.pattern}: {role} {fault} ({status})"
            for fault, has_happened in checks.items()
            if has_happened
        ]
        if is_in:
            opened.add(route.name)

    assert not faults, "\n".join(faults)
    assert opened == rules.ROUTES.keys() - rules.CLOSED_ROUTES


def test_a_row_of_another_event_is_not_found_under_ones_own(
    transactional_db, client, server, scene, stranger
):
    own, caller = Scene(as_organizer(stranger), "theirs", "Other"), Caller.signed_in(stranger)
    tried = 0
    for route in (*django_routes(), *thin_routes()):
        is_nested = {"slug", "meeting"} & {*route.parameters} and route.name not in LED_TO_A_LIST
        if is_nested and any(name.endswith("_id") for name in route.parameters):
            path, tried = route.path(scene, slug="theirs", meeting="theirs"), tried + 1
            if "screen:" in route.name:
                assert server.request(path, headers=caller.cookie).status == 404, path
                continue
            got = [caller.ask(client, method, path) for method in ("GET", "POST")]
            assert {each.status_code for each in got} - {405} == {404}, path
            assert not any(each.writes or MARK in each.text for each in got), path
    assert tried > 20

    foreign = body_for(next(r for r in django_routes() if r.name == "api:decide_tie"), scene)
    got = caller.ask(
        client, "POST", f"/api/v1/tournaments/{own.tournament.slug}/decisions", foreign
    )
    assert (got.status_code, got.writes) == (422, [])


def test_rows_of_another_event_named_in_a_form_are_left_alone(client, actor, stranger):
    scene = Scene(actor, "ours", is_private=True)
    own = Scene(as_organizer(stranger), "theirs", "Other")
    client.force_login(stranger, backend="django.contrib.auth.backends.ModelBackend")
    teams = [scene.match.team_a_id, scene.match.team_b_id]
    foreign = {
        **dict.fromkeys(("team", "here", "absent"), teams),
        **dict.fromkeys(("player", "duplicate"), scene.first_player.pk),
        **dict.fromkeys(("event", "joins", "leaves", "divisions"), scene.division.pk),
        "name": "Anyone",
        "pool": scene.match.pool_id,
        "seed": 1,
        "swaps": "{}-{}".format(*teams),
    }

    def rows():
        return [*scene.tournament.teams.values(), *scene.actor.organizer.players.values()]

    before = rows()
    for route in django_routes():
        if route.name.startswith(("organizer:", "staff:")) and route.name != "staff:archive":
            with undone():
                got = client.post(route.path(own), foreign, follow=True)
                assert MARK not in got.text, route
                assert rows() == before, route


def test_the_api_takes_no_cookie_and_pages_take_no_token(client, scene, owner):
    assert client.post("/api/v1/tournaments/ours/draw", headers=owner.cookie).status_code == 401
    bearer = {"Authorization": f"Bearer {owner.token}"}
    assert client.get("/t/ours/desk/", headers=bearer).url.startswith("/sign-in/")
