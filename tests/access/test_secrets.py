"""Secrets stay out of the log, and a password or a session can be put out of use."""

import os
import subprocess

import pytest
from django.test import Client

from scorekeeper.services.accounts import links
from tests.harness.servers import MANAGE, environment, on_test_database
from tests.harness.waiting import PATIENCE


def test_no_secret_reaches_the_log_however_it_is_sent(transactional_db, start_server, scene, owner):
    server = start_server(env={**on_test_database(), "SCOREKEEPER_LOG_LEVEL": "info"})
    link, invitation = scene.link.secret, scene.invitation.secret
    paths = [f"/r/{link}/", f"/r/{link}", f"/R/{link}/x", f"//r/{link}/", f"/invite/{invitation}/"]
    paths += [f"/sign-in/?next=/r/{link}/", f"/language/es/?next=%2Finvite%2F{invitation}%2F"]
    game, entry = scene.game.slug, scene.contact.secret
    paths += [f"/entry/{entry}/", f"/entry/{entry}/cancel/"]
    paths += [f"/g/{game}/", f"/t/{game}/score/", f"/api/v1/tournaments/{game}"]
    for path in paths:
        server.request(path, headers={"Referer": f"{server.url}/r/{link}/"})
        server.request(path, "POST", "", {"Origin": "http://elsewhere.test"})
        server.request(path, headers={"Host": "stranger.example"})
    for token in (link, owner.token, f"{owner.token}x"):
        bearer = {"Authorization": f"Bearer {token}", **owner.cookie}
        server.request("/api/v1/tournaments/ours/draw", "POST", headers=bearer)
    server.stop()

    assert "/r/[secret]/" in server.output
    assert "/api/v1/tournaments/ours/draw" in server.output
    for secret in (link, invitation, entry, game.removeprefix("game-"), owner.token, owner.session):
        assert secret not in server.output


@pytest.mark.skipif(os.name != "posix", reason="Windows reads a password only from a console")
def test_a_lost_password_is_replaced_on_the_server_and_old_sessions_end(
    transactional_db, server, organizer, owner, tmp_path
):
    assert server.request("/roster/", headers=owner.cookie).status == 200
    subprocess.run(
        [*MANAGE, "changepassword", organizer.username],
        input=b"a brand new password\n" * 2,
        env=environment(tmp_path, **on_test_database()),
        # With no terminal of its own, it reads the password from its input.
        start_new_session=True,
        check=True,
        timeout=PATIENCE,
    )

    assert server.request("/roster/", headers=owner.cookie).status == 302
    for password, status in (("a long test password", 200), ("a brand new password", 302)):
        typed = {"username": organizer.username, "password": password}
        assert Client().post("/sign-in/", typed).status_code == status


def test_signing_out_refuses_new_streams_and_the_next_change_of_setup_cuts_open_ones(
    transactional_db, client, server, watch, scene, owner
):
    desk = "/t/ours/live?screen=desk"
    stream = watch(server, desk, owner.cookie)
    assert stream.next()
    client.post("/sign-out/", headers=owner.cookie)
    assert watch(server, desk, owner.cookie).status == 403

    links.make_link(scene.actor, scene.tournament)
    assert stream.next() is None
