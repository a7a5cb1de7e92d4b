"""The first release's backups and archives, on the database that the tests run on."""

import csv
import hashlib
import io
import json

import pytest
from django.conf import settings as django_settings

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.versions import VERSIONS
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.backups.restoring import restore
from scorekeeper.models import LogEntry, Player, Tournament
from scorekeeper.queries.careers import careers
from scorekeeper.queries.records import events_of
from scorekeeper.services.change import dry_run
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.journal import field_named
from scorekeeper.services.take_back import take_back

from .stored import KEYS, V1, as_far_as, stored

TOKEN = {"Authorization": f"Bearer {KEYS['token']}"}
EVENTS = ["spring-open", "swiss-night"]
# Every name that the first release could write in a journal.
JOURNAL = {
    **dict.fromkeys(("appearance", "incident", "member", "pool", "round", "shot"), "is_current"),
    "alert": "is_open",
    "match": """is_current slot board format team_a_id team_b_id first_seat declared declared_winner
        horn_after awaiting""",
    "poolentry": "is_current status",
    "scoringlink": "is_revoked",
    "stage": """is_current position name kind format semifinal_format final_format tiebreaks minutes
        walkover_points slots third_place pool_count pool_size grouping cut cut_by draw_seed intake
        boards_float""",
    "team": "is_current title seed attendance pinned_board",
    "tiedecision": "is_current",
}


@pytest.fixture
def restored(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return lambda name="backup.zip": restore(V1 / name)


def assert_exports_as_it_did(client, slug):
    client.force_login(
        Tournament.objects.get(slug=slug).owner, "django.contrib.auth.backends.ModelBackend"
    )
    for table, text in stored("exports.json.gz")[slug].items():
        now = client.get(f"/t/{slug}/export/{table}.csv").content.decode("utf-8-sig")
        old, new = (list(csv.DictReader(io.StringIO(each))) for each in (text, now))
        if table == "schedule":
            # The first release left these out.
            new = [row for row in new if row["ending"] != "bye"]
        assert as_far_as(old, new) == old, table


@pytest.mark.parametrize("name", ["backup.zip", "backup-of-postgresql.zip"])
def test_a_backup_is_restored_whole(restored, client, name):
    restored(name)
    for said in stored("api.json.gz")["reads"]:
        answer = client.get(f"/api/v1{said['path']}", headers=TOKEN).json()
        assert as_far_as(said["answer"], answer) == said["answer"], said["path"]
    for slug in EVENTS:
        assert_exports_as_it_did(client, slug)
        old = {**stored(f"{slug}.json"), "version": max(VERSIONS)}
        assert as_far_as(old, json.loads(write_archive(Tournament.objects.get(slug=slug)))) == old


@pytest.mark.parametrize("slug", EVENTS)
def test_an_archive_opens_whole(db, client, slug):
    event = import_archive(OPERATOR, read_archive((V1 / f"{slug}.json").read_bytes()))

    old, new = (
        {**stored(f"{slug}.json"), "version": max(VERSIONS)},
        json.loads(write_archive(event)),
    )
    assert new["logentry"].pop()["action"] == "archive-opened"
    assert as_far_as(old, new) == old
    assert_exports_as_it_did(client, slug)


def test_an_old_log_entry_is_taken_back_with_the_same_outcome(restored, client):
    restored()
    outcomes = stored("take-backs.json.gz")
    assert {"round", "shot", "drawn", "withdrawn-walkovers"} <= set(outcomes)
    for action, outcome in outcomes.items():
        with dry_run():
            take_back(OPERATOR.agreeing(), LogEntry.objects.get(pk=outcome["entry"]))
            for path, old in outcome["answers"].items():
                new = client.get(f"/api/v1{path}", headers=TOKEN).json()
                assert as_far_as(old, new) == old, action


def test_every_name_in_an_old_journal_still_leads_to_a_field():
    for table, columns in JOURNAL.items():
        for column in columns.split():
            model, field = field_named(table, column)
            assert model._meta.get_field(field).concrete


def test_a_copy_that_the_first_release_moved_aside_counts_for_nothing(restored):
    restored()
    copy = Tournament.objects.get(is_set_aside=True)
    assert (copy.slug, copy.replaced_by.slug) == ("club-night-earlier", "club-night")
    player = Player.objects.filter(appearances__match__tournament=copy).first()
    (singles, *_doubles) = careers(player.pk, events_of(player.pk))
    played_in = {event.slug for event in singles.by_event}
    assert played_in & {"club-night", "club-night-earlier"} == {"club-night"}


def test_the_api_still_offers_all_that_it_did_and_asks_for_no_more(client):
    old, new = stored("openapi.json.gz"), client.get("/api/v1/openapi.json").json()
    for path, methods in old["paths"].items():
        assert methods.keys() <= new["paths"][path].keys()
    for name, schema in old["components"]["schemas"].items():
        now = new["components"]["schemas"][name]
        assert schema.get("properties", {}).keys() <= now.get("properties", {}).keys(), name
        assert set(schema.get("enum", [])) <= set(now.get("enum", [])), name
        if schema.get("additionalProperties") is False:  # A request's body.
            assert set(now.get("required", [])) <= set(schema.get("required", [])), name


def test_the_released_migration_is_as_it_was():
    text = (django_settings.PACKAGE_DIR / "migrations" / "0001_initial.py").read_text()
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d1aabdc0b36f1fa5"
