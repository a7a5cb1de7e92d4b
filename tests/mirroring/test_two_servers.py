"""Two real installations. One has the test database, so that each end is tried on both kinds."""

import json
import threading
import zipfile
from contextlib import closing
from random import Random
from uuid import uuid4

import pytest

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organizer, Uplink
from tests.events import make_event, play_by_seed
from tests.harness.servers import manage, on_test_database
from tests.harness.waiting import wait_until

from .ends import EXPORTS, Link, answering

pytestmark = pytest.mark.django_db(transaction=True)


class End:
    def __init__(self, start_server, variables):
        self.variables = {**variables, "SCOREKEEPER_LOG_LEVEL": "info"}
        self.server = start_server(env=self.variables)
        self.token = self.run("api_token").stdout.split()[-1]

    def run(self, *arguments, **variables):
        return manage(self.server.data_dir, *arguments, **self.variables, **variables)

    def api(self, path, body=None, method="POST"):
        headers = {"Authorization": f"Bearer {self.token}"}
        sent = ("GET", None) if body is None else (method, json.dumps(body))
        reply = self.server.request(f"/api/v1{path}", *sent, headers)
        assert reply.status < 500, reply.text
        return json.loads(reply.body)

    def create(self, players=6):
        stages = [{"kind": "round_robin", "format": "tournament"}]
        stages.append({"kind": "single_elimination", "format": "classic", "cut": 4})
        names = [f"Player {number}" for number in range(players)]
        self.api(
            "/tournaments", {"slug": "open", "name": "Open", "entrants": names, "stages": stages}
        )
        self.api("/tournaments/open/draw", {})

    def score(self, rng):
        """A round, or now and then a correction or an undo."""
        matches = self.api("/tournaments/open/matches")["matches"]
        to_play = [each for each in matches if each["state"] in ("ready", "playing")]
        if not to_play:
            return self.api("/tournaments/open/draw", {})
        match = to_play[0]
        command = {"command_id": uuid4().hex, "version": match["version"]}
        sides = {side: {"discs": [[rng.uniform(30, 290), y]]} for side, y in (("a", 0), ("b", 50))}
        path = f"/matches/{match['id']}"
        if match["rounds_played"] and rng.random() < 0.2:
            if rng.random() < 0.5:
                return self.api(f"{path}/undo", command)
            return self.api(f"{path}/rounds/1", command | sides, "PUT")
        return self.api(f"{path}/rounds", command | sides)

    def exports(self):
        return [self.server.request(f"/t/open/export/{name}.csv").body for name in EXPORTS]


def connect(hall, hosted, site):
    """As the command leaves it, without a process that goes on sending."""
    once = hall.run("mirror", "open", "--to", site, "--once", SCOREKEEPER_MIRROR_TOKEN=hosted.token)
    assert once.stdout == f"Mirrored at {site}/t/open/\n", once.stderr
    hall.run("shell", "-c", _TURN_ON.format(site=site, token=hosted.token)).check_returncode()


_TURN_ON = """
from scorekeeper.services.mirroring.tokens import keep_token
keep_token({site!r}, {token!r})
Uplink.objects.update(is_on=True)
"""


@pytest.mark.parametrize("on_the_test_database", ["hall", "hosted"])
def test_the_mirror_comes_to_equal_the_hall_whatever_is_cut_or_killed(
    start_server, on_the_test_database
):
    hall, hosted = (
        End(start_server, on_test_database() if name == on_the_test_database else {})
        for name in ("hall", "hosted")
    )
    rng = Random(on_the_test_database)
    hall.create(4)
    with closing(Link(hosted.server.port)) as link:
        connect(hall, hosted, link.url)
        versions = [hall.exports()]
        for mishap in rng.sample(["cut", "cut short", "kill the hall", "kill the mirror"], 4):
            link.allowance = {"cut": 0, "cut short": rng.randrange(200, 1500)}.get(mishap, 10**9)
            moment = rng.randrange(8)
            for number in range(8):
                hall.score(rng)
                versions.append(hall.exports())
                if number == moment and mishap.startswith("kill"):
                    killed = hall if mishap == "kill the hall" else hosted
                    killed.server.kill()
                    killed.server.start()
            link.allowance = 0
            # Whatever it has by now is a version that the hall really had.
            wait_until(lambda: hosted.exports() in versions, "a whole version")
            link.allowance = 10**9
            wait_until(lambda: hosted.exports() == versions[-1], f"catching up after {mishap}")

    assert [each["slug"] for each in hosted.api("/tournaments")["tournaments"]] == ["open"]
    hall.run("backup", backup := hall.server.data_dir / "whole.zip").check_returncode()
    with zipfile.ZipFile(backup) as packed:
        assert not any(hosted.token.encode() in packed.read(name) for name in packed.namelist())
    assert hosted.token not in hall.server.output + hosted.server.output
    assert "Traceback" not in hall.server.output + hosted.server.output


def test_the_hall_hears_of_a_take_over_after_play_has_ended(start_server):
    hall, hosted = End(start_server, on_test_database()), End(start_server, {})
    actor = as_organizer(Organizer.objects.get())
    play_by_seed(actor, make_event(actor, 2, slug="open"))
    with closing(Link(hosted.server.port)) as link:
        connect(hall, hosted, link.url)
        hosted.run("mirror", "open", "--take-over").check_returncode()
        wait_until(lambda: Uplink.objects.get().fault == "taken-over", "the desk to hear of it")


def test_saves_and_ctrl_c_do_not_wait_for_a_far_end_that_never_answers(start_server):
    hall, never = End(start_server, {}), threading.Event()
    hall.create()
    with answering(200, until=never) as (site, asked):
        try:
            link = f"Uplink.objects.create(tournament=Tournament.objects.get(), site={site!r})"
            script = link + _TURN_ON.format(site=site, token="sesame")
            hall.run("shell", "-c", script).check_returncode()
            wait_until(lambda: asked, "the first request")
            assert [hall.score(Random(0))["rounds_played"] for _round in range(3)] == [1, 2, 3]
            assert (hall.server.stop(), len(asked)) == (0, 1)
        finally:
            never.set()


def test_the_commands_refuse_plainly_and_hand_an_event_to_and_fro(start_server):
    hall, hosted = End(start_server, {}), End(start_server, on_test_database())
    site, token = hosted.server.local_url, {"SCOREKEEPER_MIRROR_TOKEN": hosted.token}
    hall.create(), hosted.create(4)
    for variables, cause in (
        ({"SCOREKEEPER_MIRROR_TOKEN": "wrong"}, "does not accept the token"),
        (token, "add --replace"),
    ):
        refused = hall.run("mirror", "open", "--to", site, **variables)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert cause in refused.stderr
    hall.run("mirror", "open", "--to", site, "--once", "--replace", **token).check_returncode()
    assert "takes no changes" in hosted.score(Random(0))["detail"]

    hall.run("mirror", "open", "--hand-back", **token).check_returncode()
    assert site in hall.score(Random(0))["detail"]
    hosted.score(Random(0))
    hall.run("mirror", "open", "--from", site, **token).check_returncode()
    assert hall.score(Random(0))["rounds_played"] == 2
    wait_until(lambda: hosted.exports() == hall.exports(), "the server to send it by itself")
