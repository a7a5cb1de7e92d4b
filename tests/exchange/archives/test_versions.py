import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scorekeeper.exchange.archives import versions
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.versions import MODELS, VERSIONS, Version, fields_of
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Team, Tournament
from scorekeeper.rules.refusals import Invalid, TooLarge
from scorekeeper.services.importing.archive_import import PARTS, import_archive
from tests.events import make_event
from tests.harness.browsers import session_cookie

LATEST = max(VERSIONS)
# They mean nothing on another installation. A journal is full of local ids.
LEFT_BEHIND = {
    *("id", "tournament", "owner", "organization", "stamp", "journal"),
    *("tournament.meeting", "tournament.repeats"),
    *("tournament.version", "tournament.printed_address"),
    *("tournament.is_set_aside", "tournament.replaced_by"),
    *("mirror_uid", "is_mirror", "run_at", "quiet_since"),
    "round.photo",
    *("registration.contact", "network_digest", "news", "told"),
    *("tournament.clock_ends_at", "tournament.clock_seconds_left", "tournament.clock_slot"),
}


def test_every_field_travels_or_is_left_behind_on_purpose():
    """A new field needs a new version of the archive, or a place in the list above."""
    assert list(MODELS.values()) == list(PARTS)
    for part, model in {"tournament": Tournament, **MODELS}.items():
        names = {field.name for field in model._meta.concrete_fields}
        travelling = {name for name in names if not {name, f"{part}.{name}"} & LEFT_BEHIND}
        assert travelling == set(fields_of(part)), part


def with_team_columns(columns, upgrade=None):
    return Version({**VERSIONS[LATEST].layout, "team": columns}, upgrade)


def test_a_field_that_an_archive_does_not_know_takes_its_default(actor, monkeypatch):
    event = make_event(actor, 2)
    Team.objects.update(attendance="here")
    monkeypatch.setitem(VERSIONS, LATEST, with_team_columns("title name seed is_current"))

    copy = import_archive(actor, read_archive(write_archive(event)))
    assert [team.attendance for team in copy.teams.all()] == ["expected", "expected"]


def test_an_old_archive_is_upgraded_one_version_at_a_time(actor, monkeypatch):
    old, columns = write_archive(make_event(actor, 2)), VERSIONS[LATEST].layout["team"]

    def rename(before, after, add):
        def upgrade(archive):
            for team in archive["team"]:
                team[after] = team.pop(before) + add

        return upgrade

    renamed = with_team_columns(columns.replace("seed", "rank"), rename("seed", "rank", 10))
    monkeypatch.setitem(VERSIONS, LATEST + 1, renamed)
    monkeypatch.setitem(VERSIONS, LATEST + 2, with_team_columns(columns, rename("rank", "seed", 5)))

    copy = import_archive(actor, read_archive(old))
    assert [team.seed for team in copy.teams.all()] == [16, 17]
    assert json.loads(write_archive(copy))["version"] == LATEST + 2
    with pytest.raises(Invalid, match="damaged"):
        read_archive(old.replace(b'"seed":1', b'"seed":"one"', 1))


def test_what_is_too_large_to_read_is_not_written(actor, monkeypatch):
    event = make_event(actor, 2)
    archive = write_archive(event)
    monkeypatch.setattr(versions, "MOST_MEGABYTES", 0)
    with pytest.raises(TooLarge, match="Make a backup instead"):
        write_archive(event)
    with pytest.raises(TooLarge):
        read_archive(archive)


def test_an_event_with_a_mistyped_year_still_travels(actor):
    event = make_event(actor, 2, date="0026-03-14")
    assert import_archive(actor, read_archive(write_archive(event))).date == event.date


def test_the_command_opens_an_archive_of_70_mb(actor, run, saved):
    padded = write_archive(make_event(actor, 2)) + b" " * 70 * 2**20
    assert "/t/large/" in run("import_archive", saved(padded), "--tournament", "large").out


def test_only_an_organizer_may_upload_one(transactional_db, server, actor):
    padded = write_archive(make_event(actor, 2)) + b" " * 70 * 2**20
    form = {"file": SimpleUploadedFile("large.json", padded), "csrfmiddlewaretoken": "t" * 32}
    body, headers = encode_multipart(BOUNDARY, form), {"Content-Type": MULTIPART_CONTENT}

    def upload(session):
        cookie = {"Cookie": f"csrftoken={'t' * 32}; sessionid={session}"}
        return server.request("/archive/", "POST", body, headers | cookie)

    assert upload("nobody").status == 413
    assert upload(session_cookie(actor.organizer)).headers["location"] == "/t/test-open-2/desk/"
