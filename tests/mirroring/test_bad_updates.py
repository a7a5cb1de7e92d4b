"""Neither end trusts the other."""

import gzip
import json
from contextlib import closing
from random import Random

import pytest

from scorekeeper.exchange.mirroring.far_end import FarEnd, Fault
from scorekeeper.exchange.mirroring.sending import Sender
from scorekeeper.exchange.mirroring.snapshots import update_of
from scorekeeper.exchange.mirroring.wire import FORMAT, FORMAT_HEADER
from scorekeeper.models import Uplink
from scorekeeper.queries.uplinks import PASSING, status_of
from scorekeeper.rules.refusals import Invalid
from scorekeeper.services.mirroring.addresses import checked_address
from scorekeeper.services.mirroring.uplinks import connect
from tests.events import make_event, match_of, play, play_by_seed, result, totals

from .conftest import exports
from .ends import answering, dripping


def written(event, held=None, base=""):
    event.refresh_from_db()
    return update_of(event, [event], held or {}, {}, key=event.uplink.key, base=base)


def post(client, hosted, update, format=FORMAT):
    headers = {"Authorization": f"Bearer {hosted.token}", FORMAT_HEADER: str(format)}
    return client.post("/api/v1/mirrors/update", update, "application/gzip", headers=headers)


def test_an_update_that_is_repeated_late_or_cut_short_changes_nothing(client, actor, hosted):
    event = make_event(actor, 3)
    hosted.sender(event)
    first, held = written(event)
    base = post(client, hosted, first).json()["revision"]
    result(actor, event, "P1", "P2")
    late, _held = written(event, held, base)
    result(actor.agreeing(), event, "P2", "P1")
    second, _held = written(event, held, base)
    before = exports(hosted.of(event))

    for length in (0, 20, len(second) // 2, len(second) - 1):
        assert post(client, hosted, second[:length]).status_code == 422
    assert exports(hosted.of(event)) == before
    assert post(client, hosted, second).status_code == 200
    for update in (first, late, second):
        assert post(client, hosted, update).json()["code"] == "stale"
    hosted.check_is_equal(event)


def test_what_is_sent_for_a_round_does_not_grow_with_what_has_been_played(actor, hosted):
    sizes = []
    for count in (2, 8):
        event = make_event(actor, count)
        play_by_seed(actor, event)
        hosted.sender(event)
        _all, held = written(event)
        result(actor.agreeing(), event, "P2", "P1")
        sizes.append(len(written(event, held)[0]))
    assert sizes[1] < 1.1 * sizes[0]


def test_an_update_with_any_value_spoiled_is_taken_or_refused_whole(client, actor, hosted):
    event, others = make_event(actor, 3), make_event(hosted.actor, 2)
    play(actor, match_of(event, "P1", "P2"), totals(45, 20))
    hosted.sender(event)
    text, rng, untouched = gzip.decompress(written(event)[0]), Random(1), exports(others)
    odd = [
        None,
        -1,
        10**30,
        1.5,
        "",
        "x\x00",
        [],
        {},
        True,
        others.matches.get().pk,
        others.teams.first().pk,
    ]
    statuses = set()
    for _try in range(60):
        lines = list(map(json.loads, text.splitlines()))
        row = rng.choice(rng.choice(lines[1:])[2])
        row[rng.randrange(len(row))] = rng.choice(odd)
        answer = post(client, hosted, gzip.compress("\n".join(map(json.dumps, lines)).encode()))
        statuses.add(answer.status_code)
        mirrors = hosted.organization.tournaments.filter(is_mirror=True)
        assert mirrors.count() == (answer.status_code == 200)
        for mirror in mirrors:
            assert client.get(f"/t/{mirror.slug}/").status_code == 200
            mirror.delete()
    assert statuses == {200, 422}
    assert exports(others) == untouched


@pytest.mark.parametrize(("theirs", "code"), [(1, "upgrade-here"), (FORMAT + 1, "upgrade-there")])
def test_another_release_is_told_which_to_upgrade(client, hosted, theirs, code):
    assert post(client, hosted, b"", theirs).json()["code"] == code


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((404, b'{"detail": "There is no such route."}'), "has an older release"),
        ((409, b'{"code": "upgrade-here"}'), "Upgrade this computer"),
        ((307, b"", [("Location", "/elsewhere")]), "which is not followed"),
        ((200, b"<html>Sign in to the wifi</html>"), "not answering properly"),
        ((200, b" " * 9_000_000), "not answering properly"),
        ((409, b'{"code": "stale"}'), "not answering properly"),
        ((401,), "does not accept the token"),
        ((422, b'{"detail": "No, sesame\\u0000."}'), "refused it. No, ."),
    ],
    ids=range(8),
)
def test_the_desk_says_what_is_wrong_with_the_far_end(actor, answer, said, transactional_db):
    with answering(*answer) as (site, asked), closing(FarEnd(site, "sesame")) as far_end:
        uplink = connect(actor, make_event(actor, 2), site, is_on=False)
        with pytest.raises(Fault):
            Sender(uplink.pk, far_end).send()
    assert said in status_of(Uplink.objects.get()).sentence
    assert set(asked) == {"/api/v1/mirrors/manifest"}


@pytest.mark.parametrize(
    "address",
    [
        "http://scores.example.org",
        "http://192.168.1.20:8000",
        "http://127.0.0.1.example.org",
        "http://127.0.0.1@example.org",
        "https://me:secret@scores.example.org",
        "ftp://scores.example.org",
        "a-token-in-the-wrong-box",
        "https://[",
        "",
    ],
)
def test_only_https_or_this_computer_is_an_address(address):
    with pytest.raises(Invalid):
        checked_address(address)


@pytest.mark.parametrize(
    "beginning",
    [b"Server: ", b"Transfer-Encoding: chunked\r\n\r\n", b"Content-Length: 99999\r\n\r\n", b"\r\n"],
)
def test_an_answer_that_drips_is_given_up(monkeypatch, beginning):
    monkeypatch.setattr("scorekeeper.exchange.mirroring.far_end.ANSWER_SECONDS", 0.3)
    monkeypatch.setattr("scorekeeper.exchange.mirroring.far_end.CONNECT_SECONDS", 1)
    with (
        dripping(b"HTTP/1.1 200 OK\r\n" + beginning) as site,
        closing(FarEnd(site, "sesame")) as far_end,
        pytest.raises(Fault) as raised,
    ):
        far_end.send("manifest", {})
    assert raised.value.code in PASSING


def test_a_missing_file_of_certificates_is_a_fault_like_any_other(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with (
        answering(200) as (site, _asked),
        closing(FarEnd(site.replace("http", "https"), "sesame")) as far_end,
        pytest.raises(Fault, match="cannot be trusted"),
    ):
        far_end.send("manifest", {})
