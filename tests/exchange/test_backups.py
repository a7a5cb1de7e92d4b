import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest
from django.db import connection

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange import backups
from scorekeeper.exchange.archives import write_archive
from scorekeeper.models import Match, Round, Tournament
from scorekeeper.rules.refusals import Conflict, Invalid
from tests.events import make_event, play_by_seed, result

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("Automatic backups are for SQLite")


def test_restoring_overwrites_only_when_told_to_and_keeps_what_it_overwrote(tmp_path):
    tournament = make_event(OPERATOR)
    before = write_archive(tournament)
    backups.back_up(tmp_path / "backup")
    play_by_seed(OPERATOR, tournament)
    after = write_archive(tournament)

    with pytest.raises(Conflict, match="--overwrite"):
        backups.restore(tmp_path / "backup")
    kept = backups.restore(tmp_path / "backup", overwrite=True)
    assert write_archive(tournament) == before

    backups.restore(kept, overwrite=True)
    assert write_archive(tournament) == after


def test_a_damaged_backup_is_refused_and_changes_nothing(tmp_path):
    tournament = make_event(OPERATOR)
    path, whole = tmp_path / "backup", backups.backup_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for content in (b"", b"name\nElm", whole[:middle], flipped):
        path.write_bytes(content)
        with pytest.raises(Invalid, match="damaged"):
            backups.restore(path, overwrite=True)
    assert Tournament.objects.get() == tournament


def test_a_backup_from_a_newer_version_is_refused(tmp_path):
    backups.back_up(tmp_path / "backup")
    with zipfile.ZipFile(tmp_path / "backup") as packed:
        (name,) = packed.namelist()
        inside = packed.extract(name, tmp_path)
    with closing(sqlite3.connect(inside)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'scorekeeper', '9999_next', '2031-01-01')"
        )
    with zipfile.ZipFile(tmp_path / "newer", "w") as packed:
        packed.write(inside, name)
    with pytest.raises(Invalid, match="newer version"):
        backups.restore(tmp_path / "newer")


def test_a_backup_taken_during_play_holds_one_moment(tmp_path):
    tournament = make_event(OPERATOR, 10)
    begun = threading.Event()

    def keep_playing():
        with closing(connection):
            result(OPERATOR, tournament, "P1", "P2")
            begun.set()
            play_by_seed(OPERATOR, tournament)

    player = threading.Thread(target=keep_playing)
    player.start()
    begun.wait()
    backups.back_up(tmp_path / "backup")
    player.join()

    backups.restore(tmp_path / "backup", overwrite=True)
    cards = tournament.log.filter(action="card").count()
    assert Round.objects.count() == Match.objects.filter(state="finished").count() == cards > 0


def test_automatic_backups_follow_changes_and_rotate(on_sqlite, tmp_path, monkeypatch):
    monkeypatch.setitem(backups.KEPT, "auto", 2)
    assert backups.back_up_if_changed() is None
    tournament = make_event(OPERATOR)
    for opponent in ("P2", "P3", "P4"):
        result(OPERATOR, tournament, "P1", opponent)
        latest = backups.back_up_if_changed()
    assert backups.back_up_if_changed() is None
    assert len(list((tmp_path / "backups").glob("auto-*"))) == 2

    backups.restore(latest, overwrite=True)
    assert Round.objects.count() == 3


def test_the_backup_before_a_migration_can_be_restored(on_sqlite):
    make_event(OPERATOR)
    path = backups.back_up_before_migration()
    make_event(OPERATOR)
    backups.restore(path, overwrite=True)
    assert Tournament.objects.count() == 1
